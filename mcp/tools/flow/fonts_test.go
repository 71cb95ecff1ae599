package flow_test

import (
	"os"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testkit"
	"caskfilm/flow/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

func TestFontsAreListedWithTheirAxes(t *testing.T) {
	t.Parallel()
	e := flowtest.Closed(t)
	e.Contains(e.JSON("font_list", args{"query": "geist m"}),
		`{"fonts":[{"family":"Geist Mono","italic":true,"axes":[{"tag":"wght","min":100,"default":400,"max":900}],"from":"built_in"}`)
	e.Refuses("font_list", args{"limit": -1}, fault.OutOfRange, "limit")
}

func TestALibraryFontIsListedEvenWhenItsFileHasGone(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	path := testkit.Write(t, e.Path("brand.otf"), string(testkit.Must(os.ReadFile("../../../media/typeset/fonts/Inter-Bold.otf"))(t)))
	testkit.Must(e.Editor.DirectCall().Edit(t.Context(), func(draft *edit.Edit) error {
		font := library.Asset{
			ID: id.Next[id.Asset](draft.IDs), Name: "brand.otf", Location: library.LocationOf(path, draft.Dir),
			Media: library.Media{Kind: library.Font, Families: []string{"Brand"}},
		}
		draft.Assets.Put(font.ID, font)
		return nil
	}))(t)
	e.Contains(e.JSON("font_list", args{"query": "brand"}), `{"family":"Brand","weights":[700],"from":"library","asset_id":"`)
	testkit.Must(0, os.Remove(path))(t)
	e.Contains(e.JSON("font_list", args{"query": "brand"}), `{"family":"Brand","from":"library"`, `"offline":true`)
}

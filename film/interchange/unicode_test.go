package interchange_test

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

func TestNamesMatchInEitherUnicodeForm(t *testing.T) {
	t.Parallel()
	const name = "Café 한글 がぎ"
	for _, forms := range [][2]norm.Form{{norm.NFC, norm.NFD}, {norm.NFD, norm.NFC}} {
		r := filmtest.New(t)
		stored := forms[0].String(name)
		typed := forms[1].String(name)
		r.Start(args{"name": stored})
		footage := cameraFootage(t, 3, mediatime.PerSecond(25), "01:00:00:00")
		naming := func(path string) string {
			escaped := (&url.URL{Path: path}).EscapedPath()
			return testkit.Write(t, r.Path("a.xml"), strings.Replace(foreignXMEML, "/D%3a/gone/shot.mp4", escaped, 1))
		}
		taken := importTimeline(r, naming("/gone/"+typed+".mp4"))
		testenv.Copy(t, footage, r.Path(stored+"/"+stored+".mp4"))
		r.Do("asset_relink", args{"path": typed})
		again := importTimeline(r, naming(r.Path(typed+"/"+typed+".mp4")))
		if len(taken.Offline) != 1 || len(again.Offline) > 0 || len(again.Notes) > 1 {
			t.Errorf("at first %v was offline, and then: %+v", taken.Offline, again)
		}
		r.Contains(fmt.Sprint(r.Do("library_import", args{"paths": []string{typed + "/" + typed + ".mp4"}}).IDs), "[asset_1]")

		r.Do("track_add", args{"kind": "video", "name": stored})
		r.Do("clip_add", args{"asset_id": "asset_1", "track": typed})
		testkit.Write(t, r.Path(stored+".edl"), "mine")
		r.Refuses("export_interchange", args{"path": typed + ".edl"}, fault.Exists)

		if err := os.Rename(r.Path(stored), r.Path(typed)); err != nil { // as a copy between two systems may do
			t.Fatal(err)
		}
		r.Do("project_close", nil)
		r.Do("project_open", args{"name": typed})
		if asset := r.JSON("asset_get", args{"asset_id": "asset_1"}); strings.Contains(asset, "offline") {
			t.Error(asset)
		}
	}
}

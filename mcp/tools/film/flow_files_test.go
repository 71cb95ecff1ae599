package film_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/film/exports"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
)

// withLogo fills a Flow project's frame with logo.png, which is blue.
func withLogo(t *testing.T) linked {
	l := newLinked(t, func(f *flowtest.Env) {
		f.Do("library_import", args{"paths": []string{testenv.Copy(t, blueFootage(t), f.Path("logo.png"))}})
		f.Add("image", args{"asset_id": "asset_1", "width": "fill", "height": "fill"})
	})
	l.Do("clip_add", args{"asset_id": "asset_1", "out": 0.2})
	return l
}

func (l linked) wantColour(want testenv.RGB) {
	l.T.Helper()
	if got := l.frame(0).RGB(20, 20); got.From(want) > 8 {
		l.T.Fatalf("the film shows %v, not %v", got, want)
	}
}

// finish waits for the job that a tool starts.
func (l linked) finish(tool string, with args) error {
	_, err := client.Run[struct{}](context.Background(), l.Call, tool, with)
	return err
}

func TestAFlowProjectsMediaIsLiveAndProtected(t *testing.T) {
	t.Parallel()
	l := withLogo(t)
	l.wantColour(pureBlue)
	overLogo := args{"at": 0, "path": l.Path("logo.png"), "overwrite": true}
	l.Refuses("export_frame", overLogo, fault.InvalidArgument, "asset_1", "never overwritten")
	testenv.Copy(t, testenv.Made(t, "green.png", "-f lavfi -i color=lime:s=320x180,format=rgb24 -frames:v 1"), l.Path("logo.png"))
	l.wantColour(pureGreen)

	os.Remove(l.Path("logo.png"))
	l.Contains(l.JSON("timeline_render_frame", args{"at": 0}), "in the Flow project Piece.caskflow", "logo.png")
	l.Contains(l.JSON("project_check", nil), "broken_flow_project", "logo.png")
	l.Contains(l.JSON("export_plan", nil), "problems", "logo.png")
	if err := l.finish("project_collect_media", nil); !fault.Is(err, fault.Offline) {
		t.Errorf("collecting without the logo gave %v", err)
	}
}

func TestAFlowProjectIsCollectedWholeAndNeverWrittenTo(t *testing.T) {
	t.Parallel()
	l := withLogo(t)
	l.flow.Editor.Close()
	database := filepath.Join(l.project, "project.db")
	before := testkit.Must(os.ReadFile(database))(t)
	l.wantColour(pureBlue)
	if err := l.finish("project_collect_media", nil); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(before, testkit.Must(os.ReadFile(database))(t)) || len(testkit.Must(os.ReadDir(l.project))(t)) != 2 {
		t.Error("the Flow project was changed")
	}
	os.RemoveAll(l.project)
	os.Remove(l.Path("logo.png"))
	l.Do("project_duplicate", args{"path": l.Path("away/Copy.cask"), "name": "Copy"})
	l.JSON("project_open", args{"path": l.Path("away/Copy.cask")})
	os.RemoveAll(l.Path("Film.cask"))
	if got := l.exported("out.mp4")[0].RGB(20, 20); got.From(pureBlue) > 8 {
		t.Errorf("the collected film shows %v", got)
	}
}

func TestCollectingAgainBringsWhatTheCopyHasGained(t *testing.T) {
	t.Parallel()
	l := withLogo(t)
	collect := func() {
		if err := l.finish("project_collect_media", nil); err != nil {
			t.Fatal(err)
		}
	}
	collect()
	const animation = `{"v":"5.7.0","fr":10,"ip":0,"op":20,"w":320,"h":180,
		"assets":[{"id":"green","w":320,"h":180,"u":"images/","p":"green.png"}],
		"layers":[{"ty":2,"refId":"green","ip":0,"op":20,"st":0,"ks":{}}]}`
	green := testenv.Made(t, "green.png", "-f lavfi -i color=lime:s=320x180,format=rgb24 -frames:v 1")
	testkit.Write(t, l.Path("art/images/green.png"), string(testkit.Must(os.ReadFile(green))(t)))
	l.flow.JSON("project_open", args{"path": l.Path("Film.cask/media/Piece.caskflow")})
	l.flow.Do("library_import", args{"paths": []string{testkit.Write(t, l.Path("art/green.json"), animation)}})
	l.flow.Add("image", args{"asset_id": "asset_2", "width": "fill", "height": "fill"})
	l.wantColour(pureGreen)
	collect()
	collect()
	os.RemoveAll(l.Path("art"))
	l.wantColour(pureGreen)
	if copies := testkit.Must(filepath.Glob(l.Path("Film.cask/media/*")))(t); len(copies) != 2 {
		t.Errorf("the film has %v", copies)
	}
}

func TestAFilmThatIsMovedBesideANamesakeKeepsItsOwnFlowProject(t *testing.T) {
	t.Parallel()
	l := withLogo(t)
	l.flow.Start(args{"path": l.Path("client/graphics/Piece.caskflow")})
	if err := os.CopyFS(l.Path("client/Film.cask"), os.DirFS(l.Path("Film.cask"))); err != nil {
		t.Fatal(err)
	}
	l.JSON("project_open", args{"path": l.Path("client/Film.cask")})
	l.wantColour(pureBlue)
	namesake := l.Path("client/graphics/Piece.caskflow")
	dumped := testkit.Must(exports.Dump(l.Editor.DirectCall(), l.Path("client/Film.cask")))(t)
	if bytes.Contains(dumped, []byte(namesake)) {
		t.Errorf("a document, and so a batch, would play the namesake: %s", dumped)
	}
	l.Contains(l.JSON("library_import", args{"paths": []string{namesake}}), `"ids":["asset_2"]`)
	l.Do("project_duplicate", args{"path": l.Path("away/Copy.cask"), "name": "Copy"})
	l.JSON("project_open", args{"path": l.Path("away/Copy.cask")})
	l.wantColour(pureBlue)

	l.JSON("project_open", args{"path": l.Path("client/Film.cask")})
	os.RemoveAll(l.project)
	l.Contains(l.JSON("timeline_render_frame", args{"at": 0}), "is another project than was imported")
}

func TestAMissingFlowProjectIsOfflineUntilItIsRelinked(t *testing.T) {
	t.Parallel()
	l := withLogo(t)
	l.flow.Start(args{"path": l.Path("moved/Other.caskflow")})
	if err := os.Rename(l.project, l.Path("moved/Renamed.caskflow")); err != nil {
		t.Fatal(err)
	}
	l.Contains(l.JSON("timeline_render_frame", args{"at": 0}), "media is offline")
	l.Refuses("export_start", args{"path": l.Path("out.mp4")}, fault.Offline, "Piece.caskflow", "asset_relink")
	l.Refuses("asset_relink", args{"asset_id": "asset_1", "path": l.Path("moved/Other.caskflow")}, fault.BadMedia, "not the same project")
	l.Do("asset_relink", args{"path": l.Dir})
	l.wantColour(pureBlue)

	// A copy may be edited apart, so it is another asset, and no search can choose between the two.
	if err := os.CopyFS(l.Path("moved/Twin.caskflow"), os.DirFS(l.Path("moved/Renamed.caskflow"))); err != nil {
		t.Fatal(err)
	}
	l.Contains(l.JSON("library_import", args{"paths": []string{l.Path("moved/Twin.caskflow")}}), `"ids":["asset_2"]`)
	l.Do("history_undo", nil)
	l.Do("history_undo", nil)
	l.Refuses("asset_relink", args{"path": l.Dir}, fault.NotFound, "copies of one project")
	l.Contains(l.JSON("library_import", args{"paths": []string{l.Path("moved/Twin.caskflow")}}), `"ids":["asset_1"]`)
	l.wantColour(pureBlue)
}

func TestDocumentsCarryValuesAndASheetFillsThem(t *testing.T) {
	t.Parallel()
	l := newLinked(t, lowerThird)
	l.Do("clip_add", args{"asset_id": "asset_1", "out": 0.1, "values": args{"name": "I{{guest}}"}})
	call := l.Editor.DirectCall()
	dumped := testkit.Must(exports.Dump(call, l.Path("Film.cask")))(t)
	l.Contains(string(dumped), "I{{guest}}")
	remade := func(name, document string) string {
		path := testkit.Write(t, l.Path(name+".json"), document)
		made := testkit.Must(exports.CreateFrom(t.Context(), call, path, l.Path(name+".cask")))(t)
		return string(testkit.Must(exports.Dump(call, made))(t))
	}
	if again := remade("New", string(dumped)); again != string(dumped) {
		t.Errorf("%s\nbecame\n%s", dumped, again)
	}
	const byHand = `{"caskfilm": 1, "timelines": [{"tracks": [{"clips": [{"asset": "graphics/Piece.caskflow", "values": {"Name": "Al"}}]}]}]}`
	l.Contains(remade("Hand", byHand), `"name": "Al"`, `"Piece.caskflow"`)

	// The name that has no value takes the column of that name.
	sheet := testkit.Write(t, l.Path("guests.csv"), "guest,role\nI,IIIIIIII\nIIIIIII,II\n")
	if err := l.finish("export_start", args{"path": l.Path("{{guest}}.mp4"), "data": sheet}); err != nil {
		t.Fatal(err)
	}
	first, second := l.framesOf("I.mp4")[0], l.framesOf("IIIIIII.mp4")[0]
	if 3*first.Where(pureRed).Dx() > second.Where(pureRed).Dx() || first.Where(pureGreen).Dx() < 3*second.Where(pureGreen).Dx() ||
		first.Where(pureRed).Empty() || second.Where(pureGreen).Empty() {
		t.Errorf("the rows show %v and %v, and then %v and %v",
			first.Where(pureRed), first.Where(pureGreen), second.Where(pureRed), second.Where(pureGreen))
	}
}

package exports_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/common/exports"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/export/batch"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
)

func TestAFilmForEachRow(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	shot := func(source, frames int) string {
		return testenv.Marked(t, testmedia.Footage{Source: source, Frames: frames, Width: 192, Height: 108})
	}
	testenv.Copy(t, shot(2, 30), r.Path("two.mp4"))
	testenv.Copy(t, shot(3, 5), r.Path("short.mp4"))
	r.Start(nil, shot(1, 30))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("asset_label", args{"asset_id": "asset_1", "name": "{{shot}}"})
	r.Do("title_add", args{"text": "{{word}}", "at": 0, "duration": 0.2, "size": 0.05, "position": "bottom_right"})
	r.Do("captions_import", args{"delivery": "sidecar", "cues": []args{{"start": 0, "end": 1, "text": "Hello"}}})
	before := r.Editor.Current().Snapshot()
	run := func(sheet string, overwrite bool, want batch.Counts, says ...string) {
		t.Helper()
		testkit.Write(t, r.Path("rows.csv"), "name,word,shot\n"+sheet)
		start := args{"path": "out/{{name}}.mp4", "data": "rows.csv", "overwrite": overwrite}
		got := testkit.Must(client.Run[exports.RowsResult](t.Context(), r.Call, "export_start", start))(t)
		r.Contains(strings.Join(got.Failures, "\n"), says...)
		if got.Counts != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}

	const good = "Ann,a,two.mp4\n../up,b,two.mp4\n"
	testkit.Write(t, r.Path("out/Mine.mp4"), "mine")
	run("Blank,,two.mp4\nLost,a,lost.mp4\nShort,a,short.mp4\n"+
		"Zoë,a,two.mp4\nZOE\u0308,a,two.mp4\nMine,a,two.mp4\nSum,#REF!,two.mp4\n"+good,
		false, batch.Counts{Made: 2, Failed: 7},
		"line 2: the cell for {{word}} is blank", "line 3: there is no file at", "short.mp4 does not exist; in and out",
		"film from Film.cask, line 6", "no earlier run made it", "a formula that failed")
	made := testkit.Must(filepath.Glob(r.Path("out/*.*")))(t)
	for i := range made {
		made[i] = filepath.Base(made[i])
	}
	if !slices.Equal(made, []string{"--up.mp4", "--up.srt", ".caskfilm", "Ann.mp4", "Ann.srt", "Mine.mp4"}) {
		t.Errorf("the folder has %v", made)
	}
	if shown := testkit.Must(testmedia.Read(r.Path("out/Ann.mp4")))(t); shown.String() != "2:0+30" {
		t.Errorf("it shows %s", shown)
	}

	run(good, false, batch.Counts{Skipped: 2})
	os.Remove(r.Path("out/--up.srt"))
	run(strings.Replace(good, ",a,", ",b,", 1), false, batch.Counts{Made: 2})
	testkit.Write(t, r.Path("out/Ann.srt"), "corrected")
	run(good, true, batch.Counts{Skipped: 1, Failed: 1}, "Ann.srt", "has been changed since")
	if kept := testkit.Must(os.ReadFile(r.Path("out/Ann.srt")))(t); string(kept) != "corrected" {
		t.Errorf("the correction has become %q", kept)
	}
	os.Remove(r.Path("out/Ann.srt"))
	run(good, false, batch.Counts{Made: 1, Skipped: 1})

	run(good+"C,a,two.mp4\nD,b,two.mp4\nE,a,two.mp4\n", false, batch.Counts{Made: 3, Skipped: 2})

	r.Refuses("export_start", args{"path": "out/one.mp4", "data": "rows.csv"}, fault.InvalidArgument, "every row would go to")
	r.Refuses("export_start", args{"path": "out/{{city}}.mp4", "data": "rows.csv"}, fault.NotFound, "no column for {{city}}")
	testenv.Copy(t, shot(2, 30), r.Path("out/Bob.mp4"))
	run("Blank,,out/Bob.mp4\nBob,a,two.mp4\nAnn,new,two.mp4\n", true, batch.Counts{Made: 1, Failed: 2}, "the media of another film")
	overMedia := args{"path": "{{shot}}", "data": "rows.csv", "overwrite": true}
	_, err := client.Run[exports.RowsResult](t.Context(), r.Call, "export_start", overMedia)
	if err == nil || !strings.Contains(err.Error(), "never overwritten") {
		t.Errorf("exporting over the rows' media gave %v", err)
	}
	if r.Editor.Current().Snapshot() != before {
		t.Error("the project has changed")
	}
}

func TestARowCannotPutOtherFootageUnderARedaction(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	shot := func(source int) string {
		return testenv.Marked(t, testmedia.Footage{Source: source, Frames: 30, Width: 192, Height: 108})
	}
	testenv.Copy(t, shot(1), r.Path("same.mp4"))
	testenv.Copy(t, shot(2), r.Path("other.mp4"))
	r.Start(nil, shot(1))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 0.1})
	r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": args{"x": 0, "y": 0, "width": 0.5, "height": 0.5}})
	r.Do("asset_label", args{"asset_id": "asset_1", "name": "{{shot}}"})
	testkit.Write(t, r.Path("rows.csv"), "shot\nsame.mp4\nother.mp4\n")
	start := args{"path": "out/{{shot}}.mp4", "data": "rows.csv"}
	got := testkit.Must(client.Run[exports.RowsResult](t.Context(), r.Call, "export_start", start))(t)
	r.Contains(strings.Join(got.Failures, " "), "other.mp4 cannot stand in")
	if got.Counts != (batch.Counts{Made: 1, Failed: 1}) {
		t.Errorf("got %+v", got)
	}
}

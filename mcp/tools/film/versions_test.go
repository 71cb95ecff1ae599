package film_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/export/destination"
	"caskfilm/film/exports"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
)

func TestNewFootageIsFramedInAVersionAndDeliveredWithIt(t *testing.T) {
	t.Parallel()
	r := filmtest.Warm(t)
	r.Start(nil, talk(t))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 0.3})
	tall := r.Do("timeline_reframe", args{"width": 90, "height": 160}).ID
	added := r.Do("clip_add", args{"asset_id": "asset_1", "in": 2.5, "out": 3.2})
	if len(added.Added) != 1 || len(added.Changed) != 0 || len(added.Versions) != 1 {
		t.Errorf("the answer is %+v", added)
	}
	r.Do("clip_slip", args{"clip_id": "clip_1", "in": 2})

	both := args{"path": r.Path("talk.out.mp4"), "timeline_ids": []string{"timeline_1", tall}}
	job := testenv.Ask[jobs.Status](r.Client, "export_start", both).ID
	films := testkit.Must(client.Await[exports.Delivery](t.Context(), r.Call, job, 45, func(jobs.Status) {}))(t).Films
	if len(films) != 2 || filepath.Base(films[0].Path) != "talk.out-16x9.mp4" || filepath.Base(films[1].Path) != "talk.out-9x16.mp4" {
		t.Fatalf("it made %+v", films)
	}
	frames := testenv.Frames(t, films[1].Path, image.Pt(90, 160))
	lost := slices.IndexFunc(frames, func(frame image.Image) bool { return !(skinAt(frame) > 0.25 && skinAt(frame) < 0.75) })
	if len(frames) != 30 || lost >= 0 {
		t.Errorf("it has %d frames, and loses the face in frame %d", len(frames), lost)
	}
	r.Refuses("export_start", both, fault.Exists, "talk.out-16x9.mp4")
}

func TestAVersionKeepsItsLinkInADocumentAndSaysWhenItIsStale(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.Warm(t)
	r.Start(nil, talk(t))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("title_add", args{"text": "Welcome", "at": 0, "duration": 1})
	tall := r.Do("timeline_reframe", args{"width": 90, "height": 160}).ID
	r.Do("timeline_activate", args{"timeline_id": tall})
	title := testenv.Ask[timelines.Page](r.Client, "timeline_get", nil).Tracks[1].Clips[0].ID
	r.Do("title_set", args{"clip_id": title, "y": 0.85})
	r.Do("modifier_apply_preset", args{"clip_id": firstClipOf(r).ID, "preset": "punch_in", "amount": 0.2})
	r.Do("captions_import", args{"cues": []args{{"start": 3, "end": 4, "text": "Goodbye"}}})
	r.Do("range_extract", args{"start": 1, "end": 2, "timeline_id": "timeline_1"})
	r.Do("title_set", args{"clip_id": "clip_2", "text": "Hello"})
	r.Contains(r.JSON("timeline_get", nil), `"live":true`, `"duration":3`, "punch_in")
	r.Contains(r.JSON("clip_get", args{"clip_id": title}), `"Hello"`, `"y":0.85`)
	r.Contains(r.JSON("captions_get", nil), `"start":2`)
	checkSpeakerInFrame(t, r, "cut", image.Pt(90, 160))

	call := r.Editor.DirectCall()
	dump := func(project, name string) string {
		if err := exports.DumpTo(call, project, destination.Destination{Path: r.Path(name)}); err != nil {
			t.Fatal(err)
		}
		return string(testkit.Must(os.ReadFile(r.Path(name)))(t))
	}
	text := dump(r.Editor.Current().Dir, "first.json")
	copied := testkit.Must(exports.CreateFrom(t.Context(), call, r.Path("first.json"), r.Path("Second.cask")))(t)
	if again := dump(copied, "second.json"); again != text {
		t.Errorf("it was\n%s\nand is now\n%s", text, again)
	}
	r.Contains(text, `"state": "live"`)

	r.Contains(r.JSON("range_extract", args{"start": 0, "end": 0.5}), "no longer follows timeline_1")
	r.Contains(r.JSON("range_extract", args{"start": 2, "end": 3, "timeline_id": "timeline_1"}), "is now stale")
	r.Contains(r.JSON("project_check", nil), "stale_version")
	r.Contains(r.Export("stale.mp4", nil).Warnings[0], "stale copy of timeline_1")
	r.Contains(r.JSON("timeline_reframe", args{"refresh": tall}), `"live":true`, `"duration":2`)
	r.Do("timeline_set", args{"detach": true})
	if cut := r.Do("range_extract", args{"start": 0, "end": 1, "timeline_id": "timeline_1"}); len(cut.Versions)+len(cut.Warnings) > 0 {
		t.Errorf("after detaching, the answer is %+v", cut)
	}
	r.Contains(r.JSON("timeline_get", nil), `"duration":2`)
}

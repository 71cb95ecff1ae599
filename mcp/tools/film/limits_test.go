package film_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/projects"
	"caskfilm/internal/fault"
)

func withAClip(t *testing.T) (*filmtest.Env, projects.OpenResult) {
	r := filmtest.New(t)
	opened := r.Start(nil, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 120}))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	return r, opened
}

func TestKeyframesSetOneByOneGrowTheFileEvenly(t *testing.T) {
	t.Parallel()
	r, opened := withAClip(t)
	modifier := r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "transform"}).ID
	size := func() int64 { return testkit.Must(os.Stat(filepath.Join(opened.Path, "project.db")))(t).Size() }
	const count = 120
	before := size()
	for i := range count {
		at := float64(i*37%count) / 30
		keys := []args{{"param": "x", "time": at, "value": 0.5}, {"param": "y", "time": at, "value": at / 10}}
		r.Do("keyframe_set", args{"modifier_id": modifier, "keys": keys})
	}
	if each := (size() - before) / count; each > 600 {
		t.Errorf("each call took %d bytes", each)
	}
	whole := r.JSON("clip_get", args{"clip_id": "clip_1"})
	r.Do("history_undo", args{"steps": count - 1})
	r.Contains(r.JSON("clip_get", args{"clip_id": "clip_1"}),
		`"keys":[{"param":"x","time":0,"value":0.5},{"param":"y","time":0,"value":0}]`)
	if r.Do("history_redo", args{"steps": count - 1}); r.JSON("clip_get", args{"clip_id": "clip_1"}) != whole {
		t.Error("redo did not bring all the keys back")
	}
}

func TestNestsThatMultiplyAreRefusedAtOnce(t *testing.T) {
	t.Parallel()
	r, _ := withAClip(t)
	r.Do("clip_trim", args{"clip_id": "clip_1", "out": 1.0 / 30})
	nest := func(inner, outer string) args { return args{"asset_id": inner, "timeline_id": outer} }
	for depth := 1; depth <= 6; depth++ {
		outer := r.Do("timeline_create", args{"name": fmt.Sprint("Level ", depth)}).ID
		for range min(6, 11-depth) {
			r.Do("clip_add", nest(fmt.Sprint("timeline_", depth), outer))
		}
	}
	const says = "timeline_7 would play over 100000 clips"
	r.Refuses("clip_add", nest("timeline_6", "timeline_7"), fault.OutOfRange, says)

	// An edit to a plain timeline does not count those around it, so this is found when they are exported.
	r.Do("title_add", args{"text": "More", "at": 0, "duration": 1.0 / 30, "timeline_id": "timeline_1"})
	for tool, more := range map[string]args{"export_plan": {}, "export_start": {"path": "deep.mp4"}, "timeline_measure_loudness": {}} {
		more["timeline_id"] = "timeline_7"
		r.Refuses(tool, more, fault.OutOfRange, says)
	}
	onTop := nest("timeline_1", "timeline_2")
	onTop["track"] = r.Do("track_add", args{"kind": "video", "timeline_id": "timeline_2"}).ID
	r.Refuses("clip_add", onTop, fault.OutOfRange, says)
	r.Contains(r.JSON("export_plan", args{"timeline_id": "timeline_7", "end": 1}), `"duration":1`)
}

func TestTheSelectionHasItsTimelineAndStaysInsideIt(t *testing.T) {
	t.Parallel()
	r, _ := withAClip(t)
	r.Do("timeline_duplicate", args{"name": "Other"})
	r.Do("timeline_activate", args{"timeline_id": "timeline_1"})
	answers(t, r, "selection_set", args{"clip_ids": "clip_2", "playhead": 3},
		`{"clip_ids":["clip_2"],"playhead":3,"timeline_id":"timeline_2"}`)
	r.Do("clip_trim", args{"clip_id": "clip_2", "out": 2})
	answers(t, r, "selection_get", nil, `{"clip_ids":["clip_2"],"playhead":1.966667,"timeline_id":"timeline_2"}`)
	r.Refuses("selection_set", args{"clip_ids": []string{"clip_1", "clip_2"}}, fault.InvalidArgument, "one timeline")
	answers(t, r, "selection_set", args{"playhead": 3}, `{"clip_ids":[],"playhead":3,"timeline_id":"timeline_1"}`)
	r.Do("timeline_activate", args{"timeline_id": "timeline_2"})
	r.Contains(r.JSON("selection_get", nil), `"timeline_id":"timeline_2"`)
}

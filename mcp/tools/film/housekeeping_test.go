package film_test

import (
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
)

// inOrder fails unless an answer has some parts in this order, and lacks another.
func inOrder(t *testing.T, answer, lacks string, parts ...string) {
	t.Helper()
	rest, found := answer, !strings.Contains(answer, lacks)
	for i := 0; found && i < len(parts); i++ {
		_, rest, found = strings.Cut(rest, parts[i])
	}
	if !found {
		t.Errorf("want %q in order and no %q in %s", parts, lacks, answer)
	}
}

func TestModifiersAreReorderedCopiedAndRemoved(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	clip := func(name string) string { return r.JSON("clip_get", args{"clip_id": name}) }
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "blur"})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "vignette"})
	r.Do("keyframe_set", args{
		"modifier_id": "modifier_1", "param": "radius",
		"keys": []args{{"time": 0, "value": 0.0123}, {"time": 0.1, "value": 0.0456}},
	})
	r.Do("modifier_reorder", args{"modifier_id": "modifier_1", "position": 2})
	r.Do("modifier_copy", args{"clip_id": "clip_1", "to_clip_ids": "clip_2"})
	inOrder(t, clip("clip_2"), "modifier_1", "vignette", "blur", "0.0123", "0.0456")
	r.Do("keyframe_remove", args{"modifier_id": "modifier_1", "param": "radius", "time": 0.1})
	inOrder(t, clip("clip_1"), "0.0456", "vignette", "blur", "0.0123")
	r.Do("modifier_remove", args{"modifier_id": "modifier_2"})
	inOrder(t, clip("clip_1"), "vignette", "blur")
	r.Contains(r.JSON("modifier_catalog", args{"kind": "blur"}), `"name":"radius"`, `"range":[0,0.2]`, `"animated":true`,
		`"defaults":{"radius":0.01}`)
	r.Contains(r.JSON("transition_catalog", nil), `"kind":"dip"`, `"takes":"colour"`)
	r.Contains(r.JSON("font_list", args{"query": "inter"}), "Inter")
}

func TestTracksMarkersAndTimelinesAreChangedAndRemoved(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	r.Do("track_add", args{"kind": "video", "name": "Over"})
	r.Do("track_reorder", args{"track": "Over", "position": 1})
	inOrder(t, r.JSON("timeline_get", nil), "clip_4", `"Over"`, `"V1"`, "clip_1")
	r.Do("track_remove", args{"track": "V1"})
	inOrder(t, r.JSON("timeline_get", nil), "clip_1", `"Over"`)

	r.Do("marker_add", args{"at": 1, "end": 2, "name": "First"})
	r.Do("marker_add", args{"at": 3, "name": "Second"})
	r.Do("marker_set", args{"marker_id": "marker_1", "at": 5, "name": "Moved"})
	inOrder(t, r.JSON("marker_list", nil), "First", "marker_2", "marker_1", `"end":6`)
	r.Do("marker_remove", args{"marker_id": "marker_2"})
	inOrder(t, r.JSON("marker_list", nil), "Second", `"end":6`)

	r.Do("cue_add", args{"start": 0, "end": 1, "text": "Hello"})
	r.Do("captions_remove", args{"captions_id": "captions_1"})
	r.Refuses("cue_set", args{"cue_id": "cue_1", "text": "Gone"}, fault.NotFound)

	r.JSON("timeline_activate", args{"timeline_id": r.Do("timeline_create", args{"name": "Other"}).ID})
	inOrder(t, r.JSON("timeline_get", nil), `"Over"`, `"V1"`)
	r.Contains(r.JSON("timeline_list", nil), "timeline_1", `"Other"`)
}

func TestTheReviewAndTheMapHaveTheWords(t *testing.T) {
	t.Parallel()
	r := filmtest.Warm(t)
	r.Start(args{"width": 64, "height": 36}, shortSource(t, 1))
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1"}, "out": 0.7})
	bare := r.Look("timeline_render_map", nil).Bounds().Dy()
	r.Do("transcript_import", args{
		"asset_id": "asset_1",
		"path": testkit.Write(t, r.Path("a.json"),
			`{"words":[{"word":"Whole","start":0.1,"end":0.3},{"word":"halved","start":0.4,"end":0.9}]}`),
	})
	r.Contains(r.JSON("timeline_review_cuts", nil), `"words_before":"Whole halved"`, `"words_after":"Whole`,
		`clip_1 cuts through \"halved\" (word_2); trim it to 0.4 s or 0.9 s`)
	if r.Look("timeline_render_map", nil).Bounds().Dy() <= bare {
		t.Error("the map has no row for the words")
	}
}

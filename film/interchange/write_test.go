package interchange_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/media/mediatime"
)

func TestNoFCPXMLClipRunsPastItsAsset(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	// At 30 fps these last 32.5 and 36.6 frames, which both round up.
	r.Start(args{"fps": "30"}, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 26, Rate: mediatime.PerSecond(24)}),
		testenv.Made(t, "short.wav", "-f lavfi -i sine=d=1.22"))
	r.Do("track_add", args{"kind": "video"})
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1"}})
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 0.5})
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 1})
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 0.5})
	r.Do("clip_add", args{"asset_id": "asset_1", "track": "V2", "at": 32.0 / 30})
	r.Do("clip_add", args{"asset_id": "asset_2", "at": 0})
	r.Do("marker_add", args{"at": 32.0 / 30, "name": "On the last frame"})
	want := outline(r, "timeline_1", everything)
	r.Contains(want, "V1 0-33", "A1 0-37")
	exportTimeline(r, "plain.fcpxml")
	checkOutline(t, r, importTimeline(r, "plain.fcpxml").ID, want)

	r.Do("transition_set", args{"clip_id": "clip_2", "kind": "dissolve", "duration": 0.2, "align": "before"})
	r.Do("transition_set", args{"clip_id": "clip_4", "kind": "dissolve", "duration": 0.2})
	root := parseXML(t, []byte(exportedText(t, r, "cut.fcpxml")))
	assets := map[string]xmlNode{}
	for _, asset := range root.all("asset") {
		assets[asset.attribute("id")] = asset
	}
	end := func(n xmlNode, from string) float64 { return n.seconds(from) + n.seconds("duration") }
	const rounding = 1e-9
	for _, clip := range root.all("asset-clip") {
		asset := assets[clip.attribute("ref")]
		if end(clip, "start") > end(asset, "start")+rounding || clip.attribute("format") == "" {
			t.Errorf("%v does not fit %v", clip.Attributes, asset.Attributes)
		}
	}
	var at float64
	var before xmlNode
	for _, e := range root.find("spine").Children {
		if e.XMLName.Local == "transition" {
			if needed := before.seconds("start") + end(e, "offset") - before.seconds("offset"); needed > 26.0/24+rounding {
				t.Errorf("%v needs its clip's media until %g s", e.Attributes, needed)
			}
		} else if e.XMLName.Local != "asset-clip" || math.Abs(e.seconds("offset")-at) > rounding {
			t.Errorf("there is a gap at %g s", at)
		} else {
			at, before = end(e, "offset"), e
		}
	}
}

func TestPathsAndStillsAreAsEachEditorWantsThem(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	still := testenv.Copy(t, testenv.Made(t, "logo.png", "-f lavfi -i testsrc=s=64x48 -frames:v 1"), r.Path("50%25 off/Tom & Jo's.png"))
	r.Start(args{"fps": "25"}, still)
	r.Do("clip_add", args{"asset_id": "asset_1", "duration": 1})
	r.Do("clip_add", args{"asset_id": "asset_1", "duration": 3})
	const encoded = "/50%2525%20off/Tom%20%26%20Jo%27s.png"
	r.Contains(exportedText(t, r, "cut.fcpxml"), encoded+`"`)

	file := parseXML(t, []byte(exportedText(t, r, "cut.xml"))).find("file")
	r.Contains(fmt.Sprintf("%s for %s.", file.find("pathurl").Text, file.find("duration").Text), encoded+" for 75.")

	film := exportedText(t, r, "cut.otio")
	r.Contains(film, `"target_url": "`+still+`"`, "available_range")
	other := filmtest.New(t)
	other.Start(nil)
	if taken := importTimeline(other, testkit.Write(t, other.Path("cut.otio"), film)); len(taken.Offline) > 0 {
		t.Errorf("the bare path was not found: %v", strings.Join(taken.Warnings, " "))
	}
}

package flow_test

import (
	"image"
	"os"
	"slices"
	"testing"

	"caskfilm/common/previews"
	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/flow/flowapp"
	"caskfilm/flow/model"
	"caskfilm/flow/monitor"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
	flowtools "caskfilm/mcp/tools/flow"
)

// pageOf returns a client that has the person's tools, as the monitor page does.
func pageOf(e *flowtest.Env) testenv.Client {
	return testenv.InProcess(e.T, flowtools.NewHost(e.Editor).ForPerson(flowtools.ForPerson(e.Editor)), e.Dir)
}

func TestWhatThePersonSelectsIsInTheCapabilities(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	page, first, second := pageOf(e), e.Add("container", nil), e.Add("container", nil)
	reports := func(selection string) { e.Contains(e.JSON("meta_capabilities", nil), `"selection":`+selection) }
	page.JSON("selection_set", args{"node_ids": []id.Node{second, first}})
	page.JSON("selection_set", args{"playhead": 1.499999})
	reports(`{"node_ids":["node_2","node_1"],"playhead":1.5}`)

	page.Refuses("selection_set", args{"node_ids": []string{"node_9"}}, fault.NotFound)
	page.Refuses("selection_set", args{"node_ids": slices.Repeat([]id.Node{first}, 201)}, fault.InvalidArgument, "at most 200")
	e.Do("node_delete", args{"node_ids": []id.Node{second}})
	e.Do("composition_set", args{"duration": 1})
	reports(`{"node_ids":["node_1"],"playhead":0.9}`)
	page.JSON("selection_set", args{"node_ids": []id.Node{}})
	reports(`{"node_ids":[],"playhead":0.9}`)
	if e.Try("selection_set", nil) == nil || e.Try("monitor_status", nil) == nil {
		t.Error("an agent has the page's tools")
	}
}

func TestNoToolOfThePageTakesAPath(t *testing.T) {
	t.Parallel()
	e := flowtest.Closed(t)
	allowed := slices.Concat(flowapp.App.MonitorReads, flowapp.App.MonitorActs)
	for _, tool := range slices.Concat(flowtools.Inventory(e.Editor), flowtools.ForPerson(e.Editor)) {
		if !slices.Contains(allowed, tool.Name) {
			continue
		}
		if tool.Input.Properties["path"] != nil || tool.Input.Properties["paths"] != nil {
			t.Errorf("%s takes a path", tool.Name)
		}
		if tool.Kind != host.Read && slices.Contains(flowapp.App.MonitorReads, tool.Name) {
			t.Errorf("%s acts, and would have no deadline", tool.Name)
		}
	}
}

func TestTheTreeHasTheTimesAtWhichThingsReallyHappen(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	list := e.Add("container", args{"name": "List", "layout": "column", "end": 1.5})
	e.Add("text", args{"parent_id": list, "text": "One"})
	second := e.Add("text", args{"parent_id": list, "text": "Two\nwords", "start": 0.1})
	e.Do("keyframe_set", args{"node_id": second, "property": "x", "time": 0.5, "value": 9})
	e.Do("animation_apply_to_text", args{"node_id": second, "preset": "fade_in", "by": "word", "at": 0, "duration": 0.3, "interval": 0.1})
	e.Do("animation_apply_preset", args{"node_id": list, "preset": "float", "at": 1})
	e.Do("animation_stagger", args{"node_id": list, "interval": 0.2})
	e.Do("audio_set_tempo", args{"bpm": 120, "beats_per_bar": 3})
	e.Contains(pageOf(e).JSON("monitor_composition", nil),
		`"beats":[{"at":0,"bar":1},{"at":0.5},{"at":1},{"at":1.5,"bar":2}]`,
		`"label":"List","start":0,"end":1.5,"operations":[{"id":"animation_2","label":"float","role":"loop","start":1,"end":2}]`,
		`"label":"Two words","parent_id":"node_1","start":0.3,"end":1.5,"tracks":[{"property":"x","times":[0.7]}]`,
		`"label":"fade_in by word","role":"entrance","start":0.2,"end":0.6}`)
}

func TestAClickFindsWhatIsSeenThere(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	page := pageOf(e)
	box := e.Add("container", args{"x": 60, "y": 25, "width": 40, "height": 20, "fill": "accent", "end": 1})
	line := e.Add("path", args{"d": "M0 60H160", "stroke": "white", "stroke_width": 0.5})
	e.Add("container", args{"width": 160, "height": 90})
	e.Do("keyframe_set", args{"node_id": box, "property": "rotation", "time": 0, "value": 90})
	e.Do("camera_add", args{"zoom": 2})
	for _, c := range []struct {
		at, x, y float64
		want     id.Node
	}{{0, 80, 60, box}, {0, 50, 25, ""}, {1, 80, 25, ""}, {0, 10, 73, line}, {0, 10, 82, ""}} {
		if got := testenv.Ask[monitor.Picked](page, "monitor_pick", args{"at": c.at, "x": c.x, "y": c.y, "reach": 3}); got.ID != c.want {
			t.Errorf("%+v found %q", c, got.ID)
		}
	}
	asked := args{"node_ids": []id.Node{"node_9", box, model.Camera}, "at": 0}
	inspected := testenv.Ask[monitor.Inspection](page, "monitor_inspect", asked).Nodes
	corners := []model.Point{{X: 100, Y: -15}, {X: 100, Y: 65}, {X: 60, Y: 65}, {X: 60, Y: -15}}
	if len(inspected) != 2 || !slices.Equal(inspected[0].Corners, corners) {
		t.Fatalf("the inspection is %+v", inspected)
	}
	fill := inspected[0].Properties[slices.IndexFunc(inspected[0].Properties, func(p monitor.Property) bool { return p.Name == "fill" })]
	if fill.Value != "accent" || fill.Swatch != e.State().Composition().Theme.Colours["accent"] {
		t.Errorf("the fill is %+v", fill)
	}
}

func TestASegmentPlaysOverAChequerboardThoughASoundIsMissing(t *testing.T) {
	t.Parallel()
	e := warmProject(t, args{"width": 512, "height": 64, "duration": 0.3})
	e.Do("composition_set_background", args{"fill": "none"})
	e.Add("container", args{"x": 256, "width": 256, "height": 64, "fill": "#ff0000", "properties": args{"blend_mode": "multiply"}})
	tone := testenv.Made(t, "tone.wav", "-f lavfi -i sine=d=1")
	e.JSON("audio_add", args{"path": tone, "fade_out": 0})
	gone := testenv.Copy(t, testenv.Made(t, "low.wav", "-f lavfi -i sine=f=200:d=1"), e.Path("gone.wav"))
	e.JSON("audio_add", args{"path": gone})
	testkit.Must(0, os.Remove(gone))(t)

	_, file := testkit.Must(monitor.RenderSegment(t.Context(), e.Editor.DirectCall(), previews.SegmentArg{}))(t).Image()
	path := testkit.Write(t, e.Path("segment.mp4"), string(file))
	still := pageOf(e).Look("monitor_still", args{"at": 0, "width": 512})
	for _, frame := range []image.Image{still, testenv.Frame(t, path, 0, image.Pt(512, 64))} {
		at := func(x float64) testenv.RGB { return testenv.At(frame, x/512, 4.0/64) }
		if at(4).From(at(20)) > 6 || at(4).From(at(12)) < 12 || at(400).From(testenv.RGB{255, 0, 0}) > 16 {
			t.Errorf("the squares are %v, %v and %v, and the box is %v", at(4), at(12), at(20), at(400))
		}
	}
	if loudest := slices.Max(testkit.Must(testmedia.DecodeSound(path, 0))(t)); loudest < 0.01 {
		t.Errorf("the sound peaks at %v", loudest)
	}
	pageOf(e).Refuses("monitor_reel", args{"number": 1}, fault.OutOfRange)
}

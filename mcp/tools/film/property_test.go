package film_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/mcp/client"
	"caskfilm/media/mediatime"
)

func TestMain(m *testing.M) {
	// These are defaults: flags on the command line are read later, and win.
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", strconv.Itoa(testkit.Stress(25, 1500)))
	flag.Set("rapid.steps", "80")
	flag.Set("rapid.nofailfile", "true")
	testenv.Main(m)
}

type args = testenv.Args

var ntsc = mediatime.NewRate(30000, 1001)

const assetFrames = 24

func shortSource(t testkit.Failer, number int) string {
	return testenv.Marked(t, testmedia.Footage{Source: number, Frames: assetFrames, Rate: ntsc, Width: 192, Height: 108})
}

// propertyRun is a random run of edits, played on the editor and on the model.
type propertyRun struct {
	filmtest.Client
	t *rapid.T
	// past and future are the model's undo and redo stacks.
	now          *model
	past, future []*model
	// clips is where the editor's clips are, as far as its reports have said.
	clips map[id.Clip]edit.Clip
	// made counts the edits of each tool that changed something.
	made map[string]int
}

func TestRandomEditsAgreeWithAListOfFrames(t *testing.T) {
	t.Parallel()
	r, trials, made := filmtest.New(t), 0, map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		client := filmtest.Client{Client: testenv.Client{T: t, Call: r.Call}}
		x := &propertyRun{Client: client, t: t, clips: map[id.Clip]edit.Clip{}, made: made}
		trials++
		path := x.Start(args{"name": fmt.Sprint("Trial ", trials), "width": 192, "height": 108, "fps": "29.97"},
			shortSource(t, 1), shortSource(t, 2)).Path
		x.Do("track_add", args{"kind": "video"})
		x.Do("track_add", args{"kind": "music"})
		x.now = &model{
			tracks:  map[string]track{"V1": {}, "V2": {}, "A1": {}, "M1": {}},
			locked:  map[string]bool{},
			synced:  map[string]bool{"V1": true, "V2": true, "A1": true},
			markers: []int{},
			nests:   map[int]track{},
		}
		first := x.tracks()
		for range 4 {
			x.append()
		}
		t.Repeat(x.edits())

		last := x.tracks()
		x.Do("project_close", nil)
		x.Do("project_open", args{"path": path})
		x.expect("reopening", last)
		if len(x.past) > 0 {
			x.Do("history_undo", args{"steps": len(x.past)})
			x.expect("undoing all", first)
			x.Do("history_redo", args{"steps": len(x.past)})
			x.expect("redoing all", last)
		}
	})
	for tool, count := range made {
		if count == 0 {
			t.Errorf("no %s was ever accepted, so the model has not checked it", tool)
		}
	}
}

func (x *propertyRun) read() timelines.Page {
	return testenv.Ask[timelines.Page](x.Client, "timeline_get", nil)
}

func (x *propertyRun) tracks() []timelines.TrackPage { return x.read().Tracks }

func (x *propertyRun) expect(after string, want []timelines.TrackPage) {
	if got := x.tracks(); !reflect.DeepEqual(got, want) {
		x.t.Fatalf("after %s:\n got %+v\nwant %+v", after, got, want)
	}
}

func frames(s edit.Seconds) int { return int(ntsc.Count(s.Ticks())) }

func numberOf[T ~string](name T) int {
	_, digits, _ := strings.Cut(string(name), "_")
	number, _ := strconv.Atoi(digits)
	return number
}

func modelClipOf(clip edit.Clip, track string) modelClip {
	like := frame{
		asset: numberOf(clip.Asset), speed: max(int(clip.Speed), 1), reverse: clip.Reverse, disabled: clip.Enabled != nil,
		muted: clip.Muted, link: numberOf(clip.Link),
	}
	if clip.Nested != "" {
		like.asset = nested + numberOf(clip.Nested)
	}
	if clip.Frozen != nil {
		like.held = frames(*clip.Frozen) + 1
	}
	return modelClip{track, frames(clip.Start), frames(clip.In), frames(clip.End) - frames(clip.Start), like}
}

// checkAgainstModel holds the editor's timeline to the model, and to what its reports led a reader to believe.
func (x *propertyRun) checkAgainstModel() {
	page, seen, count := x.read(), x.now.clone(), 0
	seen.remove(seen.all()...)
	for _, row := range page.Tracks {
		for _, clip := range row.Clips {
			if !seen.lay(modelClipOf(clip, row.Name)) {
				x.t.Fatalf("%s overlaps, or has frames that its source lacks", clip.ID)
			}
			told := x.clips[clip.ID]
			count++
			if told.Track != row.Name || frames(told.Start) != frames(clip.Start) ||
				told.In != clip.In || told.Out != clip.Out || told.Muted != clip.Muted {
				x.t.Fatalf("the reports say %+v, but the timeline has %+v", told, clip)
			}
		}
	}
	markers := testenv.Ask[timelines.MarkerList](x.Client, "marker_list", nil).Markers
	slices.SortFunc(markers, func(a, b edit.Marker) int { return id.Compare(a.ID, b.ID) })
	seen.markers = nil
	for _, marker := range markers {
		seen.markers = append(seen.markers, frames(marker.At))
	}
	if seen = seen.clone(); !reflect.DeepEqual(seen, x.now) || frames(page.Duration) != x.now.duration() || count != len(x.clips) {
		x.t.Fatalf("the editor has %v %v, %s long\nthe model has  %v %v", seen.all(), seen.markers, page.Duration.Ticks(), x.now.all(), x.now.markers)
	}
}

// applyReport updates the known clips from a report alone.
func (x *propertyRun) applyReport(report edit.Report) {
	old := maps.Clone(x.clips)
	named := map[id.Clip]bool{}
	for _, gone := range report.Removed {
		delete(x.clips, id.Clip(gone))
		named[id.Clip(gone)] = true
	}
	for _, raw := range slices.Concat(report.Added, report.Changed) {
		var clip edit.ClipUse
		json.Unmarshal(raw, &clip)
		if x.clips[clip.ID], named[clip.ID] = clip.Clip, true; clip.Track == "" || numberOf(clip.Timeline) > 1 {
			delete(x.clips, clip.ID)
		}
	}
	for _, shift := range report.Shifted {
		row := slices.DeleteFunc(slices.Collect(maps.Values(old)), func(c edit.Clip) bool {
			return c.Track != shift.Track || frames(c.Start) < frames(shift.From) || named[c.ID]
		})
		slices.SortFunc(row, func(a, b edit.Clip) int { return frames(a.Start) - frames(b.Start) })
		for _, clip := range row[:shift.Clips] {
			clip.Start += shift.By
			x.clips[clip.ID] = clip
		}
	}
}

// play makes one edit on both. The model's edit reports whether it is possible.
func (x *propertyRun) play(tool string, arguments args, step func(m *model) bool) {
	before := x.read()
	report, err := client.Ask[edit.Report](x.t.Context(), x.Call, tool, arguments)
	x.made[tool] += 0
	if tool == "clip_nest" && err == nil { // only the editor knows the new timeline's number
		arguments["number"] = numberOf(testenv.Ask[clips.Detail](x.Client, "clip_get", args{"clip_id": report.ID}).Nested)
	}
	next := x.now.clone()
	switch possible := step(next) && next.respects(x.now); {
	case possible != (err == nil), fault.Is(err, fault.Internal):
		x.t.Fatalf("%s %s gave %v; the model thinks it possible: %v\non %v", tool, testkit.Must(json.Marshal(arguments))(x.t), err, possible, x.now.all())
	case err != nil || report.Unchanged:
		if after := x.read(); !reflect.DeepEqual(before, after) || (err == nil && !reflect.DeepEqual(next.clone(), x.now)) {
			x.t.Fatalf("%s %v changed something, or should have", tool, arguments)
		}
	default:
		x.t.Logf("%s %s", tool, testkit.Must(json.Marshal(arguments))(x.t))
		x.past, x.now, x.future = append(x.past, x.now), next.clone(), nil
		x.applyReport(report)
		x.made[tool]++
	}
}

func (x *propertyRun) step(tool string, from, to *[]*model) {
	if len(*from) == 0 {
		x.t.Skip("nothing to step over")
	}
	x.applyReport(x.Do(tool, nil))
	*to, x.now, *from = append(*to, x.now), (*from)[len(*from)-1], (*from)[:len(*from)-1]
}

func (x *propertyRun) number(label string, least, most int) int {
	return rapid.IntRange(least, most).Draw(x.t, label)
}

func (x *propertyRun) rarely(label string) bool { return x.number(label, 0, 3) == 3 }

// seconds names a frame sloppily, as agents do.
func (x *propertyRun) seconds(frame int) edit.Seconds {
	return edit.Seconds(ntsc.Time(int64(frame)) + ntsc.Frame()*mediatime.Ticks(x.number("slop", -4, 4))/10)
}

func (x *propertyRun) track() string {
	return rapid.SampledFrom([]string{"V1", "V1", "V2", "A1", "M1"}).Draw(x.t, "track")
}

// clip picks one that passes some tests.
func (x *propertyRun) clip(tests ...func(modelClip) bool) (id.Clip, modelClip) {
	found := map[id.Clip]modelClip{}
	for _, p := range x.now.all() {
		for name, clip := range x.clips {
			if clip.Track == p.track && frames(clip.Start) == p.start &&
				!slices.ContainsFunc(tests, func(test func(modelClip) bool) bool { return !test(p) }) {
				found[name] = p
			}
		}
	}
	if len(found) == 0 {
		x.t.Skip("no such clip")
	}
	name := rapid.SampledFrom(slices.Sorted(maps.Keys(found))).Draw(x.t, "clip")
	return name, found[name]
}

// target picks a clip, and returns the arguments that name it, and it with all that go with it.
func (x *propertyRun) target(tests ...func(modelClip) bool) (args, modelClip, []modelClip) {
	name, p := x.clip(tests...)
	alone := x.rarely("alone")
	return args{"clip_id": name, "alone": alone}, p, x.now.with(alone, p)
}

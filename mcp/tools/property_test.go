package tools_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"caskfilm/internal/drive"
	"caskfilm/internal/editor"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/marks"
	"caskfilm/internal/mediatime"
	"caskfilm/internal/rig"
)

func TestMain(m *testing.M) {
	// These are defaults: flags on the command line are read later, and win.
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", strconv.Itoa(rig.Stress(40, 1500)))
	flag.Set("rapid.steps", "60")
	flag.Set("rapid.nofailfile", "true")
	rig.Main(m)
}

type args = rig.Args

var ntsc = mediatime.NewRate(30000, 1001)

const assetFrames = 24

func shortSource(t rig.Failer, number int) string {
	return rig.Marked(t, marks.Footage{Source: number, Frames: assetFrames, Rate: ntsc, Width: 192, Height: 108})
}

// trial is a random session, played on the editor and on the model.
type trial struct {
	rig.Client
	t *rapid.T
	// past and future are the model's undo and redo stacks.
	now          model
	past, future []model
	// clips is where the editor's clips are, as far as its reports have said.
	clips map[id.Clip]editor.Clip
}

func TestRandomEditsAgreeWithAListOfFrames(t *testing.T) {
	t.Parallel()
	r, trials := rig.New(t), 0
	rapid.Check(t, func(t *rapid.T) {
		x := &trial{Client: rig.Client{T: t, Call: r.Call}, t: t, clips: map[id.Clip]editor.Clip{}}
		trials++
		path := x.Start(args{"name": fmt.Sprint("Trial ", trials), "width": 192, "height": 108, "fps": "29.97"}, shortSource(t, 1), shortSource(t, 2)).Path
		x.Do("track_add", args{"kind": "video"})
		x.Do("track_add", args{"kind": "music"})
		x.now = model{"V1": {}, "V2": {}, "A1": {}, "M1": {}}
		first := x.tracks()
		t.Repeat(map[string]func(*rapid.T){
			"": x.agree, "add": x.add, "add again": x.add, "insert": x.insert, "overwrite": x.overwrite, "move": x.move,
			"trim": x.trim, "ripple trim": x.rippleTrim, "split": x.split, "delete": x.delete, "ripple delete": x.rippleDelete,
			"lift": x.lift, "extract": x.extract, "mute": x.mute, "undo": x.undo, "redo": x.redo,
		})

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
}

func (x *trial) read() editor.TimelinePage {
	return rig.Ask[editor.TimelinePage](x.Client, "timeline_get", nil)
}

func (x *trial) tracks() []editor.TrackPage { return x.read().Tracks }

func (x *trial) expect(after string, want []editor.TrackPage) {
	if got := x.tracks(); !reflect.DeepEqual(got, want) {
		x.t.Fatalf("after %s:\n got %+v\nwant %+v", after, got, want)
	}
}

func frames(s editor.Seconds) int { return int(ntsc.Count(s.Ticks())) }

// agree holds the editor's timeline to the model, and to what its reports led a reader to believe.
func (x *trial) agree(t *rapid.T) {
	page, seen, count := x.read(), model{}, 0
	for _, row := range page.Tracks {
		seen[row.Name] = track{}
		for _, clip := range row.Clips {
			like := frame{asset: int(clip.Asset[len(clip.Asset)-1] - '0'), disabled: clip.Enabled != nil, muted: clip.Muted}
			if !seen.lay(row.Name, frames(clip.Start), footage(like, frames(clip.In), frames(clip.Out))) {
				t.Fatalf("%s overlaps", clip.ID)
			}
			told := x.clips[clip.ID]
			if count++; told.Track != row.Name || frames(told.Start) != frames(clip.Start) || told.In != clip.In || told.Out != clip.Out || told.Muted != clip.Muted {
				t.Fatalf("the reports say %+v, but the timeline has %+v", told, clip)
			}
		}
	}
	if !reflect.DeepEqual(seen, x.now) || frames(page.Duration) != x.now.duration() || count != len(x.clips) {
		t.Fatalf("the editor has %v, %s long\nthe model has  %v", seen, page.Duration.Ticks(), x.now)
	}
}

// believe updates the known clips from a report alone.
func (x *trial) believe(report editor.Report) {
	old := maps.Clone(x.clips)
	named := map[id.Clip]bool{}
	for _, gone := range report.Removed {
		delete(x.clips, id.Clip(gone))
		named[id.Clip(gone)] = true
	}
	for _, raw := range slices.Concat(report.Added, report.Changed) {
		var clip editor.Clip
		json.Unmarshal(raw, &clip)
		x.clips[clip.ID], named[clip.ID] = clip, true
	}
	for _, shift := range report.Shifted {
		row := slices.DeleteFunc(slices.Collect(maps.Values(old)), func(c editor.Clip) bool {
			return c.Track != shift.Track || frames(c.Start) < frames(shift.From) || named[c.ID]
		})
		slices.SortFunc(row, func(a, b editor.Clip) int { return frames(a.Start) - frames(b.Start) })
		for _, clip := range row[:shift.Clips] {
			clip.Start += shift.By
			x.clips[clip.ID] = clip
		}
	}
}

// play makes one edit on both. The model's edit reports whether it is possible.
func (x *trial) play(tool string, arguments args, edit func(m model) bool) {
	next, before := x.now.clone(), x.read()
	possible := edit(next)
	report, err := drive.Ask[editor.Report](x.t.Context(), x.Call, tool, arguments)
	switch {
	case possible != (err == nil), err != nil && !fault.Is(err, fault.Overlap) && !fault.Is(err, fault.OutOfRange):
		x.t.Fatalf("%s %v gave %v; the model thinks it possible: %v", tool, arguments, err, possible)
	case err != nil || report.Unchanged:
		if after := x.read(); !reflect.DeepEqual(before, after) || (err == nil && !reflect.DeepEqual(next.clone(), x.now)) {
			x.t.Fatalf("%s %v changed something, or should have", tool, arguments)
		}
	default:
		x.past, x.now, x.future = append(x.past, x.now), next.clone(), nil
		x.believe(report)
	}
}

func (x *trial) number(label string, least, most int) int {
	return rapid.IntRange(least, most).Draw(x.t, label)
}

// seconds names a frame sloppily, as agents do.
func (x *trial) seconds(frame int) editor.Seconds {
	return editor.Seconds(ntsc.Time(int64(frame)) + ntsc.Frame()*mediatime.Ticks(x.number("slop", -4, 4))/10)
}

func (x *trial) track() string {
	return rapid.SampledFrom([]string{"V1", "V1", "V2", "A1", "M1"}).Draw(x.t, "track")
}

func (x *trial) clip() (id.Clip, piece) {
	if len(x.clips) == 0 {
		x.t.Skip("no clips")
	}
	clip := x.clips[rapid.SampledFrom(slices.Sorted(maps.Keys(x.clips))).Draw(x.t, "clip")]
	pieces := x.now.pieces(clip.Track)
	return clip.ID, pieces[slices.IndexFunc(pieces, func(p piece) bool { return p.start == frames(clip.Start) })]
}

// window is usually a part of the source, and sometimes not.
func (x *trial) window() (in, out int, exists bool) {
	in = x.number("in", 0, assetFrames+1) - x.number("early", 0, 8)/8*3
	out = in + 1 + x.number("length", 0, 12) - x.number("short", 0, 8)/8*3
	return in, out, 0 <= in && in < out && out <= assetFrames
}

func (x *trial) place(tool string, edit func(m model, name string, at int, frames track) bool) {
	name, at, asset := x.track(), x.number("at", 0, 50), x.number("asset", 1, 2)
	in, out, exists := x.window()
	x.play(tool, args{"asset_id": fmt.Sprint("asset_", asset), "track": name, "at": x.seconds(at), "in": x.seconds(in), "out": x.seconds(out)},
		func(m model) bool { return exists && edit(m, name, at, footage(frame{asset: asset}, in, out)) })
}

func (x *trial) add(*rapid.T) { x.place("clip_add", model.lay) }

func (x *trial) insert(*rapid.T) {
	x.place("clip_insert", func(m model, name string, at int, frames track) bool {
		for _, other := range m.group(name) {
			m.cut(other, at)
			m[other] = slices.Insert(m[other], at, make(track, len(frames))...)
		}
		return m.lay(name, at, frames)
	})
}

func (x *trial) overwrite(*rapid.T) {
	x.place("clip_overwrite", func(m model, name string, at int, frames track) bool {
		m.clear(name, at, at+len(frames))
		return m.lay(name, at, frames)
	})
}

func (x *trial) move(*rapid.T) {
	name, p := x.clip()
	to, at := x.track(), x.number("at", -1, 60)
	x.play("clip_move", args{"clip_id": name, "track": to, "at": x.seconds(at)}, func(m model) bool {
		m.clear(p.track, p.start, p.end())
		return m.lay(to, at, p.frames)
	})
}

func (x *trial) trim(*rapid.T) {
	name, p := x.clip()
	in, out, exists := x.window()
	x.play("clip_trim", args{"clip_id": name, "in": x.seconds(in), "out": x.seconds(out)}, func(m model) bool {
		return exists && m.rearrange(p.track, func(q *piece) {
			if q.start == p.start {
				q.start, q.frames = p.start+in-p.frames[0].source, footage(p.frames[0], in, out)
			}
		})
	})
}

func (x *trial) rippleTrim(*rapid.T) {
	name, p := x.clip()
	in, out, possible := x.window()
	headCut := in - p.frames[0].source
	x.play("clip_ripple_trim", args{"clip_id": name, "in": x.seconds(in), "out": x.seconds(out)}, func(m model) bool {
		for _, other := range m.group(p.track) {
			possible = possible && m.rearrange(other, func(q *piece) {
				switch {
				case q.start >= p.end():
					q.start += out - in - len(p.frames)
				case q.track == p.track && q.start == p.start:
					q.frames = footage(p.frames[0], in, out)
				case q.start >= p.start+max(headCut, 0):
					q.start -= headCut
				}
			})
		}
		return possible
	})
}

func (x *trial) split(*rapid.T) {
	name, p := x.clip()
	at := x.number("at", p.start, p.end())
	x.play("clip_split", args{"clip_id": name, "at": x.seconds(at)}, func(m model) bool {
		m.cut(p.track, at)
		return p.start < at && at < p.end()
	})
}

func (x *trial) delete(*rapid.T) {
	name, p := x.clip()
	x.play("clip_delete", args{"clip_ids": []id.Clip{name}}, func(m model) bool {
		m.clear(p.track, p.start, p.end())
		return true
	})
}

func (x *trial) rippleDelete(*rapid.T) {
	first, p := x.clip()
	second, q := x.clip()
	x.play("clip_ripple_delete", args{"clip_ids": []id.Clip{first, second}}, func(m model) bool {
		m.clear(p.track, p.start, p.end())
		m.clear(q.track, q.start, q.end())
		possible := true
		for name := range x.now {
			closing := slices.DeleteFunc([]piece{p, q}, func(gone piece) bool { return !slices.Contains(m.group(gone.track), name) })
			if len(closing) == 2 && max(p.start, q.start) < min(p.end(), q.end()) {
				start := min(p.start, q.start)
				closing = []piece{{start: start, frames: make(track, max(p.end(), q.end())-start)}}
			}
			possible = possible && m.rearrange(name, func(moving *piece) {
				was := moving.start
				for _, gone := range closing {
					if was >= gone.end() {
						moving.start -= len(gone.frames)
					}
				}
			})
		}
		return possible
	})
}

func (x *trial) ranged(tool string, after func(m model, name string, start, end int)) {
	start := x.number("start", 0, 50)
	end := start + x.number("length", 0, 15)
	x.play(tool, args{"start": x.seconds(start), "end": x.seconds(end)}, func(m model) bool {
		for _, name := range m.group("V1") {
			m.clear(name, start, end)
			after(m, name, start, end)
		}
		return start < end
	})
}

func (x *trial) lift(*rapid.T) { x.ranged("range_lift", func(model, string, int, int) {}) }

func (x *trial) extract(*rapid.T) {
	x.ranged("range_extract", func(m model, name string, start, end int) { m[name] = slices.Delete(m[name], start, end) })
}

func (x *trial) mute(*rapid.T) {
	name, p := x.clip()
	enabled, muted := rapid.Bool().Draw(x.t, "enabled"), rapid.Bool().Draw(x.t, "muted")
	x.play("clip_set_enabled", args{"clip_id": name, "enabled": enabled, "muted": muted}, func(m model) bool {
		for at := p.start; at < p.end(); at++ {
			m[p.track][at].disabled, m[p.track][at].muted = !enabled, muted
		}
		return true
	})
}

func (x *trial) undo(*rapid.T) { x.step("history_undo", &x.past, &x.future) }

func (x *trial) redo(*rapid.T) { x.step("history_redo", &x.future, &x.past) }

func (x *trial) step(tool string, from, to *[]model) {
	if len(*from) == 0 {
		x.t.Skip("nothing to step over")
	}
	x.believe(x.Do(tool, nil))
	*to, x.now, *from = append(*to, x.now), (*from)[len(*from)-1], (*from)[:len(*from)-1]
}

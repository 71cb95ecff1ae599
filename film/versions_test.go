package film

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/captions"
	"caskfilm/engine/project"
	"caskfilm/engine/store"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

const original id.Timeline = "timeline_1"

// studio is a project whose first timeline has some clips, a title over them, and captions.
type studio struct {
	*Project
	t testing.TB
}

func newStudio(t testing.TB, clips int) *studio {
	dir := filepath.Join(t.TempDir(), "Versions.cask")
	format := mediatime.Format{Width: 320, Height: 180, Rate: mediatime.PerSecond(25)}
	check(t, Create(dir, project.Info{Name: "Versions"}, timeline.Timeline{Name: "Main", Format: format}))
	p := &studio{t: t}
	p.open(dir)
	t.Cleanup(func() { p.Close() })
	p.do(func(s *State) {
		s.Assets.Put(id.Next[id.Asset](s.IDs), camera)
		for i := range mediatime.Ticks(clips) {
			s.Timelines.Add(timeline.Clip{Track: "track_1", Asset: camera.ID, In: 2 * second, Length: 4 * second}, i*4*second)
		}
		above, _ := s.Timelines.AddTrack(original, timeline.Video, "")
		s.Timelines.Add(timeline.Clip{Track: above, Title: &graphic.Title{Text: "Hello"}, Length: 6 * second}, 0)
		track, _ := s.Captions.AddTrack(captions.Track{Timeline: original})
		check(t, s.Captions.AddCues(track, cueAt(5*second)))
	})
	return p
}

func cueAt(start mediatime.Ticks) captions.Cue {
	return captions.Cue{RelativeTime: timeline.RelativeTime[id.Cue]{Start: start, Length: 2 * second}, Text: fmt.Sprint("At ", start)}
}

func (p *studio) open(dir string) {
	var err error
	p.Project, err = Format.Open(dir)
	check(p.t, err)
}

func (p *studio) try(edit func(*State)) (Outcome, error) {
	return p.Commit(p.t.Context(), project.Origin{}, func(s *State) error { edit(s); return nil })
}

func (p *studio) do(edit func(*State)) Outcome {
	p.t.Helper()
	outcome, err := p.try(edit)
	check(p.t, err)
	return outcome
}

func (p *studio) reframe(from id.Timeline, span *mediatime.Range, state timeline.VersionState) (made id.Timeline) {
	reframing := &timeline.Reframing{From: from, Mode: timeline.Cover, Span: span, State: state}
	p.do(func(s *State) {
		made = s.Reframe(timeline.Timeline{Format: mediatime.Format{Width: 180, Height: 180}, Reframing: reframing})
	})
	return made
}

func (p *studio) timeline(name id.Timeline) timeline.Timeline {
	film, _ := p.Snapshot().Timelines.All.Get(name)
	return film
}

func clipsOf(s *State, film id.Timeline) (clips []timeline.Placed) {
	for _, track := range s.Timelines.TracksOf(film) {
		clips = append(clips, s.Timelines.ClipsIn(track.ID, timeline.Always)...)
	}
	return clips
}

func extract(start, end mediatime.Ticks) func(*State) {
	return func(s *State) {
		s.Timelines.Extract(s.Timelines.SyncLocked(original), mediatime.Range{Start: start * second, End: end * second})
	}
}

var (
	ownFocus = &raster.Point{X: 0.9, Y: 0.5}
	ownY     = new(0.25)
)

const ownSize = 0.1

// makeOwnChanges gives each clip of a version a focus or a place, and its captions a size.
func makeOwnChanges(s *State, version id.Timeline) {
	for _, clip := range clipsOf(s, version) {
		s.Timelines.Change(clip.ID, func(c *timeline.Clip) { *c = withOwnChanges(*c) })
	}
	track := s.Captions.TracksOf(version)[0]
	track.Style.Size = ownSize
	s.Captions.Tracks.Put(track.ID, track)
}

func withOwnChanges(clip timeline.Clip) timeline.Clip {
	if clip.Title == nil {
		clip.Fit.Focus = ownFocus
	} else {
		clip.Title = new(*clip.Title)
		clip.Title.Y = ownY
	}
	return clip
}

// contents lists all that is on a version, without its own ids. Some clips are shown with the changes of makeOwnChanges.
func contents(s *State, film id.Timeline, changed func(origin id.Clip) bool) (lines []string) {
	add := func(values ...any) {
		line, _ := json.Marshal(values)
		lines = append(lines, string(line))
	}
	version, _ := s.Timelines.All.Get(film)
	add(version.Format, version.Background)
	for _, track := range s.Timelines.TracksOf(film) {
		add(track.Origin, track.Name, track.Level, track.Gain, track.Modifiers.Canonical())
	}
	for _, clip := range clipsOf(s, film) {
		var linked []id.Clip
		for _, other := range s.Timelines.Linked(clip) {
			linked = append(linked, other.Origin)
		}
		slices.Sort(linked)
		track := s.Timelines.TrackOf(clip.Clip).Origin
		if changed(clip.Origin) {
			clip.Clip = withOwnChanges(clip.Clip)
		}
		clip.ID, clip.Track, clip.Link, clip.Overrides = "", "", "", nil
		clip.Modifiers = clip.Modifiers.Canonical()
		add(track, clip.Start, clip.Clip, linked)
	}
	ordered := len(lines)
	for _, marker := range s.Timelines.MarkersOn(film).All() {
		add(marker.Origin, marker.Span(), marker.Name)
	}
	for _, track := range s.Captions.TracksOf(film) {
		if changed("") && track.Origin == "captions_1" {
			track.Style.Size = ownSize
		}
		add(track.Origin, track.Style, track.Delivery)
		for _, cue := range s.Captions.CuesOn(track.ID).All() {
			add(cue.Origin, cue.Span(), cue.Text)
		}
	}
	slices.Sort(lines[ordered:])
	return lines
}

func noClips(id.Clip) bool { return false }

// checkFresh compares a version with one that is made now, in a draft that is thrown away.
func (p *studio) checkFresh(name id.Timeline, changed func(origin id.Clip) bool) {
	p.t.Helper()
	var want []string
	dropped := errors.New("dropped")
	_, err := p.Commit(p.t.Context(), project.Origin{}, func(s *State) error {
		fresh := p.timeline(name)
		fresh.ID = ""
		want = contents(s, s.Reframe(fresh), changed)
		return dropped
	})
	if !errors.Is(err, dropped) {
		p.t.Fatal(err)
	}
	if got := contents(p.Snapshot(), name, noClips); !slices.Equal(got, want) {
		p.t.Fatalf("%s has\n%s\nand a fresh version\n%s", name, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// randomEdit makes one edit of the original, which may well be refused.
func randomEdit(s *State, random *rand.Rand) {
	cut, clips, tracks := s.Timelines, clipsOf(s, original), s.Timelines.TracksOf(original)
	at, length := mediatime.Ticks(random.IntN(24))*second, mediatime.Ticks(1+random.IntN(2))*second
	footage := timeline.Clip{Track: tracks[random.IntN(len(tracks))].ID, Asset: camera.ID, In: 3 * second, Length: length}
	if len(clips) < 3 {
		cut.Insert(footage, at)
		return
	}
	clip := clips[random.IntN(len(clips))]
	linked := cut.Linked(clip)
	change := func(change func(*timeline.Clip)) { cut.Change(clip.ID, change) }
	zoom := effect.Stack{{Kind: effect.Transform, Keys: map[effect.ParamName]anim.Keys{"scale": {{Value: 0.5}, {Time: at + 1, Value: 2}}}}}
	edits := []func(){
		func() { cut.Insert(footage, at) },
		func() { cut.Overwrite(footage, at) },
		func() { cut.Extract(cut.SyncLocked(original), mediatime.Span(at, length)) },
		func() { cut.Split(linked, clip.Start+second) },
		func() { cut.Delete(linked) },
		func() { cut.Move(linked, footage.Track, length) },
		func() { cut.Slip(linked, second) },
		func() { cut.Trim(linked, timeline.TrimDelta{End: -second}) },
		func() { cut.DetachSound([]timeline.Placed{clip}, nil, s.Extent) },
		func() { cut.Unlink(linked) },
		func() { cut.Nest(linked, "Nest", s.Extent) },
		func() {
			if clip.Nested != "" {
				cut.Unnest(clip, s.Extent)
			}
		},
		func() { change(func(c *timeline.Clip) { c.Modifiers = zoom.WithNewIDs(s.IDs) }) },
		func() { change(func(c *timeline.Clip) { c.Fit.Focus = &raster.Point{X: random.Float64() / 2} }) },
		func() {
			change(func(c *timeline.Clip) {
				c.Transition = &timeline.Transition{Sides: timeline.Sides{Before: second, After: second}}
			})
		},
		func() {
			for _, title := range slices.DeleteFunc(clips, func(c timeline.Placed) bool { return c.Title == nil }) {
				cut.Change(title.ID, func(c *timeline.Clip) {
					c.Title = &graphic.Title{Text: at.Decimal(), Design: graphic.Design{Y: new(0.8)}}
				})
			}
		},
		func() { cut.AddTrack(original, timeline.Video, "") },
		func() {
			if footage.Track != "track_1" && len(tracks) > 3 {
				cut.RemoveTrack(cut.TrackOf(footage))
			}
		},
		func() {
			cut.ChangeTrack(clip.Track, func(t *timeline.Track) { t.Gain, t.Modifiers = t.Gain-1, zoom.WithNewIDs(s.IDs) })
		},
		func() {
			cut.AddMarkers(original, timeline.Marker{RelativeTime: timeline.RelativeTime[id.Marker]{Start: at}, Name: "Here"})
		},
		func() { s.Captions.AddCues("captions_1", cueAt(at)) },
		func() {
			track := s.Captions.TracksOf(original)[0]
			track.Style.Size, track.Style.Bold = 0.05, new(random.IntN(2) == 0)
			s.Captions.Tracks.Put(track.ID, track)
		},
		func() {
			if others := s.Captions.TracksOf(original)[1:]; len(others) > 0 {
				s.Captions.RemoveTrack(others[0].ID)
			} else {
				s.Captions.AddTrack(captions.Track{Timeline: original, Language: "fr"})
			}
		},
	}
	edits[random.IntN(len(edits))]()
}

func TestAVersionStaysEqualToAFreshOneButForItsOwnChanges(t *testing.T) {
	seeds := uint64(40)
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, p := rand.New(rand.NewPCG(seed, 1)), newStudio(t, 5)
			whole, changed := p.reframe(original, nil, timeline.Live), p.reframe(original, nil, timeline.Live)
			part := p.reframe(original, &mediatime.Range{Start: 3 * second, End: 17 * second}, timeline.Live)
			second := p.reframe(whole, nil, timeline.Live)
			p.do(func(s *State) { makeOwnChanges(s, changed) })
			first, undoable, twins := clipsOf(p.Snapshot(), original), 0, map[id.Clip]id.Clip{}
			for range 60 {
				switch choice := random.IntN(10); {
				case choice == 0 && undoable > 0:
					_, _, err := p.Step(t.Context(), store.UndoStack, 1, nil)
					check(t, err)
					undoable, twins = undoable-1, nil
				case choice == 1:
					check(t, p.Close())
					p.open(p.Dir)
				default:
					if outcome, err := p.try(func(s *State) { randomEdit(s, random) }); err == nil && len(outcome.Changes) > 0 {
						undoable++
					}
				}
				now := map[id.Clip]id.Clip{}
				own := map[id.Clip]bool{"": true}
				for _, clip := range clipsOf(p.Snapshot(), changed) {
					if was, ok := twins[clip.Origin]; ok && was != clip.ID {
						t.Fatalf("%s has become %s", was, clip.ID)
					}
					now[clip.Origin] = clip.ID
					isFirst := slices.ContainsFunc(first, func(c timeline.Placed) bool { return c.ID == clip.Origin })
					own[clip.Origin] = isFirst || len(clip.Overrides) > 0 || clip.Fit.Focus != nil && *clip.Fit.Focus == *ownFocus
				}
				twins = now
				p.checkFresh(changed, func(origin id.Clip) bool { return own[origin] })
				p.checkFresh(whole, noClips)
				p.checkFresh(second, noClips)
				if !p.Snapshot().Timelines.MatchesOriginal(p.timeline(whole)) {
					t.Fatal("the version's cut is not the original's")
				}
				if p.timeline(part).IsLive() {
					p.checkFresh(part, noClips)
				}
			}
		})
	}
}

func TestThePiecesOfAClipKeepItsOwnChangesAndItsPath(t *testing.T) {
	p := newStudio(t, 2)
	version := p.reframe(original, nil, timeline.Live)
	p.do(func(s *State) {
		makeOwnChanges(s, version)
		s.Timelines.SetPath(clipsOf(s, version)[0].ID, effect.NewFollow("x", anim.Keys{{Value: 0}, {Time: 10 * second, Value: 1}}))
	})
	p.do(extract(1, 2))
	p.do(func(s *State) { s.Timelines.Slip(clipsOf(s, original)[1:2], second) })
	clips := clipsOf(p.Snapshot(), version)
	piece, title := clips[1], clips[len(clips)-1]
	if x := piece.Modifiers[0].At("x", piece.KeyTime(piece.Start)); piece.In != 5*second || x != 0.5 || *piece.Fit.Focus != *ownFocus {
		t.Errorf("the piece is %+v, and starts at x %v", piece, x)
	}
	if *title.Title.Y != *ownY {
		t.Errorf("the title is %+v", title.Title)
	}
}

func TestAPartStaysOnWhatItShowed(t *testing.T) {
	p := newStudio(t, 4)
	part := p.reframe(original, &mediatime.Range{Start: 8 * second, End: 12 * second}, timeline.Live)
	var own id.Captions
	p.do(func(s *State) {
		own, _ = s.Captions.AddTrack(captions.Track{Timeline: part, Language: "fr"})
		check(t, s.Captions.AddCues(own, cueAt(2*second)))
	})
	p.do(extract(0, 2))
	p.do(extract(6, 7))
	s := p.Snapshot()
	clips, cue := clipsOf(s, part), s.Captions.CuesOn(own).All()[0]
	if len(clips) != 1 || clips[0].In != 3*second || clips[0].Span() != mediatime.Span(0, 3*second) || cue.Start != second {
		t.Errorf("it has %+v and %+v", clips, cue)
	}
	if outcome := p.do(extract(5, 10)); p.timeline(part).IsLive() || len(clipsOf(outcome.After, part)) != 1 || len(outcome.Warnings) != 1 {
		t.Errorf("once all of it is cut out it is %+v, with %q", p.timeline(part).Reframing, outcome.Warnings)
	}
}

// copyAsInFormat1 makes a version in which only the clips name their origins.
func (p *studio) copyAsInFormat1() id.Timeline {
	made := p.reframe(original, nil, "")
	p.do(func(s *State) {
		for _, track := range s.Timelines.TracksOf(made) {
			s.Timelines.ChangeTrack(track.ID, func(t *timeline.Track) { t.Origin = "" })
		}
		s.Captions.RemoveTrack(s.Captions.TracksOf(made)[0].ID)
		check(p.t, s.Captions.CopyTracks(original, made))
	})
	return made
}

func TestACopyIsStaleOnceItsOriginalChanges(t *testing.T) {
	p := newStudio(t, 3)
	forked, detached := p.reframe(original, nil, timeline.Live), p.reframe(original, nil, timeline.Detached)
	old := p.copyAsInFormat1()
	outcome := p.do(func(s *State) { s.Timelines.Delete(clipsOf(s, forked)[:1]) })
	if len(outcome.Warnings) != 1 || !strings.Contains(outcome.Warnings[0], "no longer follows timeline_1") {
		t.Errorf("the warnings are %q", outcome.Warnings)
	}
	p.do(func(s *State) { makeOwnChanges(s, old) })
	stale := func() (names []id.Timeline) {
		for _, name := range []id.Timeline{original, forked, old, detached} {
			if p.Snapshot().IsStale(p.timeline(name)) {
				names = append(names, name)
			}
		}
		return names
	}
	if len(stale()) > 0 {
		t.Errorf("%v are stale too soon", stale())
	}
	p.do(extract(8, 9))
	if !slices.Equal(stale(), []id.Timeline{forked, old}) || p.Snapshot().Timelines.Duration(old) != 12*second {
		t.Errorf("%v are stale", stale())
	}
	p.do(func(s *State) { s.Reframe(p.timeline(old)) })
	if !slices.Equal(stale(), []id.Timeline{forked}) || *clipsOf(p.Snapshot(), old)[0].Fit.Focus != *ownFocus {
		t.Errorf("after a refresh, %v are stale", stale())
	}
	p.checkFresh(old, func(id.Clip) bool { return true })
}

func TestAnEditThatReachesBothKeepsTheVersionLive(t *testing.T) {
	p := newStudio(t, 3)
	version := p.reframe(original, nil, timeline.Live)
	p.do(func(s *State) {
		for _, film := range []id.Timeline{original, version} {
			_, err := s.Timelines.Split(clipsOf(s, film)[:1], second)
			check(t, err)
		}
	})
	if p.checkFresh(version, noClips); !p.timeline(version).IsLive() {
		t.Error("it no longer follows")
	}
}

func TestARippleChangesAsFewRowsInAVersion(t *testing.T) {
	p := newStudio(t, 50)
	alone := len(p.do(extract(21, 22)).Changes)
	p.reframe(original, nil, timeline.Live)
	if both := len(p.do(extract(13, 14)).Changes); both != 2*alone {
		t.Errorf("%d rows changed with a version, and %d without", both, alone)
	}
}

func BenchmarkRippleWithVersions(b *testing.B) {
	for _, versions := range []int{0, 3} {
		b.Run(fmt.Sprint(versions), func(b *testing.B) {
			p := newStudio(b, 2000)
			for range versions {
				p.reframe(original, nil, timeline.Live)
			}
			for b.Loop() {
				p.do(extract(9, 10))
			}
		})
	}
}

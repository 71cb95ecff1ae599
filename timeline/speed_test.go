package timeline

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

var ntsc = mediatime.NewRate(30000, 1001)

// rampRun is a ramped clip A with a linked clip S that starts and ends elsewhere, both of the same source.
type rampRun struct {
	fixture
	random *rand.Rand
}

func newRampRun(t *testing.T, seed uint64) rampRun {
	x := rampRun{fixture: newFixture(t), random: rand.New(rand.NewPCG(seed, 1))}
	film, _ := x.All.Get(x.film)
	x.Reformat(film, mediatime.Format{Width: 16, Height: 16, Rate: ntsc}, anyMedia)
	picture := Placed{Clip: Clip{Track: x.tracks[0].ID, Asset: "A", In: 5 * second, Length: ntsc.Time(200)}, Start: ntsc.Time(3000)}
	sound := picture.TrimmedBy(TrimDelta{Start: x.frames(-20, 20), End: x.frames(-20, 20)})
	sound.Track, sound.Asset = x.tracks[1].ID, "S"
	x.Add(picture.Clip, picture.Start)
	x.Add(sound.Clip, sound.Start)
	x.linked("AS")
	x.fixture = x.commit()
	return x
}

func (x rampRun) frames(least, most int) mediatime.Ticks {
	return ntsc.Time(int64(least + x.random.IntN(most-least+1)))
}

func (x rampRun) ramp(reverse bool) {
	var curve mediatime.SpeedCurve
	for i := range 4 {
		easing := mediatime.SpeedEasings[x.random.IntN(len(mediatime.SpeedEasings))]
		curve = append(curve, mediatime.SpeedKey{Time: x.frames(20*i, 20*i+19), Speed: 0.2 + 3*x.random.Float64(), Easing: easing})
	}
	lead := x.one("A")
	retime := Retime{Reverse: reverse}.WithPlayedCurve(curve, lead.Clip, ntsc.Frame())
	if err := x.SetSpeed(x.Linked(lead), retime, true, anyMedia); err != nil {
		x.t.Fatal(err)
	}
}

// shownFrame is the source time of a frame, and what the modifiers' clock says then.
type shownFrame struct{ source, key mediatime.Ticks }

func (x rampRun) shown(film id.Timeline) map[mediatime.Ticks]shownFrame {
	shown, frame := map[mediatime.Ticks]shownFrame{}, ntsc.Frame()
	for _, clip := range x.ClipsIn(x.TracksOf(film)[0].ID, Always) {
		keys := clip.KeyClock(mediatime.Clock{At: clip.Start, Step: frame})
		for n := range int(clip.Length / frame) {
			at := clip.Start + ntsc.Time(int64(n))
			shown[at] = shownFrame{source: clip.SourceFrameAt(at, frame), key: keys.Time(n)}
		}
	}
	return shown
}

func TestARampKeepsItsFramesThroughEveryEdit(t *testing.T) {
	for seed := range uint64(100) {
		x := newRampRun(t, seed)
		x.ramp(seed%2 == 0)
		whole, want := x.one("A"), x.shown(x.film)
		check := func(edit string) {
			x.fixture = x.commit()
			if got := x.shown(x.film); !maps.Equal(got, want) {
				t.Fatalf("seed %d: frames changed after %s of %+v", seed, edit, whole)
			}
		}
		pieces := func() []Placed { return x.ClipsIn(whole.Track, Always) }
		x.Split(x.named("A"), whole.Start+x.frames(10, 30))
		check("a split")
		x.Roll(pieces()[:1], pieces()[1:], x.frames(-9, 9))
		check("a roll")
		if err := x.Join(pieces()[:1]); err != nil {
			t.Fatal(err)
		}
		check("a join")
		by := TrimDelta{Start: x.frames(0, 15), End: x.frames(-15, 0)}
		x.Trim(x.named("A"), by)
		x.Trim(x.named("A"), TrimDelta{Start: -by.Start, End: -by.End})
		check("a trim and its opposite")

		x.Slip(x.named("A"), second/7)
		for at, frame := range want {
			want[at] = shownFrame{source: frame.source + second/7, key: frame.key}
		}
		check("a slip")

		x.RippleTrim(ClipTrim{Clips: x.named("A"), By: TrimDelta{Start: by.Start}})
		rippled := map[mediatime.Ticks]shownFrame{}
		for at, frame := range want {
			if at-by.Start >= whole.Start {
				rippled[at-by.Start] = frame
			}
		}
		want = rippled
		check("a ripple")
	}
}

func TestAReversedRampShowsTheSameFramesWithTheSameKeys(t *testing.T) {
	for seed := range uint64(50) {
		x := newRampRun(t, seed)
		x.ramp(false)
		clip := x.one("A")
		var keys anim.Keys
		for at := clip.Start; at < clip.End(); at += ntsc.Frame() {
			keys = append(keys, anim.Key{Time: clip.KeyTime(at), Value: float64(len(keys))})
		}
		x.Change(clip.ID, func(c *Clip) {
			c.Modifiers = effect.Stack{{Kind: "blur", Keys: map[effect.ParamName]anim.Keys{"radius": keys}}}
		})
		describe := func() (frames []string) {
			shown := x.shown(x.film)
			for _, at := range slices.Sorted(maps.Keys(shown)) {
				frames = append(frames, fmt.Sprint(int64(shown[at].source), x.one("A").Modifiers[0].At("radius", shown[at].key)))
			}
			return frames
		}
		want := describe()
		for _, reverse := range []bool{true, false} {
			clip.Reverse = reverse
			x.SetSpeed(x.Linked(x.one("A")), clip.Retime, false, anyMedia)
			if slices.Reverse(want); !slices.Equal(describe(), want) {
				t.Fatalf("seed %d:\n got %v\nwant %v", seed, describe(), want)
			}
		}
	}
}

func TestLinkedClipsAndMarkersKeepInStepWithARamp(t *testing.T) {
	for seed := range uint64(100) {
		x := newRampRun(t, seed)
		at := x.one("A").Start + x.frames(30, 150)
		x.AddMarkers(x.film, Marker{RelativeTime: RelativeTime[id.Marker]{Start: at}})
		for step, reverse := range []bool{false, true, true} {
			marked := x.one("A").SourceTime(at)
			x.ramp(reverse)
			x.fixture = x.commit()
			picture, sound := x.one("A"), x.one("S")
			for _, at := range []mediatime.Ticks{sound.Start, picture.Start + second, sound.End()} {
				if apart := sound.SourceTime(at) - picture.SourceTime(at); apart.Abs() > mediatime.Millisecond/100 {
					t.Fatalf("seed %d, ramp %d: the sound is %s from the picture", seed, step, apart)
				}
			}
			if got := x.MarkersOn(x.film).All()[0].Start; step == 0 && got != ntsc.Snap(picture.TimeOf(marked)) {
				t.Fatalf("seed %d: the marker is at %s, and its frame at %s", seed, got, picture.TimeOf(marked))
			}
		}
	}
}

func TestARampsHandlesReachTheEndsOfItsMedia(t *testing.T) {
	for seed := range uint64(100) {
		x := newRampRun(t, seed)
		x.ramp(seed%2 == 0)
		extent, _ := anyMedia("A")
		before, after := extent.Spare(x.one("A").Clip, ntsc.Frame())
		exists := func(by TrimDelta) bool {
			return extent.CheckClip(x.one("A").TrimmedBy(by).Clip, x.tracks[0], ntsc) == nil
		}
		if !exists(TrimDelta{Start: -before, End: after}) ||
			exists(TrimDelta{Start: -before - ntsc.Frame()}) || exists(TrimDelta{End: after + ntsc.Frame()}) {
			t.Fatalf("seed %d: %+v has handles of %s and %s", seed, x.one("A"), before, after)
		}
	}
}

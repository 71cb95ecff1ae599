package music

import (
	"fmt"
	"math"
	"testing"

	"caskfilm/media/mediatime"
)

// song is the features of a band that changes chord at each bar, and ends on a chord that dies away. It begins with one beat of pickup.
type song struct {
	tempo        float64
	perBar, bars int
}

const songStart = 0.4 // seconds

func (s song) beat() float64 { return 60 / s.tempo }

// barAt returns the bar that a source time is in, and how many seconds it is from the nearest bar line.
func (s song) barAt(at mediatime.Ticks) (bar int, off float64) {
	bars := (at.Over(mediatime.Second) - songStart - s.beat()) / s.beat() / float64(s.perBar)
	return int(math.Round(bars)), math.Abs(math.Remainder(bars, 1)) * s.beat() * float64(s.perBar)
}

func (s song) features() (*Features, mediatime.Range) {
	const decay = 3 // seconds
	last := songStart + float64(1+s.perBar*s.bars)*s.beat()
	steps := int((last + decay) * onsetsPerSecond)
	f := &Features{Onsets: make([]float32, steps), BassOnsets: make([]float32, steps), Frames: make([]Frame, steps/stepsPerFrame)}
	strike := func(curve []float32, beat float64, force float32) {
		step, part := math.Modf((songStart+beat*s.beat())*onsetsPerSecond - onsetLead)
		curve[int(step)] += force * float32(1-part)
		curve[int(step)+1] += force * float32(part)
	}
	for beat := range 2 + s.perBar*s.bars {
		strike(f.Onsets, float64(beat), 1)
		strike(f.Onsets, float64(beat)+0.5, 0.3)
		if inBar := (beat + s.perBar - 1) % s.perBar; inBar == 0 || inBar == 2 && s.perBar == 4 {
			strike(f.Onsets, float64(beat), 0.3)
			strike(f.BassOnsets, float64(beat), 1)
		}
	}
	for i := range f.Frames {
		at := (mediatime.Ticks(i)*frameLength + frameLength/2).Over(mediatime.Second)
		bar := min(int((at-songStart-s.beat())/s.beat()/float64(s.perBar)+4), s.bars+4)
		for _, note := range []int{0, 4, 7} {
			f.Frames[i].Chroma[([]int{0, 5, 9, 7}[bar%4]+note)%12] = 1
		}
		f.Frames[i].Bands[0] = 1
		f.Frames[i].Power = float32(math.Pow(10, -2*max(at-last, 0)))
	}
	return f, mediatime.Span(0, lengthOfSteps(float64(steps)))
}

func TestTempoMetreAndDownbeats(t *testing.T) {
	for _, s := range []song{{76, 4, 10}, {103, 4, 12}, {144, 4, 16}, {90, 3, 12}, {138, 3, 16}} {
		f, _ := s.features()
		beats := f.Beats(0)
		if math.Abs(beats.Tempo/s.tempo-1) > 0.002 || beats.PerBar != s.perBar || len(beats.Downbeats) != s.bars+1 {
			t.Errorf("%+v is taken for %v bpm, with %d bars of %d", s, beats.Tempo, len(beats.Downbeats), beats.PerBar)
		}
		for i, at := range beats.BarTimes() {
			if bar, off := s.barAt(at); bar != i || off > 0.01 {
				t.Errorf("%+v: bar %d is at %s", s, i, at)
			}
		}
	}
}

func TestARefitJoinsOnBarLinesAndEndsWithTheEnding(t *testing.T) {
	for _, s := range []song{{117, 4, 24}, {131, 3, 32}} {
		f, source := s.features()
		beats, ends := f.Beats(0), f.endingOf(source)
		for length := 14 * mediatime.Second; length < 200*mediatime.Second; length += 12345 * mediatime.Millisecond {
			t.Run(fmt.Sprint(s, length), func(t *testing.T) {
				got, ok, err := f.Refit(t.Context(), beats, Target{Source: source, Length: length})
				if !ok || err != nil {
					t.Fatal(ok, err)
				}
				first, last := got.Sections[0], got.Sections[len(got.Sections)-1]
				if first.Start+first.In > 2*mediatime.Second || got.End != length || ends.miss(last.In+length-last.Start) != 0 {
					t.Errorf("it does not run from the opening to the ending: %+v", got)
				}
				for i, section := range got.Sections[1:] {
					from, leftOff := s.barAt(got.Sections[i].In + section.Start - got.Sections[i].Start)
					to, cameOff := s.barAt(section.In)
					if leftOff+cameOff > 0.01 {
						t.Errorf("bar %d is joined to bar %d, %.3f s off", from, to, leftOff+cameOff)
					}
				}
			})
		}
	}
}

func TestARefitKeepsTheChordsInOrderAndTheCutsOnTheirBeats(t *testing.T) {
	s := song{tempo: 120, perBar: 4, bars: 24}
	f, source := s.features()
	beats := f.Beats(0)
	for _, phrases := range []mediatime.Ticks{-3, 5} {
		length := f.endingOf(source).silent + phrases*8*mediatime.Second + 600*mediatime.Millisecond
		got, _, _ := f.Refit(t.Context(), beats, Target{Source: source, Length: length, Cuts: beats.Times[4:6]})
		if len(got.Sections) < 2 || got.Sections[0] != (Section{}) {
			t.Fatalf("the start has moved, or there is no join: %+v", got)
		}
		for _, section := range got.Sections[1:] {
			played, _ := s.barAt(section.Start)
			if bar, _ := s.barAt(section.In); bar%4 != played%4 {
				t.Errorf("bar %d plays in the place of bar %d", bar, played)
			}
		}
	}
}

func TestSoundWithNoPulseIsRefittedUnlessItIsTooShort(t *testing.T) {
	for seconds, want := range map[int]bool{0: false, 3: false, 20: true} {
		extractor := NewExtractor()
		for n := range seconds * SampleRate {
			extractor.Add(float32(math.Sin(float64(n) * math.Pi / 16)))
		}
		target := Target{Source: mediatime.Span(0, mediatime.Ticks(seconds)*mediatime.Second), Length: 45 * mediatime.Second}
		beats := extractor.Beats(0)
		if got, ok, err := extractor.Refit(t.Context(), beats, target); beats.Tempo != 0 || ok != want || err != nil {
			t.Errorf("%d s has %v bpm, and gives %+v, %v, %v", seconds, beats.Tempo, got, ok, err)
		}
	}
}

package timeline

import (
	"testing"

	"caskfilm/media/mediatime"
)

func TestAClipIsFittedToShorterMedia(t *testing.T) {
	short := Extent{Length: 8 * second, Picture: true, Sound: true} // 3 s from the in point
	for _, c := range []struct {
		reverse       bool
		trimmed, held string
	}{
		{reverse: false, trimmed: "Aaa", held: "AaaAa"},
		{reverse: true, trimmed: "..Aaa", held: "AaAaa"},
	} {
		laid := func() (fixture, Placed) {
			b := newFixture(t, "Aaaaa")
			b.Change(b.one("A").ID, func(clip *Clip) { clip.Reverse = c.reverse })
			return b, b.one("A")
		}
		b, clip := laid()
		if !b.SwapSound(clip.ID, "A", clip.Length, short) || b.diagram() != c.trimmed {
			t.Errorf("reverse %v: the sound is %s, want %s", c.reverse, b.diagram(), c.trimmed)
		}
		if got := short.Conform(clip, mediatime.PerSecond(1)); got.Span() != b.one("A").Span() || got.In != clip.In {
			t.Errorf("reverse %v: conformed to %s from %s", c.reverse, got.Span(), got.In)
		}
		b, clip = laid()
		if held := b.SwapMedia(clip.ID, clip.Clip, short); held != 2*second || b.diagram() != c.held {
			t.Errorf("reverse %v: %s is held in %s, want 2 s in %s", c.reverse, held, b.diagram(), c.held)
		}
	}
}

package timeline

import (
	"fmt"
	"testing"
)

func TestCuttingToBeatsLeavesTheActionWhole(t *testing.T) {
	for name, join := range map[string]func(b fixture, first Placed){
		"a split":           func(b fixture, first Placed) { b.split(first, 3*second) },
		"a change of speed": func(b fixture, first Placed) { b.Change(b.split(first, 3*second), func(c *Clip) { c.Retime = double }) },
		"a freeze frame": func(b fixture, first Placed) {
			b.Change(b.split(first, 3*second), func(c *Clip) { c.FreezeAt = new(c.In) })
		},
	} {
		for _, rhythm := range []BeatPattern{{}, {Every: 3}, {Fill: true}} {
			b := newFixture(t, "AaaaaaaBbbbb")
			join(b, b.one("A"))
			result := b.CutToBeats(b.ClipsIn(b.tracks[0].ID, Always), beats(0, 2, 4, 6, 8, 10, 12), rhythm, anyMedia)
			if b.diagram() != "AaaAaaBbbbbb" || len(result.Joined) != 1 || len(result.Missed)+len(result.Miscounted) > 0 {
				t.Errorf("%s, %+v: got %s and %+v", name, rhythm, b.diagram(), result)
			}
		}
	}
}

func TestACountOfBeatsThatCannotBeKeptIsReported(t *testing.T) {
	b := newFixture(t, "ABCD")
	b.Change(b.one("B").ID, func(c *Clip) { c.In = 17 * second })
	result := b.CutToBeats(b.named("ABCD"), beats(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), BeatPattern{Every: 4}, anyMedia)
	if got := fmt.Sprint(b.diagram(), result.Miscounted); got != "AaaaBbbCcccD[{clip_2 3 4} {clip_4 1 4}]" {
		t.Errorf("got %s", got)
	}
}

func TestCutsGoBackOnTheBeatWithTheirLengthsAfterARipple(t *testing.T) {
	// A has lost a second, and has no source to win it back with.
	b := newFixture(t, "AaaaaBbbCcc")
	b.Change(b.one("A").ID, func(c *Clip) { c.In = 15 * second })
	b.CutToBeats(b.named("ABC"), beats(0, 3, 6, 9, 12), BeatPattern{}, anyMedia)
	if got := b.diagram(); got != "AaaBbbCcc" {
		t.Errorf("got %s", got)
	}
}

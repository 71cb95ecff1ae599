package framing

import (
	"slices"
	"testing"

	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

func TestAContinuedPathKeepsItsPastAndItsCuts(t *testing.T) {
	const second = mediatime.Second
	window, path := Window{Size: 0.3}, anim.Keys{{Value: 0.3}}
	if got := Continued(path, anim.Keys{{Value: 0.32}}, 5*second, window); !slices.Equal(got, path) {
		t.Errorf("a slight difference gave %v", got)
	}
	eased := Continued(path, anim.Keys{{Value: 0.6}}, 5*second, window)
	if moves := eased.Changes(); len(moves) != 1 || moves[0] != mediatime.Span(5*second, second) || eased.At(9*second) != 0.6 {
		t.Errorf("another place gave %v", eased)
	}
	cut := Continued(path, anim.Keys{{Value: 0.31, Easing: anim.Hold}, {Time: 11 * second / 2, Value: 0.7}}, 5*second, window)
	if moves := cut.Changes(); len(moves) != 1 || moves[0] != mediatime.Span(11*second/2, 0) {
		t.Errorf("a cut gave %v", cut)
	}
}

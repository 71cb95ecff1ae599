package anim

import (
	"math"
	"testing"

	"caskfilm/media/mediatime"
)

func TestSpeedsEaseAsKeyframesDo(t *testing.T) {
	const steps = 10_000
	for i, easing := range Easings {
		area := 0.0
		for step := range steps {
			area += easing.Of((float64(step)+0.5)/steps) / steps
			if got := mediatime.SpeedEasings[i].Integral(float64(step+1) / steps); math.Abs(got-area) > 1e-7 {
				t.Fatalf("the area under %s up to step %d is %v, want %v", easing, step, got, area)
			}
		}
	}
}

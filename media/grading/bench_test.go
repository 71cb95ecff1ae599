package grading

import (
	"image"
	"slices"
	"testing"
)

func fourFrames(s scene) []*image.RGBA { return slices.Repeat(s.frames(), 4) }

func BenchmarkMatch(b *testing.B) {
	reference := Shot{Frames: fourFrames(room(1))}
	for name, shot := range map[string]scene{"same view": room(1), "closer": room(1).closer(0.3, 0.2, 0.55), "unrelated": field} {
		b.Run(name, func(b *testing.B) {
			frames := fourFrames(shot.through(gains(0.9, 0.75, 0.55)))
			for b.Loop() {
				Match(Shot{Frames: frames}, reference)
			}
		})
	}
}

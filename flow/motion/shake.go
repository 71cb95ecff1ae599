package motion

import (
	"math"

	"caskfilm/flow/model"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// shake adds a jolt that dies away. Sines at unrelated rates stand in for noise.
// It also zooms in as far as it may stray, so that nothing shows that was outside the view.
func (c camera) shake(o model.Operation, view shot) shot {
	part := partOf(c.t-o.At, o.Duration)
	if part == 1 {
		return view
	}
	const attack, degrees = 45 * ms, 0.35
	strength := valueOr(o.Amount, 1) * partOf(c.t-o.At, attack) * (1 - part) * math.Sqrt(1-part)
	distance, turn := strength*valueOr(o.Distance, shakeDistance*Unit(c.frame)), strength*degrees
	swing := math.Abs(turn) * math.Pi / 180 * c.frame.MaxSide() / 2
	view.zoom *= 1 + (math.Abs(distance)+swing)/(c.frame.MinSide()/2)

	seconds := (c.t - o.At).Over(mediatime.Second)
	noise := func(slow, fast float64) float64 { return 0.7*sine(seconds*slow) + 0.3*sine(seconds*fast) }
	view.centre = view.centre.Add(view.inComposition(vector.Pt(noise(7.3, 12.1), noise(-8.9, 5.3)).Times(distance)))
	view.rotation += turn * noise(4.7, -10.3)
	return view
}

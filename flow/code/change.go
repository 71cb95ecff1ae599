package code

// Change is code on its way to other code. At rest the two are the same.
// What leaves fades first, then what stays moves, and what is new shows once there is room for it.
type Change struct {
	From, To string
	Progress float64
}

// Glide is how far the tokens that stay have come.
func (c Change) Glide() float64 {
	t := min(c.Progress/0.86, 1)
	return t * t * (3 - 2*t)
}

// Opacities are those of the tokens that leave, and of the new ones.
func (c Change) Opacities() (leaving, coming float64) {
	const goneBy, newFrom = 0.18, 0.76
	return max(1-c.Progress/goneBy, 0), max((c.Progress-newFrom)/(1-newFrom), 0)
}

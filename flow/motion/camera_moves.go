package motion

import (
	"slices"

	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Move is a way for the camera to move.
type Move string

const (
	PushIn  Move = "push_in"
	PullOut Move = "pull_out"
	Pan     Move = "pan"
	Frame   Move = "frame"
	Follow  Move = "follow"
	Roll    Move = "roll"
	Shake   Move = "shake"
	Reset   Move = "reset"
)

// CameraMove is a move's defaults.
type CameraMove struct {
	Name     Move
	Doc      string
	Duration mediatime.Ticks
	Easing   anim.Easing
	Amount   float64
}

const (
	// panShare is how much of the view a pan crosses.
	panShare = 0.25
	// framedShare is how much of the frame a node fills, unless that would zoom in past closestFraming.
	framedShare, closestFraming = 0.8, 4
	// followBlend is how long the camera takes to find what it follows.
	followBlend     = 900 * ms
	followSmoothing = 1200 * ms
	// groundMargin is how much shows past the edge of what a followed node is on, and groundReach how far off that it may stray.
	// closeUpMargin is that margin for the other moves, on the screen. They and shakeDistance are in pixels at 1080p.
	groundMargin, groundReach = 48, 240
	closeUpMargin             = 72
	shakeDistance             = 18
)

// CameraMoves lists them all.
var CameraMoves = []CameraMove{
	{
		Name: PushIn, Doc: "Zooms in by amount, or to zoom; on node_id or centre if given.",
		Duration: 1500 * ms, Easing: anim.EaseInOut, Amount: 1.25,
	},
	{Name: PullOut, Doc: "Zooms out by amount, or to zoom.", Duration: 1500 * ms, Easing: anim.EaseInOut, Amount: 1.25},
	{
		Name: Pan, Doc: "Moves to node_id or centre, by an offset, or in a direction by distance (a quarter of the view).",
		Duration: 1200 * ms, Easing: anim.Smooth,
	},
	{
		Name: Frame, Doc: "Goes to node_id, as far as the window or picture under it reaches, and zooms until it fills 80% of the frame (4 times at most), or all but padding.",
		Duration: 1200 * ms, Easing: anim.Smooth,
	},
	{
		Name: Follow, Doc: "Keeps node_id, or else the pointer, in the middle, as far as the window or picture under it reaches, at zoom if given: for duration, or until a later move aims elsewhere.",
		Easing: anim.EaseInOut,
	},
	{Name: Roll, Doc: "Turns by amount, in degrees clockwise.", Duration: 1200 * ms, Easing: anim.Smooth, Amount: 6},
	{Name: Shake, Doc: "A jolt that dies away, amount times as strong or by distance.", Duration: 500 * ms, Amount: 1},
	{Name: Reset, Doc: "Returns to the camera's resting view, or to what its keyframes give.", Duration: 1100 * ms, Easing: anim.Smooth},
}

// MoveNamed returns the move with exactly this name, or nil.
func MoveNamed(name string) *CameraMove {
	if i := slices.IndexFunc(CameraMoves, func(m CameraMove) bool { return m.Name == Move(name) }); i >= 0 {
		return &CameraMoves[i]
	}
	return nil
}

package flow_test

import (
	"image"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/internal/fault"
)

func TestASheetShowsEvenlySpacedFrames(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	slidingBox(e)
	sheet := e.Look("composition_render_sheet", args{"end": 1, "count": 2, "width": 326, "format": "png"})
	// The cells are of the composition's own size, in margins of 2, and show 0.2 s and 0.7 s.
	if got := (flowtest.Picture{Image: sheet}).Where(pureRed); got != image.Rect(2+30, 2+30, 164+100, 2+50) {
		t.Errorf("the boxes cover %v of %v", got, sheet.Bounds())
	}
	e.Refuses("composition_render_sheet", args{"end": 3}, fault.OutOfRange, "lasts 2 s")
	e.Refuses("composition_render_sheet", args{"start": 1, "end": 1}, fault.OutOfRange, "no frames")
}

package scopes

import (
	"image"
	"math"
	"strconv"

	"caskfilm/media/draw"
)

// DrawGrid rules labelled lines over a canvas. It shows a part of a frame, and the lines are at fractions of the whole.
func DrawGrid(canvas *image.RGBA, fonts *draw.Fonts, part image.Rectangle, frame image.Point) {
	size := canvas.Rect.Size()
	text := min(max(max(size.X, size.Y)/60, 9), 20)
	columns := gridLines(part.Min.X, part.Max.X, frame.X, size.X, 3*text)
	rows := gridLines(part.Min.Y, part.Max.Y, frame.Y, size.Y, 2*text)
	// A light line with a dark edge shows on anything.
	rule := func(line image.Rectangle) {
		draw.Fill(canvas, line.Inset(-1), draw.Black.Faded(0.25))
		draw.Fill(canvas, line, draw.White.Faded(0.75))
	}
	for _, line := range columns {
		rule(image.Rect(line.pixel, 0, line.pixel+1, size.Y))
	}
	for _, line := range rows {
		rule(image.Rect(0, line.pixel, size.X, line.pixel+1))
	}
	for _, line := range columns {
		writeLabel(canvas, fonts, line.label, image.Pt(line.pixel, 0), text)
	}
	for _, line := range rows {
		writeLabel(canvas, fonts, line.label, image.Pt(0, line.pixel), text)
	}
}

type gridLine struct {
	pixel int
	label string
}

// gridLines divides a part of a side, which is shown at a length, into round fractions that are at least some room apart.
func gridLines(from, to, side, length, room int) (lines []gridLine) {
	const whole, mostLines = 1000, 12
	pixelsPerUnit := float64(length*side) / float64((to-from)*whole)
	var step int
	for _, step = range []int{1, 2, 5, 10, 20, 50, 100, 200, 500} {
		if float64(step)*pixelsPerUnit >= float64(max(room, length/mostLines)) {
			break
		}
	}
	for at := step; at < whole; at += step {
		pixel := int(math.Round((float64(at) - float64(from*whole)/float64(side)) * pixelsPerUnit))
		if room/2 <= pixel && pixel < length-1 {
			lines = append(lines, gridLine{pixel: pixel, label: strconv.FormatFloat(float64(at)/whole, 'f', -1, 64)})
		}
	}
	return lines
}

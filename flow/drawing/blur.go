package drawing

import (
	"math"

	"caskfilm/flow/evaluate"
	"caskfilm/internal/id"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

const (
	// sampleSpacing is how many pixels the fastest thing moves from one sample to the next, until there are maxSamples.
	sampleSpacing = 1.5
	maxSamples    = 32
)

// blurred returns the samples of a frame, whose shutter is centred on its time.
func (d *Drawer) blurred(t mediatime.Ticks) []*display.Item {
	composition := d.scene.Composition
	half := mediatime.Ticks(float64(composition.Format.Rate.Frame()) * composition.ShutterAngle / 720)
	middle := &sample{Drawer: d, frame: t, time: t, marks: marks{}}
	sharp := middle.draw()
	opens, before := d.travel(middle, t-half)
	closes, after := d.travel(middle, t+half)
	count := min(math.Ceil((before+after)/sampleSpacing), maxSamples)
	if !(count > 1) {
		return []*display.Item{sharp}
	}
	samples := make([]*display.Item, int(count))
	for i := range samples {
		s := &sample{Drawer: d, frame: t, time: opens + mediatime.Ticks(float64(closes-opens)*(float64(i)+0.5)/count)}
		samples[i] = s.draw()
	}
	return samples
}

// travel returns how far, in a frame's pixels, the fastest thing moves between a sample and another time.
// If the movement is one jump, which is a cut and must stay sharp, it stops short of that, and returns where.
func (d *Drawer) travel(from *sample, to mediatime.Ticks) (reached mediatime.Ticks, distance float64) {
	marksAt := func(t mediatime.Ticks) *sample {
		s := &sample{Drawer: d, frame: from.frame, time: t, marks: marks{}}
		s.draw()
		return s
	}
	scale := d.toOutput.AxisScales().MaxSide()
	near, far := from, marksAt(to)
	whole := near.marks.distanceTo(far.marks)
	const halvings, nearlyAll = 5, 0.8
	for range halvings {
		if whole*scale < sampleSpacing {
			return to, whole * scale
		}
		switch between := marksAt((near.time + far.time) / 2); {
		case near.marks.distanceTo(between.marks) > nearlyAll*whole:
			far = between
		case between.marks.distanceTo(far.marks) > nearlyAll*whole:
			near = between
		default:
			return to, whole * scale
		}
	}
	if near.time == from.time {
		return near.time, 0
	}
	return near.time, from.marks.distanceTo(near.marks) * scale
}

// marks has the corners on the screen of each thing that was drawn.
type marks map[markKey][4]vector.Point

// markKey is a node, a glyph of its text, or one of the parts below.
type markKey struct {
	node id.Node
	part int
}

const (
	wholeNode = -1 - iota
	wipedPart
	// outlinePoints is the first of the points along an outline, which count down.
	outlinePoints
)

func (m marks) note(n *evaluate.Node, part int, box vector.Rect, toScreen vector.Affine) {
	if m != nil {
		m[markKey{node: n.Model.ID, part: part}] = [4]vector.Point{
			toScreen.Apply(box.Min), toScreen.Apply(box.At(vector.Pt(1, 0))),
			toScreen.Apply(box.Max), toScreen.Apply(box.At(vector.Pt(0, 1))),
		}
	}
}

// noteEdges follows what can move while a node's box stays still: a wipe, the ends of a trim, and an outline that changes.
func (m marks) noteEdges(n *evaluate.Node) {
	if m == nil || len(n.Animation().Spans()) == 0 {
		return
	}
	if wipe := n.Effect.Clip; wipe != nil {
		m.note(n, wipedPart, wipe.Intersect(n.Box), n.ToScreen)
	}
	p := n.Properties
	if n.Path == nil && drawnShare(p) == 1 {
		return
	}
	const steps = 16
	outline := pathOf(outlineOf(n)).Measure() // an icon's or a text's lines are about as long as its box's
	for i := range steps + 1 {
		share := p.TrimOffset + p.TrimStart + (p.TrimEnd-p.TrimStart)*float64(i)/steps
		if p.TrimOffset != 0 {
			share -= math.Floor(share)
		}
		point, _ := outline.At(share * outline.Length())
		m.note(n, outlinePoints-i, vector.Rect{Min: point, Max: point}, n.ToScreen)
	}
}

// distanceTo is the furthest that any corner has moved.
func (m marks) distanceTo(later marks) (distance float64) {
	for key, corners := range m {
		if others, drawn := later[key]; drawn {
			for i, corner := range corners {
				distance = max(distance, corner.Sub(others[i]).Length())
			}
		}
	}
	return distance
}

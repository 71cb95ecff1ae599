package checks

import (
	"fmt"
	"math"
	"slices"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/checks/shapes"
	"caskfilm/media/vector"
)

// collisionTolerance is in ems of the smaller text.
const collisionTolerance = 0.1

// checkCollisions finds a text in front that lies across this one, while neither is on its way somewhere.
func (s *shot) checkCollisions(seen *sighting) {
	if seen.veilOpacity >= dimming {
		return
	}
	over := s.above.over(seen.bounds)
	for _, l := range over {
		front := l.text
		if front == nil {
			continue
		}
		if echoes(seen, front) {
			seen.echo = true
			continue
		}
		together := seen.node.Parent == front.node.Parent && seen.settled && front.settled
		if !together && !(seen.resting && front.resting) {
			continue
		}
		if overlap := s.overlapOf(seen, front, over); !overlap.Empty() {
			key := conditionKey{subject: front.subject, kind: "text_collision"}
			s.observe(key, 0, func() Finding { return s.collision(front, seen, overlap) })
			return
		}
	}
}

// echoes reports whether one text is a copy of another in a different ink, as its shadow or its outline.
func echoes(back, front *sighting) bool {
	if max(shapes.Overhang(back.bounds, front.bounds), shapes.Overhang(front.bounds, back.bounds)) > front.em/5 {
		return false
	}
	b, f := back.node.Properties, front.node.Properties
	restyled := b.Fill != f.Fill || b.Stroke != f.Stroke || b.Opacity != f.Opacity || b.Blur != f.Blur
	return restyled && b.Words() == f.Words()
}

// overlapOf returns a part of the screen in which lines of two texts both show, or else nothing.
func (s *shot) overlapOf(back, front *sighting, over []*layer) vector.Rect {
	toBack, fromScreen := front.toScreen.Then(back.toScreen.Inverse()), front.toScreen.Inverse()
	least := collisionTolerance * min(back.em, front.em)
	for _, frontLine := range front.letters.lines {
		inBack := toBack.Bounds(frontLine)
		if inBack.Intersect(back.letters.body).Empty() {
			continue
		}
		for _, backLine := range back.letters.lines {
			shared := backLine.Intersect(inBack)
			if shared.Empty() {
				continue
			}
			shared = back.toScreen.Bounds(shared).Intersect(s.frame)
			middle := shared.Centre()
			hidden := slices.ContainsFunc(over, func(l *layer) bool { return l.opacity >= dimming && l.covers(middle) })
			bothShow := !hidden && shapes.CutterOf(back.node, middle) == nil && shapes.CutterOf(front.node, middle) == nil
			if shared.Size().MinSide() > least && bothShow && shapes.Contains(frontLine, fromScreen.Apply(middle)) {
				return shared
			}
		}
	}
	return vector.Rect{}
}

func (s *shot) collision(front, back *sighting, overlap vector.Rect) Finding {
	f := Finding{Severity: Error, Other: back.node.Model.ID}
	f.Message = fmt.Sprintf("%s and %s overlap by %.0f x %.0f px.", label(front.node), label(back.node), overlap.Size().X, overlap.Size().Y)
	f.Remedy = remedies.Move(front.node, wayOut(front.bounds, back.bounds.Outset(max(front.em, back.em)/2), s.scene.SafeArea()))
	if front.span.Start > back.span.Start {
		f.Remedy = f.Remedy.Or("end %s by %s", back.node.Model.ID, seconds(front.span.Start))
	} else {
		f.Remedy = f.Remedy.Or("node_group them in a column")
	}
	return f
}

// wayOut is the shortest move that takes a rectangle off another, and if it can, keeps it in some room.
func wayOut(r, other, room vector.Rect) (best vector.Point) {
	shortest := math.Inf(1)
	for _, way := range []vector.Point{
		{Y: other.Max.Y - r.Min.Y}, {Y: other.Min.Y - r.Max.Y}, {X: other.Max.X - r.Min.X}, {X: other.Min.X - r.Max.X},
	} {
		length := way.Length()
		if shapes.Overhang(vector.Rect{Min: r.Min.Add(way), Max: r.Max.Add(way)}, room) > 0 {
			length += room.Size().Length()
		}
		if length < shortest {
			best, shortest = way, length
		}
	}
	return best
}

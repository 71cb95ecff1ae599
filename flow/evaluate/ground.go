package evaluate

import (
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// Grounds returns the bounds of the windows, pictures and scenes that show at a time.
func (s *Scene) Grounds(t mediatime.Ticks) []vector.Rect { return stage{s.momentAt(t)}.Grounds(t) }

func (s stage) Grounds(t mediatime.Ticks) (bounds []vector.Rect) {
	for _, e := range s.scene.grounds() {
		if !e.animation.Shows().Contains(t) {
			continue
		}
		if n := s.deeper(t).locate(e); n.Shows {
			bounds = append(bounds, n.Bounds())
		}
	}
	return bounds
}

// findGrounds returns the large nodes of the top level that move with the camera.
func (s *Scene) findGrounds() (grounds []*entry) {
	const leastShare = 0.125 // of the frame; an upright phone has a little more
	for i, span := range s.childSpans(s.root) {
		e := s.child(s.root, i)
		if span.Length() <= 0 || e.resting.Fixed || e.model.Kind == property.TextKind {
			continue
		}
		m := s.momentAt(span.Start)
		m.depth = 0
		if share := m.locate(e).Box.Size().Div(s.Frame().Size()); share.X*share.Y >= leastShare {
			grounds = append(grounds, e)
		}
	}
	return grounds
}

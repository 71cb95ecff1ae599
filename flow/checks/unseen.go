package checks

import (
	"fmt"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// checkUnseen reports the outermost nodes of which nothing is ever seen.
func (c *checker) checkUnseen() {
	guides := c.guides()
	for _, s := range c.subjects[1:] {
		if s.seen || !s.parent.seen && s.parent.parent != nil {
			continue
		}
		painter := c.firstPainter(s, guides)
		if painter == nil || c.mayBeMissed(painter) || c.isSpare(s, painter) {
			continue
		}
		f, span := c.whyUnseen(s, painter), s.span
		f.Node = s.first.Model.ID
		if span.Empty() {
			span = c.film
		}
		c.report(f, span)
	}
}

// guides are the nodes that are there to be aimed at or followed, and need not show.
func (c *checker) guides() map[id.Node]bool {
	guides := map[id.Node]bool{}
	for node := range c.scene.State.Nodes.Values() {
		for _, o := range node.Operations {
			if o.Kind == model.CurveOperation || o.Kind == model.CameraOperation {
				guides[o.Target] = true
			}
		}
	}
	return guides
}

// firstPainter returns a node, or the first inside it, that is meant to be seen. It is nil if there is none.
func (c *checker) firstPainter(s *subject, guides map[id.Node]bool) *subject {
	if name := s.first.Model.ID; c.scene.IsMask(name) || guides[name] && (s.hiddenByHand() || s.fullOpacity == 0) {
		return nil
	}
	if shapes.Paints(s.first) {
		return s
	}
	for _, child := range s.children {
		if found := c.firstPainter(child, guides); found != nil {
			return found
		}
	}
	return nil
}

// mayBeMissed reports whether a node could have been seen between two coarse samples.
func (c *checker) mayBeMissed(s *subject) bool {
	if c.slack == 0 || s.span.Empty() {
		return false
	}
	for above := s; above != nil; above = above.parent {
		if len(above.first.Animation().Spans()) > 0 {
			return true
		}
	}
	return s.span.Length() <= c.slack+sampleStep
}

// isSpare reports whether a node is a part of something larger that was not all meant to be seen: a page, or a pattern.
func (c *checker) isSpare(s, painter *subject) bool {
	const pattern = 12
	outOfView := painter.hidden.cause == offScreen || painter.hidden.cause == cutAway
	inPattern := s.parent.parent != nil && len(s.parent.children) >= pattern && (s.carried || s.first.Text == nil && len(s.children) == 0)
	return s.scenery && painter.hidden.cause != "" || outOfView && inPattern
}

func (c *checker) whyUnseen(s, painter *subject) Finding {
	node, hidden := painter.first.Model, painter.hidden
	f := Finding{Kind: "never_seen", Severity: Warning, At: edit.Seconds(hidden.at)}
	var why string
	switch start := painter.first.Animation().Shows().Start; {
	case painter.hiddenByHand():
		for painter.parent.hiddenByHand() {
			painter = painter.parent
		}
		why, f.Severity, f.Remedy = "it is not visible", Note, remedies.Set(painter.first.Model, remedies.Arguments{"visible": true})
	case painter.span.Empty():
		why, f.Remedy = c.whyNoTime(painter)
	case hidden.cause == offScreen:
		n := c.scene.Locate(s.first.Model.ID, hidden.at)
		corner, room := n.ScreenBounds().Min, c.scene.SafeArea()
		if isScene(n, c.frame) {
			room = c.frame
		}
		why, f.Remedy = fmt.Sprintf("it is off screen, at %.0f, %.0f", corner.X, corner.Y), remedies.FitInto(n, room)
	case hidden.cause == cutAway:
		why, f.Remedy = "a clip or a mask takes all of it away", remedies.Advise("node_set", "to move it inside what clips or masks it")
	case hidden.cause == underneath:
		n, cover := c.scene.Locate(node.ID, hidden.at), c.scene.Locate(hidden.by, hidden.at)
		if n.Text != nil && painter == s {
			covered := covering(n, cover, 1)
			covered.At = f.At
			return covered
		}
		why, f.Other, f.Remedy = "it is under "+label(cover), hidden.by, remedies.BringInFront(n, cover)
	case painter.fullOpacity < faintest:
		for painter.parent.fullOpacity < faintest && painter.parent.parent != nil {
			painter = painter.parent
		}
		why, f.Remedy = "it is always transparent", remedies.Set(painter.first.Model, remedies.Arguments{"opacity": 1})
	default:
		why = fmt.Sprintf("from %s to %s its animation keeps it transparent, or it has no size", seconds(start), seconds(painter.span.End))
		f.Remedy = remedies.Advise("animation_retime", "so that it comes in while it shows").Or("keyframe_clear what hides it")
	}
	f.Message = fmt.Sprintf("%s is never seen: %s.", label(s.first), why)
	return f
}

// whyNoTime explains a span that has no frame of the film.
func (c *checker) whyNoTime(s *subject) (string, remedies.Remedy) {
	for s.parent.parent != nil && s.parent.span.Empty() {
		s = s.parent
	}
	shows := s.first.Animation().Shows()
	if shows.Start >= c.film.End {
		why := fmt.Sprintf("it starts at %s, and the film ends at %s", seconds(shows.Start), seconds(c.film.End))
		return why, remedies.SetDuration(min(shows.End, shows.Start+2*mediatime.Second)).Or("animation_retime it earlier")
	}
	return "no frame is between its start and end and also its parent's",
		remedies.Advise("node_set", "a start and an end between %s and %s", seconds(s.parent.span.Start), seconds(s.parent.span.End))
}

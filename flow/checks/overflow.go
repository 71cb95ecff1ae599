package checks

import (
	"fmt"
	"math"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// overflowTolerance is in ems. A letter's own side bearing is about as much.
const overflowTolerance = 0.06

// checkFrame reports whether a text passes the edge of the frame, with good reason or not.
func (s *shot) checkFrame(seen *sighting) bool {
	past := shapes.Overhang(seen.bounds, s.frame)
	if past <= overflowTolerance*seen.em {
		return false
	}
	key := conditionKey{subject: seen.subject, kind: "text_overflow"}
	if s.viewMoved(seen) {
		key.excuse = ifSeenWhole
	}
	if !seen.resting || s.bleeds(seen) {
		return true
	}
	s.observe(key, past, func() Finding {
		f := Finding{Severity: Error, Remedy: remedies.FitInto(s.outermostPart(seen.node), s.scene.SafeArea())}
		f.Message = fmt.Sprintf("%s runs %s past the %s of the frame.", label(seen.node), pixels(past), shapes.SideOf(seen.bounds, s.frame))
		if s.cameraMoved && !seen.node.Fixed {
			f.Remedy = f.Remedy.Or("camera_apply_move with less zoom")
		}
		return f
	})
	return true
}

// bleeds reports whether a node is part of a picture that is larger than the view: a device, or a panel that the camera is close to.
func (s *shot) bleeds(seen *sighting) bool {
	if seen.scenery {
		return true
	}
	for above := seen.node.Parent; above.Parent != nil && s.viewMoved(seen); above = above.Parent {
		isPanel := shapes.HasSurface(above) && len(above.Children) > 1 && !isScene(above, s.frame)
		if isPanel && shapes.Overhang(above.ScreenBounds(), s.frame) > 0 {
			return true
		}
	}
	return false
}

// isScene reports whether a container was laid out as the whole frame.
func isScene(n *evaluate.Node, frame vector.Rect) bool { return n.Box.Size() == frame.Size() }

// checkCards tries the containers that should hold a text: those that clip it, and those whose edges show or were given.
// It reports whether the text passes one.
func (s *shot) checkCards(seen *sighting) bool {
	held := true
	for part := seen.node; part.Parent.Parent != nil; part = part.Parent {
		card := part.Parent
		sized := part == seen.node && (card.Properties.Width.Sizing != property.Hug || card.Properties.Height.Sizing != property.Hug)
		if (card.Properties.Clip || held && (sized || shapes.HasSurface(card))) && !s.fillsFrame(card) && s.checkCard(seen, part, card) {
			return true
		}
		// A badge may sit across the edge of what it is on.
		held = held && !(shapes.HasSurface(card) && !shapes.InFlow(card))
	}
	return false
}

// checkCard is given the card's child that the text is, or is in.
func (s *shot) checkCard(seen *sighting, part, card *evaluate.Node) bool {
	toCard := seen.toScreen.Then(card.ToScreen.Inverse())
	past := math.Inf(-1)
	for _, line := range seen.letters.lines {
		for _, corner := range shapes.CornersOf(line) {
			past = max(past, shapes.DistanceOutside(card, toCard.Apply(corner)))
		}
	}
	if past <= overflowTolerance*seen.letters.em*toCard.Scale() {
		return false
	}
	bounds, room := toCard.Bounds(seen.letters.body), card.Inside()
	side := shapes.SideOf(bounds, room)
	beside := bounds.Intersect(room).Empty() && !shapes.InFlow(part)
	if beside {
		return false // as the figure over a bar is
	}
	// A page goes on below a screen, and a list that scrolls stops anywhere.
	scrolls := card.Properties.Clip && (side == "top" || side == "bottom") && part != seen.node &&
		(card.Device != nil || seen.scenery || hasKeys(part.Model, "y"))
	if scrolls || !seen.resting && !(seen.settled && part == seen.node) {
		return true
	}
	key := conditionKey{subject: seen.subject, kind: "text_overflow"}
	if card.Properties.Clip && seen.carried {
		key.excuse = ifSeenWhole
	}
	s.observe(key, past, func() Finding {
		f := Finding{Severity: Error, Other: card.Model.ID, Remedy: fitIntoCard(seen.node, card, bounds)}
		f.Message = fmt.Sprintf("%s runs %s past the %s of %s", label(seen.node), pixels(past), side, label(card))
		if card.Properties.Clip {
			f.Message += ", which cuts it off"
		}
		f.Message += "."
		return f
	})
	return true
}

// fitIntoCard moves or shrinks a text that is free in its card, and otherwise grows the card round the text's bounds in it.
func fitIntoCard(n, card *evaluate.Node, bounds vector.Rect) remedies.Remedy {
	room := card.Inside()
	margin := max(card.Properties.Padding.Top, min(n.Properties.FontSize/3, room.Size().MinSide()/8))
	if tooLow := room.Size().Y-2*margin < n.Properties.FontSize; n.Parent == card && !shapes.InFlow(n) && !tooLow {
		if card.Properties.Shape == property.Ellipse {
			room = room.SubRect(raster.Unit.Outset(-(1 - math.Sqrt2/2) / 2))
		}
		return remedies.FitInto(n, card.ToScreen.Bounds(room.Outset(-margin))).Or("make %s larger", card.Model.ID)
	}
	bounds = bounds.Outset(margin)
	more := raster.BoundingBox(room.Min, room.Max, bounds.Min, bounds.Max).Size().Sub(room.Size())
	size, properties := card.Box.Size().Add(more), remedies.Arguments{}
	if more.X > margin {
		properties["width"] = int(math.Ceil(size.X))
	}
	if more.Y > margin || len(properties) == 0 {
		properties["height"] = int(math.Ceil(size.Y))
	}
	return remedies.Set(card.Model, properties).Or("give %s fewer words or a smaller font_size", n.Model.ID)
}

// outermostPart returns what must move for a node to: the card, row or column that it is a part of, or else itself.
func (c *checker) outermostPart(n *evaluate.Node) *evaluate.Node {
	for n.Parent.Parent != nil && (shapes.InFlow(n) || shapes.HasSurface(n.Parent)) && !c.fillsFrame(n.Parent) {
		n = n.Parent
	}
	return n
}

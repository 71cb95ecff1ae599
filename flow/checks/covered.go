package checks

import (
	"fmt"
	"math"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/evaluate"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// checkCover finds text that is partly under something opaque, or partly outside its mask. What is wholly hidden for a time has
// simply gone, and what always is, is never seen.
func (s *shot) checkCover(seen *sighting) {
	if !seen.resting {
		return
	}
	if cover := seen.cover; cover != nil && s.stays(cover) && !(seen.scenery && isPanel(cover)) {
		key := conditionKey{subject: seen.subject, kind: "text_covered"}
		if isPanel(cover) {
			key.excuse = ifSeenWhole
		}
		s.observe(key, seen.covered, func() Finding { return covering(seen.node, cover, seen.covered) })
	}
	if masked := seen.cutter; masked != nil && masked.Mask != nil && s.stays(masked.Mask) {
		key := conditionKey{subject: seen.subject, kind: "text_masked"}
		if seen.carried || masked.Mask.Model.Animated() {
			key.excuse = ifSeenWhole
		}
		s.observe(key, seen.cut, func() Finding {
			return Finding{
				Severity: Error, Other: masked.Mask.Model.ID, Remedy: unmask(masked),
				Message: fmt.Sprintf("The mask %s cuts off %.0f%% of the letters of %s.", label(masked.Mask), 100*seen.cut, label(seen.node)),
			}
		})
	}
}

// isPanel reports whether a node has content of its own, as a menu, a dialogue or the next scene has.
func isPanel(n *evaluate.Node) bool { return len(n.Model.Children) > 0 }

// stays reports whether a node is not passing by, as the bar of a reveal is.
func (s *shot) stays(n *evaluate.Node) bool {
	if s.still {
		return true
	}
	for above := n; above != nil; above = above.Parent {
		if above.Animation().StillAround(s.Start).Length() <= 1 {
			before := s.scene.Locate(n.Model.ID, s.Start-s.rate.Frame())
			bounds := n.Bounds()
			moved := max(shapes.Overhang(bounds, before.Bounds()), shapes.Overhang(before.Bounds(), bounds))
			return moved <= driftSpeed*s.unit*s.rate.Frame().Over(mediatime.Second) && n.Effect.Clip == nil
		}
	}
	return true
}

func covering(n, cover *evaluate.Node, share float64) Finding {
	return Finding{
		Kind: "text_covered", Severity: Error, Other: cover.Model.ID, Remedy: remedies.BringInFront(n, cover),
		Message: fmt.Sprintf("%s covers %.0f%% of the letters of %s.", label(cover), 100*share, label(n)),
	}
}

func unmask(masked *evaluate.Node) remedies.Remedy {
	if masked.Properties.MaskInverted || masked.Mask.Path != nil || masked.Mask.Text != nil {
		return remedies.Advise("node_set", "to move or resize %s", masked.Mask.Model.ID).
			Or("node_set_mask %s with no mask", masked.Model.ID)
	}
	mask := masked.Mask
	room := mask.ToScreen.Inverse().Bounds(masked.ScreenBounds())
	room = raster.BoundingBox(room.Min, room.Max, mask.Box.Min, mask.Box.Max)
	properties := remedies.MovedBy(mask, mask.ToScreen.Apply(room.Min).Sub(mask.ToScreen.Apply(mask.Box.Min)))
	properties["width"], properties["height"] = int(math.Ceil(room.Size().X)), int(math.Ceil(room.Size().Y))
	return remedies.Set(mask.Model, properties).Or("node_set_mask %s with no mask", masked.Model.ID)
}

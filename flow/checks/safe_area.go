package checks

import (
	"fmt"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
)

// actionMargin is the share of the frame at each side that nothing which matters should be in. Titles are asked to leave 5%, and
// are mended to that, but between the two no screen loses them.
const actionMargin = 0.035

// checkSafeArea finds a text, an icon or a small picture that rests at the very edge.
func (s *shot) checkSafeArea(seen *sighting) {
	const smallPicture = 0.3
	n := seen.node
	if shapes.Overhang(seen.bounds, s.frame.SubRect(raster.Unit.Outset(-actionMargin))) <= 0 {
		seen.seenSafe = seen.seenSafe || seen.solid && !seen.racing
		return
	}
	if n.Model.Kind == property.ImageKind { // which may be meant to reach the edge
		if shapes.Overhang(seen.bounds, s.frame) > -s.unit || seen.bounds.Size().Div(s.frame.Size()).MaxSide() > smallPicture {
			return
		}
	}
	if !seen.resting || !seen.solid || seen.racing || s.bleeds(seen) || n.Text == nil && seen.fullOpacity < mostlyOpaque {
		return
	}
	key := conditionKey{subject: seen.subject, kind: "outside_safe_area"}
	if s.viewMoved(seen) {
		key.excuse = ifSeenSafe
	}
	safe := s.scene.SafeArea()
	past := shapes.Overhang(seen.bounds, safe)
	s.observe(key, past, func() Finding {
		return Finding{
			Severity: Warning, Remedy: remedies.FitInto(s.outermostPart(n), safe),
			Message: fmt.Sprintf("%s is %s outside the safe area at the %s, where a screen or a player's controls may hide it.",
				label(n), pixels(past), shapes.SideOf(seen.bounds, safe)),
		}
	})
}

package checks

import (
	"fmt"
	"math"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/edit"
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
)

// The least size of a text on the screen, in pixels at 1080p. An interface is drawn at its own sizes.
const smallestText, smallestScenery = 18, 11

// largest is the greatest size at which a text has been steady on the screen, and when that was.
type largest struct {
	em float64
	at mediatime.Ticks
	// fontSize and shrunk are its own at that time.
	fontSize float64
	shrunk   bool
}

func (s *shot) noteSize(seen *sighting) {
	if seen.em > seen.largest.em {
		seen.largest = largest{em: seen.em, at: s.Start, fontSize: seen.node.Properties.FontSize, shrunk: seen.node.Text.Scale < 1}
	}
}

// checkSizes finds text that is never large enough. One that the camera comes close to is.
func (c *checker) checkSizes() {
	for _, s := range c.subjects {
		least := smallestText * c.unit
		if s.scenery {
			least = smallestScenery * c.unit
		}
		if s.largest.em == 0 || s.largest.em >= 0.99*least {
			continue
		}
		f := Finding{Kind: "text_too_small", Severity: Warning, Node: s.first.Model.ID, At: edit.Seconds(s.largest.at)}
		f.Message = fmt.Sprintf("The type of %s is at most %s on the screen, and needs %s in this frame.",
			label(s.first), pixels(s.largest.em), pixels(least))
		factor := least / s.largest.em
		switch {
		case s.first.Code != nil:
			f.Remedy = remedies.Advise("node_set", "with shorter lines, or %.1f times the font_size and the room for it", factor)
		case s.first.Text == nil:
			f.Remedy = remedies.Advise("node_set", "with %.1f times the font_size", factor)
		case s.largest.shrunk:
			f.Remedy = remedies.Advise("node_set", "with fewer words or %.1f times the room, since text_fit is %s", factor, property.Shrink)
		case len(s.first.Properties.Runs) > 0:
			f.Remedy = remedies.Advise("node_set", "with %.1f times the font_size, in its runs too", factor)
		default:
			f.Remedy = remedies.Set(s.first.Model, remedies.Arguments{"font_size": int(math.Ceil(s.largest.fontSize * factor))})
		}
		f.Remedy = f.Remedy.Or("camera_apply_move to frame it")
		c.report(f, s.span)
	}
}

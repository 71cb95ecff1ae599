package checks

import (
	"fmt"
	"math"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/drawing"
)

// mostEnlargement is what passes for sharp. It leaves room for a slow zoom on a picture of the frame's size.
const mostEnlargement = 1.4

// checkEnlargement finds a picture that is shown larger than its pixels, unless it is blurred anyway.
func (s *shot) checkEnlargement(seen *sighting) {
	n := seen.node
	own := s.scene.PictureSize(n.Properties)
	whole, _ := drawing.FitPicture(own, n.Properties, n.Box)
	times := whole.Size().Mul(n.ToScreen.AxisScales()).Div(own).MaxSide()
	if times <= mostEnlargement || seen.blur >= times/2 || !seen.solid || seen.racing {
		return
	}
	s.observe(conditionKey{subject: seen.subject, kind: "upscaled"}, times, func() Finding {
		needed := own.Times(times)
		remedy := remedies.Advise("library_import", "a copy of %.0f x %.0f or more, with replace %s",
			math.Ceil(needed.X), math.Ceil(needed.Y), n.Properties.AssetID)
		return Finding{
			Severity: Warning, Asset: n.Properties.AssetID, Remedy: remedy.Or("node_set it smaller, or zoom less"),
			Message: fmt.Sprintf("%s is %.0f x %.0f and is shown %.1f times that size, so it will look soft.", label(n), own.X, own.Y, times),
		}
	})
}

package fit

import (
	"fmt"
	"math"
	"regexp"

	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/internal/lists"
	"caskfilm/media/css"
	"caskfilm/media/display"
)

// Blend is two of the file's own colours that a paint passes between. A colour that stays is a blend with itself.
type Blend struct{ From, To display.Colour }

// Blends are all those of one paint.
type Blends []Blend

// Map changes the colours at their ends.
func (b Blends) Map(change func(display.Colour) display.Colour) Blends {
	return lists.Map(b, func(blend Blend) Blend { return Blend{From: change(blend.From), To: change(blend.To)} })
}

var hexColour = regexp.MustCompile(`#[0-9a-f]{6,8}`)

// Mixed returns a channel that writes a colour between two of the file's as a mix of them, so that it follows when they are replaced.
// It tells spend of its work.
func (c Channel) Mixed(spend func(numbers int) bool) Channel {
	if len(c.Blends) == 0 || !spend(len(c.Blends)) {
		return c
	}
	own := map[string]bool{}
	for _, blend := range c.Blends {
		own[opaqueHex(blend.From)], own[opaqueHex(blend.To)] = true, true
	}
	rewrite := func(hex string) string {
		levels, opacity := hex[:len("#rrggbb")], hex[len("#rrggbb"):]
		if own[levels] || !spend(len(c.Blends)) {
			return hex
		}
		colour, _ := css.ParseColour(levels) // the pattern has checked it
		blend, share, found := c.Blends.through(colour)
		if !found {
			return hex
		}
		return fmt.Sprintf("color-mix(in srgb, %s, %s %.1f%%)", opaqueHex(blend.From)+opacity, opaqueHex(blend.To)+opacity, 100*share)
	}
	plain := c.Write
	c.Write = func(s Sample) property.Value {
		return property.Text(hexColour.ReplaceAllStringFunc(plain(s).String(), rewrite))
	}
	return c
}

func opaqueHex(c display.Colour) string {
	c.A = 1
	return property.FormatColour(c)
}

// through returns the blend that passes nearest to a colour, if any is within rounding of it, and how far along that is.
func (b Blends) through(colour display.Colour) (nearest Blend, share float64, found bool) {
	least := 1.0 / 255
	for _, blend := range b {
		length := product(blend.From, blend.To, blend.To)
		along := signal.Clamp(product(blend.From, blend.To, colour)/length, 0, 1)
		on := display.MixSRGB(blend.From, blend.To, along)
		if off := math.Sqrt(product(on, colour, colour)); length > 0 && off < least {
			nearest, share, found, least = blend, along, true, off
		}
	}
	return nearest, share, found
}

// product is the dot product of the ways from one colour to two others, in sRGB's cube.
func product(from, a, b display.Colour) float64 {
	return float64((a.R-from.R)*(b.R-from.R) + (a.G-from.G)*(b.G-from.G) + (a.B-from.B)*(b.B-from.B))
}

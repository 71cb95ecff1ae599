package drawing

import (
	"caskfilm/flow/property"
	"caskfilm/media/display"
)

// palette is the theme's colours, for what is drawn without being asked for.
type palette struct {
	surface, text, muted, accent display.Colour
	dark                         bool
}

func paletteOf(theme property.Theme) palette {
	p := palette{surface: theme.Colour("surface"), text: theme.Colour("text"), muted: theme.Colour("muted"), accent: theme.Colour("accent")}
	p.dark = p.surface.IsDark()
	return p
}

var white, black = rgb(0xffffff), rgb(0)

func rgb(hex uint32) display.Colour {
	return display.Colour{R: float32(hex>>16) / 255, G: float32(hex>>8&0xff) / 255, B: float32(hex&0xff) / 255, A: 1}
}

func solid(c display.Colour) display.Paint { return display.Paint{Colour: c} }

// tint is a colour at a part of its opacity.
func tint(c display.Colour, opacity float64) display.Paint { return solid(c.Faded(opacity)) }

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
	colour := func(name string) display.Colour {
		parsed, _ := property.ParseColour(name, theme) // every theme has these
		return parsed
	}
	p := palette{surface: colour("surface"), text: colour("text"), muted: colour("muted"), accent: colour("accent")}
	p.dark = isDark(p.surface)
	return p
}

func isDark(c display.Colour) bool { return 0.299*c.R+0.587*c.G+0.114*c.B < 0.5 }

var white, black = rgb(0xffffff), rgb(0)

func rgb(hex uint32) display.Colour {
	return display.Colour{R: float32(hex>>16) / 255, G: float32(hex>>8&0xff) / 255, B: float32(hex&0xff) / 255, A: 1}
}

func solid(c display.Colour) display.Paint { return display.Paint{Colour: c} }

// tint is a colour at a part of its opacity.
func tint(c display.Colour, opacity float64) display.Paint {
	c.A *= float32(opacity)
	return solid(c)
}

package display

// BlendMode is one of CSS's, by its name with underscores. The zero value is normal.
type BlendMode string

// The modes of Compositing and Blending Level 2.
const (
	Normal      BlendMode = "normal"
	Multiply    BlendMode = "multiply"
	Screen      BlendMode = "screen"
	Overlay     BlendMode = "overlay"
	Darken      BlendMode = "darken"
	Lighten     BlendMode = "lighten"
	ColourDodge BlendMode = "color_dodge"
	ColourBurn  BlendMode = "color_burn"
	HardLight   BlendMode = "hard_light"
	SoftLight   BlendMode = "soft_light"
	Difference  BlendMode = "difference"
	Exclusion   BlendMode = "exclusion"
	Hue         BlendMode = "hue"
	Saturation  BlendMode = "saturation"
	ColourBlend BlendMode = "color"
	Luminosity  BlendMode = "luminosity"
	PlusLighter BlendMode = "plus_lighter"
)

// BlendModes lists them all.
var BlendModes = []BlendMode{
	Normal, Multiply, Screen, Overlay, Darken, Lighten, ColourDodge, ColourBurn, HardLight, SoftLight,
	Difference, Exclusion, Hue, Saturation, ColourBlend, Luminosity, PlusLighter,
}

// IsNormal reports whether the mode simply covers what is under it.
func (b BlendMode) IsNormal() bool { return b == "" || b == Normal }

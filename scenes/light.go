package scenes

import (
	"cmp"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/media/draw"
)

// LightKind is how a light spreads.
type LightKind string

const (
	// Sun shines on everything alike, in the direction from its position to its target.
	Sun LightKind = "sun"
	// Point shines all round.
	Point LightKind = "point"
	// Spot shines in a cone at its target.
	Spot LightKind = "spot"
)

// LightKinds lists them all.
var LightKinds = []LightKind{Sun, Point, Spot}

// Light is known in its scene by its name.
type Light struct {
	Name     string      `json:"name"`
	Kind     LightKind   `json:"kind"`
	Position Vec         `json:"position"`
	Target   Vec         `json:"target,omitzero"`
	Colour   draw.Colour `json:"colour"`
	// Intensity is 1 where it shows a surface in its own colour: anywhere for a sun, at its target for a spot, and 2 m away for a point.
	Intensity float64 `json:"intensity" min:"0" max:"20"`
	// Cone is the whole angle of a spot's beam.
	Cone       float64 `json:"cone,omitempty" min:"5" max:"150"`
	Shadowless bool    `json:"shadowless,omitempty"`
}

// NewLight returns a light of a kind, placed to flatter someone who stands at the origin.
func NewLight(name string, kind LightKind) Light {
	switch kind {
	case Sun:
		return Light{Name: name, Kind: kind, Position: Vec{-6, 8, 6}, Colour: Hex(0xfff4e0), Intensity: 0.9}
	case Spot:
		return Light{
			Name: name, Kind: kind, Position: Vec{-2, 2.7, 2.4}, Target: Vec{0, 1, 0}, Colour: draw.White, Intensity: 0.8,
			Cone: 60,
		}
	}
	return Light{Name: name, Kind: kind, Position: Vec{-1, 2.4, 1.2}, Colour: draw.White, Intensity: 0.6}
}

func (l Light) check() error {
	switch {
	case strings.TrimSpace(l.Name) == "":
		return fault.Invalid("a light needs a name")
	case l.Kind != Point && l.Position.Sub(l.Target).Len() < minTargetDistance:
		return fault.Invalid("the light %q is at its target, so it points nowhere; move one of them", l.Name)
	case (l.Kind == Spot) != (l.Cone != 0):
		return fault.Invalid("a spot has a cone and no other light does; %q is a %s", l.Name, l.Kind)
	}
	return cmp.Or(checkPosition("the light's position", l.Position), checkPosition("the light's target", l.Target), checkOpaque(l.Colour))
}

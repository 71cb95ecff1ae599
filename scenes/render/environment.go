package render

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/media/mesh"
	"caskfilm/scenes"
)

// environment is the sky, the fog, and the light that comes from all round.
type environment struct {
	zenith, horizon vec
	// visibility is in metres, or 0 in clear air.
	visibility   float64
	ambientLevel float64
}

func newEnvironment(s scenes.Environment) environment {
	pale := min(1.42*float64(s.Sky.RGB().Luma()), 0.93)
	zenith := colourOf(s.Sky.RGB())
	e := environment{zenith: zenith, horizon: zenith.lerp(vec{pale, pale, pale}, 0.72), visibility: s.Fog, ambientLevel: s.Ambient}
	if s.Groundless { // there is no horizon, and a plain field is what was asked for
		e.horizon = zenith
	}
	return e
}

// skyColour takes the sine of the angle above the horizon.
func (e *environment) skyColour(rise float64) vec {
	const fogHeight = 40
	if rise <= 0 {
		return e.horizon
	}
	blue := 1.3 * rise / (rise + 0.3)
	if e.visibility > 0 {
		blue *= 1 - e.fog(fogHeight/rise)
	}
	return e.horizon.lerp(e.zenith, blue)
}

// fog is how much of a thing is hidden at a distance. Even in clear air, the ground melts into the horizon.
func (e *environment) fog(distance float64) float64 {
	const halfHidden = 400
	hidden := distance * distance / (distance*distance + halfHidden*halfHidden)
	if e.visibility > 0 {
		depth := distance / e.visibility
		hidden = 1 - (1-hidden)*math.Exp(-depth*(1+2*depth)) // a twentieth is left at the limit of sight
	}
	return hidden
}

// ambientLight is stronger from above and from beside the camera, like a film crew's fill, so that shapes and faces read even in shadow.
func (e *environment) ambientLight(normal, toEye vec) vec {
	level := e.ambientLevel * (0.6 + 0.2*normal.y + 0.07*normal.x + 0.4*clamp(normal.dot(toEye), 0, 1))
	cool := 0.05 * normal.y // from the sky, where the ground gives back warmth
	return vec{level * (1 - cool), level, level * (1 + cool)}
}

// groundPlane returns the ground, if there is one. It lies under whatever is put on it.
func groundPlane(s scenes.Environment) []Object {
	if s.Groundless {
		return nil
	}
	const side, lowest = 20 * scenes.MaxCoordinate, -100
	quad := *mesh.Quad
	ground := Object{Layer: lowest, Part: mesh.Part{Mesh: &quad, Material: mesh.Material{Colour: s.Ground.RGB()}}}
	upright := mesh.ScaleTranslate(mesh.Vec{side, side, 1}, mesh.Vec{0, -side / 2, 0})
	ground.Transform = scenes.RotationMatrix(mesh.Vec{-90, 0, 0}).Mul4(upright)
	if s.Grid {
		quad.UVs = []mgl64.Vec2{{0, side / 2}, {side / 2, side / 2}, {side / 2, 0}, {0, 0}}
		ground.Texture = checkerTexture()
	}
	return []Object{ground}
}

// checkerTexture is two squares by two.
func checkerTexture() *mesh.Texture {
	const square = 128
	board := image.NewGray(image.Rect(0, 0, 2*square, 2*square))
	for y := range 2 * square {
		for x := range 2 * square {
			board.SetGray(x, y, color.Gray{Y: uint8(255 - 16*((x/square+y/square)%2))})
		}
	}
	return mesh.NewTexture(board)
}

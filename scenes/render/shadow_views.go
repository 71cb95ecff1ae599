package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/scenes"
)

// The sun has maps one inside another, centred on what the camera looks at.
const (
	cascadeSide = 1536
	// finestTexel is in metres. Each next cascade's is some times that.
	finestTexel, cascadeRatio, maxCascades = 0.009, 3, 5
	// A cascade moves in whole steps of texels, so that shadows do not shimmer, and is seldom drawn anew.
	cascadeSnap = 128
	// cascadeRadius is the texels that are sure to lie on every side of the focus.
	cascadeRadius = (cascadeSide-cascadeSnap)/2 - 8
	// cascadeBlendStart is the part of that radius beyond which the next cascade starts to take over.
	cascadeBlendStart = 0.85
	// cascadeDepth holds all that can be on a set.
	cascadeDepth = 16 * scenes.MaxCoordinate
)

// updateShadowMaps brings the lamp's maps up to date for a view.
func (l *lightSource) updateShadowMaps(g *geometry, view View) {
	if l.Shadowless {
		return
	}
	var still, moving []Object
	for _, piece := range view.Objects {
		if piece.Layer, piece.ShadowOnly = 0, false; piece.Unlit || tooSmallToCastShadow(&piece) {
			continue
		} else if piece.Dynamic {
			moving = append(moving, piece)
		} else {
			still = append(still, piece)
		}
	}
	outlooks := l.shadowViews(view)
	for len(l.shadowMaps) < len(outlooks) {
		l.shadowMaps = append(l.shadowMaps, &shadowMap{})
	}
	l.shadowMaps = l.shadowMaps[:len(outlooks)]
	for i, m := range l.shadowMaps {
		fresh := m.shadowView != outlooks[i]
		if fresh {
			m.drawStatic(g, outlooks[i], still)
		}
		if fresh || !slices.Equal(moving, m.dynamicObjects) {
			m.drawDynamic(g, moving)
		}
		if l.Kind == scenes.Sun { // what is well inside this cascade is never looked for in the next
			moving = slices.DeleteFunc(slices.Clone(moving), func(piece Object) bool {
				return l.maxFocusDistance(&piece) < 0.9*cascadeBlendStart*m.texelWidth*cascadeRadius
			})
		}
	}
}

// tooSmallToCastShadow reports whether a piece is a solid so small, like an eye, that the softness of shadows would lose it.
func tooSmallToCastShadow(piece *Object) bool {
	const smallest = 0.06
	corners := boundsCorners(piece, &piece.Transform)
	diagonal := vec{corners[7].x - corners[0].x, corners[7].y - corners[0].y, corners[7].z - corners[0].z}
	return piece.Mesh.Solid && diagonal.dot(diagonal) < smallest*smallest
}

// maxFocusDistance is how far a piece reaches from the middle of the cascades.
func (l *lightSource) maxFocusDistance(piece *Object) (distance float64) {
	for _, corner := range boundsCorners(piece, &piece.Transform) {
		distance = max(distance, l.focusDistance(vec{corner.x, corner.y, corner.z}))
	}
	return distance
}

// focusOf returns the point around which a camera needs the finest detail. A far target only gives a direction.
func focusOf(camera scenes.Camera) scenes.Vec {
	const farthest = 20
	return camera.Position.Add(camera.ToTarget().Mul(farthest / max(camera.ToTarget().Len(), farthest)))
}

// shadowViews returns what each of the lamp's maps takes in.
func (l *lightSource) shadowViews(view View) (outlooks []shadowView) {
	const spotSide, pointSide = 1024, 512
	switch l.Kind {
	case scenes.Sun:
		return l.cascadeViews(view)
	case scenes.Spot:
		return []shadowView{l.perspectiveView(l.Target.Sub(l.Position), l.Cone, spotSide)}
	}
	for _, side := range cubeFaces {
		outlooks = append(outlooks, l.perspectiveView(side, 90, pointSide))
	}
	return outlooks
}

// perspectiveView returns an outlook from the lamp that is some degrees wide, with a margin for the filter.
func (l *lightSource) perspectiveView(along scenes.Vec, degrees float64, side int) shadowView {
	const margin = 24
	spread := 2 * math.Tan(mgl64.DegToRad(degrees/2)) * float64(side) / float64(side-margin)
	camera := scenes.Camera{Position: l.Position, Target: l.Position.Add(along), Lens: scenes.SensorWidth / spread}
	return shadowView{camera.Projection(1), side, spread / float64(side)}
}

// cascadeViews returns as many as it takes to hold every piece.
func (l *lightSource) cascadeViews(view View) (outlooks []shadowView) {
	focus := focusOf(view.Camera)
	l.focus = vecOf(focus)
	right, up, beam := scenes.Camera{Position: l.Position, Target: l.Target}.Axes()
	farthest := 0.0
	for i := range view.Objects {
		farthest = max(farthest, l.maxFocusDistance(&view.Objects[i]))
	}
	for texel := finestTexel; ; texel *= cascadeRatio {
		across := func(axis scenes.Vec) mgl64.Vec4 {
			step, width := texel*cascadeSnap, texel*cascadeSide
			return axis.Mul(1 / width).Vec4(0.5 - math.Round(axis.Dot(focus)/step)*step/width)
		}
		projection := mgl64.Mat4FromRows(across(right), across(up.Mul(-1)), beam.Mul(-1.0/cascadeDepth).Vec4(0.5), mgl64.Vec4{3: 1})
		if outlooks = append(outlooks, shadowView{projection, cascadeSide, texel}); farthest < texel*cascadeRadius || len(outlooks) == maxCascades {
			return outlooks
		}
	}
}

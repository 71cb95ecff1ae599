package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/scenes"
)

// The sun has cascaded shadow maps, one inside another, centred on what the camera looks at.
const (
	cascadeSide = 1536
	// finestTexel is in metres. Each next cascade's is cascadeRatio times the last.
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

// updateShadowMaps redraws what a view has changed in the light's shadow maps.
func (l *lightSource) updateShadowMaps(g *geometry, view View) {
	if l.Shadowless {
		return
	}
	var static, dynamic []Object
	for _, object := range view.Objects {
		object.Layer, object.ShadowOnly = 0, false
		if object.Unlit || tooSmallToCastShadow(&object) {
			continue
		}
		if object.Dynamic {
			dynamic = append(dynamic, object)
		} else {
			static = append(static, object)
		}
	}
	views := l.shadowViews(view)
	for len(l.shadowMaps) < len(views) {
		l.shadowMaps = append(l.shadowMaps, &shadowMap{})
	}
	l.shadowMaps = l.shadowMaps[:len(views)]
	for i, m := range l.shadowMaps {
		fresh := m.shadowView != views[i]
		if fresh {
			m.drawStatic(g, views[i], static)
		}
		if fresh || !slices.Equal(dynamic, m.dynamicObjects) {
			m.drawDynamic(g, dynamic)
		}
		if l.Kind == scenes.Sun { // what is well inside this cascade is never looked for in the next
			dynamic = slices.DeleteFunc(slices.Clone(dynamic), func(object Object) bool {
				return l.maxFocusDistance(&object) < 0.9*cascadeBlendStart*m.texelWidth*cascadeRadius
			})
		}
	}
}

// tooSmallToCastShadow reports whether an object is a solid so small, like an eye, that the softness of shadows would lose it.
func tooSmallToCastShadow(object *Object) bool {
	const smallest = 0.06
	corners := boundsCorners(object, &object.Transform)
	diagonal := vec{corners[7].x - corners[0].x, corners[7].y - corners[0].y, corners[7].z - corners[0].z}
	return object.Mesh.Solid && diagonal.dot(diagonal) < smallest*smallest
}

// maxFocusDistance is how far an object reaches from the middle of the cascades.
func (l *lightSource) maxFocusDistance(object *Object) (distance float64) {
	for _, corner := range boundsCorners(object, &object.Transform) {
		distance = max(distance, l.focusDistance(vec{corner.x, corner.y, corner.z}))
	}
	return distance
}

// focusOf returns the point around which a camera needs the finest detail. A far target only gives a direction.
func focusOf(camera scenes.Camera) scenes.Vec {
	const farthest = 20
	return camera.Position.Add(camera.ToTarget().Mul(farthest / max(camera.ToTarget().Len(), farthest)))
}

// shadowViews returns a view for each of the light's shadow maps.
func (l *lightSource) shadowViews(view View) (views []shadowView) {
	const spotSide, pointSide = 1024, 512
	switch l.Kind {
	case scenes.Sun:
		return l.cascadeViews(view)
	case scenes.Spot:
		return []shadowView{l.perspectiveView(l.Target.Sub(l.Position), l.Cone, spotSide)}
	}
	for _, side := range cubeFaces {
		views = append(views, l.perspectiveView(side, 90, pointSide))
	}
	return views
}

// perspectiveView returns a view from the light that is some degrees wide, with a margin for the filter.
func (l *lightSource) perspectiveView(along scenes.Vec, degrees float64, side int) shadowView {
	const margin = 24
	spread := 2 * math.Tan(mgl64.DegToRad(degrees/2)) * float64(side) / float64(side-margin)
	camera := scenes.Camera{Position: l.Position, Target: l.Position.Add(along), Lens: scenes.SensorWidth / spread}
	return shadowView{camera.Projection(1), side, spread / float64(side)}
}

// cascadeViews returns as many as it takes to hold every object.
func (l *lightSource) cascadeViews(view View) (views []shadowView) {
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
		views = append(views, shadowView{projection, cascadeSide, texel})
		if farthest < texel*cascadeRadius || len(views) == maxCascades {
			return views
		}
	}
}

// Package render is a software rasterizer for scenes. The picture is the same whatever the number of cores.
//
//	objects ─▶ project ─▶ bands of rows ─▶ depth buffer ─▶ runs of one patch ─▶ knots ─▶ pixels
//
// A frame is drawn a band at a time, so that its depth buffer stays in the processor's cache. Each pixel has four samples (MSAA),
// and a sample is one integer: inverse depth in the high bits and a triangle's index in the low ones. The depth test is then
// a max, whose result does not depend on the order of drawing. Shading is deferred: only what is left in front is lit, and only at
// knots along each run of pixels. Knots are put closer wherever light could change quickly, and the pixels between are interpolated.
package render

import (
	"image"
	"sync"
	"sync/atomic"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
)

// Version changes whenever the same scene would give another picture.
const Version = 1

// Object is a mesh to draw.
type Object struct {
	mesh.Part
	// Layer settles which of two surfaces in one plane is seen: the higher.
	Layer int
	// Dynamic must be set for an object that is not the same in every view, since the shadows of the rest are cached.
	Dynamic bool
	// ShadowOnly objects cast shadows but are not drawn.
	ShadowOnly bool
}

// View is one moment of a scene through a camera.
type View struct {
	Camera  scenes.Camera
	Objects []Object
}

// Renderer draws views of one scene, one at a time.
type Renderer struct {
	environment environment
	ground      []Object
	lights      []*lightSource

	occlusion ambientOcclusion
	geometry  geometry
	shaders   []bandShader
}

// New returns a renderer for a scene's lights and environment.
func New(scene scenes.Scene) *Renderer {
	r := &Renderer{
		environment: newEnvironment(scene.Environment),
		ground:      groundPlane(scene.Environment),
		shaders:     make([]bandShader, process.Cores()),
	}
	for _, light := range scene.Lights {
		if light.Intensity > 0 {
			r.lights = append(r.lights, newLightSource(light))
		}
	}
	return r
}

// DrawColour draws a view, lit, over all of a canvas.
func (r *Renderer) DrawColour(canvas *image.RGBA, view View) {
	r.occlusion.collectOccluders(view)
	for _, light := range r.lights {
		light.updateShadowMaps(&r.geometry, view)
	}
	r.rasterize(canvas.Rect.Size(), view, func(p *bandShader, y int) { p.shadeRow(canvas.Pix[y*canvas.Stride:], y) })
}

// rasterize finds what is in front at every sample, and hands each row of pixels to a function.
func (r *Renderer) rasterize(size image.Point, view View, finish func(p *bandShader, y int)) {
	var seen []Object
	for _, objects := range [][]Object{r.ground, view.Objects} {
		for _, object := range objects {
			if !object.ShadowOnly {
				seen = append(seen, object)
			}
		}
	}
	g := &r.geometry
	projection := view.Camera.Projection(float64(size.X) / float64(size.Y))
	lodTolerance := vec{x: 1, y: samplesPerPixel}.scale(0.3)
	g.project(seen, projection, image.Pt(size.X, size.Y*samplesPerPixel), lodTolerance)
	for i := range r.shaders {
		r.shaders[i].prepare(r, view.Camera, size)
	}
	parallelFor(len(r.shaders), g.bands(), func(worker, band int) {
		p := &r.shaders[worker]
		p.fillDepthBuffer(band)
		for y := band * bandRows / samplesPerPixel; y < min((band+1)*bandRows/samplesPerPixel, size.Y); y++ {
			finish(p, y)
		}
	})
}

// parallelFor does some tasks on up to so many goroutines. A panic in one is raised again in the caller's.
func parallelFor(workers, tasks int, do func(worker, task int)) {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	var helpers sync.WaitGroup
	work := func(worker int) {
		for task := int(next.Add(1)) - 1; task < tasks; task = int(next.Add(1)) - 1 {
			do(worker, task)
		}
	}
	for worker := 1; worker < min(workers, tasks); worker++ {
		helpers.Go(func() {
			if err := fault.Catch(func() error { work(worker); return nil }); err != nil {
				failure.Store(&err)
			}
		})
	}
	work(0)
	helpers.Wait()
	if failure.Load() != nil {
		panic(*failure.Load())
	}
}

// resize returns a slice of a length, using the memory of an old one if that is enough. Its contents are left over.
func resize[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length, length+length/8)
	}
	return old[:length]
}

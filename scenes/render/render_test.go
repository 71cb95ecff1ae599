package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/internal/process"
	"caskfilm/media/colourspace"
	"caskfilm/media/draw"
	"caskfilm/media/mesh"
	"caskfilm/media/raster"
	"caskfilm/scenes"
	"caskfilm/scenes/render"
)

type vec = scenes.Vec

const width, height = 320, 180

var (
	void   = scenes.Scene{Environment: scenes.Environment{Sky: draw.Black, Groundless: true}}
	ahead  = scenes.Camera{Target: vec{0, 0, -1}, Lens: 36} // whose frame is as wide as it is far
	white  = mesh.Material{Colour: colourspace.RGB{1, 1, 1}, Unlit: true, TwoSided: true}
	matte  = mesh.Material{Colour: colourspace.RGB{0.7, 0.7, 0.7}}
	canvas = image.Rect(0, 0, width, height)
)

func newObject(shape *mesh.Mesh, material mesh.Material, size, base vec) render.Object {
	return render.Object{Part: mesh.Part{Mesh: shape, Material: material, Transform: mesh.ScaleTranslate(size, base)}}
}

// quad has a texture upright on it if its corners start at the bottom left and run anticlockwise.
func quad(material mesh.Material, corners ...vec) render.Object {
	shape := *mesh.Quad
	shape.Vertices, shape.Bounds = corners, mesh.BoundsOf(corners...)
	return newObject(&shape, material, vec{1, 1, 1}, vec{})
}

func drawScene(scene scenes.Scene, camera scenes.Camera, objects ...render.Object) *image.RGBA {
	picture := image.NewRGBA(canvas)
	render.New(scene).DrawColour(picture, render.View{Camera: camera, Objects: objects})
	return picture
}

func level(picture *image.RGBA, x, y int) float64 { return float64(picture.RGBAAt(x, y).G) }

func levelAt(picture *image.RGBA, camera scenes.Camera, point vec) float64 {
	at, _ := camera.Project(point, float64(width)/height)
	return level(picture, int(at.X*width), int(at.Y*height))
}

// whiteArea returns how many pixels' worth of white there is in an area, and its centre.
func whiteArea(picture *image.RGBA, area image.Rectangle) (sum float64, centre raster.Point) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			weight := level(picture, x, y) / 255
			sum += weight
			centre = centre.Add(raster.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Times(weight))
		}
	}
	return sum, centre.Times(1 / sum)
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.4g, want %.4g within %v", what, got, want, within)
	}
}

func TestPointsLandWhereAPinholePutsThem(t *testing.T) {
	random, worst := rand.New(rand.NewPCG(1, 2)), 0.0
	between := func(least, most float64) float64 { return least + (most-least)*random.Float64() }
	for range 40 {
		camera := scenes.Camera{
			Position: vec{between(-9, 9), between(-9, 9), between(-9, 9)}, Target: vec{between(-1, 1), 1, 0},
			Lens: between(12, 200), Roll: between(-90, 90),
		}
		// The camera's own space comes from the library's look-at. Rolling it clockwise turns the world anticlockwise.
		toWorld := mgl64.HomogRotate3DZ(mgl64.DegToRad(camera.Roll)).Mul4(mgl64.LookAtV(camera.Position, camera.Target, scenes.Up)).Inv()
		depth, focal := between(1, 30), camera.Lens/36*width
		right, up := between(-140, 140)*depth/focal, between(-70, 70)*depth/focal
		var corners []vec
		for _, off := range []vec{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			corners = append(corners, mgl64.TransformCoordinate(vec{right, up, -depth}.Add(off.Mul(3.3*depth/focal)), toWorld))
		}
		_, centre := whiteArea(drawScene(void, camera, quad(white, corners...)), canvas)
		worst = max(worst, centre.Sub(raster.Point{X: width/2 + focal*right/depth, Y: height/2 - focal*up/depth}).Length())
	}
	near(t, "the worst error in pixels", worst, 0, 0.25)
}

func TestWhatPassesTheCameraIsCutAtTheNearPlane(t *testing.T) {
	// A metre-wide strip of floor, from behind the camera to 10 m ahead, is as many pixels wide as it is below the horizon.
	picture := drawScene(void, ahead, quad(white, vec{-0.5, -1, 5}, vec{0.5, -1, 5}, vec{0.5, -1, -10}, vec{-0.5, -1, -10}))
	for y := range height {
		below := float64(y) + 0.5 - height/2
		if below < width/10 {
			below = 0
		}
		sum, _ := whiteArea(picture, image.Rect(0, y, width, y+1))
		near(t, "the strip's width", sum, below, 0.5)
	}
	if sum, _ := whiteArea(drawScene(void, ahead, newObject(mesh.Quad, white, vec{1, 1, 1}, vec{0, -0.5, -0.04})), canvas); sum != 0 {
		t.Error("a sheet inside the near plane was drawn")
	}
}

func TestNoCrackOpensBetweenTriangles(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 24 {
		point := func() vec { return vec{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5} }
		camera := scenes.Camera{Position: point(), Target: point(), Lens: 10, Roll: 360 * random.Float64()}
		picture := drawScene(void, camera, newObject([]*mesh.Mesh{mesh.Cube, mesh.Sphere}[i%2], white, vec{2.4, 2.4, 2.4}, vec{0, -1.2, 0}))
		if slices.Min(picture.Pix) < 254 {
			t.Fatalf("the sky shows from inside a closed shape, through %+v", camera)
		}
	}
}

func TestTheNearerSurfaceWinsInAnyOrder(t *testing.T) {
	black := white
	black.Colour = colourspace.RGB{}
	crossed := []render.Object{
		quad(white, vec{-2, -2, -2}, vec{2, -2, -6}, vec{2, 2, -6}, vec{-2, 2, -2}),
		quad(black, vec{-2, -2, -6}, vec{2, -2, -2}, vec{2, 2, -2}, vec{-2, 2, -6}),
	}
	picture := drawScene(void, ahead, crossed...)
	sum, _ := whiteArea(picture, image.Rect(0, 90, width, 91))
	near(t, "the white part of a row", sum, width/2, 0.3)
	if level(picture, 10, 90) != 255 || !bytes.Equal(picture.Pix, drawScene(void, ahead, crossed[1], crossed[0]).Pix) {
		t.Error("the sheets do not cross in the middle, whichever is drawn first")
	}
	over := crossed[0]
	over.Material, over.Layer = black, 1
	if sum, _ := whiteArea(drawScene(void, ahead, over, crossed[0]), canvas); sum != 0 {
		t.Errorf("%v pixels of a lower layer show through one in its plane", sum)
	}
}

func TestTexturesLieInPerspective(t *testing.T) {
	halves := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		halves.Set(i%256, i/256, color.NRGBA{255, uint8(255 * (1 - i%256/128)), 255, uint8(255 * (1 - i/256/128))})
	}
	material := white
	material.Texture, material.AlphaCutoff = mesh.NewTexture(halves), 0.5
	material.Texture.WrapU, material.Texture.WrapV = mesh.Clamp, mesh.Clamp
	picture := drawScene(void, ahead, quad(material, vec{-1, -1, -2}, vec{3, -1, -6}, vec{3, 1, -6}, vec{-1, 1, -2}))
	// The texture's middle is at x = 1, z = -4, three quarters across. Laid flat on the screen it would be half way.
	sum, _ := whiteArea(picture, image.Rect(0, 70, width, 71))
	near(t, "where the green half ends", sum, width*0.75, 0.5)
	if picture.RGBAAt(300, 70).R != 255 || picture.RGBAAt(100, 110).R != 0 {
		t.Error("the opaque top and the transparent foot are not where they should be")
	}
}

func TestEdgesAreSmoothed(t *testing.T) {
	picture := drawScene(void, ahead, quad(white, vec{-1, -1, -1}, vec{1, -1, -1}, vec{1, 0.01, -1}, vec{-1, -0.01, -1}))
	for x := range width {
		sum, _ := whiteArea(picture, image.Rect(x, 0, x+1, height))
		near(t, "the height of a column", sum, height/2+0.01*(float64(x)+0.5-width/2), 0.14)
	}
}

func litScene(light scenes.Light) scenes.Scene {
	return scenes.Scene{
		Environment: scenes.Environment{Sky: draw.Black, Ground: scenes.Hex(0xb3b3b3), Ambient: 0.05},
		Lights:      []scenes.Light{light},
	}
}

func TestRoundThingsAreShadedSmoothly(t *testing.T) {
	scene := void
	scene.Lights = []scenes.Light{{Kind: scenes.Sun, Position: vec{0, 0, 1}, Colour: draw.White, Intensity: 1}}
	camera := scenes.Camera{Position: vec{0, 0, 30}, Lens: 600}
	picture := drawScene(scene, camera, newObject(mesh.Sphere, matte, vec{1, 1, 1}, vec{0, -0.5, 0}))
	const pixelsAcross = width * 600 / 36 / 30.0
	for column := 85; column < 235; column++ {
		x, y := (float64(column)+0.5-width/2)/pixelsAcross, 17.5/pixelsAcross
		near(t, "a level on the ball", level(picture, column, 72), 0.7*255*math.Sqrt(2*math.Sqrt(0.25-x*x-y*y)), 3)
	}
}

func TestEachKindOfLightCastsShadows(t *testing.T) {
	above := scenes.Camera{Position: vec{0, 6, 0}, Lens: 36}
	rod := newObject(mesh.Cube, matte, vec{0.06, 0.02, 4}, vec{-1, 1, 0})
	for _, kind := range scenes.LightKinds {
		light := scenes.Light{Kind: kind, Position: vec{-3, 3, 0}, Colour: draw.White, Intensity: 1, Cone: 90}
		bare, shadowed := drawScene(litScene(light), above), drawScene(litScene(light), above, rod)
		for x := -0.5; x < 2; x += 0.01 { // the rod is thinner than the gaps between knots
			ratio := levelAt(shadowed, above, vec{x, 0, 0.2}) / levelAt(bare, above, vec{x, 0, 0.2})
			if math.Abs(x) < 0.012 && ratio > 0.75 || math.Abs(x) > 0.2 && math.Abs(ratio-1) > 0.02 {
				t.Errorf("under a %s, the ground at x = %.2f has %.2f of its light", kind, x, ratio)
			}
		}
		light.Shadowless = true
		near(t, "the level without shadows", levelAt(drawScene(litScene(light), above, rod), above, vec{}), levelAt(bare, above, vec{}), 1)
		floor := newObject(mesh.Cube, matte, vec{20, 1, 20}, vec{0, -1, 0})
		plain := drawScene(litScene(light), above, floor)
		light.Shadowless = false
		for i, own := range drawScene(litScene(light), above, floor).Pix {
			if math.Abs(float64(own)-float64(plain.Pix[i])) > 3 {
				t.Fatalf("under a %s, a floor shadows itself at pixel %d", kind, i/4)
			}
		}
	}
}

func TestLightsFallOffAndSpotsEnd(t *testing.T) {
	above := scenes.Camera{Position: vec{0, 6, 0}, Lens: 36}
	for kind, falloff := range map[scenes.LightKind]float64{
		scenes.Sun: 1, scenes.Point: math.Sqrt(math.Sqrt(0.5) * 2 / 3), scenes.Spot: 0,
	} {
		scene := litScene(scenes.Light{Kind: kind, Position: vec{0, 2, 0}, Colour: draw.White, Intensity: 1, Cone: 60, Shadowless: true})
		scene.Ambient = 0
		picture := drawScene(scene, above)
		near(t, "the ground under a "+string(kind), levelAt(picture, above, vec{}), 0xb3, 2)
		near(t, "the ground 2 m from a "+string(kind), levelAt(picture, above, vec{2, 0, 0}), 0xb3*falloff, 2)
	}
}

func TestSkyAndFog(t *testing.T) {
	scene := scenes.Scene{Environment: scenes.Environment{Sky: scenes.Hex(0x4080e0), Ground: draw.Black}}
	camera := scenes.Camera{Position: vec{0, 2, 0}, Target: vec{0, 2, -1}, Lens: 18}
	clear := drawScene(scene, camera)
	top, low := clear.RGBAAt(160, 0), clear.RGBAAt(160, 89)
	if top.B < top.R+100 || low.R < top.R+40 || level(clear, 160, 100) > 2 {
		t.Errorf("the sky is %v overhead and %v at the horizon, over ground at %v", top, low, level(clear, 160, 100))
	}
	scene.Fog = 20
	foggy, horizon := drawScene(scene, camera), level(clear, 160, 89)
	near(t, "what is left at the limit of sight", 1-levelAt(foggy, camera, vec{0, 0, -20})/horizon, 0.05, 0.03)
	near(t, "what is left a quarter as far", 1-levelAt(foggy, camera, vec{0, 0, -4.6})/horizon, 0.69, 0.05)
}

func TestDepthGoesAsItsInverse(t *testing.T) {
	view := render.View{Camera: ahead}
	for i, depth := range []float64{2, 4, 8} {
		view.Objects = append(view.Objects, newObject(mesh.Quad, white, vec{depth / 3, depth, 1}, vec{float64(i-1) * depth / 3, 0, -depth}))
	}
	picture, r := image.NewRGBA(canvas), render.New(void)
	r.DrawDepth(picture, view, render.DepthRange{Near: 2, Far: 8})
	got := []float64{level(picture, 50, 40), level(picture, 160, 40), level(picture, 270, 40), level(picture, 160, 140)}
	if !slices.Equal(got, []float64{255, 85, 0, 0}) {
		t.Errorf("2 m, 4 m, 8 m and the sky are %v", got)
	}
	if found := r.MeasureDepthRange([]render.View{view}, 16.0/9); found.Near > 2 || found.Near < 1.8 || found.Far < 1000 {
		t.Errorf("the range is %+v", found)
	}
}

func TestAPictureDependsOnNeitherTheCoresNorEarlierFrames(t *testing.T) {
	defer runtime.GOMAXPROCS(process.Cores())
	scene := scenes.DefaultScene()
	scene.Grid = true
	scene.Lights = append(scene.Lights, scenes.NewLight("lamp", scenes.Point))
	at := func(x float64) (view render.View) {
		view.Camera = scenes.Camera{Position: vec{x, 2, 5}, Target: vec{x, 0, 0}, Lens: 30}
		for i := range 24 { // enough triangles to be shared out
			ball := newObject(mesh.Sphere, matte, vec{0.5, 0.5, 0.5}, vec{float64(i%6) - 2.5, 0, -float64(i / 6)})
			ball.Dynamic = i%2 == 0
			if ball.Dynamic {
				ball.Transform = mgl64.Translate3D(x, 0, 0).Mul4(ball.Transform)
			}
			view.Objects = append(view.Objects, ball)
		}
		return view
	}
	runtime.GOMAXPROCS(1)
	want := drawScene(scene, at(0.3).Camera, at(0.3).Objects...)
	runtime.GOMAXPROCS(5)
	r, got := render.New(scene), image.NewRGBA(canvas)
	for _, x := range []float64{-2, 0.2, 0.3} {
		r.DrawColour(got, at(x))
	}
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Error("the pictures differ")
	}
}

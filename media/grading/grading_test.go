package grading

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"caskfilm/media/colourspace"
	"caskfilm/media/effect"
	"caskfilm/media/raster"
	"caskfilm/media/scopes"
)

type (
	colour = colourspace.Colour
	// scene gives the colour at a place, in fractions of its widest view.
	scene func(x, y float64) colour
)

// room is tiles of many greys and some colours.
func room(seed uint64) scene {
	random, tiles := rand.New(rand.NewPCG(seed, 1)), make([]colour, 24*14)
	for i := range tiles {
		grey := 0.03 + 0.92*random.Float32()
		tiles[i] = colour{R: grey, G: grey, B: grey}
		if i%3 == 0 {
			tiles[i] = colour{R: random.Float32(), G: random.Float32(), B: random.Float32()}.Lerp(tiles[i], 0.4)
		}
	}
	return func(x, y float64) colour { return tiles[int(y*14)*24+int(x*24)] }
}

// confetti is squares of every colour, so many to a row.
func confetti(seed uint64, across int) scene {
	random, squares := rand.New(rand.NewPCG(seed, 2)), make([]colour, across*across)
	for i := range squares {
		squares[i] = colour{R: random.Float32(), G: random.Float32(), B: random.Float32()}
	}
	return func(x, y float64) colour { return squares[int(y*0.56*float64(across))*across+int(x*float64(across))] }
}

func (s scene) through(look Look) scene {
	return func(x, y float64) colour { return look.apply(s(x, y)) }
}

func (s scene) closer(left, top, size float64) scene {
	return func(x, y float64) colour { return s(left+x*size, top+y*size) }
}

func (s scene) frames() []*image.RGBA {
	const width, height = 160, 90
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	level := func(v float32) uint8 { return raster.Level(float64(v)) }
	for i := range width * height {
		c := s((float64(i%width)+0.5)/width, (float64(i/width)+0.5)/height)
		picture.SetRGBA(i%width, i/width, color.RGBA{R: level(c.R), G: level(c.G), B: level(c.B), A: 255})
	}
	return []*image.RGBA{picture}
}

// apart is the mean of the largest channel's difference, in levels.
func apart(a, b scene) (mean float64) {
	for i := range 900 {
		x, y := (float64(i%30)+0.5)/30, (float64(i/30)+0.5)/30
		mean += difference(a(x, y), b(x, y)) / 900
	}
	return mean
}

func gains(r, g, b float32) Look {
	return func(c colour) colour { return colour{R: c.R * r, G: c.G * g, B: c.B * b} }
}

func field(x, y float64) colour {
	return colour{R: 0.3, G: 0.75, B: 0.15}.Times(float32(0.7 + 0.3*math.Sin(40*x)*math.Sin(23*y)))
}

func TestMatchUndoesACastWhateverTheFraming(t *testing.T) {
	t.Parallel()
	curves := func(c colour) colour {
		return colour{R: float32(math.Pow(float64(c.R), 0.8)), G: 0.05 + 0.85*c.G, B: c.B * c.B * (3 - 2*c.B) / 2}.Plus(colour{B: c.B / 3})
	}
	mixed := func(c colour) colour {
		return colour{R: 0.6*c.R + 0.3*c.G, G: 0.85*c.G + 0.1*c.B, B: 0.2*c.R + 0.6*c.B}
	}
	whole := room(1)
	road := scene(func(x, y float64) colour {
		return colour{R: 0.5, G: 0.5, B: 0.52}.Times(float32(1 - 0.5*math.Hypot(x-0.6, y-0.4)))
	})
	window := func(x, y float64) colour {
		if x > 0.6 {
			return colour{R: 0.93, G: 0.93, B: 0.93}
		}
		return whole(x, y).Times(0.7)
	}
	crossed := func(x, y float64) colour {
		if x > 0.3 && x < 0.55 {
			return colour{R: 0.7, G: 0.1, B: 0.1}
		}
		return whole(x, y)
	}
	for name, c := range map[string]struct {
		shot, reference scene
		cast            Look
	}{
		"gains, closer":         {whole.closer(0.3, 0.2, 0.55), whole, gains(0.9, 0.75, 0.55)},
		"curves, panned":        {whole.closer(0, 0, 0.7), whole.closer(0.25, 0.1, 0.7), curves},
		"clipped, with a cover": {whole, crossed, gains(1.15, 1.08, 1)},
		"channels mixed":        {confetti(1, 24), confetti(1, 24), mixed},
		"a bare road":           {road, road, gains(0.85, 0.75, 0.6)},
		"a blown window":        {window, window, gains(1.35, 1.35, 1.35)},
	} {
		shot := c.shot.through(c.cast)
		grade, basis := Match(Shot{Frames: shot.frames()}, Shot{Frames: c.reference.frames()})
		if off := apart(shot.through(grade.Function()), c.shot); off > 3 || basis != SameScene {
			t.Errorf("%s: %.1f levels off by %s, with %v", name, off, basis, grade)
		}
	}
}

func TestMatchUndoesACastOnTheSameThingsInOtherPlaces(t *testing.T) {
	t.Parallel()
	faded := func(c colour) colour { return colour{R: 0.8 * c.R, G: 0.04 + 0.9*c.G, B: 0.15 + 0.8*c.B} }
	shot := confetti(1, 160).through(faded)
	grade, basis := Match(Shot{Frames: shot.frames()}, Shot{Frames: confetti(2, 160).frames()})
	if off := apart(shot.through(grade.Function()), confetti(1, 160)); off > 3 || basis != SamePalette {
		t.Errorf("%.1f levels off by %s, with %v", off, basis, grade)
	}
}

func TestMatchLeavesOtherThingsTheirColoursButGivesThemTheLook(t *testing.T) {
	t.Parallel()
	shot, reference := Shot{Frames: scene(field).frames()}, Shot{Frames: room(1).frames()}
	grade, basis := Match(shot, reference)
	if moved := apart(scene(field).through(grade.Function()), field); moved > 6 || basis != Unrelated {
		t.Errorf("a field matched to a room by %s moved %.1f levels, with %v", basis, moved, grade)
	}
	reference.Look = effect.Adjustment{"saturation": -1}.Function()
	grade, _ = Match(shot, reference)
	if c := grade.Function()(field(0.5, 0.5)); difference(c, reference.Look(c)) > 3 {
		t.Errorf("matched to black and white, the field is %v", c)
	}
}

func TestAutoMendsACastAndLeavesWhatIsMeant(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		good  scene
		fault Look
		most  float64
	}{
		"a dark, warm room":          {room(2), gains(0.8, 0.7, 0.55), 6},
		"a blue room":                {room(2), gains(0.65, 0.75, 0.9), 6},
		"strong colours and no grey": {confetti(1, 24), gains(0.85, 0.75, 0.6), 6},
		"a room a stop too bright":   {room(2), gains(1.4, 1.4, 1.4), 30}, // from 46, since much of it is lost
	} {
		spoilt := c.good.through(c.fault)
		if off := apart(spoilt.through(Auto(spoilt.frames()).Function()), c.good); off > c.most {
			t.Errorf("%s is left %.1f levels off", name, off)
		}
	}
	for name, meant := range map[string]scene{
		"a good shot": room(2),
		"a field":     field,
		"a sunset": func(_, y float64) colour {
			sky := colour{R: 0.3, G: 0.2, B: 0.5}.Lerp(colour{R: 1, G: 0.6, B: 0.2}, float32(min(y/0.7, 1)))
			return sky.Times(float32(scopes.Ramp(y, 0.9, 0.7)))
		},
		"storm clouds": func(x, y float64) colour {
			return colour{R: 0.66, G: 0.78, B: 0.95}.Times(float32(0.57 + 0.43*math.Sin(9*x)*math.Sin(7*y)))
		},
		"a night": func(x, y float64) colour {
			if math.Hypot(x-0.5, y-0.3) < 0.05 {
				return colour{R: 1, G: 0.9, B: 0.7}
			}
			return gains(0.15, 0.2, 0.3)(room(2)(x, y))
		},
	} {
		if grade := Auto(meant.frames()); apart(meant.through(grade.Function()), meant) > 2 {
			t.Errorf("%s was given %v", name, grade)
		}
	}
}

func TestAJumpIsAChangeOfColourAndNotOfSubject(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		after scene
		jumps bool
	}{
		"a punch-in":           {room(1).closer(0.1, 0.1, 0.8), false},
		"a warmer punch-in":    {room(1).closer(0.1, 0.1, 0.8).through(gains(1, 0.95, 0.88)), true},
		"another room":         {room(2), false},
		"another room, orange": {room(2).through(gains(1, 0.85, 0.65)), true},
		"a field":              {field, false},
	} {
		if jump := Jump(room(1).frames()[0], c.after.frames()[0]); jump >= VisibleJump != c.jumps {
			t.Errorf("%s is a jump of %.1f", name, jump)
		}
	}
}

func TestBlankAndTinyPicturesGiveFiniteGrades(t *testing.T) {
	t.Parallel()
	white := scene(func(_, _ float64) colour { return colour{R: 1, G: 1, B: 1} })
	shots := [][]*image.RGBA{white.frames(), white.through(gains(0, 0, 0)).frames(), {image.NewRGBA(image.Rect(0, 0, 320, 2))}}
	for i, shot := range shots {
		next := shots[(i+1)%len(shots)]
		matched, _ := Match(Shot{Frames: shot}, Shot{Frames: next})
		if auto, jump := Auto(shot), Jump(shot[0], next[0]); len(auto)+len(matched) > 0 || jump != 0 {
			t.Errorf("picture %d has the grades %v and %v, and a jump of %v", i, auto, matched, jump)
		}
	}
}

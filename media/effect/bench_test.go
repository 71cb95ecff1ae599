package effect

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/colourspace"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/raster/rastertest"
)

var (
	hlg = colourspace.Space{Matrix: colourspace.BT2020, Transfer: colourspace.HLG, Gamut: colourspace.Gamut2020}
	// testOptions is the time that animations take, at a step each millisecond.
	testOptions = PresetOptions{Span: mediatime.Range{End: rastertest.Steps * mediatime.Millisecond}, Amount: 1, Region: raster.Unit}
)

func keyed(m Modifier, name ParamName, from, to float64) Modifier {
	m.Keys = map[ParamName]anim.Keys{name: {{Time: testOptions.Span.Start, Value: from}, {Time: testOptions.Span.End, Value: to}}}
	return m
}

func withChoice(m Modifier, name ParamName, choice string) Modifier {
	m.Params[name] = Text(choice)
	return m
}

func cube(points int, of func(colourspace.RGB) colourspace.RGB) *colourspace.LUT {
	table := &colourspace.LUT{Points: points, Most: colourspace.RGB{1, 1, 1}}
	level := func(i int) float32 { return float32(i%points) / float32(points-1) }
	for i := range points * points * points {
		table.Rows = append(table.Rows, of(colourspace.RGB{level(i), level(i / points), level(i / points / points)}))
	}
	return table
}

// tealAndOrange is a strong look.
func tealAndOrange(c colourspace.RGB) colourspace.RGB {
	warmth, curve := (c.Luma()-0.5)/5, func(v float32) float32 { return float32(anim.EaseInOut.Of(float64(v))) }
	return colourspace.RGB{curve(c[0] + warmth), curve(c[1]), float32(math.Sqrt(float64(curve(c[2] - warmth))))}
}

// benchStacks has each modifier as it comes, animated, and at its most costly.
func benchStacks() map[string]Stack {
	half := newModifier(transform, numbers{"scale": 0.5})
	grading := newModifier(grade, numbers{"contrast": 1.2, "saturation": 1.3, "gamma": 1.1})
	pushIn, card := testOptions.zoom(0, 1)[0], PresetName("card").Preset().Make(testOptions)
	stacks := map[string]Stack{
		"half":             {half},
		"scale_0.9":        {newModifier(transform, numbers{"scale": 0.9})},
		"rotation":         {keyed(newModifier(transform, nil), "rotation", 1, 90)},
		"rotation_level":   {newModifier(transform, numbers{"rotation": 3, "scale": 1.1})},
		"rotation_half":    {keyed(half, "rotation", 1, 90)},
		"flip":             {withChoice(newModifier(transform, nil), "flip", "horizontal")},
		"crop_keyed":       {keyed(newModifier(crop, nil), "left", 0, 0.2)},
		"opacity_keyed":    {keyed(newModifier(opacity, nil), "opacity", 0.1, 0.9)},
		"colour":           {grading},
		"colour_keyed":     {keyed(grading, "exposure", -1, 1)},
		"blur_keyed":       {keyed(newModifier(blur, nil), "radius", 0, 0.02)},
		"sharpen_wide":     {newModifier(sharpen, numbers{"radius": 0.01})},
		"pixelate_fine":    {newModifier(pixelate, numbers{"size": 0.003})},
		"vignette_keyed":   {keyed(newModifier(vignette, nil), "amount", 0, 1)},
		"vignette_push_in": {pushIn, newModifier(vignette, nil)},
		"mask_keyed":       {keyed(newModifier(mask, nil), "x", 0, 0.5)},
		"border_keyed":     {keyed(newModifier(border, nil), "width", 0, 0.05)},
		"corners_keyed":    {keyed(newModifier(corners, nil), "radius", 0, 0.3)},
		"shadow_keyed":     {half, keyed(newModifier(shadow, nil), "blur", 0, 0.05)},
		"card_half":        append(Stack{half}, card...),
		"card_0.9":         append(Stack{newModifier(transform, numbers{"scale": 0.9})}, card...),
		"card_push_in":     append(Stack{half, pushIn}, card...),
	}
	for _, kind := range Kinds {
		if _, given := stacks[string(kind.Kind)]; kind.MediaType() == Picture && !given && kind.Kind != lut.Kind {
			stacks[string(kind.Kind)] = Stack{newModifier(kind, nil)}
		}
	}
	for _, name := range []PresetName{"push_in", "pan_left", "pan_up", "film", "card"} {
		stacks[string(name)] = name.Preset().Make(testOptions)
	}
	for _, blend := range raster.Blends {
		stacks["blend_"+string(blend)] = Stack{withChoice(newModifier(opacity, nil), "blend", string(blend))}
	}
	for _, radius := range []float64{0.001, 0.0025, 0.003, 0.005, 0.1} {
		stacks[fmt.Sprint("blur_", radius)] = Stack{newModifier(blur, numbers{"radius": radius})}
	}
	for _, feather := range []float64{0.01, 0.02, 0.2} {
		stacks[fmt.Sprint("mask_keyed_", feather)] = Stack{keyed(newModifier(mask, numbers{"feather": feather}), "x", 0, 0.5)}
	}
	for _, style := range []string{"pixelate", "blur"} {
		stacks["redact_"+style] = Stack{withChoice(newModifier(redact, nil), "style", style)}
	}
	for _, points := range []id.Asset{"17", "33", "65"} {
		stacks["lut_"+string(points)] = Stack{newModifier(lut, nil).WithLUT(points)}
	}
	stacks["lut_keyed"] = Stack{keyed(newModifier(lut, nil).WithLUT("33"), "amount", 0, 1)}
	return stacks
}

// benchCases treat one picture and lay it over another.
func benchCases() map[string]func(over, under *raster.Frame) rastertest.Paint {
	tables := map[id.Asset]*colourspace.LUT{}
	for _, points := range []int{17, 33, 65} {
		tables[id.Asset(strconv.Itoa(points))] = cube(points, tealAndOrange)
	}
	cases := map[string]func(over, under *raster.Frame) rastertest.Paint{}
	for name, stack := range benchStacks() {
		cases[name] = func(over, under *raster.Frame) rastertest.Paint {
			paint := stack.Painter(PaintContext{Frame: over.Size(), LUTs: func(name id.Asset) *colourspace.LUT { return tables[name] }})
			return func(step int) *raster.Frame {
				layer := raster.FullLayer(over)
				paint(&layer, mediatime.Ticks(step)*mediatime.Millisecond)
				return under.Composite(layer)
			}
		}
	}
	for _, motion := range Motions() {
		cases["motion_"+string(motion)] = func(over, under *raster.Frame) rastertest.Paint {
			return func(step int) *raster.Frame {
				layer := raster.FullLayer(over)
				motion.Apply(&layer, float64(step)/rastertest.Steps, over.Size())
				return under.Composite(layer)
			}
		}
	}
	return cases
}

func BenchmarkModifiers(b *testing.B) { rastertest.Bench(b, colourspace.Rec709, benchCases()) }

func BenchmarkModifiersInHDR(b *testing.B) { rastertest.Bench(b, hlg, benchCases()) }

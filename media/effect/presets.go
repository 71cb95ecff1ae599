package effect

import (
	"math"
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// PresetName names a ready-made set of modifiers.
type PresetName string

// Family is presets that would fight one another, so that applying one replaces the last.
type Family string

const (
	// Move presets run from a clip's first frame to its last.
	Move  Family = "move"
	Look  Family = "look"
	Voice Family = "voice"
	// Correction presets are worked out from the picture of one shot.
	Correction Family = "correction"
)

// PunchIn is the preset that cuts or eases to a closer shot.
const PunchIn PresetName = "punch_in"

// The presets of the family [Correction].
const (
	AutoColour PresetName = "auto_colour"
	Match      PresetName = "match"
)

// Preset is a look or a move.
type Preset struct {
	Name   PresetName `json:"name"`
	Family Family     `json:"family,omitempty"`
	Does   string     `json:"does"`
	make   func(PresetOptions) Stack
}

// PresetOptions is what a preset is fitted to.
type PresetOptions struct {
	// Span is the time that a move takes, and Ease how long a punch-in takes at each end of it that is not open.
	Span mediatime.Range
	Ease mediatime.Ticks
	// Amount is 1 for the usual strength.
	Amount float64
	// Region is what to move towards, in fractions of the frame.
	Region raster.Rect
	// Index counts the clips that one call treats, so that they need not all move alike.
	Index int
	// Correction is the grade that was worked out for the picture.
	Correction Adjustment
}

// Presets lists them all.
var Presets = []Preset{
	{"push_in", Move, "A slow zoom of 10%, towards `region` if given.", func(o PresetOptions) Stack { return o.zoom(0, 1) }},
	{"pull_out", Move, "The reverse.", func(o PresetOptions) Stack { return o.zoom(1, 0) }},
	{"pan_left", Move, "Enlarges by 10% and drifts across.", func(o PresetOptions) Stack { return o.pan("x", 1) }},
	{"pan_right", Move, "The same, the other way.", func(o PresetOptions) Stack { return o.pan("x", -1) }},
	{"pan_up", Move, "The same, upwards.", func(o PresetOptions) Stack { return o.pan("y", 1) }},
	{"pan_down", Move, "The same, downwards.", func(o PresetOptions) Stack { return o.pan("y", -1) }},
	{"ken_burns", Move, "For many stills at once: pushes, pans and pulls in turn.", func(o PresetOptions) Stack {
		return []Stack{o.zoom(0, 1), o.pan("x", -1), o.zoom(1, 0), o.pan("x", 1)}[o.Index%4]
	}},
	{PunchIn, "", "Zooms in by 20% on the main face, or on `region`, from `start` to `end`, easing in and out over `ease` seconds. At an end that is left out, it stays zoomed in. With `alternate`, it goes on the clip after every other jump cut.", PresetOptions.punchIn},
	{AutoColour, Correction, "Takes out a cast, and mends exposure and weak blacks. A good shot, a sunset or a night is left nearly alone.", measuredGrade},
	{Match, Correction, "Makes shots look like the clip `reference`, as that is graded.", measuredGrade},
	{"warm", Look, "Late sun.", gradePreset(Adjustment{"temperature": 0.25, "saturation": 0.06, "contrast": 0.04})},
	{"cool", Look, "Clean and cold.", gradePreset(Adjustment{"temperature": -0.25, "saturation": -0.06, "contrast": 0.05})},
	{"vivid", Look, "More colour and bite, for flat phone footage.", gradePreset(Adjustment{"saturation": 0.25, "contrast": 0.12})},
	{"black_and_white", Look, "With a little more contrast.", gradePreset(Adjustment{"saturation": -1, "contrast": 0.15})},
	{"film", Look, "Lifted blacks, a vignette and fine grain.", func(o PresetOptions) Stack {
		return append(gradePreset(Adjustment{"lift": 0.04, "contrast": 0.08, "saturation": -0.12, "temperature": 0.08})(o),
			newModifier(vignette, numbers{"amount": 0.3 * o.Amount}), newModifier(grain, numbers{"amount": 0.12 * o.Amount}))
	}},
	{"card", "card", "Round corners and a shadow, for a picture in picture or a screenshot.", func(PresetOptions) Stack {
		return Stack{newModifier(corners, nil), newModifier(shadow, nil)}
	}},
	{"clean_voice", Voice, "High-pass, noise reduction, presence and gentle compression.", func(o PresetOptions) Stack {
		return Stack{
			newModifier(highPass, nil),
			newModifier(noiseReduction, numbers{"reduction_db": 10 * o.Amount}),
			newModifier(equaliser, numbers{"mid_hz": 3500, "mid_db": 2.5 * o.Amount, "mid_q": 0.8}),
			newModifier(compressor, numbers{"makeup_db": 4}),
		}
	}},
	{"telephone", Voice, "A thin, narrow voice.", func(PresetOptions) Stack {
		return Stack{
			newModifier(highPass, numbers{"frequency": 400}),
			newModifier(equaliser, numbers{"mid_hz": 1500, "mid_db": 5, "high_hz": 4000, "high_db": -30}),
		}
	}},
}

// PresetNames lists the presets' names.
func PresetNames() (names []PresetName) {
	for _, preset := range Presets {
		names = append(names, preset.Name)
	}
	return names
}

// Preset looks a preset up. One that does not exist has no name.
func (n PresetName) Preset() Preset {
	if i := slices.Index(PresetNames(), n); i >= 0 {
		return Presets[i]
	}
	return Preset{}
}

// IsCorrection reports whether the modifier was worked out from the picture of one shot.
func (m Modifier) IsCorrection() bool { return m.Preset.Preset().Family == Correction }

// Make returns the preset's modifiers, without ids.
func (p Preset) Make(o PresetOptions) Stack {
	return p.make(o).Map(func(m Modifier) Modifier {
		m.Preset = p.Name
		return m
	})
}

type numbers map[ParamName]float64

// newModifier keeps each number within its range, however strong the preset is asked to be.
func newModifier(kind Definition, params numbers) Modifier {
	m := Modifier{Kind: kind.Kind, Params: Values{}}
	for name, number := range params {
		param, _ := kind.Param(name)
		number = roundParam(min(max(number, param.Range[0]), param.Range[1]))
		if number != param.Default.Number {
			m.Params[name] = Number(number)
		}
	}
	return m
}

func roundParam(number float64) float64 { return math.Round(number*1e6) / 1e6 }

func measuredGrade(o PresetOptions) Stack { return gradePreset(o.Correction)(o) }

func gradePreset(by Adjustment) func(PresetOptions) Stack {
	return func(o PresetOptions) Stack {
		params := numbers{}
		for name, change := range by {
			param, _ := grade.Param(name)
			params[name] = param.Default.Number + change*o.Amount
		}
		return Stack{newModifier(grade, params)}
	}
}

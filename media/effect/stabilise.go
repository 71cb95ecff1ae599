package effect

import (
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/stabilise"
)

// Stabilise is the kind that steadies footage. It acts on the file's frames before they are fitted, wherever it is in its stack.
const Stabilise Kind = "stabilise"

// pathParam names a solved path. Only a recipe's modifier has it.
const pathParam ParamName = "path"

var stabiliser = Definition{
	Kind: Stabilise,
	Does: "Steadies a video's clip, with the least zoom that hides the edges. smooth keeps the camera's slower moves; locked is a tripod. " +
		"from and to are set for you: they are the footage that the zoom was chosen for.",
	Params: []Param{
		choice("mode", "smooth", "locked"),
		fixed("smoothing", seconds, 0.1, 0.6, 3),
		fixed("max_zoom", factor, 1.01, 1.3, 2),
		fixed("from", ofSource, 0, 0, maxSourceSeconds),
		fixed("to", ofSource, 0, maxSourceSeconds, maxSourceSeconds),
	},
	keepsCoverage: true,
	check: func(m Modifier) error {
		if m.Span != nil {
			return fault.Invalid("stabilise takes no time range, since its zoom would jump; split the clip, and steady a part")
		}
		if m.Steadying().Span.Empty() {
			return fault.New(fault.OutOfRange, "to must be after from")
		}
		return nil
	},
	paint: func(l *raster.Layer, m painting) {
		if path := m.Paths[m.Path()]; path != nil {
			*l = raster.FullLayer(l.Flatten(l.Frame.Bounds()))
			l.WarpBy(path.WarpAt(m.time))
		}
	},
}

const maxSourceSeconds = 1e6

// Steadying returns a stabilise's options, but for the picture's shape.
func (m Modifier) Steadying() stabilise.Options {
	time := func(name ParamName) mediatime.Ticks {
		return mediatime.Ticks(m.At(name, 0) * float64(mediatime.Second))
	}
	return stabilise.Options{
		Span:      mediatime.Range{Start: time("from"), End: time("to")},
		Locked:    m.value("mode").Text == "locked",
		Smoothing: time("smoothing"),
		MaxZoom:   m.At("max_zoom", 0),
	}
}

// SteadyingSpan returns the parameters that have a stabilise choose its zoom for a span of source time.
func SteadyingSpan(span mediatime.Range) Values {
	inSeconds := func(t mediatime.Ticks) Value { return Number(roundParam(t.Over(mediatime.Second))) }
	return Values{"from": inSeconds(span.Start), "to": inSeconds(span.End)}
}

// Stabiliser returns the last stabilise that is switched on. Footage is steadied only once.
func (s Stack) Stabiliser() (Modifier, bool) {
	on := s.Keep(func(m Modifier) bool { return m.Kind == Stabilise && !m.Off })
	if len(on) == 0 {
		return Modifier{}, false
	}
	return on[len(on)-1], true
}

// AlongPath returns the modifier that, in a recipe, warps each frame of some footage along a solved path.
func AlongPath(path stabilise.PathID) Modifier {
	return Modifier{Kind: Stabilise, Params: Values{pathParam: Text(string(path))}}
}

// Path names the path that a recipe's modifier follows, if it follows one.
func (m Modifier) Path() stabilise.PathID { return stabilise.PathID(m.Params[pathParam].Text) }

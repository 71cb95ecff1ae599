package lottie

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"caskfilm/flow/lottie/fit"
	"caskfilm/flow/lottie/geometry"
	"caskfilm/flow/lottie/paints"
	"caskfilm/flow/lottie/signal"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
)

// sigmaPerBlurriness is what lottie-web takes After Effects' blur to be.
const sigmaPerBlurriness = 0.3

// colourFilter is an effect that changes each colour alone, and so can be applied to the paints under it.
type colourFilter func(display.Colour) display.Colour

// colourEffect is a filter at any frame.
type colourEffect struct {
	signal.Signal[colourFilter]
	// fill has the blends of the colour that it puts in place of all others, if it does.
	fill fit.Blends
	// black and white have those of a tint's two colours.
	black, white fit.Blends
}

// layerEffects are in the order in which they apply. Each list of channels needs a node of its own.
type layerEffects struct {
	filters  []colourEffect
	channels [][]fit.Channel
}

func (s scope) effects(layer *lottie.Layer) (all layerEffects) {
	for _, style := range layer.Styles {
		s.omit("the layer style %.60q", style.Name)
	}
	for _, effect := range layer.Effects {
		if effect.Enabled != nil && !bool(*effect.Enabled) || !s.count(1) {
			continue
		}
		values := make([]lottie.Property, 7)
		for i := range min(len(values), len(effect.Parameters)) {
			values[i] = effect.Parameters[i].Value
		}
		switch effect.Type {
		case lottie.FillEffect:
			all.filters = append(all.filters, s.fillEffect(values))
		case lottie.TintEffect:
			all.filters = append(all.filters, s.tint(values))
		case lottie.DropShadowEffect:
			all.channels = append(all.channels, s.dropShadow(values))
		case lottie.BlurEffect:
			all.channels = append(all.channels, s.blur(values))
		default:
			if !isControl(effect) {
				s.omit("the effect %.60q", cmp.Or(effect.Name, effect.MatchName))
			}
		}
	}
	return all
}

// isControl reports whether an effect only holds values for expressions.
func isControl(effect lottie.Effect) bool {
	return strings.HasSuffix(string(effect.MatchName), " Control") || strings.HasPrefix(string(effect.MatchName), "Pseudo/")
}

func (s scope) dropShadow(values []lottie.Property) []fit.Channel {
	direction, distance := s.number(values[2], 0), s.number(values[3], 0)
	along := func(part func(float64) float64) signal.Number {
		return signal.Product(signal.Map(signal.Times(direction, geometry.RadiansPerDegree), part), distance)
	}
	s.omit("lottie-web's cutting off of a drop shadow at its layer's box (it is drawn whole)")
	if !signal.Is(s.number(values[5], 0), 0) {
		s.omit("a shadow without what casts it")
	}
	colour := paints.Faded(s.filtered(s.colour(values[0], 1)), signal.Times(s.number(values[1], 255), 1.0/255))
	return []fit.Channel{
		fit.ColourChannel("shadow_colour", colour),
		fit.NumberChannel("shadow_x", along(math.Sin), s.pixel),
		fit.NumberChannel("shadow_y", signal.Times(along(math.Cos), -1), s.pixel),
		fit.NumberChannel("shadow_blur", signal.Times(s.number(values[4], 0), 0.5), s.pixel),
	}
}

func (s scope) blur(values []lottie.Property) []fit.Channel {
	const bothWays = 1
	if !signal.Is(s.number(values[1], bothWays), bothWays) {
		s.omit("a blur in one direction (it goes in both)")
	}
	return []fit.Channel{fit.NumberChannel("blur", signal.Times(s.number(values[0], 0), sigmaPerBlurriness), s.pixel)}
}

func (s scope) fillEffect(values []lottie.Property) colourEffect {
	fill := paints.Faded(s.colour(values[2], 1), s.number(values[6], 1))
	filter := signal.Map(fill.Signal, func(fill display.Colour) colourFilter {
		return func(c display.Colour) display.Colour {
			return display.Colour{R: fill.R, G: fill.G, B: fill.B, A: fill.A * c.A}
		}
	})
	return colourEffect{Signal: filter, fill: fill.Blends}
}

func (s scope) tint(values []lottie.Property) colourEffect {
	black, white, amount := s.colour(values[0], 1), s.colour(values[1], 1), s.fraction(values[2], 1)
	filter := signal.Derive(func(t float64) colourFilter {
		return func(c display.Colour) display.Colour {
			return display.MixSRGB(c, tinted(c, black.At(t), white.At(t)), amount.At(t))
		}
	}, black.Cues, white.Cues, amount.Cues)
	return colourEffect{Signal: filter, black: black.Blends, white: white.Blends}
}

func tinted(c, black, white display.Colour) display.Colour {
	mixed := display.MixSRGB(black, white, paints.GreyOf(c))
	mixed.A = c.A
	return mixed
}

// filter returns all the scope's filters as one.
func (s scope) filter() signal.Signal[colourFilter] {
	var cues []signal.Cue
	for _, filter := range s.filters {
		cues = slices.Concat(cues, filter.Cues)
	}
	return signal.Derive(func(t float64) colourFilter {
		return func(c display.Colour) display.Colour {
			for _, filter := range s.filters {
				if s.spend(10) {
					c = filter.At(t)(c)
				}
			}
			return c
		}
	}, cues)
}

func (s scope) filtered(colour fit.Colour) fit.Colour {
	filter := s.filter()
	at := func(t float64) display.Colour { return filter.At(t)(colour.At(t)) }
	return fit.Colour{Signal: signal.Derive(at, colour.Cues, filter.Cues), Blends: s.filteredBlends(colour.Blends)}
}

func (s scope) filteredBlends(blends fit.Blends) fit.Blends {
	for _, filter := range s.filters {
		if filter.fill != nil {
			blends = filter.fill
		} else if len(filter.Cues) == 0 && s.spend(20*len(blends)) {
			blends = blends.Map(filter.At(s.shown.From))
		} else if s.spend(60 * len(blends) * len(filter.black) * len(filter.white)) {
			blends = filter.throughTint(blends)
		}
	}
	return blends
}

// throughTint adds the blends that a changing tint can make of some others: towards its full strength, and along its own colours.
func (e colourEffect) throughTint(blends fit.Blends) fit.Blends {
	all := slices.Clone(blends)
	for _, black := range e.black {
		for _, white := range e.white {
			for _, plain := range blends {
				full := fit.Blend{From: tinted(plain.From, black.From, white.From), To: tinted(plain.To, black.To, white.To)}
				all = append(all, full, fit.Blend{From: plain.From, To: full.From}, fit.Blend{From: plain.To, To: full.To})
			}
		}
	}
	return all
}

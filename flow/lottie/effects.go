package lottie

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"caskfilm/media/display"
	"caskfilm/media/lottie"
)

// sigmaPerBlurriness is what lottie-web takes After Effects' blur to be.
const sigmaPerBlurriness = 0.3

// colourFilter is an effect that changes each colour alone, and so can be applied to the paints under it.
type colourFilter func(display.Colour) display.Colour

// layerEffects are in the order in which they apply. Each list of channels needs a node of its own.
type layerEffects struct {
	filters  []signal[colourFilter]
	channels [][]channel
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

func (s scope) dropShadow(values []lottie.Property) []channel {
	direction, distance := s.number(values[2], 0), s.number(values[3], 0)
	along := func(part func(float64) float64) number {
		return product(mapped(times(direction, radiansPerDegree), part), distance)
	}
	if !is(s.number(values[5], 0), 0) {
		s.omit("a shadow without what casts it")
	}
	return []channel{
		colourChannel("shadow_colour", faded(s.filtered(s.colour(values[0], 1)), times(s.number(values[1], 255), 1.0/255))),
		numberChannel("shadow_x", along(math.Sin), s.pixel),
		numberChannel("shadow_y", times(along(math.Cos), -1), s.pixel),
		numberChannel("shadow_blur", times(s.number(values[4], 0), 0.5), s.pixel),
	}
}

func (s scope) blur(values []lottie.Property) []channel {
	const bothWays = 1
	if !is(s.number(values[1], bothWays), bothWays) {
		s.omit("a blur in one direction (it goes in both)")
	}
	return []channel{numberChannel("blur", times(s.number(values[0], 0), sigmaPerBlurriness), s.pixel)}
}

func (s scope) fillEffect(values []lottie.Property) signal[colourFilter] {
	fill := faded(s.colour(values[2], 1), s.number(values[6], 1))
	return mapped(fill, func(fill display.Colour) colourFilter {
		return func(c display.Colour) display.Colour {
			return display.Colour{R: fill.R, G: fill.G, B: fill.B, A: fill.A * c.A}
		}
	})
}

func (s scope) tint(values []lottie.Property) signal[colourFilter] {
	black, white, amount := s.colour(values[0], 1), s.colour(values[1], 1), s.fraction(values[2], 1)
	return derive(func(t float64) colourFilter {
		return func(c display.Colour) display.Colour {
			tinted := mixRGB(black.at(t), white.at(t), greyOf(c))
			tinted.A = c.A
			return mixRGB(c, tinted, amount.at(t))
		}
	}, black.cues, white.cues, amount.cues)
}

// greyOf averages a colour's light, as lottie-web's tint does.
func greyOf(c display.Colour) float64 {
	const gamma = 2.2
	light := math.Pow(float64(c.R), gamma) + math.Pow(float64(c.G), gamma) + math.Pow(float64(c.B), gamma)
	return math.Pow(light/3, 1/gamma)
}

// filter returns all the scope's filters as one.
func (s scope) filter() signal[colourFilter] {
	var cues []cue
	for _, filter := range s.filters {
		cues = slices.Concat(cues, filter.cues)
	}
	return derive(func(t float64) colourFilter {
		return func(c display.Colour) display.Colour {
			for _, filter := range s.filters {
				if s.spend(10) {
					c = filter.at(t)(c)
				}
			}
			return c
		}
	}, cues)
}

func (s scope) filtered(colour signal[display.Colour]) signal[display.Colour] {
	filter := s.filter()
	return derive(func(t float64) display.Colour { return filter.at(t)(colour.at(t)) }, colour.cues, filter.cues)
}

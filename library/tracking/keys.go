package tracking

import (
	"maps"
	"math"
	"slices"

	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Keys are a modifier's, by parameter.
type Keys map[effect.ParamName]anim.Keys

// Add appends a key, with its value rounded to what a person would want to read.
func (k Keys) Add(name effect.ParamName, time mediatime.Ticks, value float64) {
	const places = 1e4
	k[name] = append(k[name], anim.Key{Time: time, Value: math.Round(value*places) / places})
}

// AddBox appends the keys of a redaction's or a mask's box, within their ranges.
func (k Keys) AddBox(time mediatime.Ticks, box raster.Rect) {
	const far = 2
	clamp := func(p raster.Point) raster.Point {
		return raster.Point{X: min(max(p.X, -far), far), Y: min(max(p.Y, -far), far)}
	}
	box = raster.Rect{Min: clamp(box.Min), Max: clamp(box.Max)}
	k.Add("x", time, box.Min.X)
	k.Add("y", time, box.Min.Y)
	k.Add("width", time, box.Size().X)
	k.Add("height", time, box.Size().Y)
}

// Thinned returns few enough keys for one modifier, as near to these as that allows.
func (k Keys) Thinned() Keys {
	const tolerance = 0.0005
	thin := Keys{}
	for name, dense := range k {
		thin[name], _ = dense.ThinnedTo(tolerance, effect.MaxKeys)
	}
	return thin
}

// On returns a modifier with the keys in place of its own values. A parameter that never changes gets a value instead.
func (k Keys) On(m effect.Modifier) effect.Modifier {
	params := effect.Values{}
	maps.Copy(params, m.Params)
	m.Params, m.Keys = params, Keys{}
	for name, keys := range k {
		if slices.ContainsFunc(keys, func(key anim.Key) bool { return key.Value != keys[0].Value }) {
			m.Keys[name] = keys
			delete(m.Params, name)
		} else {
			m.Params[name] = effect.Number(keys[0].Value)
		}
	}
	return m
}

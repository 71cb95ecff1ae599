// Package effect is the modifiers: what each kind takes, and what it does to pixels or samples. It does no I/O.
//
// A kind is one file and one line in [Kinds].
package effect

import (
	"maps"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Limits on what one clip, track or asset carries.
const (
	MaxModifiers = 64
	MaxKeys      = 2000
)

// Modifier is one step in a stack. Its times are on its owner's clock. Its maps are shared, and so never changed in place.
type Modifier struct {
	ID   id.Modifier `json:"id,omitempty"`
	Kind Kind        `json:"kind"`
	// Params leaves out what has its default. Keys take the place of a parameter's value.
	Params Values                  `json:"params,omitempty"`
	Keys   map[ParamName]anim.Keys `json:"keys,omitempty"`
	// Span is when it acts. Without one, that is always.
	Span *mediatime.Range `json:"span,omitempty"`
	Off  bool             `json:"off,omitempty"`
	// Preset made it. Applying another of that family replaces it.
	Preset PresetName `json:"preset,omitempty"`
}

// With returns the modifier with some parameters set, which must be its kind's and in range. Those parameters lose their keys.
func (m Modifier) With(given Values) (Modifier, error) {
	kind, err := m.Kind.Definition()
	if err != nil {
		return m, err
	}
	m.Params, m.Keys = cloned(m.Params), cloned(m.Keys)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		param, err := kind.Param(name)
		if err != nil {
			return m, err
		}
		m.Params[param.Name], err = param.Parse(given[name])
		if err != nil {
			return m, err
		}
		delete(m.Keys, param.Name)
		if m.Params[param.Name] == param.Default {
			delete(m.Params, param.Name)
		}
	}
	return m, m.Check()
}

// Check refuses parameters and keys that are each in range, but will not do together.
func (m Modifier) Check() error {
	if check := m.definition().check; check != nil {
		return check(m)
	}
	return nil
}

// WithKeys returns the modifier with other keys on a parameter.
func (m Modifier) WithKeys(name ParamName, keys anim.Keys) (Modifier, error) {
	if len(keys) > MaxKeys {
		return m, fault.New(fault.OutOfRange, "a parameter has at most %d keyframes", MaxKeys)
	}
	m.Keys = cloned(m.Keys)
	m.Keys[name] = keys
	if len(keys) == 0 {
		delete(m.Keys, name)
	}
	return m, nil
}

func cloned[Map ~map[ParamName]V, V any](original Map) Map {
	copied := make(Map, len(original))
	maps.Copy(copied, original)
	return copied
}

func (m Modifier) value(name ParamName) Value {
	if value, ok := m.Params[name]; ok {
		return value
	}
	param, _ := m.definition().Param(name)
	return param.Default
}

func (m Modifier) definition() Definition {
	kind, _ := m.Kind.Definition()
	return kind
}

// MediaType says what the modifier acts on.
func (m Modifier) MediaType() MediaType { return m.definition().MediaType() }

// AnimatedParam looks up a parameter that must take keyframes.
func (m Modifier) AnimatedParam(name ParamName) (Param, error) {
	param, err := m.definition().Param(name)
	if err == nil && !param.Animated {
		err = fault.Hint{Remedy: fault.ListParameters}.New(fault.InvalidArgument, "the %s of a %s cannot be animated", param.Name, m.Kind)
	}
	return param, err
}

// At returns a parameter's number at a time.
func (m Modifier) At(name ParamName, time mediatime.Ticks) float64 {
	if keys, ok := m.Keys[name]; ok {
		return keys.At(time)
	}
	return m.value(name).Number
}

// maxValue returns the greatest number that a parameter is given.
func (m Modifier) maxValue(name ParamName) float64 {
	greatest := m.At(name, -mediatime.Forever)
	for _, key := range m.Keys[name] {
		greatest = max(greatest, key.Value)
	}
	return greatest
}

// minValue returns the smallest number that a parameter is given.
func (m Modifier) minValue(name ParamName) float64 {
	least := m.At(name, -mediatime.Forever)
	for _, key := range m.Keys[name] {
		least = min(least, key.Value)
	}
	return least
}

// ActsAt reports whether the modifier is on at a time.
func (m Modifier) ActsAt(time mediatime.Ticks) bool {
	return !m.Off && (m.Span == nil || m.Span.Contains(time))
}

// LUT names the LUT that the modifier reads, if it reads one.
func (m Modifier) LUT() id.Asset { return id.Asset(m.Params[lutParam].Text) }

// Retimed moves every time by a function that keeps their order. Of keys that it brings together, the last stays.
func (m Modifier) Retimed(move func(mediatime.Ticks) mediatime.Ticks) Modifier {
	if m.Span != nil {
		m.Span = new(MapSpan(*m.Span, move))
	}
	m.Keys = maps.Clone(m.Keys)
	for name, keys := range m.Keys {
		var moved anim.Keys
		for _, key := range keys {
			key.Time = move(key.Time)
			if len(moved) > 0 && moved[len(moved)-1].Time >= key.Time {
				moved = moved[:len(moved)-1]
			}
			moved = append(moved, key)
		}
		m.Keys[name] = moved
	}
	return m
}

// Shifted moves every time by the same amount.
func (m Modifier) Shifted(by mediatime.Ticks) Modifier {
	return m.Retimed(func(t mediatime.Ticks) mediatime.Ticks { return t + by })
}

// Mirrored returns the modifier with its frames in the opposite order. Two edges that change places add up to sum.
// A key is on the start of its frame, and so first goes to that frame's end.
func (m Modifier) Mirrored(sum mediatime.Ticks, endOfFrame func(mediatime.Ticks) mediatime.Ticks) Modifier {
	m.Keys = m.Retimed(endOfFrame).Keys
	if m.Span != nil {
		negated := mediatime.Range{Start: -m.Span.End, End: -m.Span.Start}
		m.Span = new(MapSpan(negated, func(t mediatime.Ticks) mediatime.Ticks { return sum + t }))
	}
	for name, keys := range m.Keys {
		m.Keys[name] = keys.Mirrored(sum)
	}
	return m
}

// FrozenAt returns the modifier as it is at one time, for good.
func (m Modifier) FrozenAt(time mediatime.Ticks) Modifier {
	held := Modifier{Kind: m.Kind, Params: cloned(m.Params), Off: !m.ActsAt(time)}
	for name := range m.Keys {
		held.Params[name] = Number(m.At(name, time))
	}
	return held
}

package motion

import (
	"slices"
	"sync/atomic"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// track is the keys of one property. Each pair of keys is parsed when it is first needed.
type track struct {
	property *property.Property
	keys     []model.Key
	theme    property.Theme
	tweens   []atomic.Pointer[property.Tween]
}

func newTrack(p *property.Property, keys []model.Key, theme property.Theme) *track {
	return &track{property: p, keys: keys, theme: theme, tweens: make([]atomic.Pointer[property.Tween], len(keys))}
}

func (k *track) apply(set *property.Set, t mediatime.Ticks) {
	i, between := anim.Segment(k.keys, t)
	progress := 0.0
	if between {
		progress = anim.Progress(k.keys, i, t)
	}
	k.tween(i)(set, progress)
}

func (k *track) tween(i int) property.Tween {
	if known := k.tweens[i].Load(); known != nil {
		return *known
	}
	p := k.property
	if k.keys[i].SRGB {
		p = p.InSRGB()
	}
	tween := p.Tween(k.keys[i].Value, k.keys[min(i+1, len(k.keys)-1)].Value, k.theme)
	k.tweens[i].Store(&tween)
	return tween
}

// spans lists when the value changes.
func (k *track) spans() (spans []mediatime.Range) {
	for i, next := range k.keys[1:] {
		switch key := k.keys[i]; {
		case key.Value == next.Value:
		case key.Easing == anim.Hold:
			spans = append(spans, mediatime.Range{Start: next.Time - 1, End: next.Time})
		default:
			spans = mediatime.AppendMerged(spans, mediatime.Range{Start: key.Time, End: next.Time}, 0)
		}
	}
	return spans
}

// keyed returns what keys alone make of the properties at a time. Those that have no keys are as in a given set.
func (a *Animation) keyed(set *property.Set, t mediatime.Ticks, names ...property.Name) *property.Set {
	for _, track := range a.tracks {
		if slices.Contains(names, track.property.Name) {
			then := *set
			track.apply(&then, t-a.delay)
			set = &then
		}
	}
	return set
}

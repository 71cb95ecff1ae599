package edit

import (
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
)

// Animation is an operation in an answer. It leaves out the parameters that are the preset's own.
type Animation struct {
	ID id.Animation `json:"id"`
	// Kind is left out for a plain preset.
	Kind     model.OperationKind `json:"kind,omitempty"`
	Preset   string              `json:"preset,omitempty"`
	At       Seconds             `json:"at"`
	Duration Seconds             `json:"duration,omitempty"`
	Easing   anim.Easing         `json:"easing,omitempty"`

	Direction model.Direction `json:"direction,omitempty"`
	Distance  *float64        `json:"distance,omitempty"`
	Amount    *float64        `json:"amount,omitempty"`
	Period    Seconds         `json:"period,omitempty"`
	Repeat    int             `json:"repeat,omitempty"`
	From      property.Values `json:"from,omitempty"`

	By       model.TextUnit `json:"by,omitempty"`
	Order    model.Order    `json:"order,omitempty"`
	Interval *Seconds       `json:"interval,omitempty"`
	Total    *Seconds       `json:"total,omitempty"`

	Target  id.Node      `json:"target_id,omitempty"`
	Point   *model.Point `json:"point,omitempty"`
	Offset  model.Point  `json:"offset,omitzero"`
	Path    string       `json:"d,omitempty"`
	Orient  bool         `json:"orient,omitempty"`
	Zoom    float64      `json:"zoom,omitempty"`
	Padding *float64     `json:"padding,omitempty"`
}

// ShowAnimation describes an operation.
func ShowAnimation(o model.Operation) Animation {
	shown := Animation{
		ID: o.ID, Preset: o.Preset, At: Seconds(o.At), Duration: Seconds(o.Duration), Easing: o.Easing,
		Direction: o.Direction, Distance: o.Distance, Amount: o.Amount, Period: Seconds(o.Period), Repeat: o.Repeat, From: o.From,
		By: o.By, Order: o.Order, Interval: (*Seconds)(o.Interval), Total: (*Seconds)(o.Total),
		Target: o.Target, Point: o.Point, Offset: o.Offset, Path: Shorten(o.Path, Brief.Characters), Orient: o.Orient,
		Zoom: o.Zoom, Padding: o.Padding,
	}
	if o.Kind != model.PresetOperation {
		shown.Kind = o.Kind
	}
	return shown
}

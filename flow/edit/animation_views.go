package edit

import (
	"caskfilm/flow/model"
	"caskfilm/internal/id"
)

// Animation is an operation in an answer.
type Animation struct {
	ID       id.Animation `json:"id"`
	Preset   string       `json:"preset"`
	At       Seconds      `json:"at"`
	Duration Seconds      `json:"duration"`
}

// ShowAnimation describes an operation.
func ShowAnimation(o model.Operation) Animation {
	return Animation{ID: o.ID, Preset: o.Preset, At: Seconds(o.At), Duration: Seconds(o.Duration)}
}

package model

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Sound is a part of an asset's sound, placed in the composition.
type Sound struct {
	ID    id.Sound        `json:"id"`
	Asset id.Asset        `json:"asset" ref:"true"`
	At    mediatime.Ticks `json:"at,omitempty" min:"0" max:"86400"`
	// In and Out are times in the asset.
	In  mediatime.Ticks `json:"in,omitempty"`
	Out mediatime.Ticks `json:"out"`
	// Gain is in decibels.
	Gain float64 `json:"gain,omitempty" min:"-96" max:"48"`
}

package model

import (
	"caskfilm/engine/jobs"
	"caskfilm/internal/id"
	"caskfilm/internal/money"
	"caskfilm/media/mediatime"
)

// Take is the record of a generated asset.
type Take struct {
	ID     id.Take      `json:"id"`
	Asset  id.Asset     `json:"asset" ref:"true"`
	Job    jobs.ID      `json:"job,omitempty"`
	Model  string       `json:"model"`
	Prompt string       `json:"prompt" max:"40000"`
	Seed   *int64       `json:"seed,omitempty"`
	Cost   money.Amount `json:"cost,omitempty"`
	// Words are those of speech. Estimated means that the voice gave no times for them.
	Words     []SpokenWord `json:"words,omitempty" max:"40000"`
	Estimated bool         `json:"estimated,omitempty"`
}

// SpokenWord is a word of speech, in its asset's time.
type SpokenWord struct {
	Text  string          `json:"text" max:"40000"`
	Start mediatime.Ticks `json:"start" min:"0" max:"86400"`
	End   mediatime.Ticks `json:"end" min:"0" max:"86400"`
}

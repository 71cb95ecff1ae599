package generation

import (
	"caskfilm/internal/id"
	"caskfilm/media/speech"
)

// MaxVoices is the most that a project saves.
const MaxVoices = 100

// Voice is a project's name for a provider's voice and its settings.
type Voice struct {
	ID    id.Voice `json:"id"`
	Name  string   `json:"name" max:"60"`
	Model ModelID  `json:"model"`
	// Voice is its id at the provider.
	Voice    string          `json:"voice,omitempty"`
	Language speech.Language `json:"language,omitempty"`
	Params   Params          `json:"params,omitempty"`
}

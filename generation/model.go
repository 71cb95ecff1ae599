// Package generation is what can be asked of a model, and what that costs. Models are data; the services are in provider,
// the money in ledger, and a request's life in order.
package generation

import (
	"cmp"
	"slices"

	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// Kind is a sort of thing to make.
type Kind string

const (
	Image  Kind = "image"
	Video  Kind = "video"
	Speech Kind = "speech"
	// Sound is music or an effect.
	Sound Kind = "sound"
)

// Kinds lists them all.
var Kinds = []Kind{Image, Video, Speech, Sound}

// Role is the part that a picture plays in a request.
type Role string

const (
	Reference  Role = "references"
	FirstFrame Role = "first_frame"
	LastFrame  Role = "last_frame"
	// Guide is a video whose movement is to be followed.
	Guide Role = "guide"
)

// Roles lists them all.
var Roles = []Role{Reference, FirstFrame, LastFrame, Guide}

type (
	// ModelID is like fal/veo-3.1-fast.
	ModelID string
	// ProviderID is like fal.
	ProviderID string
	// API names the protocol that a provider speaks.
	API string
)

// Provider is a service, or a program on this machine.
type Provider struct {
	API API    `json:"api"`
	URL string `json:"url,omitempty"`
	// UploadURL is for a service that takes files at another host of its own.
	UploadURL   string `json:"upload_url,omitempty"`
	KeyVariable string `json:"key_variable,omitempty"`
	// Timeout is how long to wait for an answer.
	Timeout mediatime.Seconds `json:"timeout_seconds,omitempty"`
}

// Model says what one takes, how that is sent, and what it costs.
type Model struct {
	ID       ModelID    `json:"id"`
	Kind     Kind       `json:"kind"`
	Provider ProviderID `json:"provider"`
	About    string     `json:"about,omitempty"`
	// Music marks a model of sound that makes music, and not effects.
	Music bool `json:"music,omitempty"`
	// Endpoints are tried in order, for the first that takes a request's pictures.
	Endpoints []Endpoint `json:"endpoints"`
	Send      Fields     `json:"send,omitempty"`
	Abilities
	// Sizes is what $size stands for at each aspect.
	Sizes map[Aspect]string `json:"sizes,omitempty"`
	// Unspoken matches directions in a text, which are not read out.
	Unspoken string `json:"unspoken,omitempty"`
	Price    *Price `json:"price,omitempty"`
}

// Abilities are what a caller needs to know to ask a model for something.
type Abilities struct {
	MaxCharacters int     `json:"max_characters,omitempty"`
	MaxReferences int     `json:"max_references,omitempty"`
	Lengths       Lengths `json:"duration,omitzero"`
	// Aspects are the shapes that it makes.
	Aspects []Aspect    `json:"aspects,omitempty"`
	Guide   GuideFormat `json:"guide,omitzero"`
	Seeded  bool        `json:"takes_seed,omitempty"`
	// Voices are some that it has. The first is the default.
	Voices []string `json:"voices,omitempty"`
	// Languages is empty for a model that speaks many.
	Languages []speech.Language `json:"languages,omitempty"`
	// Scratch marks a voice that is for timing a cut, and not for an audience.
	Scratch bool             `json:"scratch,omitempty"`
	Params  map[string]Param `json:"params,omitempty"`
}

// Endpoint is a model's name at its provider, for requests with certain pictures.
type Endpoint struct {
	Name string `json:"name"`
	Pictures
	Send Fields `json:"send,omitempty"`
}

// Pictures are those that a request must have, and those that it may.
type Pictures struct {
	Needs []Role `json:"needs,omitempty"`
	Takes []Role `json:"takes,omitempty"`
}

func (p Pictures) all() []Role { return slices.Concat(p.Needs, p.Takes) }

func (p Pictures) accepts(given []Role) bool {
	within := func(some, all []Role) bool {
		return !slices.ContainsFunc(some, func(role Role) bool { return !slices.Contains(all, role) })
	}
	return within(p.Needs, given) && within(given, p.all())
}

// GuideFormat is how a guide video is rendered for a model.
type GuideFormat struct {
	FPS         int64 `json:"fps"`
	ShorterSide int   `json:"shorter_side"`
}

// DefaultVoice is the one that a model speaks in unless it is told another.
func (m Model) DefaultVoice() string { return cmp.Or(m.Voices...) }

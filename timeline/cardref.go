package timeline

import (
	"slices"

	"caskfilm/internal/id"
)

// CardRef names the card on the canvas that a clip was made from, and follows. The card may be gone.
// Only a hold may have no card: that of a shot's render which was placed by itself.
type CardRef struct {
	Card id.Card `json:"card,omitempty"`
	Role Role    `json:"role"`
}

// Role is the part of a card that a clip plays.
type Role string

const (
	CardPicture Role = "picture"
	CardSound   Role = "sound"
	// CardHold is the picture's last frame, held to fill the card's time.
	CardHold Role = "hold"
	// CardFreeze is a freeze frame that someone made of the picture.
	CardFreeze Role = "freeze"
)

// Roles lists them all.
var Roles = []Role{CardPicture, CardSound, CardHold, CardFreeze}

// IsSlate reports whether the clip stands in for a card that has no picture yet.
func (c Clip) IsSlate() bool { return c.Title != nil && c.CardRef.Card != "" }

// ClipsOfCard lists a card's clips in some roles, track by track and in order of time.
func (s *Set) ClipsOfCard(card id.Card, roles ...Role) []Placed {
	return slices.DeleteFunc(referringClips(s, card), func(c Placed) bool { return !slices.Contains(roles, c.CardRef.Role) })
}

package film

import (
	"cmp"

	"caskfilm/canvas"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// CheckCard refuses a card that is wrong in itself, or that names something which the project does not have.
func (s *State) CheckCard(card canvas.Card) error {
	err := card.Check()
	if card.Asset != "" {
		err = cmp.Or(err, s.CheckPlayable(card.Asset))
	}
	if card.Timeline != "" {
		_, unknown := s.Cut.Timelines.Find(card.Timeline)
		err = cmp.Or(err, unknown)
	}
	if card.Shot != "" {
		_, unknown := s.Sets.Shots.Find(card.Shot)
		err = cmp.Or(err, unknown)
	}
	for _, source := range card.All() {
		_, unknown := s.Canvas.Cards.Find(source)
		err = cmp.Or(err, unknown)
	}
	return err
}

// CheckPlayable refuses an asset that a card could not show.
func (s *State) CheckPlayable(name id.Asset) error {
	asset, err := s.Assets.Find(name)
	if err == nil && asset.Media.Picture == nil && asset.Media.Sound == nil {
		return fault.Invalid("%s is a %s, and a card shows only pictures and sound", name, asset.Media.Kind)
	}
	return err
}

package film

import (
	"caskfilm/canvas"
	"caskfilm/engine/entity"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// CheckCard refuses a card that is wrong in itself, or that names something which the project does not have.
func (s *State) CheckCard(card canvas.Card) error {
	if err := card.Check(); err != nil {
		return err
	}
	if card.Asset != "" {
		if err := s.CheckPlayable(card.Asset); err != nil {
			return err
		}
	}
	return entity.CheckReferences(card, s.Collections())
}

// CheckPlayable refuses an asset that a card could not show.
func (s *State) CheckPlayable(name id.Asset) error {
	asset, err := s.Assets.Find(name)
	if err == nil && asset.Media.Picture == nil && asset.Media.Sound == nil {
		return fault.Invalid("%s is a %s, and a card shows only pictures and sound", name, asset.Media.Kind)
	}
	return err
}

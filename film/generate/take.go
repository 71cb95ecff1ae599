package generate

import (
	"cmp"
	"fmt"
	"slices"

	"caskfilm/canvas"
	"caskfilm/film/boards"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// addTake puts a take on its card, or on a new prompt card if it names none or that is gone. A card's first take fills its slates.
// Adding the same asset again does nothing, so a delivery can be repeated. It returns the take as it is stored.
func addTake(e *edit.Edit, take canvas.Take) (canvas.Take, error) {
	if err := e.CheckPlayable(take.Asset); err != nil {
		return take, err
	}
	card, exists := e.Canvas.Cards.Get(take.Card)
	same := e.Canvas.TakesWhere(func(other canvas.Take) bool { return other.Asset == take.Asset && (other.Card == card.ID || !exists) })
	if len(same) > 0 {
		return same[0], nil
	}
	take.Prompt = fmt.Sprintf("%.*s", canvas.MaxText, take.Prompt)
	if !exists {
		card, _ = e.Canvas.Cards.Get(e.Canvas.Add(canvas.Card{Kind: canvas.Prompt, Text: take.Prompt})[0])
	}
	take.Card = card.ID
	_, err := boards.ChangeCard(e, card, func(*canvas.Card) error {
		take.ID = e.Canvas.AddTake(take)
		return nil
	})
	return take, err
}

// ShowShot gives a shot's cards its latest render, and makes a card in free space if it has none.
func ShowShot(e *edit.Edit, shot id.Shot, name string, render id.Asset) error {
	cards := e.Canvas.Where(func(card canvas.Card) bool { return card.Shot == shot })
	if len(cards) == 0 {
		e.Canvas.Add(canvas.Card{Kind: canvas.Shot, Name: name, Shot: shot, Asset: render})
	}
	for _, card := range cards {
		_, err := boards.ChangeCard(e, card, func(card *canvas.Card) error {
			card.Asset = render
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// PickTakeArgs names a take, or a file to be one.
type PickTakeArgs struct {
	TakeID  id.Take  `json:"take_id,omitempty"`
	CardID  id.Card  `json:"card_id,omitempty"`
	AssetID id.Asset `json:"asset_id,omitempty" doc:"With card_id, instead: any media in the library, which becomes a take."`
}

// PickTake chooses a card's picture or its sound, whichever the take is.
func PickTake(e *edit.Edit, p PickTakeArgs) error {
	take, err := takeFor(e.View, p)
	if err != nil {
		return err
	}
	card, err := e.Canvas.Cards.Find(take.Card)
	if err != nil {
		return err
	}
	change, err := boards.ChangeCard(e, card, func(card *canvas.Card) error {
		if take.ID == "" && take.Asset != card.Asset {
			take.ID = e.Canvas.AddTake(take)
		}
		if extent, _ := e.Extent(take.Asset); extent.Picture {
			card.Picture = take.ID
		} else {
			card.Sound = take.ID
		}
		e.Report.ID = string(take.ID)
		return nil
	})
	if err != nil || !change.IsNoOp() {
		return err
	}
	return boards.Follow(e, change) // for clips that could not follow before
}

// takeFor returns a take with no id for a file that is not yet one of the card's.
func takeFor(v edit.View, p PickTakeArgs) (canvas.Take, error) {
	if (p.TakeID == "") == (p.AssetID == "") || p.AssetID != "" && p.CardID == "" {
		return canvas.Take{}, fault.Invalid("give take_id, or card_id and asset_id; card_get lists a card's takes")
	}
	if p.TakeID != "" {
		take, err := v.Canvas.FindTake(p.TakeID)
		if err == nil && cmp.Or(p.CardID, take.Card) != take.Card {
			err = fault.Invalid("%s is a take of %s; to use it for %s, give its asset_id, %s", take.ID, take.Card, p.CardID, take.Asset)
		}
		return take, err
	}
	takes := v.Canvas.Takes(p.CardID)
	if i := slices.IndexFunc(takes, func(take canvas.Take) bool { return take.Asset == p.AssetID }); i >= 0 {
		return takes[i], nil
	}
	return canvas.Take{Card: p.CardID, Asset: p.AssetID}, v.CheckPlayable(p.AssetID)
}

package document

import (
	"cmp"
	"slices"

	"caskfilm/canvas"
	"caskfilm/common/documents"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
)

// Card is a card with its takes. One that is written with no place and no size lands in free space.
type Card struct {
	canvas.Card
	Takes []Take `json:"takes,omitempty"`
}

// Take is one attempt at a card's picture or sound.
type Take struct {
	canvas.Take `omit:"card"`
}

func cardsOf(set *canvas.Set) []Card {
	return lists.Map(slices.Collect(set.Cards.Values()), func(card canvas.Card) Card {
		return Card{card, lists.Map(set.Takes(card.ID), func(take canvas.Take) Take { return Take{take} })}
	})
}

func (b builder) addCanvas() error {
	cards := lists.Map(b.doc.Cards, func(card Card) Card {
		card.ID = documents.IDOrNext(card.ID, b.IDs)
		if card.Frame != (canvas.Frame{}) {
			card.Width, card.Height = cmp.Or(card.Width, canvas.CardSize.X), cmp.Or(card.Height, canvas.CardSize.Y)
		}
		return card
	})
	// Those that have places go first, so that the rest find the room that is left.
	var unplaced []canvas.Card
	for _, card := range cards {
		b.Canvas.Cards.Put(card.ID, card.Card)
		if card.Frame == (canvas.Frame{}) {
			unplaced = append(unplaced, card.Card)
		}
	}
	if err := documents.ForEachAt("cards", cards, b.addTakes); err != nil {
		return err
	}
	slotted := map[id.Card]bool{}
	addBoard := func(board canvas.Board) error { return b.addBoard(board, slotted) }
	if err := documents.ForEachAt("boards", b.doc.Boards, addBoard); err != nil {
		return err
	}
	b.Canvas.Add(unplaced...)
	return nil
}

// addTakes also checks the card, whose own faults are reported before those of its takes.
func (b builder) addTakes(card Card) error {
	picks := map[id.Take]bool{card.Picture: true, card.Sound: true}
	takesErr := documents.ForEachAt("takes", card.Takes, func(take Take) error {
		take.Card = card.ID
		delete(picks, b.Canvas.AddTake(take.Take))
		return b.CheckPlayable(take.Asset)
	})
	delete(picks, "")
	if card.Kind == "" {
		return fault.Invalid("a card needs a kind")
	}
	if err := b.CheckCard(card.Card); err != nil {
		return err
	}
	if takesErr != nil {
		return takesErr
	}
	return documents.InvalidIf(len(picks) > 0, "its picture and its sound must be among its own takes")
}

func (b builder) addBoard(board canvas.Board, slotted map[id.Card]bool) error {
	err := documents.ForEachAt("slots", board.Slots, func(card id.Card) error {
		if card == "" {
			return nil
		}
		if _, err := b.Canvas.Cards.Find(card); err != nil {
			return err
		}
		if slotted[card] {
			return fault.Invalid("%s is in another slot too", card)
		}
		slotted[card] = true
		return nil
	})
	if err != nil {
		return err
	}
	if board.Name == "" {
		return fault.Invalid("a board needs a name")
	}
	b.Canvas.AddBoard(board, false)
	return nil
}

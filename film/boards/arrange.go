package boards

import (
	"caskfilm/canvas"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// MoveCards puts the top left of some cards, taken together, at a point.
func MoveCards(e *edit.Edit, set CardsArg, to PositionArg) error {
	cards, err := cardsOf(e.View, set)
	if err != nil {
		return err
	}
	if !to.given() {
		return fault.Invalid("give x, y or both")
	}
	prepareUnslot(e, cards)
	e.Canvas.Move(cards, to.orElse(canvas.Bounds(cards).Min))
	return nil
}

// prepareUnslot gives cards that are about to leave their slots the places that they are seen in.
func prepareUnslot(e *edit.Edit, cards []canvas.Card) {
	slotted := 0
	for i, card := range cards {
		if e.Canvas.SlotOf(card.ID).Board != "" {
			placed := e.Canvas.Placed(card)
			cards[i].X, cards[i].Y = placed.X, placed.Y
			slotted++
		}
	}
	if slotted > 0 {
		e.Note("%d cards left their slots; board_slot_card orders cards within a board.", slotted)
	}
}

// ArrangeCardsArgs says how to arrange cards.
type ArrangeCardsArgs struct {
	Layout  canvas.Layout `json:"layout"`
	CardIDs []id.Card     `json:"card_ids,omitempty" doc:"In order. Default: all that are in no board."`
	Columns int           `json:"columns,omitempty" min:"1" max:"1000" doc:"Of a grid."`
	Gap     *int          `json:"gap,omitempty" min:"0" max:"2000"`
	PositionArg
}

// ArrangeCards lays cards out, lines them up or spaces them evenly.
func ArrangeCards(e *edit.Edit, a ArrangeCardsArgs) error {
	cards, err := e.FindCards(a.CardIDs)
	if err != nil {
		return err
	}
	if len(a.CardIDs) == 0 {
		cards = e.Canvas.Where(func(card canvas.Card) bool { return e.Canvas.SlotOf(card.ID).Board == "" })
	}
	if len(cards) == 0 {
		return fault.New(fault.NothingToDo, "there is no card outside a board; board_set lays a board's cards out")
	}
	prepareUnslot(e, cards)
	how := canvas.Arrangement{Layout: a.Layout, Gap: a.Gap, Columns: a.Columns}
	if a.given() {
		how.Corner = new(a.orElse(canvas.Bounds(cards).Min))
	}
	e.Canvas.Arrange(cards, how)
	return nil
}

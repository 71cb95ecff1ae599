// Package boards edits and shows the canvas: its cards, its boards, and the timelines that follow them.
package boards

import (
	"cmp"
	"strings"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// SettingsArg is what can be chosen for a board besides its name. What is left out stays as it is.
type SettingsArg struct {
	Slots      *int         `json:"slots,omitempty" like:"canvas.Board.Slots" min:"0" doc:"How many. More are added as they are needed."`
	Columns    int          `json:"columns,omitempty" like:"canvas.Board.Columns" doc:"Default 4."`
	CardWidth  int          `json:"card_width,omitempty" like:"canvas.Board.CardWidth" doc:"Default 320 by 290."`
	CardHeight int          `json:"card_height,omitempty" like:"canvas.Board.CardHeight"`
	Colour     *draw.Colour `json:"colour,omitempty"`
	PositionArg
}

func (b SettingsArg) apply(board canvas.Board) (canvas.Board, error) {
	corner := b.orElse(board.Frame().Corner())
	board.X = corner.X
	board.Y = corner.Y
	board.Columns = cmp.Or(b.Columns, board.Columns)
	board.Colour = applyColour(board.Colour, b.Colour)
	board.CardWidth = cmp.Or(b.CardWidth, board.CardWidth)
	board.CardHeight = cmp.Or(b.CardHeight, board.CardHeight)
	if b.Slots == nil {
		return board, nil
	}
	board = board.Resized(*b.Slots)
	if len(board.Slots) > *b.Slots {
		return board, fault.New(fault.OutOfRange, "the board has %d cards, so it needs at least as many slots; board_unslot_card takes one out", len(board.Slots))
	}
	return board, nil
}

// Create adds a board, which may start with some cards.
func Create(e *edit.Edit, name string, cardIDs []id.Card, b SettingsArg) error {
	cards, err := e.FindCards(cardIDs)
	if err != nil {
		return err
	}
	board := canvas.DefaultBoard
	for _, card := range cards {
		board.Slots = append(board.Slots, card.ID)
	}
	board, err = b.apply(board)
	if err != nil {
		return err
	}
	if err := session.CheckName(name); err != nil {
		return err
	}
	board.Name = strings.TrimSpace(name)
	e.Report.ID = string(e.Canvas.AddBoard(board, !b.given()))
	return nil
}

// Set changes or moves a board, and with it its cards.
func Set(e *edit.Edit, name id.Board, rename string, b SettingsArg) error {
	board, err := e.Canvas.FindBoard(name)
	if err != nil {
		return err
	}
	board, err = b.apply(board)
	if err != nil {
		return err
	}
	board.Name = cmp.Or(strings.TrimSpace(rename), board.Name)
	e.Canvas.SetBoard(board)
	return nil
}

// Delete removes a board and leaves its cards.
func Delete(e *edit.Edit, name id.Board) error {
	if len(edit.SkipDeleted(e, []id.Board{name}, e.Canvas.Board)) == 0 {
		return nil
	}
	board, err := e.Canvas.FindBoard(name)
	if err == nil {
		e.Canvas.DeleteBoard(board)
	}
	return err
}

// SlotCardsArgs says which cards go where in a board.
type SlotCardsArgs struct {
	BoardID id.Board `json:"board_id"`
	CardsArg
	Slot int `json:"slot,omitempty" like:"canvas.Board.Slots" min:"1" doc:"From 1. Default: the first empty one."`
}

// SlotCards puts cards in a board, or in another order within it.
func SlotCards(e *edit.Edit, s SlotCardsArgs) error {
	board, err := e.Canvas.FindBoard(s.BoardID)
	if err != nil {
		return err
	}
	cards, err := cardsOf(e.View, s.CardsArg)
	if err != nil {
		return err
	}
	e.Canvas.SlotCards(board, cards, s.Slot)
	return nil
}

// UnslotCards takes cards out of their boards. If a board is named, they must not be in another.
func UnslotCards(e *edit.Edit, set CardsArg, from id.Board) error {
	cards, err := cardsOf(e.View, set)
	for _, card := range cards {
		if in := e.Canvas.SlotOf(card.ID).Board; in != "" && cmp.Or(from, in) != in {
			return fault.Invalid("%s is in %s, not %s", card.ID, in, from)
		}
	}
	e.Canvas.UnslotCards(cards)
	return err
}

// Detail is a page of a board's slots.
type Detail struct {
	edit.Board
	// Duration is about how long a cut of it would be.
	Duration edit.Seconds `json:"duration"`
	Slots    []Slot       `json:"slots"`
	session.Paging
}

// Slot is a place in a board. An empty one has no card.
type Slot struct {
	Slot int        `json:"slot"`
	Card *edit.Card `json:"card,omitempty"`
}

// Describe reads a board's slots in order.
func Describe(c edit.Call, name id.Board, page session.Page) (detail Detail, err error) {
	v, err := c.View()
	if err != nil {
		return detail, err
	}
	board, err := v.Canvas.FindBoard(name)
	if err != nil {
		return detail, err
	}
	var length mediatime.Ticks
	slots := make([]Slot, len(board.Slots))
	for i, name := range board.Slots {
		slots[i].Slot = i + 1
		if card, ok := v.Canvas.Cards.Get(name); ok {
			slots[i].Card = new(v.ShowCard(card))
			slots[i].Card.SlotRef = canvas.SlotRef{}
			length += slots[i].Card.Duration.Ticks()
		}
	}
	detail.Board, detail.Duration = edit.ShowBoard(board), edit.Seconds(length)
	detail.Slots, detail.Paging = session.PageOf(slots, page, lists.Identity)
	return detail, nil
}

// Package boards edits and shows the canvas: its cards, its boards, and the timelines that follow them.
package boards

import (
	"cmp"
	"strings"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/timeline"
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
	board.X, board.Y, board.Columns, board.Colour = corner.X, corner.Y, cmp.Or(b.Columns, board.Columns), applyColour(board.Colour, b.Colour)
	board.CardWidth, board.CardHeight = cmp.Or(b.CardWidth, board.CardWidth), cmp.Or(b.CardHeight, board.CardHeight)
	if b.Slots == nil {
		return board, nil
	} else if board = board.Resized(*b.Slots); len(board.Slots) > *b.Slots {
		return board, fault.New(fault.OutOfRange, "the board has %d cards, so it needs at least as many slots; board_unslot_card takes one out", len(board.Slots))
	}
	return board, nil
}

// Create adds a board, which may start with some cards.
func Create(e *edit.Edit, name string, holding []id.Card, b SettingsArg) error {
	cards, err := e.FindCards(holding)
	board := canvas.DefaultBoard
	for _, card := range cards {
		board.Slots = append(board.Slots, card.ID)
	}
	board, wrong := b.apply(board)
	if err := cmp.Or(err, wrong, session.CheckName(name)); err != nil {
		return err
	}
	board.Name = strings.TrimSpace(name)
	e.Report.ID = string(e.Canvas.AddBoard(board, !b.given()))
	return nil
}

// Set changes or moves a board, and with it its cards.
func Set(e *edit.Edit, name id.Board, rename string, b SettingsArg) error {
	board, err := e.Canvas.FindBoard(name)
	if err == nil {
		board, err = b.apply(board)
	}
	if err == nil {
		board.Name = cmp.Or(strings.TrimSpace(rename), board.Name)
		e.Canvas.SetBoard(board)
	}
	return err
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
	cards, unknown := cardsOf(e.View, s.CardsArg)
	if err := cmp.Or(err, unknown); err != nil {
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

// ToTimelineArgs says which board to make a cut of, and where.
type ToTimelineArgs struct {
	BoardID    id.Board    `json:"board_id"`
	TimelineID id.Timeline `json:"timeline_id,omitempty" doc:"Add to the end of this one."`
	Name       string      `json:"name,omitempty" doc:"Of a new timeline. Default: the board's."`
}

// ToTimeline lays a board's cards on a timeline in slot order.
func ToTimeline(e *edit.Edit, c ToTimelineArgs) error {
	board, err := e.Canvas.FindBoard(c.BoardID)
	cards := e.Canvas.CardsOn(board)
	if err != nil || len(cards) == 0 {
		return cmp.Or(err, fault.New(fault.NothingToDo, "%s has no cards; board_slot_card puts them in", board.ID))
	}
	name, err := timelineFor(e, c, board)
	if err != nil {
		return err
	}
	slates := 0
	for _, card := range cards {
		if picture := e.Cutter().Clips(card).Picture; picture.Title != nil {
			slates++
		} else {
			adoptFormatOf(e, picture, name)
		}
	}
	if slates > 0 {
		e.Note("%d of the %d cards have no picture yet, and are slates until they get one.", slates, len(cards))
	}
	film, _ := e.Timelines.All.Get(name)
	warnings, err := e.Cutter().Append(cards, film)
	e.WarnAll(warnings)
	return err
}

// timelineFor returns the timeline that is named, or the active one if that is empty, or else a new one of its format.
func timelineFor(e *edit.Edit, c ToTimelineArgs, board canvas.Board) (id.Timeline, error) {
	subject, err := e.Subject(c.TimelineID)
	switch {
	case err != nil:
		return "", err
	case c.TimelineID != "" && c.Name != "":
		return "", fault.Invalid("give timeline_id or name, not both")
	case c.TimelineID != "" || c.Name == "" && subject.Duration() == 0:
		e.Report.ID = string(subject.Timeline.ID)
		return subject.Timeline.ID, nil
	}
	like := subject.Timeline
	name := cmp.Or(strings.TrimSpace(c.Name), board.Name)
	made, err := e.Timelines.AddTimeline(timeline.Timeline{Name: name, Format: like.Format, SizeUnset: like.SizeUnset, RateUnset: like.RateUnset})
	timelines.ReportCreated(e, made)
	return made, err
}

// adoptFormatOf lets a card's picture set what is still open of a timeline's format, as the first video placed does.
func adoptFormatOf(e *edit.Edit, picture timeline.Clip, film id.Timeline) {
	if media, err := clips.FindPlayable(e.View, id.Asset(picture.SourceName())); err == nil && (media.Media.Kind == library.Video || media.Nested != "") {
		clips.AdoptFormat(e, film, media)
	}
}

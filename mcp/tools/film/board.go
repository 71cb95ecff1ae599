package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/boards"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
)

type boardArg struct {
	ID id.Board `json:"board_id"`
}

var boardTools = []tool{
	read(spec{
		Name: "board_get", Title: "Inspect a board", Profile: all,
		Description: "A board's `slots` in order, each with its card, and how long a cut of them would be. Paged.",
	}, func(ctx context.Context, c edit.Call, in struct {
		boardArg
		session.Page
	}) (boards.Detail, error) {
		return boards.Describe(c, in.ID, in.Page)
	}),

	commit(spec{
		Name: "board_create", Title: "Create a region board", Profile: all,
		Description: "Adds a named area of the canvas whose slots keep cards in order, such as the shots of a scene. Without `x` and `y` it lands in free space.",
	}, func(e *edit.Edit, in struct {
		Name  string    `json:"name"`
		Cards []id.Card `json:"card_ids,omitempty" doc:"To slot, in order."`
		boards.SettingsArg
	}) error {
		return boards.Create(e, in.Name, in.Cards, in.SettingsArg)
	}),

	commit(spec{
		Name: "board_set", Title: "Change or move a board", Profile: all, Flags: idempotent,
		Description: "Changes what is given. Its cards move with it, and what it grows over is pushed down.",
	}, func(e *edit.Edit, in struct {
		boardArg
		Name string `json:"name,omitempty"`
		boards.SettingsArg
	}) error {
		return boards.Set(e, in.ID, in.Name, in.SettingsArg)
	}),

	commit(spec{
		Name: "board_delete", Title: "Delete a board", Profile: all, Flags: destructive | idempotent,
		Description: "Removes a board. Its cards stay on the canvas, where they are.",
	}, func(e *edit.Edit, in boardArg) error { return boards.Delete(e, in.ID) }),

	commit(spec{
		Name: "board_slot_card", Title: "Slot a card into a board", Profile: all, Flags: idempotent,
		Description: "Puts cards in a board, or reorders them within it. Cards that are in the way move along.",
	}, boards.SlotCards),

	commit(spec{
		Name: "board_unslot_card", Title: "Take a card out of a board", Profile: all, Flags: idempotent,
		Description: "Moves cards to free space, and leaves their slots empty.",
	}, func(e *edit.Edit, in struct {
		boards.CardsArg
		Board id.Board `json:"board_id,omitempty"`
	}) error {
		return boards.UnslotCards(e, in.CardsArg, in.Board)
	}),
}

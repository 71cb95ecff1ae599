package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/boards"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
)

type cardArg struct {
	ID id.Card `json:"card_id"`
}

var cardTools = []tool{
	read(spec{
		Name: "canvas_get", Title: "Read the canvas", Profile: all,
		Description: "The boards and cards on the canvas, where a film is planned, with their places and references. All of it, a `region` or a board. Paged.",
	}, func(ctx context.Context, c edit.Call, in struct {
		boards.AreaArg
		session.Page
	}) (boards.CanvasPage, error) {
		return boards.ReadCanvas(c, in.AreaArg, in.Page)
	}),

	read(spec{
		Name: "card_get", Title: "Inspect a card", Profile: all,
		Description: "A card's whole text, its takes with the model, prompt, seed and cost of each, and the clips that follow it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		cardArg
		session.Page
	}) (boards.CardDetail, error) {
		return boards.DescribeCard(c, in.ID, in.Page)
	}),

	read(spec{
		Name: "card_render", Title: "Look at a card", Profile: all,
		Description: "A large picture of a card, over its takes. Those in use are outlined.",
	}, func(ctx context.Context, c edit.Call, in struct {
		cardArg
		edit.PictureArg
	}) (edit.Picture, error) {
		return boards.RenderCard(ctx, c, in.ID, in.PictureArg)
	}),

	read(spec{
		Name: "canvas_render", Title: "Look at the canvas", Profile: all,
		Description: "The canvas, a `region` or a board as a storyboard: pictures, waveforms, text, ids, and an arrow from each reference.",
	}, func(ctx context.Context, c edit.Call, in struct {
		boards.AreaArg
		edit.PictureArg
	}) (edit.Picture, error) {
		return boards.RenderCanvas(ctx, c, in.AreaArg, in.PictureArg)
	}),

	commit(spec{
		Name: "card_create", Title: "Create a card", Profile: all,
		Description: "Adds a note, a prompt (a shot to generate), or a card that shows media, a scene's shot or a timeline. " +
			"It is 320 by 290 and lands in free space, unless given `x` and `y` or a board.",
	}, boards.CreateCard),

	commit(spec{
		Name: "card_move", Title: "Move cards", Profile: all, Flags: idempotent,
		Description: "Puts the top left of a card, or of several together, at `x` and `y`. Y grows downwards. They leave their slots.",
	}, func(e *edit.Edit, in struct {
		boards.CardsArg
		boards.PositionArg
	}) error {
		return boards.MoveCards(e, in.CardsArg, in.PositionArg)
	}),

	commit(spec{
		Name: "card_rename", Title: "Rename a card", Profile: all, Flags: idempotent,
		Description: "Sets the name at a card's head and on its slate.",
	}, func(e *edit.Edit, in struct {
		cardArg
		Name string `json:"name"`
	}) error {
		return boards.RenameCard(e, in.ID, in.Name)
	}),

	commit(spec{
		Name: "card_set", Title: "Change a card", Profile: all, Flags: idempotent,
		Description: "Changes text, size, colour, stacking, or the range of its media to use. Clips made from it follow its text and `in`, and keep their length.",
	}, boards.SetCards),

	commit(spec{
		Name: "card_set_references", Title: "Choose the cards that a card draws on", Profile: all, Flags: idempotent,
		Description: "Their pictures go to the model when this card is generated: as references, or as a video's first and last frame.",
	}, boards.SetReferences),

	commit(spec{
		Name: "card_delete", Title: "Delete cards", Profile: all, Flags: destructive | idempotent,
		Description: "Removes cards. Their media stays in the library, and their clips in the cut.",
	}, boards.DeleteCards),

	commit(spec{
		Name: "canvas_arrange", Title: "Arrange cards", Profile: all, Flags: idempotent,
		Description: "Lays cards out in a row, a column or a grid, packs them, lines them up or evens their gaps.",
	}, boards.ArrangeCards),
}

package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/boards"
	"caskfilm/film/edit"
)

var placeOnCanvasTools = []tool{
	commit(spec{
		Name: "asset_place_on_canvas", Title: "Put media on the canvas", Profile: all,
		Description: "Gives each file a card, in free space or in a board.",
	}, func(e *edit.Edit, in struct {
		edit.AssetsArg
		boards.TargetBoardArg
	}) error {
		return boards.PlaceOnCanvas(e, in.AssetsArg, in.TargetBoardArg)
	}),
}

var cardTools = []tool{
	read(spec{
		Name: "card_get", Title: "Inspect a card", Profile: all,
		Description: "A card's whole text, its takes with the model, prompt, seed and cost of each, and the clips that follow it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		cardArg
		session.Page
	}) (boards.CardDetail, error) {
		return boards.DescribeCard(c, in.ID, in.Page)
	}),

	commit(spec{
		Name: "card_create", Title: "Create a card", Profile: all,
		Description: "Adds a note, a prompt (a shot to generate), or a card that shows media, a scene's shot or a timeline. " +
			"It is 320 by 290 and lands in free space, unless given `x` and `y` or a board.",
	}, boards.CreateCard),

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
}

package film

import (
	"caskfilm/film/boards"
	"caskfilm/film/edit"
)

var arrangeTools = []tool{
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
		Name: "canvas_arrange", Title: "Arrange cards", Profile: all, Flags: idempotent,
		Description: "Lays cards out in a row, a column or a grid, packs them, lines them up or evens their gaps.",
	}, boards.ArrangeCards),
}

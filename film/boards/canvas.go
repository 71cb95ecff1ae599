package boards

import (
	"image"
	"slices"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// AreaArg is a part of the canvas, which defaults to all of it.
type AreaArg struct {
	Region  *canvas.Frame `json:"region,omitempty"`
	BoardID id.Board      `json:"board_id,omitempty"`
}

func areaOf(v edit.View, a AreaArg) (area image.Rectangle, err error) {
	switch {
	case a.Region != nil && a.BoardID != "":
		return area, fault.Invalid("give region or board_id, not both")
	case a.Region != nil:
		return a.Region.Rect(), nil
	case a.BoardID == "":
		return v.Canvas.Extent(), nil
	}
	board, err := v.Canvas.FindBoard(a.BoardID)
	if err != nil {
		return area, err
	}
	return board.Frame().Rect(), nil
}

func boardsIn(v edit.View, area image.Rectangle) []canvas.Board {
	outside := func(board canvas.Board) bool { return !board.Frame().Rect().Overlaps(area) }
	return slices.DeleteFunc(slices.Collect(v.Canvas.Boards()), outside)
}

// CanvasPage is a page of one list: the boards in an area, and then its cards.
type CanvasPage struct {
	// Bounds holds all that the canvas has.
	Bounds canvas.Frame `json:"bounds,omitzero"`
	Boards []edit.Board `json:"boards"`
	Cards  []edit.Card  `json:"cards"`
	session.Paging
}

// ReadCanvas reads the boards and the cards that reach into an area, oldest first.
func ReadCanvas(c edit.Call, a AreaArg, page session.Page) (read CanvasPage, err error) {
	v, err := c.View()
	if err != nil {
		return read, err
	}
	area, err := areaOf(v, a)
	type thing struct {
		*edit.Board `json:"b,omitempty"`
		*edit.Card  `json:"c,omitempty"`
	}
	var shows []func() thing
	for _, board := range boardsIn(v, area) {
		shows = append(shows, func() thing { return thing{Board: new(edit.ShowBoard(board))} })
	}
	for _, card := range v.Canvas.Within(area) {
		shows = append(shows, func() thing { return thing{Card: new(v.ShowCard(card))} })
	}
	things, paging := session.PageOf(shows, page, func(show func() thing) thing { return show() })
	read = CanvasPage{Bounds: canvas.FrameOf(v.Canvas.Extent()), Boards: []edit.Board{}, Cards: []edit.Card{}, Paging: paging}
	for _, thing := range things {
		if thing.Board != nil {
			read.Boards = append(read.Boards, *thing.Board)
		} else {
			read.Cards = append(read.Cards, *thing.Card)
		}
	}
	return read, err
}

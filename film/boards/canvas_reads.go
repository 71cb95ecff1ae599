package boards

import (
	"cmp"
	"image"
	"slices"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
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
	return slices.DeleteFunc(slices.Collect(v.Canvas.Boards()), func(board canvas.Board) bool { return !board.Frame().Rect().Overlaps(area) })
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

// CardDetail is everything about a card, with a page of its takes.
type CardDetail struct {
	edit.Card
	// Clips were made from it, and follow it. DrawnOnBy are the cards that have it as a source.
	Clips        []id.Clip   `json:"clip_ids,omitempty"`
	ReferencedBy []id.Card   `json:"drawn_on_by,omitempty"`
	Takes        []edit.Take `json:"takes"`
	session.Paging
}

// DescribeCard reads one.
func DescribeCard(c edit.Call, name id.Card, page session.Page) (detail CardDetail, err error) {
	const mostListed = 100
	v, err := c.View()
	if err != nil {
		return detail, err
	}
	card, err := v.Canvas.Cards.Find(name)
	if err != nil {
		return detail, err
	}
	detail.Card = v.ShowCard(card)
	// The whole text takes room from the first page of takes.
	if page.Limit = cmp.Or(page.Limit, 12); page.Offset == 0 {
		detail.Text, page.Limit = card.Text, min(page.Limit, max(12-len(card.Text)/1000, 1))
	}
	for _, clip := range v.Timelines.ClipsOfCard(name, timeline.Roles...) {
		detail.Clips = append(detail.Clips, clip.ID)
	}
	for _, other := range v.Canvas.Where(func(other canvas.Card) bool { return slices.Contains(other.All(), name) }) {
		detail.ReferencedBy = append(detail.ReferencedBy, other.ID)
	}
	detail.Clips, detail.ReferencedBy = detail.Clips[:min(len(detail.Clips), mostListed)], detail.ReferencedBy[:min(len(detail.ReferencedBy), mostListed)]
	detail.Takes, detail.Paging = session.PageOf(v.Canvas.Takes(name), page, v.ShowTake)
	return detail, nil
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
			slots[i].Card.SlotRef, length = canvas.SlotRef{}, length+slots[i].Card.Duration.Ticks()
		}
	}
	detail.Board, detail.Duration = edit.ShowBoard(board), edit.Seconds(length)
	detail.Slots, detail.Paging = session.PageOf(slots, page, lists.Identity)
	return detail, nil
}

package editor

import (
	"cmp"
	"image"
	"slices"

	"caskfilm/canvas"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/internal/money"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Card is a card where it is seen, with what it plays.
type Card struct {
	ID   id.Card     `json:"id"`
	Kind canvas.Kind `json:"kind"`
	Name string      `json:"name,omitempty"`
	// Text is shortened, except by card_get.
	Text string `json:"text,omitempty"`
	canvas.Frame
	canvas.Seat
	Z      int          `json:"z,omitempty"`
	Colour *draw.Colour `json:"colour,omitempty"`

	Picture  id.Asset    `json:"asset_id,omitempty"`
	Sound    id.Asset    `json:"sound_asset_id,omitempty"`
	Shot     id.Shot     `json:"shot_id,omitempty"`
	Timeline id.Timeline `json:"timeline_id,omitempty"`
	In       Seconds     `json:"in,omitempty"`
	// Duration is how long it would last in a cut.
	Duration  Seconds `json:"duration"`
	TakeCount int     `json:"take_count,omitempty"`
	canvas.Sources
}

const briefText = 200

func (v View) ShowCard(card canvas.Card) Card {
	clips := v.Cutter().Clips(card)
	picture, sound := clips.Picture, clips.Sound
	shown := Card{
		ID: card.ID, Kind: card.Kind, Name: card.Name, Text: canvas.Shortened(card.Text, briefText), Frame: v.Canvas.Placed(card).Frame, Seat: v.Canvas.Seat(card.ID),
		Z: card.Z, Colour: card.Colour, Picture: picture.Asset, Sound: sound.Asset, Shot: card.Shot, Timeline: card.Timeline,
		In: Seconds(card.In), Duration: Seconds(picture.Length), TakeCount: len(v.Canvas.Takes(card.ID)), Sources: card.Sources,
	}
	if shown.Picture == "" && sound.Asset == card.Asset { // a card of a sound file answers with the asset_id that it was given
		shown.Picture, shown.Sound = sound.Asset, ""
	}
	return shown
}

// Take is one attempt at a card's picture or sound.
type Take struct {
	ID     id.Take      `json:"id"`
	Card   id.Card      `json:"card_id"`
	Asset  id.Asset     `json:"asset_id"`
	InUse  bool         `json:"in_use,omitempty"`
	Model  string       `json:"model,omitempty"`
	Prompt string       `json:"prompt,omitempty"`
	Seed   *int64       `json:"seed,omitempty"`
	Cost   money.Amount `json:"cost,omitempty"`
	Job    jobs.ID      `json:"job_id,omitempty"`
}

func (v View) ShowTake(take canvas.Take) Take {
	card, _ := v.Canvas.Cards.Get(take.Card)
	cast := v.Canvas.Cast(card, v.Extent)
	inUse := take.Asset == cast.Picture || take.Asset == cast.Sound
	return Take{take.ID, take.Card, take.Asset, inUse, take.Model, canvas.Shortened(take.Prompt, 5*briefText), take.Seed, take.Cost, take.Job}
}

// Board is a board's region and the order of its cards.
type Board struct {
	ID   id.Board `json:"id"`
	Name string   `json:"name"`
	canvas.Frame
	Columns   int          `json:"columns"`
	Colour    *draw.Colour `json:"colour,omitempty"`
	SlotCount int          `json:"slot_count"`
	// Cards are in slot order. A long board leaves them to board_get.
	Cards []id.Card `json:"card_ids,omitempty"`
}

func ShowBoard(board canvas.Board) Board {
	const mostListed = 100
	shown := Board{board.ID, board.Name, board.Frame(), board.Columns, board.Colour, len(board.Slots), nil}
	if len(board.Slots) <= mostListed {
		shown.Cards = slices.DeleteFunc(slices.Clone(board.Slots), func(card id.Card) bool { return card == "" })
	}
	return shown
}

// Area is a part of the canvas, which defaults to all of it.
type Area struct {
	Region  *canvas.Frame `json:"region,omitempty"`
	BoardID id.Board      `json:"board_id,omitempty"`
}

func areaOf(v View, a Area) (area image.Rectangle, err error) {
	switch {
	case a.Region != nil && a.BoardID != "":
		return area, fault.New(fault.InvalidArgument, "give region or board_id, not both")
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

func boardsIn(v View, area image.Rectangle) []canvas.Board {
	return slices.DeleteFunc(slices.Collect(v.Canvas.Boards()), func(board canvas.Board) bool { return !board.Frame().Rect().Overlaps(area) })
}

// CanvasPage is a page of one list: the boards in an area, and then its cards.
type CanvasPage struct {
	// Bounds holds all that the canvas has.
	Bounds canvas.Frame `json:"bounds,omitzero"`
	Boards []Board      `json:"boards"`
	Cards  []Card       `json:"cards"`
	session.Paging
}

// ReadCanvas reads the boards and the cards that reach into an area, oldest first.
func ReadCanvas(c Call, a Area, page session.Page) (read CanvasPage, err error) {
	v, err := c.View()
	if err != nil {
		return read, err
	}
	area, err := areaOf(v, a)
	type thing struct {
		*Board `json:"b,omitempty"`
		*Card  `json:"c,omitempty"`
	}
	var shows []func() thing
	for _, board := range boardsIn(v, area) {
		shows = append(shows, func() thing { return thing{Board: new(ShowBoard(board))} })
	}
	for _, card := range v.Canvas.Within(area) {
		shows = append(shows, func() thing { return thing{Card: new(v.ShowCard(card))} })
	}
	things, paging := session.PageOf(shows, page, func(show func() thing) thing { return show() })
	read = CanvasPage{canvas.FrameOf(v.Canvas.Extent()), []Board{}, []Card{}, paging}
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
	Card
	// Clips were made from it, and follow it. DrawnOnBy are the cards that have it as a source.
	Clips     []id.Clip `json:"clip_ids,omitempty"`
	DrawnOnBy []id.Card `json:"drawn_on_by,omitempty"`
	Takes     []Take    `json:"takes"`
	session.Paging
}

// DescribeCard reads one.
func DescribeCard(c Call, name id.Card, page session.Page) (detail CardDetail, err error) {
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
	for _, clip := range v.Cut.TiedTo(name, timeline.Roles...) {
		detail.Clips = append(detail.Clips, clip.ID)
	}
	for _, other := range v.Canvas.Where(func(other canvas.Card) bool { return slices.Contains(other.All(), name) }) {
		detail.DrawnOnBy = append(detail.DrawnOnBy, other.ID)
	}
	detail.Clips, detail.DrawnOnBy = detail.Clips[:min(len(detail.Clips), mostListed)], detail.DrawnOnBy[:min(len(detail.DrawnOnBy), mostListed)]
	detail.Takes, detail.Paging = session.PageOf(v.Canvas.Takes(name), page, v.ShowTake)
	return detail, nil
}

// BoardDetail is a page of a board's slots.
type BoardDetail struct {
	Board
	// Duration is about how long a cut of it would be.
	Duration Seconds     `json:"duration"`
	Slots    []BoardSlot `json:"slots"`
	session.Paging
}

// BoardSlot is a place in a board. An empty one has no card.
type BoardSlot struct {
	Slot int   `json:"slot"`
	Card *Card `json:"card,omitempty"`
}

// DescribeBoard reads a board's slots in order.
func DescribeBoard(c Call, name id.Board, page session.Page) (detail BoardDetail, err error) {
	v, err := c.View()
	if err != nil {
		return detail, err
	}
	board, err := v.Canvas.FindBoard(name)
	if err != nil {
		return detail, err
	}
	var length mediatime.Ticks
	slots := make([]BoardSlot, len(board.Slots))
	for i, name := range board.Slots {
		slots[i].Slot = i + 1
		if card, ok := v.Canvas.Cards.Get(name); ok {
			slots[i].Card = new(v.ShowCard(card))
			slots[i].Card.Seat, length = canvas.Seat{}, length+slots[i].Card.Duration.Ticks()
		}
	}
	detail.Board, detail.Duration = ShowBoard(board), Seconds(length)
	detail.Slots, detail.Paging = session.PageOf(slots, page, lists.Identity)
	return detail, nil
}

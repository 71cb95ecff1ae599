package boards

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// CardsArg names one card or several.
type CardsArg struct {
	CardID  id.Card   `json:"card_id,omitempty"`
	CardIDs []id.Card `json:"card_ids,omitempty" doc:"Several instead of one."`
}

var errNoCards = fault.Invalid("give card_id or card_ids; canvas_get lists the ids")

func cardsOf(v edit.View, set CardsArg) ([]canvas.Card, error) {
	if set.CardID == "" && len(set.CardIDs) == 0 {
		return nil, errNoCards
	}
	return v.FindCards(edit.JoinIDs(set.CardID, set.CardIDs))
}

// PositionArg is the top left of something on the canvas.
type PositionArg struct {
	X *int `json:"x,omitempty" min:"-10000000" max:"10000000"`
	Y *int `json:"y,omitempty" min:"-10000000" max:"10000000"`
}

func (c PositionArg) given() bool { return c != PositionArg{} }

// orElse takes what is left out from a point.
func (c PositionArg) orElse(was image.Point) image.Point {
	return image.Pt(*cmp.Or(c.X, &was.X), *cmp.Or(c.Y, &was.Y))
}

// TargetBoardArg is where new cards go.
type TargetBoardArg struct {
	Board id.Board `json:"board_id,omitempty" doc:"Into its next empty slots."`
}

// CreateCardArgs is what a card starts with.
type CreateCardArgs struct {
	Kind     canvas.Kind  `json:"kind"`
	Name     string       `json:"name,omitempty"`
	Text     string       `json:"text,omitempty" like:"canvas.Card.Text"`
	Asset    id.Asset     `json:"asset_id,omitempty"`
	Shot     id.Shot      `json:"shot_id,omitempty"`
	Duration edit.Seconds `json:"duration,omitempty" like:"canvas.Card.Duration" doc:"Its seconds in a cut."`
	edit.TimelineArg
	PositionArg
	TargetBoardArg
}

// CreateCard adds a card where it is told, in a board, or in free space.
func CreateCard(e *edit.Edit, n CreateCardArgs) error {
	card := canvas.Card{
		Kind: n.Kind, Name: strings.TrimSpace(n.Name), Text: strings.TrimSpace(n.Text),
		Asset: n.Asset, Shot: n.Shot, Timeline: n.TimelineID, Duration: n.Duration.Ticks(),
	}
	if n.given() && n.Board != "" {
		return fault.Invalid("give x and y or board_id, not both")
	}
	if n.given() {
		card.Frame = canvas.FrameOf(image.Rectangle{Max: canvas.CardSize}.Add(n.orElse(image.Point{})))
	}
	if shot, ok := e.Scenes.Shots.Get(n.Shot); ok {
		card.Asset = cmp.Or(card.Asset, shot.Renders[scenes.ColourPass].Asset)
	}
	if card.Kind == canvas.Timeline {
		subject, err := e.Subject(n.TimelineID)
		if err != nil {
			return err
		}
		card.Timeline = subject.Timeline.ID
	}
	return addCards(e, n.TargetBoardArg, false, card)
}

// PlaceOnCanvas gives each of some assets a card.
func PlaceOnCanvas(e *edit.Edit, set edit.AssetsArg, to TargetBoardArg) error {
	names, err := set.All()
	if err != nil {
		return err
	}
	cards := make([]canvas.Card, len(names))
	for i, name := range names {
		cards[i] = canvas.Card{Kind: canvas.Media, Asset: name}
	}
	return addCards(e, to, set.AssetID == "" || len(names) > 1, cards...)
}

func addCards(e *edit.Edit, to TargetBoardArg, several bool, cards ...canvas.Card) error {
	if len(cards) > canvas.MaxCards {
		return fault.New(fault.OutOfRange, "a canvas has at most %d cards", canvas.MaxCards)
	}
	for _, card := range cards {
		if err := e.CheckCard(card); err != nil {
			return err
		}
	}
	names := e.Canvas.Add(cards...)
	for _, name := range names {
		e.ReportID(string(name), several)
	}
	if to.Board == "" {
		return nil
	}
	return SlotCards(e, SlotCardsArgs{BoardID: to.Board, CardsArg: CardsArg{CardIDs: names}})
}

// RenameCard gives a card a name, or takes it away.
func RenameCard(e *edit.Edit, name id.Card, to string) error {
	card, err := e.Canvas.Cards.Find(name)
	if err != nil {
		return err
	}
	_, err = ChangeCard(e, card, func(card *canvas.Card) error {
		card.Name = strings.TrimSpace(to)
		return nil
	})
	return err
}

// SetCardsArgs is what can be changed on cards. What is left out stays as it is.
type SetCardsArgs struct {
	CardsArg
	Text     *string       `json:"text,omitempty" like:"canvas.Card.Text"`
	Width    int           `json:"width,omitempty" min:"80" max:"2000"`
	Height   int           `json:"height,omitempty" min:"80" max:"2000"`
	Colour   *draw.Colour  `json:"colour,omitempty" doc:"CSS colour, or none."`
	Z        *int          `json:"z,omitempty" min:"-1000000" max:"1000000" doc:"Higher is in front."`
	Duration *edit.Seconds `json:"duration,omitempty" like:"canvas.Card.Duration" doc:"Its seconds in a cut. 0 lets its media decide."`
	edit.SourceRangeArg
}

// SetCards changes cards' words, looks or ranges.
func SetCards(e *edit.Edit, c SetCardsArgs) error {
	cards, err := cardsOf(e.View, c.CardsArg)
	if c.Out != nil && c.Duration != nil {
		return fault.Invalid("give either out or duration, not both")
	}
	for _, card := range cards {
		if slot := e.Canvas.SlotOf(card.ID); slot.Board != "" && c.Width+c.Height > 0 {
			e.Warn("Cards in %s have its size, which board_set changes; their own shows once they are out of it.", slot.Board)
		}
		_, err := ChangeCard(e, card, func(card *canvas.Card) error {
			card.Text, card.Z = strings.TrimSpace(*cmp.Or(c.Text, &card.Text)), *cmp.Or(c.Z, &card.Z)
			card.Width, card.Height = cmp.Or(c.Width, card.Width), cmp.Or(c.Height, card.Height)
			card.Colour = applyColour(card.Colour, c.Colour)
			card.Duration = c.Duration.Or(card.Duration)
			return setRange(e, card, c.SourceRangeArg)
		})
		if err != nil {
			return err
		}
	}
	return err
}

func applyColour(was, given *draw.Colour) *draw.Colour {
	if given != nil && given.A == 0 {
		return nil
	}
	return cmp.Or(given, was)
}

// setRange holds a range to the file or the timeline that it is a range of.
func setRange(e *edit.Edit, card *canvas.Card, r edit.SourceRangeArg) error {
	if r == (edit.SourceRangeArg{}) {
		return nil
	}
	clips := e.Assembler().Clips(*card)
	picture := clips.Picture
	if clips.Sound.Asset != "" && clips.Sound.Asset == card.Asset {
		picture = clips.Sound
	}
	extent, _ := e.Timelines.ExtentOf(picture, e.Extent)
	if extent.Still && (r.Out != nil || r.In.Ticks() < 0 || r.In.Ticks() >= timeline.MaxLength) {
		return fault.Invalid("%s has no moving picture to take a range of; duration sets its length, and in where a later take starts", card.ID)
	}
	if extent.Still {
		card.In = r.In.Ticks()
		return nil
	}
	asset, _ := e.Assets.Get(picture.Asset)
	r.In = cmp.Or(r.In, new(edit.Seconds(card.In)))
	span, err := r.Of(library.Asset{ID: id.Asset(picture.SourceName()), Media: library.Media{Duration: extent.Length}})
	if asset.Media.Kind == library.Video && !asset.Media.Picture.Variable {
		rate := asset.Media.Picture.Rate
		span.Start = max(min(rate.Snap(span.Start), (span.End-1).Floor(rate.Frame())), 0)
	}
	card.In = span.Start
	if r.Out != nil {
		card.Duration = span.Length()
	}
	return err
}

// SetReferencesArgs says what a card draws on. What is left out stays as it is.
type SetReferencesArgs struct {
	CardID     id.Card   `json:"card_id"`
	References []id.Card `json:"references,omitempty" doc:"Cards whose pictures guide its look. Empty clears them."`
	FirstFrame *id.Card  `json:"first_frame,omitempty" doc:"A card. Empty clears it."`
	LastFrame  *id.Card  `json:"last_frame,omitempty"`
}

// SetReferences chooses the cards that a card draws on. They need have no picture yet.
func SetReferences(e *edit.Edit, r SetReferencesArgs) error {
	card, err := e.Canvas.Cards.Find(r.CardID)
	if err != nil {
		return err
	}
	if r.References == nil && r.FirstFrame == nil && r.LastFrame == nil {
		return fault.Invalid("give references, first_frame or last_frame")
	}
	card.FirstFrame = *cmp.Or(r.FirstFrame, &card.FirstFrame)
	card.LastFrame = *cmp.Or(r.LastFrame, &card.LastFrame)
	if r.References != nil {
		card.References = edit.DistinctBy(r.References[:min(len(r.References), 2*canvas.MaxReferences)], lists.Identity)
	}
	e.Canvas.Cards.Put(card.ID, card)
	return e.CheckCard(card)
}

// DeleteCards removes cards with their takes. Their files stay in the library, and their clips in the cut.
func DeleteCards(e *edit.Edit, set CardsArg) error {
	if set.CardID == "" && len(set.CardIDs) == 0 {
		return errNoCards
	}
	cards, err := e.FindCards(edit.SkipDeleted(e, edit.JoinIDs(set.CardID, set.CardIDs), e.Canvas.Cards.Get))
	e.Canvas.Delete(cards)
	return err
}

// CardDetail is everything about a card, with a page of its takes.
type CardDetail struct {
	edit.Card
	// Clips were made from it, and follow it. ReferencedBy are the cards that have it as a source.
	Clips        []id.Clip   `json:"clip_ids,omitempty"`
	ReferencedBy []id.Card   `json:"drawn_on_by,omitempty"`
	Takes        []edit.Take `json:"takes"`
	session.Paging
}

// DescribeCard reads a card.
func DescribeCard(c edit.Call, name id.Card, page session.Page) (detail CardDetail, err error) {
	const maxListed = 100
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
	page.Limit = cmp.Or(page.Limit, 12)
	if page.Offset == 0 {
		detail.Text, page.Limit = card.Text, min(page.Limit, max(12-len(card.Text)/1000, 1))
	}
	for _, clip := range v.Timelines.ClipsOfCard(name, timeline.Roles...) {
		detail.Clips = append(detail.Clips, clip.ID)
	}
	for _, other := range v.Canvas.Where(func(other canvas.Card) bool { return slices.Contains(other.All(), name) }) {
		detail.ReferencedBy = append(detail.ReferencedBy, other.ID)
	}
	detail.Clips = detail.Clips[:min(len(detail.Clips), maxListed)]
	detail.ReferencedBy = detail.ReferencedBy[:min(len(detail.ReferencedBy), maxListed)]
	detail.Takes, detail.Paging = session.PageOf(v.Canvas.Takes(name), page, v.ShowTake)
	return detail, nil
}

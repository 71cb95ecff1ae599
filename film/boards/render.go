package boards

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"caskfilm/canvas"
	"caskfilm/canvas/paint"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// What one picture of the canvas has time for.
const maxThumbnails, maxArrows = 60, 200

// storyboard is a viewport of the canvas while its panels are being filled in.
type storyboard struct {
	edit.View
	paint.Viewport
	// clips is what each panel plays.
	clips    []canvas.Clips
	warnings []string
}

// RenderCanvas draws all of the canvas, a region or a board.
func RenderCanvas(ctx context.Context, c edit.Call, a AreaArg, picture edit.PictureArg) (edit.Picture, error) {
	v, err := c.View()
	if err != nil {
		return edit.Picture{}, err
	}
	area, err := areaOf(v, a)
	if err != nil {
		return edit.Picture{}, err
	}
	if area.Empty() {
		return edit.Picture{}, fault.New(fault.NothingToDo, "the canvas is empty; card_create and asset_place_on_canvas put things on it")
	}
	if a.Region == nil {
		area = area.Inset(-canvas.Gap)
	}
	const maxScale = 4 // pixels to a unit
	s := &storyboard{View: v, Viewport: paint.NewViewport(area, min(cmp.Or(picture.Width, min(1400, 2*area.Dx())), maxScale*area.Dx()))}
	s.Boards = boardsIn(v, area)
	for _, card := range canvas.SortByZ(v.Canvas.Within(area)) {
		s.addCard(card)
		s.addArrows(card)
	}
	return drawStoryboard(ctx, c, s, picture)
}

// RenderCard draws a card large, over its latest takes.
func RenderCard(ctx context.Context, c edit.Call, name id.Card, picture edit.PictureArg) (edit.Picture, error) {
	const columns, side, gap, maxTakes = 3, 220, 20, 9
	v, err := c.View()
	if err != nil {
		return edit.Picture{}, err
	}
	card, err := v.Canvas.Cards.Find(name)
	if err != nil {
		return edit.Picture{}, err
	}
	s, width := &storyboard{View: v}, columns*(side+gap)-gap
	placed := v.Canvas.Placed(card)
	card.Frame = canvas.Frame{Width: width, Height: min(max(width*placed.Height/placed.Width*5/6, width/2), 3*width/2)}
	s.addCard(card)
	takes, area := v.Canvas.Takes(name), card.Rect()
	if len(takes) > maxTakes {
		s.warnings = []string{fmt.Sprintf("Only the last %d takes are shown; asset_render_sheet shows others.", maxTakes)}
		takes = takes[len(takes)-maxTakes:]
	}
	for i, take := range takes {
		frame := canvas.Frame{
			X:      i % columns * (side + gap),
			Y:      card.Height + gap + i/columns*(side*4/5+gap),
			Width:  side,
			Height: side * 4 / 5,
		}
		s.addTake(take, frame)
		area = area.Union(frame.Rect())
	}
	viewport := paint.NewViewport(area.Inset(-gap), cmp.Or(picture.Width, draw.DefaultWidth))
	s.Area, s.Scale = viewport.Area, viewport.Scale
	return drawStoryboard(ctx, c, s, picture)
}

func (s *storyboard) add(panel paint.Panel, clips canvas.Clips, facts ...string) {
	panel.HasPicture = clips.Picture.Title == nil
	panel.Footer = strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), "  ·  ")
	s.Panels = append(s.Panels, panel)
	s.clips = append(s.clips, clips)
}

func formatLength(length mediatime.Ticks) string { return length.Round(mediatime.Second / 10).String() }

func (s *storyboard) addCard(card canvas.Card) {
	clips := s.Assembler().Clips(card)
	panel := paint.Panel{Card: card, Slot: s.Canvas.SlotOf(card.ID).Slot}
	panel.Name = cmp.Or(card.Name, s.NameOf(timeline.Clip{Asset: card.Asset, Nested: card.Timeline}))
	var length, takes string
	if card.Kind != canvas.Note || panel.Slot > 0 {
		length = formatLength(clips.Picture.Length)
	}
	if count := len(s.Canvas.Takes(card.ID)); count > 1 {
		takes = fmt.Sprint(count, " takes")
	}
	s.add(panel, clips, length, string(card.Shot), string(card.Timeline), string(clips.Picture.Asset), string(clips.Sound.Asset), takes)
}

// addTake shows a take as a card of its file would be shown.
func (s *storyboard) addTake(take canvas.Take, frame canvas.Frame) {
	card := canvas.Card{ID: id.Card(take.ID), Kind: canvas.Media, Frame: frame, Asset: take.Asset}
	clips := s.Assembler().Clips(card)
	asset, _ := s.Assets.Get(take.Asset)
	card.Name = cmp.Or(take.Model, asset.Name)
	facts := []string{string(asset.Media.Kind), string(asset.ID)}
	if asset.Media.Kind != library.Image {
		facts[0] = formatLength(asset.Media.Duration)
	}
	if take.Cost > 0 {
		facts = append(facts, take.Cost.String())
	}
	s.add(paint.Panel{Card: card, Selected: s.ShowTake(take).InUse}, clips, facts...)
}

func (s *storyboard) addArrows(card canvas.Card) {
	lane := 0
	add := func(name id.Card, label string) {
		if source, ok := s.Canvas.Cards.Get(name); ok && len(s.Arrows) < maxArrows {
			s.Arrows = append(s.Arrows, paint.Arrow{From: s.Canvas.Placed(source).Rect(), To: card.Rect(), Label: label, Lane: lane})
			lane++
		}
	}
	add(card.FirstFrame, "first")
	add(card.LastFrame, "last")
	for _, name := range card.References {
		add(name, "")
	}
}

func drawStoryboard(ctx context.Context, c edit.Call, s *storyboard, picture edit.PictureArg) (edit.Picture, error) {
	if err := loadWaveforms(ctx, c, s); err != nil {
		return edit.Picture{}, err
	}
	if err := loadThumbnails(ctx, c, s); err != nil {
		return edit.Picture{}, err
	}
	return c.Picture(s.Draw(c.Renderer.Fonts), picture, s.warnings...)
}

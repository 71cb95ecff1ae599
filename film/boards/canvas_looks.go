package boards

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"caskfilm/canvas"
	"caskfilm/canvas/paint"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// What one picture of the canvas has time for.
const maxThumbnails, maxArrows = 60, 200

// storyboard is a wall that is being filled.
type storyboard struct {
	edit.View
	paint.Viewport
	// clips is what each panel plays.
	clips    []canvas.Clips
	warnings []string
}

// RenderCanvas draws all of the canvas, a region or a board.
func RenderCanvas(ctx context.Context, c edit.Call, a AreaArg, framing edit.PictureArg) (edit.Picture, error) {
	v, err := c.View()
	if err != nil {
		return edit.Picture{}, err
	}
	area, err := areaOf(v, a)
	if err != nil || area.Empty() {
		return edit.Picture{}, cmp.Or(err, fault.New(fault.NothingToDo, "the canvas is empty; card_create and asset_place_on_canvas put things on it"))
	} else if a.Region == nil {
		area = area.Inset(-canvas.Gap)
	}
	const closest = 4 // pixels to a unit
	s := &storyboard{View: v, Viewport: paint.NewViewport(area, min(cmp.Or(framing.Width, min(1400, 2*area.Dx())), closest*area.Dx()))}
	s.Boards = boardsIn(v, area)
	for _, card := range canvas.SortByZ(v.Canvas.Within(area)) {
		s.addCard(card)
		s.addArrows(card)
	}
	return drawStoryboard(ctx, c, s, framing)
}

// RenderCard draws a card large, over its latest takes.
func RenderCard(ctx context.Context, c edit.Call, name id.Card, framing edit.PictureArg) (edit.Picture, error) {
	const columns, side, gap, mostTakes = 3, 220, 20, 9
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
	if len(takes) > mostTakes {
		s.warnings, takes = []string{fmt.Sprintf("Only the last %d takes are shown; asset_render_sheet shows others.", mostTakes)}, takes[len(takes)-mostTakes:]
	}
	for i, take := range takes {
		frame := canvas.Frame{X: i % columns * (side + gap), Y: card.Height + gap + i/columns*(side*4/5+gap), Width: side, Height: side * 4 / 5}
		s.addTake(take, frame)
		area = area.Union(frame.Rect())
	}
	wall := paint.NewViewport(area.Inset(-gap), cmp.Or(framing.Width, draw.DefaultWidth))
	s.Area, s.Scale = wall.Area, wall.Scale
	return drawStoryboard(ctx, c, s, framing)
}

func (s *storyboard) add(panel paint.Panel, plays canvas.Clips, facts ...string) {
	panel.HasPicture = plays.Picture.Title == nil
	panel.Footer = strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), "  ·  ")
	s.Panels, s.clips = append(s.Panels, panel), append(s.clips, plays)
}

func formatLength(length mediatime.Ticks) string { return length.Round(mediatime.Second / 10).String() }

func (s *storyboard) addCard(card canvas.Card) {
	plays := s.Cutter().Clips(card)
	panel := paint.Panel{Card: card, Slot: s.Canvas.SlotOf(card.ID).Slot}
	panel.Name = cmp.Or(card.Name, s.NameOf(timeline.Clip{Asset: card.Asset, Nested: card.Timeline}))
	var length, takes string
	if card.Kind != canvas.Note || panel.Slot > 0 {
		length = formatLength(plays.Picture.Length)
	}
	if count := len(s.Canvas.Takes(card.ID)); count > 1 {
		takes = fmt.Sprint(count, " takes")
	}
	s.add(panel, plays, length, string(card.Shot), string(card.Timeline), string(plays.Picture.Asset), string(plays.Sound.Asset), takes)
}

// addTake shows a take as a card of its file would be shown.
func (s *storyboard) addTake(take canvas.Take, frame canvas.Frame) {
	card := canvas.Card{ID: id.Card(take.ID), Kind: canvas.Media, Frame: frame, Asset: take.Asset}
	plays := s.Cutter().Clips(card)
	asset, _ := s.Assets.Get(take.Asset)
	card.Name = cmp.Or(take.Model, asset.Name)
	facts := []string{string(asset.Media.Kind), string(asset.ID)}
	if asset.Media.Kind != library.Image {
		facts[0] = formatLength(asset.Media.Duration)
	}
	if take.Cost > 0 {
		facts = append(facts, take.Cost.String())
	}
	s.add(paint.Panel{Card: card, Selected: s.ShowTake(take).InUse}, plays, facts...)
}

func (s *storyboard) addArrows(card canvas.Card) {
	lane := 0
	add := func(name id.Card, label string) {
		if source, ok := s.Canvas.Cards.Get(name); ok && len(s.Arrows) < maxArrows {
			s.Arrows, lane = append(s.Arrows, paint.Arrow{From: s.Canvas.Placed(source).Rect(), To: card.Rect(), Label: label, Lane: lane}), lane+1
		}
	}
	add(card.FirstFrame, "first")
	add(card.LastFrame, "last")
	for _, name := range card.References {
		add(name, "")
	}
}

func drawStoryboard(ctx context.Context, c edit.Call, s *storyboard, framing edit.PictureArg) (edit.Picture, error) {
	if err := cmp.Or(loadWaveforms(ctx, c, s), loadThumbnails(ctx, c, s)); err != nil {
		return edit.Picture{}, err
	}
	return c.Picture(s.Draw(c.Renderer.Fonts), framing, s.warnings...)
}

// panelsToLoad lists the panels, up to a limit, that have something and are large enough to show it.
func (s *storyboard) panelsToLoad(has func(panel int) bool) (panels []int) {
	const smallest, tooMany = 40, "There are too many cards here to show each one's picture and sound; look at a region or a board."
	for i, panel := range s.Panels {
		if !has(i) {
			continue
		} else if float64(panel.Width)*s.Scale >= smallest && len(panels) < maxThumbnails {
			panels = append(panels, i)
		} else if !slices.Contains(s.warnings, tooMany) {
			s.warnings = append(s.warnings, tooMany)
		}
	}
	return panels
}

func loadWaveforms(ctx context.Context, c edit.Call, s *storyboard) error {
	var assets []id.Asset
	panels := s.panelsToLoad(func(i int) bool { return s.clips[i].Sound.Asset != "" })
	for _, i := range panels {
		assets = append(assets, s.clips[i].Sound.Asset)
	}
	heard, warnings, err := timelines.MeasureLevels(ctx, c, s.View, assets)
	for _, i := range panels {
		s.Panels[i].Waveform = timelines.Waveform(heard[s.clips[i].Sound.Asset], 0, func(from, to float64) mediatime.Range {
			at := func(part float64) mediatime.Ticks {
				return s.clips[i].Sound.In + mediatime.Ticks(part*float64(s.clips[i].Sound.Length))
			}
			return mediatime.Range{Start: at(from), End: at(to)}
		})
	}
	s.warnings = append(s.warnings, warnings...)
	return err
}

// loadThumbnails gives each panel the middle frame of its range. Sizes go by steps, so that a second look finds them in the cache.
func loadThumbnails(ctx context.Context, c edit.Call, s *storyboard) error {
	batches := map[image.Point][]int{}
	for _, i := range s.panelsToLoad(func(i int) bool { return s.Panels[i].HasPicture }) {
		step, shape := 160, image.Point{}
		if asset, isFile := s.Assets.Get(s.clips[i].Picture.Asset); isFile {
			shape = edit.DisplaySize(asset)
		} else {
			film, _ := s.Timelines.All.Get(s.clips[i].Picture.Nested)
			shape = film.Format.Size()
		}
		for room := draw.Fit(shape, s.PictureSize(s.Panels[i])); step < min(max(room.X, room.Y), draw.MaxSide/2); {
			step *= 2
		}
		size := edit.EvenFrameSize(draw.Fit(shape, image.Pt(step, step)))
		batches[size] = append(batches[size], i)
	}
	for size, panels := range batches {
		if err := loadThumbnailsAt(ctx, c, size, s, panels); err != nil {
			return err
		}
	}
	return nil
}

func loadThumbnailsAt(ctx context.Context, c edit.Call, size image.Point, s *storyboard, panels []int) error {
	var moments []compile.FrameRef
	var files []int
	for _, i := range panels {
		picture := s.clips[i].Picture
		extent, _ := s.Timelines.ExtentOf(picture, s.Extent)
		middle := max(min(picture.In+picture.Length/2, extent.Length-mediatime.Second/10), 0)
		if asset, isFile := s.Assets.Get(picture.Asset); isFile {
			moments, files = append(moments, compile.FrameRef{Asset: asset, At: middle}), append(files, i)
			continue
		}
		subject, _ := s.Subject(picture.Nested)
		looks, err := c.Renderer.Look(ctx, subject, []mediatime.Ticks{middle.Floor(subject.Timeline.Format.Rate.Frame())}, edit.WholeView(edit.FrameSize(subject), size))
		if err != nil {
			return err
		}
		s.setThumbnails(looks, i)
	}
	looks, err := c.RenderAssetFrames(ctx, s.View, moments, size, edit.WholeView(size, size))
	if err == nil {
		s.setThumbnails(looks, files...)
	}
	return err
}

func (s *storyboard) setThumbnails(looks compile.Looks, panels ...int) {
	for n, i := range panels {
		s.Panels[i].Picture = looks.Frames[n].Image
	}
	s.warnings = append(s.warnings, looks.Warnings...)
}

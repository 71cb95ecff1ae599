package projects

import (
	"context"
	"image"
	imagedraw "image/draw"

	"caskfilm/canvas"
	"caskfilm/common/previews"
	"caskfilm/engine/store"
	"caskfilm/film/assets"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/film/flowlink"
	"caskfilm/film/timelines"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// These answer the monitor page. It is no agent, so they are whole rather than paged.

// MonitorTimeline is all that the page draws of a timeline.
type MonitorTimeline struct {
	edit.TimelineSummary
	Revision store.Revision `json:"revision"`
	Frames   int64          `json:"frames"`
	// SegmentFrames is how many frames are rendered for playing at a time.
	SegmentFrames int64 `json:"reel_frames"`
	// FirstLabel is the number of frames from 00:00:00:00 to its start.
	FirstLabel int64 `json:"first_label"`
	DropFrame  bool  `json:"drop_frame"`

	Rows      []MonitorTrack         `json:"rows"`
	Captions  [][]edit.Cue           `json:"captions"`
	Markers   []edit.Marker          `json:"markers"`
	Timelines []edit.TimelineSummary `json:"timelines"`
	// Stamps change whenever an asset would look or sound different.
	Stamps map[id.Asset]cache.Key `json:"stamps"`
}

// MonitorTrack is a track. The first is the highest.
type MonitorTrack struct {
	edit.TrackSummary
	Clips []MonitorClip `json:"clips"`
}

// MonitorClip is a clip with what its bar shows.
type MonitorClip struct {
	edit.Clip
	Name    string `json:"name"`
	Audible bool   `json:"heard,omitempty"`
}

// ReadMonitorTimeline reads a whole timeline.
func ReadMonitorTimeline(_ context.Context, c edit.Call, on edit.TimelineArg) (MonitorTimeline, error) {
	subject, err := c.Subject(on.TimelineID)
	if err != nil {
		return MonitorTimeline{}, err
	}
	v := edit.ViewOfSubject(subject).WithCurrentLinks()
	rate, start := subject.Timeline.Format.Rate, subject.Timeline.TimecodeAt(0)
	film := MonitorTimeline{
		TimelineSummary: edit.SummarizeTimeline(subject),
		Revision:        v.Revision,
		Frames:          rate.Count(subject.Duration()),
		SegmentFrames:   previews.SegmentFrames(rate),
		FirstLabel:      start.Frame,
		DropFrame:       start.Drop,
		Markers:         lists.Map(timelines.MarkersIn(subject, timeline.Always), edit.ShowMarker),
		Stamps:          map[id.Asset]cache.Key{},
	}
	for _, track := range v.TracksTopDown(subject.Timeline.ID) {
		row := MonitorTrack{TrackSummary: v.ShowTrack(track), Clips: []MonitorClip{}}
		for _, clip := range timelines.ClipsShown(v, track, mediatime.Span(0, timeline.MaxLength)) {
			if asset, isFile := v.Assets.Get(clip.Asset); isFile && film.Stamps[asset.ID] == "" {
				film.Stamps[asset.ID] = stampOf(asset, v.Dir)
			}
			audible := clip.Asset != "" && clip.Outputs(effect.Sound, track) && v.Has(clip, effect.Sound)
			row.Clips = append(row.Clips, MonitorClip{Clip: v.ShowClip(clip), Name: v.NameOf(clip.Clip), Audible: audible})
		}
		film.Rows = append(film.Rows, row)
	}
	for other := range v.Timelines.All.Values() {
		film.Timelines = append(film.Timelines, edit.SummarizeTimeline(compile.Subject{State: v.State, Timeline: other}))
	}
	captioner := compile.NewCaptioner(subject, c.Renderer.Fonts)
	for _, track := range v.Captions.TracksOf(subject.Timeline.ID) {
		shown, _, _ := captioner.Shown(track, mediatime.Span(0, timeline.MaxLength)) // a font that is missing must not hide the rest
		film.Captions = append(film.Captions, lists.Map(shown, edit.ShowCue))
	}
	return film, nil
}

// CardMap is where the cards are, from the back to the front.
type CardMap struct {
	Bounds canvas.Frame `json:"bounds"`
	Cards  []CardPlace  `json:"cards"`
}

// CardPlace is where one card is.
type CardPlace struct {
	ID id.Card `json:"id"`
	canvas.Frame
}

// ReadCardMap reads the places of all the cards.
func ReadCardMap(_ context.Context, c edit.Call) (CardMap, error) {
	v, err := c.View()
	if err != nil {
		return CardMap{}, err
	}
	extent := v.Canvas.Extent()
	cards := canvas.SortByZ(v.Canvas.Within(extent))
	places := lists.Map(cards, func(card canvas.Card) CardPlace { return CardPlace{ID: card.ID, Frame: card.Frame} })
	return CardMap{Bounds: canvas.FrameOf(extent), Cards: places}, nil
}

// RenderSegmentArgs names a few seconds of a film.
type RenderSegmentArgs struct {
	edit.TimelineArg
	previews.SegmentArg
}

// RenderSegment renders a segment for playing.
func RenderSegment(ctx context.Context, c edit.Call, r RenderSegmentArgs) (previews.Blob, error) {
	subject, whole, err := c.FindRange(edit.RangeArg{TimelineArg: r.TimelineArg})
	if err != nil {
		return previews.Blob{}, err
	}
	span, err := r.Within(whole, subject.Timeline.Format.Rate)
	if err != nil {
		return previews.Blob{}, err
	}
	file, err := c.Renderer.Playback(ctx, subject, span)
	return previews.Segment(file), err
}

// RenderThumbnails draws frames of files side by side, each fitted into 16:9.
func RenderThumbnails(ctx context.Context, c edit.Call, frames []edit.AssetFrame) (edit.Picture, error) {
	size := image.Pt(160, 90)
	v, err := c.View()
	if err != nil {
		return edit.Picture{}, err
	}
	if len(frames) == 0 || len(frames) > edit.DefaultSheetFrames {
		return edit.Picture{}, fault.New(fault.OutOfRange, "ask for 1 to %d frames", edit.DefaultSheetFrames)
	}
	moments := make([]compile.FrameRef, len(frames))
	for i, frame := range frames {
		asset, _ := v.Assets.Get(frame.Asset)
		at := max(min(frame.Time.Ticks(), asset.Media.Duration-1), 0)
		if moments[i], err = assets.MomentOf(v, frame.Asset, edit.Seconds(at)); err != nil {
			return edit.Picture{}, err
		}
	}
	looks, err := c.RenderAssetFrames(ctx, v, moments, size, edit.WholeView(size, size))
	if err != nil {
		return edit.Picture{}, err
	}
	strip := image.NewRGBA(image.Rect(0, 0, len(frames)*size.X, size.Y))
	for i, look := range looks.Frames {
		imagedraw.Draw(strip, look.Image.Rect.Add(image.Pt(i*size.X, 0)), look.Image, image.Point{}, imagedraw.Src)
	}
	return c.Picture(strip, edit.PictureArg{})
}

// ReadWaveform gives the height of a file's waveform, from 0 to 255, for each hundredth of a second.
func ReadWaveform(ctx context.Context, c edit.Call, asset id.Asset) (previews.Blob, error) {
	v, err := c.View()
	if err != nil {
		return previews.Blob{}, err
	}
	levels, waiting, err := timelines.MeasureLevels(ctx, c, v, []id.Asset{asset})
	if len(waiting) > 0 {
		return previews.Blob{}, fault.New(fault.Timeout, "%s", waiting[0])
	}
	return previews.Waveform(levels[asset]), err
}

// stampOf changes with an asset's thumbnails. A Flow project's do so with no edit to the asset.
func stampOf(asset library.Asset, projectDir string) cache.Key {
	if asset.Media.Linked == nil {
		return cache.KeyOf(asset)
	}
	return cache.KeyOf(asset, flowlink.Stamp(asset, projectDir))
}

package timelines

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"

	"caskfilm/captions"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/timeline"
)

// The colours of a map.
var (
	trackColours = map[timeline.TrackKind]draw.Colour{
		timeline.Video: {R: 52, G: 86, B: 140, A: 255},
		timeline.Audio: {R: 44, G: 110, B: 84, A: 255},
		timeline.Music: {R: 36, G: 104, B: 120, A: 255},
	}
	graphicColour = draw.Colour{R: 116, G: 72, B: 150, A: 255}
	nestColour    = draw.Colour{R: 140, G: 96, B: 44, A: 255}
	markerColours = map[timeline.MarkerKind]draw.Colour{
		timeline.Note:    {R: 255, G: 214, B: 90, A: 255},
		timeline.ToDo:    {R: 255, G: 120, B: 110, A: 255},
		timeline.Chapter: {R: 130, G: 230, B: 160, A: 255},
	}
)

// mapper charts a span of a timeline.
type mapper struct {
	edit.View
	span mediatime.Range
	// pixel is the time that one pixel stands for.
	pixel      mediatime.Ticks
	levels     map[id.Asset][]float32
	thumbnails []thumbnail
}

// thumbnail is a picture that a bar has room for.
type thumbnail struct {
	compile.FrameRef
	row, bar int
	at       float64
}

var thumbnailSize = image.Pt(82, draw.ThumbnailHeight)

// RenderMap draws a part of a timeline as an editor's window would.
func RenderMap(ctx context.Context, c edit.Call, part edit.RangeArg, framing edit.PictureArg) (edit.Picture, error) {
	subject, span, err := c.FindRange(part)
	if err != nil {
		return edit.Picture{}, err
	}
	width := max(cmp.Or(framing.Width, 1200), 320)
	m := &mapper{View: edit.ViewOfSubject(subject), span: span, pixel: max(span.Length()/mediatime.Ticks(draw.ChartLength(width)), 1)}
	tracks := m.TracksTopDown(subject.Timeline.ID)
	var warnings []string
	if m.levels, warnings, err = MeasureLevels(ctx, c, m.View, m.audibleAssets(tracks)); err != nil {
		return edit.Picture{}, err
	}
	chart := draw.Chart{Ruler: m.ruler()}
	for _, track := range tracks {
		chart.Rows = append(chart.Rows, m.row(track, len(chart.Rows)))
	}
	if words := m.words(m.Reader().Speech(subject.Timeline.ID)); len(words.Bars) > 0 {
		chart.Rows = append(chart.Rows, words)
	}
	for _, marker := range MarkersIn(subject, span) {
		chart.Flags = append(chart.Flags, m.flag(mediatime.Span(marker.Start, marker.Length), marker.Name, markerColours[marker.Kind]))
	}
	wanted := m.sampledThumbnails()
	var refs []compile.FrameRef
	for _, one := range wanted {
		refs = append(refs, one.FrameRef)
	}
	looks, err := c.Renderer.AssetFrames(ctx, subject, refs, thumbnailSize.Mul(2), edit.WholeView(thumbnailSize.Mul(2), thumbnailSize))
	if err != nil {
		return edit.Picture{}, err
	}
	for i, one := range wanted {
		bar := &chart.Rows[one.row].Bars[one.bar]
		bar.Pictures = append(bar.Pictures, draw.Thumbnail{At: one.at, Image: looks.Frames[i].Image})
	}
	return c.Picture(chart.Draw(c.Renderer.Fonts, width), framing, append(warnings, looks.Warnings...)...)
}

func (m *mapper) audibleAssets(tracks []timeline.Track) (assets []id.Asset) {
	for _, track := range tracks {
		for _, clip := range ClipsShown(m.View, track, m.span) {
			if clip.Asset != "" && !clip.Muted && m.Has(clip, effect.Sound) {
				assets = append(assets, clip.Asset)
			}
		}
	}
	return assets
}

// ClipsShown gives a loop once for each time that it plays.
func ClipsShown(v edit.View, track timeline.Track, span mediatime.Range) (clips []timeline.Placed) {
	if track.Kind != timeline.Music {
		return v.Timelines.ClipsIn(track.ID, span)
	}
	for _, clip := range v.Timelines.ClipsIn(track.ID, mediatime.Span(0, span.End)) {
		clips = append(clips, v.Timelines.LoopPasses(clip, v.ExtentOf(clip), v.Timelines.Duration(track.Timeline))...)
	}
	return slices.DeleteFunc(clips, func(clip timeline.Placed) bool { return !clip.Span().Overlaps(span) })
}

func (m *mapper) fraction(t mediatime.Ticks) float64 { return (t - m.span.Start).Over(m.span.Length()) }

func (m *mapper) flag(span mediatime.Range, label string, colour draw.Colour) draw.Flag {
	return draw.Flag{From: m.fraction(span.Start), To: m.fraction(span.End), Label: label, Colour: colour}
}

// ruler counts in seconds, as the tools do, by 1, 2 or 5 times a power of ten.
func (m *mapper) ruler() (ticks []draw.Flag) {
	const apart = 64 // pixels
	step := 10 * mediatime.Millisecond
	for i := 0; step < apart*m.pixel; i++ {
		step = step * []mediatime.Ticks{4, 5, 4}[i%3] / 2
	}
	for at := m.span.Start.Ceil(step); at < m.span.End; at += step {
		ticks = append(ticks, m.flag(mediatime.Span(at, step), at.String(), draw.DimTextColour))
	}
	return ticks
}

func (m *mapper) row(track timeline.Track, number int) draw.Row {
	row := draw.Row{Name: track.Name}
	for _, clip := range ClipsShown(m.View, track, m.span) {
		bar := draw.Bar{
			Flag: m.flag(clip.Span(), string(clip.ID), trackColours[track.Kind]),
			Dim:  clip.Disabled || clip.Hidden || track.Disabled,
		}
		if room := clip.Span().Intersect(m.span).Length() / m.pixel; room > 110 && !clip.IsGraphic() {
			bar.Label += "  " + m.NameOf(clip.Clip)
		} else if room < 56 {
			bar.Label = strings.TrimPrefix(bar.Label, clip.ID.Kind()+"_")
		}
		bar.FadeIn = max(clip.PictureFade.In.Inside(), clip.SoundFade.In.Inside()).Over(m.span.Length())
		bar.FadeOut = max(clip.PictureFade.Out.Inside(), clip.SoundFade.Out.Inside()).Over(m.span.Length())
		if levels := m.levels[clip.Asset]; levels != nil && clip.Outputs(effect.Sound, track) {
			bar.Waveform = m.wave(clip, levels, clip.Gain+track.Gain)
		}
		switch asset, _ := m.Assets.Get(clip.Asset); {
		case clip.IsGraphic():
			bar.Colour, bar.Detail = graphicColour, m.NameOf(clip.Clip)
		case clip.Nested != "":
			bar.Colour = nestColour
		case track.Kind == timeline.Video:
			row.Tall = true
			shown := clip.Span().Intersect(m.span)
			for at := shown.Start; at < shown.End-4*m.pixel; at += mediatime.Ticks(thumbnailSize.X) * m.pixel {
				frame := m.Timelines.FrameOf(clip.Clip)
				m.thumbnails = append(m.thumbnails, thumbnail{
					FrameRef: compile.FrameRef{Asset: asset, At: clip.SourceFrameAt(at.Floor(frame), frame)},
					row:      number,
					bar:      len(row.Bars),
					at:       m.fraction(at),
				})
			}
		}
		row.Bars = append(row.Bars, bar)
		if clip.Transition != nil {
			row.Transitions = append(row.Transitions, m.flag(clip.Transition.Around(clip.End()), "", draw.White))
		}
	}
	return row
}

// words gives each word a bar where there is room for that, and otherwise each phrase.
func (m *mapper) words(words []captions.TimelineWord) draw.Row {
	const perLetter, phrase = 7, 160 // pixels
	outside := func(s captions.TimelineWord) bool { return s.Span.End < m.span.Start || s.Span.Start >= m.span.End }
	words = slices.DeleteFunc(slices.Clone(words), outside)
	inPhrase := func(first, next int) bool {
		return words[next].Span.Start-words[first].Span.Start < phrase*m.pixel && words[next].Span.Start-words[next-1].Span.End < 8*m.pixel
	}
	row := draw.Row{Name: "Words", Slim: true}
	single := perLetter*len(speech.Join(words)) < int(m.span.Length()/m.pixel)/2
	for from, to := 0, 1; from < len(words); from, to = to, to+1 {
		for !single && to < len(words) && inPhrase(from, to) {
			to++
		}
		span := mediatime.Range{Start: words[from].Span.Start, End: words[to-1].Span.End}
		row.Bars = append(row.Bars, draw.Bar{Flag: m.flag(span, speech.Join(words[from:to]), draw.SheetColour)})
	}
	return row
}

func (m *mapper) wave(clip timeline.Placed, levels []float32, gain float64) func(from, to float64) float64 {
	time := func(place float64) mediatime.Ticks {
		return m.span.Start + mediatime.Ticks(place*float64(m.span.Length()))
	}
	return Waveform(levels, gain, func(from, to float64) mediatime.Range {
		return clip.SourceOf(mediatime.Range{Start: time(from), End: time(to)})
	})
}

// sampledThumbnails keeps as many thumbnails, evenly spread, as can be decoded in a few seconds.
func (m *mapper) sampledThumbnails() (kept []thumbnail) {
	count := min(len(m.thumbnails), 48)
	for i := range count {
		kept = append(kept, m.thumbnails[i*len(m.thumbnails)/count])
	}
	return kept
}

package timelines

import (
	"slices"

	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/transition"
	"caskfilm/timeline"
)

// Page is a timeline with a page of its clips.
type Page struct {
	edit.TimelineSummary
	Revision store.Revision `json:"revision"`
	Tracks   []TrackPage    `json:"tracks"`
	session.Paging
}

// TrackPage is a track with its clips on this page, and the gaps before them.
type TrackPage struct {
	edit.TrackSummary
	Clips []edit.Clip      `json:"clips"`
	Gaps  []edit.TimeRange `json:"gaps,omitempty"`
}

// Read lists the clips that overlap a part of a timeline, track by track.
func Read(c edit.Call, part edit.RangeArg, only timeline.TrackRef, page session.Page) (Page, error) {
	subject, span, err := c.FindOpenRange(part)
	if err != nil {
		return Page{}, err
	}
	v := edit.ViewOfSubject(subject)
	tracks := v.Timelines.TracksOf(subject.Timeline.ID)
	if only != "" {
		track, err := v.Timelines.FindTrack(subject.Timeline.ID, only)
		if err != nil {
			return Page{}, err
		}
		tracks = []timeline.Track{track}
	}
	var clips []timeline.Placed
	for _, track := range tracks {
		clips = append(clips, v.Timelines.ClipsIn(track.ID, span)...)
	}
	type listed struct {
		Clip edit.Clip
		Gap  *edit.TimeRange `json:",omitempty"`
	}
	shown, paging := session.PageOf(clips, page, func(clip timeline.Placed) listed {
		if clip.Gap == 0 {
			return listed{v.ShowClip(clip), nil}
		}
		return listed{v.ShowClip(clip), &edit.TimeRange{Start: edit.Seconds(clip.Start - clip.Gap), End: edit.Seconds(clip.Start)}}
	})
	answer := Page{TimelineSummary: edit.SummarizeTimeline(subject), Revision: v.Revision, Tracks: []TrackPage{}, Paging: paging}
	for _, track := range tracks {
		row := TrackPage{TrackSummary: v.ShowTrack(track), Clips: []edit.Clip{}}
		for ; len(shown) > 0 && shown[0].Clip.Track == track.Name; shown = shown[1:] {
			shown[0].Clip.Track = ""
			row.Clips = append(row.Clips, shown[0].Clip)
			if shown[0].Gap != nil {
				row.Gaps = append(row.Gaps, *shown[0].Gap)
			}
		}
		answer.Tracks = append(answer.Tracks, row)
	}
	return answer, nil
}

// Instant is all that plays at one time.
type Instant struct {
	edit.FrameTime
	// Layers go from the top down, whether or not each is covered.
	Layers   []Playing     `json:"layers"`
	Sounds   []Playing     `json:"sounds"`
	Captions []edit.Cue    `json:"captions,omitempty"`
	Markers  []edit.Marker `json:"markers,omitempty"`
}

// Playing is a clip at one time.
type Playing struct {
	edit.VisibleClip
	Track string `json:"track"`
	// Inside is the clip whose nested timeline it is in.
	Inside     id.Clip         `json:"inside,omitempty"`
	Transition transition.Kind `json:"transition,omitempty"`
}

// ReadInstant lists what plays at a time, inside nested timelines too.
func ReadInstant(c edit.Call, on edit.TimelineArg, at edit.Seconds) (Instant, error) {
	subject, time, err := c.FrameAt(on, at)
	if err != nil {
		return Instant{}, err
	}
	v := edit.ViewOfSubject(subject)
	instant := Instant{FrameTime: frameTimeOf(subject.Timeline, time), Layers: []Playing{}, Sounds: []Playing{}}
	listPlaying(v, &instant.Layers, effect.Picture, subject.Timeline.ID, time, "")
	listPlaying(v, &instant.Sounds, effect.Sound, subject.Timeline.ID, time, "")
	instant.Markers, _ = session.PageOf(MarkersIn(subject, mediatime.Span(time, 1)), session.Page{Limit: 20}, edit.ShowMarker)
	captioner := compile.NewCaptioner(subject, c.Renderer.Fonts)
	for _, track := range captioner.DeliveredTracks(subject.Timeline.ID) {
		shown, _, err := captioner.Shown(track, mediatime.Span(time+subject.Timeline.Format.Rate.Frame()/2-1, 1))
		if err != nil {
			return instant, err
		}
		cues, _ := session.PageOf(shown, session.Page{Limit: 5}, edit.ShowCue)
		instant.Captions = append(instant.Captions, cues...)
	}
	return instant, nil
}

func listPlaying(v edit.View, list *[]Playing, kind effect.MediaType, film id.Timeline, at mediatime.Ticks, inside id.Clip) {
	const maxListed = 100
	for _, track := range slices.Backward(v.Timelines.TracksOf(film)) {
		segment := v.Timelines.SegmentAt(track.ID, at)
		if latest, inside := v.Timelines.ClipAt(track.ID, at); latest.Loop || inside && latest.Repeats() {
			passes := v.Timelines.LoopPasses(latest, v.ExtentOf(latest), at+1)
			segment.Clips = passes[len(passes)-1:]
		}
		for _, clip := range segment.Clips {
			if !clip.Outputs(kind, track) || !v.Has(clip, kind) || len(*list) >= maxListed {
				continue
			}
			playing := Playing{VisibleClip: visibleClip(v, clip, at), Track: track.Name, Inside: inside}
			if segment.Transition != nil {
				playing.Transition = segment.Transition.Kind
			}
			*list = append(*list, playing)
			if clip.Nested != "" {
				listPlaying(v, list, kind, clip.Nested, playing.SourceTime.Ticks(), clip.ID)
			}
		}
	}
}

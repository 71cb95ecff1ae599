package assets

import (
	"cmp"
	"context"
	"math"
	"slices"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/library/faces"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// FindShotsArgs says where to look for shots, and whether for their faces too.
type FindShotsArgs struct {
	ExcerptArg
	Faces bool `json:"faces,omitempty" doc:"List the faces in each shot, or in a still."`
}

// Shots are the parts of a video between its cuts.
type Shots struct {
	Shots []Shot `json:"shots"`
	session.Paging
}

// Shot has a list of faces, though it be empty, if they were asked for.
type Shot struct {
	Span
	Faces []Face `json:"faces,omitzero"`
	// MoreFaces counts those that are left out, for being smaller or more briefly in view.
	MoreFaces int `json:"more_faces,omitempty"`
}

// Face is one that is in view for a part of a shot.
type Face struct {
	Span
	// At is a time at which it is seen well, and Box where it is then.
	At         edit.Seconds `json:"at"`
	Box        FaceBox      `json:"box"`
	Confidence float64      `json:"confidence"`
}

// FaceBox is in fractions of the picture, from its top left.
type FaceBox struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// ShotsAnswer has the findings or a job.
type ShotsAnswer struct {
	*Shots
	session.Pending
}

// FindShots lists the shots in a video.
func FindShots(ctx context.Context, c edit.Call, query FindShotsArgs) (answer ShotsAnswer, err error) {
	find := query.shots
	if query.Faces {
		find = query.shotsWithFaces
	}
	answer.Shots, answer.JobID, err = analyse(ctx, c, query, []id.Asset{query.AssetID}, find)
	return answer, err
}

func (query FindShotsArgs) shots(ctx context.Context, run analysis.Run, sources []*decode.Source) (*Shots, error) {
	within, err := query.span(sources[0])
	if err != nil {
		return nil, err
	}
	cuts, err := run.Cuts(ctx, sources[0])
	if err != nil {
		return nil, err
	}
	spans := splitAt(mediatime.Range{End: sources[0].Media.Duration}, cuts)
	spans = slices.DeleteFunc(spans, func(span mediatime.Range) bool { return !span.Overlaps(within) })
	shown := &Shots{}
	shown.Shots, shown.Paging = session.PageOf(spans, query.Page, func(span mediatime.Range) Shot { return Shot{Span: showSpan(span)} })
	return shown, nil
}

// shotsWithFaces reads only the excerpt, and so ends the shots at its edges.
func (query FindShotsArgs) shotsWithFaces(ctx context.Context, run analysis.Run, sources []*decode.Source) (*Shots, error) {
	source, within := sources[0], mediatime.Range{}
	var err error
	if source.Media.Kind != library.Image {
		if within, err = query.span(source); err != nil {
			return nil, err
		}
	}
	tracks, err := faces.Find(ctx, run, source, within)
	if err != nil {
		return nil, err
	}
	cuts, err := faces.Cuts(ctx, run.Part(1, 1), source, within)
	if err != nil {
		return nil, err
	}
	shown := &Shots{}
	shown.Shots, shown.Paging = session.PageOf(splitAt(within, cuts), query.Page, func(span mediatime.Range) Shot {
		return showShot(span, tracks)
	})
	return shown, nil
}

func splitAt(whole mediatime.Range, cuts []mediatime.Ticks) []mediatime.Range {
	spans := []mediatime.Range{whole}
	for i, cut := range cuts {
		spans = append(spans, mediatime.Range{Start: cut, End: whole.End})
		spans[i].End = cut
	}
	return spans
}

// showShot lists the chief faces of a shot, the one that fills most of it first. A still's shot has no length.
func showShot(span mediatime.Range, tracks []faces.Track) Shot {
	const maxFaces = 20
	shot := Shot{Span: showSpan(span), Faces: []Face{}}
	for _, track := range tracks {
		if span.Empty() || track.Span.Overlaps(span) {
			shot.Faces = append(shot.Faces, showFace(track, track.Span.Intersect(span)))
		}
	}
	presence := func(f Face) float64 { return f.Confidence * f.Box.Height * float64(f.Out-f.In+1) }
	slices.SortStableFunc(shot.Faces, func(a, b Face) int { return cmp.Compare(presence(b), presence(a)) })
	shot.MoreFaces = max(len(shot.Faces)-maxFaces, 0)
	shot.Faces = shot.Faces[:len(shot.Faces)-shot.MoreFaces]
	return shot
}

func showFace(track faces.Track, during mediatime.Range) Face {
	best := faces.Sighting{At: during.Start}
	for _, sighting := range track.Sightings {
		if during.Contains(sighting.At) && sighting.Score > best.Score {
			best = sighting
		}
	}
	box := track.BoxAt(best.At).Intersect(raster.Unit)
	round := func(fraction float64) float64 { return math.Round(max(fraction, 0)*1000) / 1000 }
	return Face{
		Span:       showSpan(during),
		At:         edit.Seconds(best.At),
		Box:        FaceBox{X: round(box.Min.X), Y: round(box.Min.Y), Width: round(box.Size().X), Height: round(box.Size().Y)},
		Confidence: math.Round(track.Confidence*100) / 100,
	}
}

package faces

import (
	"context"
	"image"

	"caskfilm/internal/process"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/face"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// watch decodes a chunk once, for both its cuts and its faces.
//
// A cut is told from the frames on both sides of it. So the cuts in a chunk's first frames are the previous chunk's to find,
// which reads a little past its end.
func watch(
	ctx context.Context, source *decode.Source, c chunk, detector *face.Detector, effort face.Effort, progress func(float64),
) (findings, error) {
	defer process.BeginLowMemory()()
	timeOf := func(frame int) mediatime.Ticks {
		switch {
		case frame == 0:
			return 0
		case frame >= len(source.Index.Times):
			return source.Media.Duration
		}
		return source.Index.Times[frame] - source.Media.Picture.Zero
	}
	w := &watcher{
		findings: findings{Watched: mediatime.Range{Start: timeOf(c.First), End: timeOf(c.End)}},
		ownCuts:  mediatime.Range{Start: timeOf(c.First + analysis.CutLookback), End: timeOf(c.End + analysis.CutLookback)},
		source:   source,
		size:     source.SmallSize(face.FrameSide),
		detector: detector,
		effort:   effort,
		follower: face.NewFollower(detector, effort),
	}
	if c.First == 0 {
		w.ownCuts.Start = 0
	}
	span := mediatime.Range{Start: w.Watched.Start, End: timeOf(c.End + analysis.CutLookback + analysis.CutLookahead)}
	err := source.SmallFrames(ctx, decode.Sampling{Span: span, Size: w.size, YUV: true}, func(frame decode.SmallFrame) error {
		w.add(frame)
		progress(float64(frame.Time-span.Start) / float64(span.Length()))
		return ctx.Err()
	})
	if err != nil {
		return findings{}, err
	}
	for len(w.waiting) > 0 {
		w.advance()
	}
	w.endShot()
	return w.findings, nil
}

// watcher holds frames back until it knows whether they start a shot, and then has the faces in some of them followed.
type watcher struct {
	findings
	ownCuts   mediatime.Range
	source    *decode.Source
	size      image.Point
	detector  *face.Detector
	effort    face.Effort
	follower  *face.Follower
	cutFinder analysis.CutFinder
	waiting   []waitingFrame
	// followed has the pictures that the follower may still look at.
	followed []*raster.Frame
	// passed counts the frames that wait no longer, and due is when the next is to be followed.
	passed int
	due    mediatime.Ticks
}

type waitingFrame struct {
	at mediatime.Ticks
	// picture is nil for a frame that is not to be followed.
	picture *raster.Frame
}

func (w *watcher) add(frame decode.SmallFrame) {
	picture, next := frame.YUV.Resolved(), waitingFrame{at: frame.Time}
	w.cutFinder.Add(picture)
	number := w.passed + len(w.waiting)
	sudden := w.effort == face.Thorough && w.cutFinder.SuddenAt(number)
	if (number == 0 || sudden || frame.Time >= w.due) && frame.Time < w.Watched.End {
		// Timestamps are often rounded, so a frame may be a little early.
		const early = face.Interval / 10
		next.picture, w.due = picture.Retained(), frame.Time+face.Interval-early
	}
	w.waiting = append(w.waiting, next)
	if len(w.waiting) > analysis.CutLookahead {
		w.advance()
	}
}

func (w *watcher) advance() {
	next := w.waiting[0]
	if w.cutFinder.CutAt(w.passed) {
		w.endShot()
		if w.ownCuts.Contains(next.at) {
			w.Cuts = append(w.Cuts, next.at)
		}
	}
	if next.picture != nil {
		w.follow(next)
	}
	w.waiting = w.waiting[1:]
	w.passed++
}

// follow recycles the pictures that the follower is done with, since collecting them as garbage costs more than following a face.
func (w *watcher) follow(next waitingFrame) {
	w.follower.Add(next.at, next.picture)
	w.followed = append(w.followed, next.picture)
	if len(w.followed) > face.Lookback {
		w.followed[0].Recycle()
		w.followed = w.followed[1:]
	}
}

func (w *watcher) endShot() {
	for _, seen := range w.follower.Finish() {
		var trail []Sighting
		for _, sighting := range seen {
			trail = append(trail, sightingOf(sighting, w.size))
			// Where the rate is low or varies, a frame may be held for long, and the face stays where it is.
			if until := min(w.source.FrameAt(sighting.At).Shown.End, w.Watched.End) - 1; until-sighting.At >= unseen {
				sighting.At = until
				trail = append(trail, sightingOf(sighting, w.size))
			}
		}
		w.Trails = append(w.Trails, trail)
	}
	w.follower = face.NewFollower(w.detector, w.effort)
}

package tracking

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/library/faces"
	"caskfilm/media/face"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vision"
)

// followHeads carries each face on from both ends of its track by the look of its head.
// The detector loses a face that is half out of the picture, half hidden or turning away, and the rest of it still shows.
func followHeads(ctx context.Context, source *decode.Source, found []faces.Track, span mediatime.Range) ([]faces.Track, error) {
	extended := slices.Clone(found)
	for _, direction := range []mediatime.Ticks{1, -1} {
		s := sweep{source: source, found: found, direction: direction}
		for n := range found {
			if h := s.headOf(n, span); h.limit*direction > h.at*direction {
				s.waiting = append(s.waiting, h)
			}
		}
		slices.SortStableFunc(s.waiting, func(a, b *head) int { return cmp.Compare(a.at*direction, b.at*direction) })
		heads := slices.Clone(s.waiting)
		for len(s.waiting) > 0 {
			if err := s.run(ctx); err != nil {
				return nil, err
			}
		}
		for _, h := range heads {
			extended[h.track] = extended[h.track].Extended(h.sightings)
		}
	}
	return extended, nil
}

// head is followed from one end of a track, which is the frame that starts at a time, as far as the frame that starts at a limit.
type head struct {
	track     int
	at, limit mediatime.Ticks
	// face is its box at that end, in fractions of the picture.
	face    raster.Rect
	tracker *vision.BoxTracker
	// last is the time of the latest frame. It was last seen at another, and last looked much as at first at a third.
	last, seen, known mediatime.Ticks
	sightings         []faces.Sighting
}

// sweep follows all the heads that go in one direction of time, so that they share their frames.
type sweep struct {
	source          *decode.Source
	found           []faces.Track
	direction       mediatime.Ticks
	waiting, active []*head
}

func (s *sweep) headOf(n int, span mediatime.Range) *head {
	track := s.found[n]
	span = span.Intersect(track.Shot)
	if !track.Sure() { // a patch of wall would be followed for ever
		span = span.Intersect(mediatime.Range{Start: track.Seen.Start - mediatime.Second, End: track.Seen.End + mediatime.Second})
	}
	at, limit := track.Seen.Start, span.Start
	if s.direction > 0 {
		at, limit = track.Seen.End-1, library.LastFrameTime(span)
	}
	return &head{track: n, at: s.source.FrameAt(at).Start, limit: s.source.FrameAt(limit).Start, face: track.BoxAt(at)}
}

var errIdle = errors.New("no head is being followed")

// run decodes from the first head that waits, until none is followed and the next is far off.
func (s *sweep) run(ctx context.Context) error {
	defer process.BeginLowMemory()()
	first, frames, size := s.waiting[0], s.source.SmallFrames, s.source.SmallSize(face.FrameSide)
	sampling := decode.Sampling{Span: mediatime.Range{Start: first.at, End: s.source.Media.Duration}, Size: size}
	if s.direction < 0 {
		sampling.Span = mediatime.Range{End: s.source.FrameAt(first.at).Shown.End}
		frames = func(ctx context.Context, sampling decode.Sampling, visit func(decode.SmallFrame) error) error {
			return framesBackwards(ctx, s.source, sampling, visit)
		}
	}
	err := frames(ctx, sampling, s.next)
	s.waiting, s.active = slices.DeleteFunc(s.waiting, func(h *head) bool { return h == first }), nil
	if errors.Is(err, errIdle) {
		return nil
	}
	return err
}

func (s *sweep) next(frame decode.SmallFrame) error {
	const worthSeeking = 3 * mediatime.Second
	pyramid := vision.NewPyramid(frame.Grey)
	s.active = slices.DeleteFunc(s.active, func(h *head) bool { return !h.follow(pyramid, frame.Time) || s.meetsFace(h) })
	for len(s.waiting) > 0 && s.waiting[0].at*s.direction <= frame.Time*s.direction {
		if h := s.waiting[0]; h.start(pyramid, frame.Time) {
			s.active = append(s.active, h)
		}
		s.waiting = s.waiting[1:]
	}
	if len(s.active) == 0 && (len(s.waiting) == 0 || (s.waiting[0].at-frame.Time).Abs() > worthSeeking) {
		return errIdle
	}
	return nil
}

// meetsFace reports whether a head has come to where the detector has a face, which is most likely its own again.
func (s *sweep) meetsFace(h *head) bool {
	if len(h.sightings) == 0 {
		return false
	}
	now := h.sightings[len(h.sightings)-1]
	return slices.ContainsFunc(s.found, func(other faces.Track) bool {
		return other.Seen.Contains(now.At) && other.BoxAt(now.At).Distance(now.Box.Centre(), 0) < 0
	})
}

// start reports whether the head can be followed.
func (h *head) start(frame vision.Pyramid, at mediatime.Ticks) (distinct bool) {
	h.last, h.seen, h.known = at, at, at
	h.tracker, distinct = vision.NewBoxTracker(frame, frame.Bounds().SubRect(faces.Head(h.face)))
	return distinct
}

// follow takes the next frame, and reports whether to go on.
func (h *head) follow(frame vision.Pyramid, at mediatime.Ticks) bool {
	// A tracker that has slipped onto the background finds that from frame to frame, but it is never much like the head.
	const alike, maxUnseen, maxUnknown = 0.6, mediatime.Second / 4, 2 * mediatime.Second
	if at == h.last {
		return true
	}
	found := h.tracker.Next(frame, (at - h.last).Abs().Over(mediatime.Second))
	if found.Cut || found.Jumped {
		return false
	}
	h.last = at
	if found.Likeness > 0 && found.Familiarity >= unfamiliar {
		box := h.faceIn(raster.RectToRect(frame.Bounds(), raster.Unit).Bounds(found.Box))
		h.sightings, h.seen = append(h.sightings, faces.Sighting{At: at, Box: box, Score: found.Likeness}), at
	}
	if found.Familiarity >= alike {
		h.known = at
	}
	return (at-h.at).Abs() < (h.limit-h.at).Abs() && (at-h.seen).Abs() < maxUnseen && (at-h.known).Abs() < maxUnknown
}

// faceIn returns the face's box within the head's. It never shrinks, though a tracker's box does as the head goes out of sight.
func (h *head) faceIn(box raster.Rect) raster.Rect {
	face := raster.RectToRect(faces.Head(h.face), box).Bounds(h.face)
	return face.Outset(max(h.face.Size().Sub(face.Size()).MaxSide()/2, 0))
}

package export

import (
	"context"
	"errors"
	"fmt"

	"caskfilm/export/preset"
	"caskfilm/export/ratecontrol"
	"caskfilm/export/splice"
	"caskfilm/internal/fault"
)

// errWrongSize means that a draft was dropped for its size, before it was verified.
var errWrongSize = errors.New("the file is not of the size that was asked for")

// surelyOver is how many times its limit an estimate must be to be believed without encoding the rest.
const surelyOver = 1.3

// sizeSearch looks for the best quality at which a film comes under its limit.
type sizeSearch struct {
	*exportRun
	usual        Request
	usualSplices splice.Sources
	// usualSize is only an estimate until usualIsOver is set.
	usualSize   ratecontrol.Size
	usualIsOver bool

	file       preset.File
	soundShare float64
	search     ratecontrol.Search
	step       float64
}

// writeWithinLimit writes the film as usual if that is small enough, and else at the best quality that is.
func (x *exportRun) writeWithinLimit(ctx context.Context, request Request, splices splice.Sources) (Result, error) {
	estimate, err := x.estimateSize(ctx, request, splices)
	if err != nil {
		return Result{}, err
	}
	limit, copied := request.Preset.MaxBytes, x.plan.copiedBytes()
	scale, squeezable := request.Preset.Scale(x.plan.File)
	s := sizeSearch{
		exportRun: x, usual: request, usualSplices: splices, usualSize: estimate, usualIsOver: copied+estimate.Fixed > limit,
		file: x.plan.File, search: ratecontrol.Search{Scale: scale, Limit: limit},
	}
	if !squeezable || float64(estimate.Total()) < surelyOver*float64(limit) {
		if result, err := s.tryUsual(ctx); !errors.Is(err, errWrongSize) {
			return result, err
		}
	}
	if !squeezable {
		return Result{}, errCannotSqueeze(request.Preset, s.usualSize.Total())
	}
	start := s.shareWithSound()
	s.step = s.search.Guess(start)
	if copied == 0 { // the size of copied frames says little of the encoder's scale
		s.search.Record(start)
	}
	if err := s.trySamples(ctx); err != nil {
		return Result{}, err
	}
	return s.tryWhole(ctx)
}

// tryUsual writes the film as it would be with no limit, unless that is known to be too large.
func (s *sizeSearch) tryUsual(ctx context.Context) (Result, error) {
	if s.usualIsOver {
		return Result{}, errWrongSize
	}
	s.accept = func(size ratecontrol.Size) bool {
		s.usualSize, s.usualIsOver = size, size.Total() > s.search.Limit
		return !s.usualIsOver
	}
	return s.write(ctx, s.usual, s.usualSplices)
}

// shareWithSound gives the sound a fifth of the room, or all that the picture does not need. It returns the usual film with that sound.
func (s *sizeSearch) shareWithSound() ratecontrol.Trial {
	room, size := ratecontrol.AimShare*float64(s.search.Limit), s.usualSize
	s.soundShare = 1
	if size.Fixed > 0 {
		s.soundShare = min(max(room/5, room-float64(size.Variable))/float64(size.Fixed), 1)
	}
	s.soundShare = max(s.soundShare, s.file.LeastSoundShare())
	size.Fixed = int64(s.soundShare * float64(size.Fixed))
	return ratecontrol.Trial{Size: size}
}

// request returns the export at the present step.
func (s *sizeSearch) request(ctx context.Context) (Request, splice.Sources) {
	request := s.usual
	request.Preset = request.Preset.Squeezed(s.file, s.step, s.soundShare)
	return request, s.findSplices(ctx, request)
}

// trySamples finds the step on a sample of the pieces, if there are enough. Those of its last trial are then part of the film.
func (s *sizeSearch) trySamples(ctx context.Context) error {
	for {
		request, splices := s.request(ctx)
		size, err := s.estimateSize(ctx, request, splices)
		if err != nil || s.plan.samplePieces() == nil {
			return err
		}
		if s.step == s.search.Highest && float64(size.Total()) > surelyOver*float64(s.search.Limit) {
			return s.errTooSmall(size)
		}
		trial := ratecontrol.Trial{Step: s.step, Size: size}
		s.search.Record(trial)
		if s.step = s.search.Next(); s.step == trial.Step {
			// The slope is kept. The sizes were only estimates, and must not bound the real ones.
			s.search = ratecontrol.Search{Scale: s.search.Scale, Limit: s.search.Limit}
			return nil
		}
	}
}

// tryWhole writes drafts until one is of the right size.
func (s *sizeSearch) tryWhole(ctx context.Context) (Result, error) {
	var made ratecontrol.Size
	accept := func(size ratecontrol.Size) bool {
		made = size
		s.search.Record(ratecontrol.Trial{Step: s.step, Size: size})
		return size.Total() <= s.search.Limit && s.search.Next() == s.step
	}
	for {
		// So slight a squeeze means that the sample may have been harder than the rest.
		if s.step < s.search.PerHalving/3 {
			if result, err := s.tryUsual(ctx); !errors.Is(err, errWrongSize) {
				return result, err
			}
		}
		s.accept = accept
		request, splices := s.request(ctx)
		result, err := s.write(ctx, request, splices)
		if !errors.Is(err, errWrongSize) {
			const coarseSteps = 16 // from the end of the scale
			if s.plan.Preset.Picture != nil && s.step > s.search.Highest-coarseSteps {
				result.Warnings = append(result.Warnings, "The picture is coarse at this size. A smaller width or height would look cleaner.")
			}
			result.CRF = request.Preset.CRF()
			return result, err
		}
		if s.search.Next() == s.step {
			return Result{}, s.errTooSmall(made)
		}
		s.step = s.search.Next()
	}
}

func (s *sizeSearch) errTooSmall(least ratecontrol.Size) error {
	limit, length := megabytes(s.search.Limit), s.plan.Span.Length()
	if s.plan.Preset.Picture == nil || least.Fixed > s.search.Limit {
		return fault.New(fault.OutOfRange, "max_megabytes is %s, but at the lowest quality %s takes about %s MB, and its sound alone is too much; "+
			"raise it, or export a shorter range", limit, length, megabytes(least.Total()))
	}
	return fault.New(fault.OutOfRange, "max_megabytes is %s, but at the lowest quality %s at %dx%d takes about %s MB; "+
		"raise it, give a smaller width or height, or export a shorter range",
		limit, length, s.plan.Format.Width, s.plan.Format.Height, megabytes(least.Total()))
}

func errCannotSqueeze(p preset.Preset, bytes int64) error {
	return fault.New(fault.OutOfRange, "max_megabytes is %s, but the file takes about %s MB, and with the %s preset it has no quality to lower; "+
		"raise it, make the film smaller or shorter, or use .mp4, .webm, .mp3 or .m4a", megabytes(p.MaxBytes), megabytes(bytes), p.Name)
}

func megabytes(bytes int64) string {
	return fmt.Sprint(float64(bytes/100) / (preset.Megabyte / 100))
}

package clips

import (
	"cmp"
	"context"
	"math"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/loudness"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// SetGainArgs is a level for some clips.
type SetGainArgs struct {
	edit.ClipsArg
	Gain   *float64 `json:"gain_db,omitempty" min:"-96" max:"40"`
	Target *float64 `json:"target_lufs,omitempty" min:"-60" max:"-5" doc:"Instead: -16 suits speech. Clips of one file get one gain."`
}

// SetGain sets clips' volume, or brings them to a loudness.
func SetGain(ctx context.Context, c edit.Call, args SetGainArgs) (edit.Report, error) {
	if (args.Gain == nil) == (args.Target == nil) {
		return edit.Report{}, fault.Invalid("give either gain_db or target_lufs")
	}
	gains := func(of func(timeline.Placed) (float64, bool)) func(*edit.Edit) error {
		return func(e *edit.Edit) error {
			clips, err := e.ClipsWith(args.ClipsArg, effect.Sound)
			for _, clip := range clips {
				if gain, ok := of(clip); ok {
					e.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.Gain = gain })
				} else {
					e.Warn("%s is silent, muted or too short to measure, and keeps its gain.", clip.ID)
				}
			}
			return err
		}
	}
	if args.Gain != nil {
		return c.Edit(ctx, gains(func(timeline.Placed) (float64, bool) { return *args.Gain, true }))
	}
	return c.EditAfterAnalysis(ctx, args, func(ctx context.Context, s edit.Analysis) (func(*edit.Edit) error, error) {
		levels, err := loudnessOf(ctx, s, args.ClipsArg)
		return gains(func(clip timeline.Placed) (float64, bool) {
			level, measured := levels[clip.ID]
			return min(math.Round(10*(*args.Target-level))/10, 40), measured
		}), err
	})
}

// loudnessOf measures the clips of one recording together, so that the pieces of one speech keep their balance.
func loudnessOf(ctx context.Context, s edit.Analysis, set edit.ClipsArg) (map[id.Clip]float64, error) {
	type recording struct {
		film   id.Timeline
		source string
	}
	clips, err := s.ClipsOf(set)
	if err != nil {
		return nil, err
	}
	together, spans := map[recording][]id.Clip{}, map[recording]mediatime.Range{}
	for _, clip := range s.SoundsOf(clips) {
		if key := (recording{s.Timelines.TimelineOf(clip.Track).ID, clip.SourceName()}); s.Has(clip, effect.Sound) {
			together[key] = append(together[key], clip.ID)
			spans[key] = cmp.Or(spans[key], clip.Span()).Hull(clip.Span())
		}
	}
	levels := map[id.Clip]float64{}
	for key, names := range together {
		subject, _ := s.Subject(key.film)
		measured, err := s.Call.Renderer.Loudness(ctx, s.Run, subject, spans[key], names...)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if measured.Integrated > loudness.Min {
				levels[name] = measured.Integrated
			}
		}
	}
	return levels, nil
}

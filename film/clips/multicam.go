package clips

import (
	"cmp"
	"context"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// AngleSwitch is a cut to a camera.
type AngleSwitch struct {
	At     edit.Seconds `json:"at"`
	ClipID id.Clip      `json:"clip_id"`
}

// SwitchAnglesArgs says when each camera is shown.
type SwitchAnglesArgs struct {
	Cameras     []id.Clip     `json:"clip_ids" doc:"A clip of each camera. It stands for all that its track plays of that file."`
	Switches    []AngleSwitch `json:"switches,omitempty" doc:"Each lasts until the next. Without any, cut to whoever is speaking."`
	Microphones []id.Clip     `json:"microphone_ids,omitempty" doc:"For each camera, a clip of its speaker's microphone. Default: the camera's own sound."`
	MinShot     *edit.Seconds `json:"min_shot,omitempty" min:"0" doc:"Seconds. Default 2 when following speech."`
}

// SwitchAngles cuts between cameras by hiding all but one at each time.
func SwitchAngles(ctx context.Context, c edit.Call, args SwitchAnglesArgs) (edit.Report, error) {
	return c.EditAfterAnalysis(ctx, args, func(ctx context.Context, s edit.Analysis) (func(*edit.Edit) error, error) {
		cameras, span, err := anglesOf(s.View, args.Cameras)
		if err != nil {
			return nil, err
		}
		var turns []analysis.SpeakerTurn
		frame := s.Timelines.FrameOf(cameras[0].Clip)
		if len(args.Switches) > 0 {
			turns, err = givenTurns(s.View, args, cameras, span)
		} else {
			turns, err = speakerTurns(ctx, s, args, span)
		}
		if err != nil {
			return nil, err
		}
		return func(e *edit.Edit) error {
			for i, turn := range turns {
				shot := mediatime.Range{Start: turn.At.Round(frame), End: span.End}
				if i+1 < len(turns) {
					shot.End = turns[i+1].At.Round(frame)
				}
				e.Timelines.ShowAngle(cameras, turn.Speaker, shot)
			}
			e.Note("%d shots.", len(turns))
			return nil
		}, nil
	})
}

// anglesOf returns the cameras that some clips stand for, and all the time in which any runs.
func anglesOf(v edit.View, names []id.Clip) (angles []timeline.Angle, span mediatime.Range, err error) {
	clips, err := v.FindClips(names)
	if err != nil {
		return nil, span, err
	}
	if len(clips) < 2 {
		return nil, span, fault.Invalid("clip_ids needs a clip of each of at least two cameras; clip_add with sync_to lines them up")
	}
	span = clips[0].Span()
	for _, clip := range clips {
		track := v.Timelines.TrackOf(clip.Clip)
		if track.Kind != timeline.Video || clip.IsGraphic() || track.Timeline != v.Timelines.TrackOf(clips[0].Clip).Timeline ||
			slices.ContainsFunc(angles, func(a timeline.Angle) bool { return a.Track == clip.Track }) {
			return nil, span, fault.Invalid("%s is not footage on a video track of its own, in the same timeline as the rest", clip.ID)
		}
		angles = append(angles, timeline.Angle{Clip: clip.Clip})
		pieces := v.Timelines.AngleClips(angles[len(angles)-1], timeline.Always)
		span = span.Hull(pieces[0].Span()).Hull(pieces[len(pieces)-1].Span())
	}
	return angles, span, nil
}

func givenTurns(v edit.View, args SwitchAnglesArgs, cameras []timeline.Angle, span mediatime.Range) ([]analysis.SpeakerTurn, error) {
	var turns []analysis.SpeakerTurn
	byTime := func(a, b AngleSwitch) int { return cmp.Compare(a.At, b.At) }
	for _, cut := range slices.SortedStableFunc(slices.Values(args.Switches), byTime) {
		clip, rate, err := v.FindClip(cut.ClipID)
		if err != nil {
			return nil, err
		}
		isCamera := func(a timeline.Angle) bool { return a.Track == clip.Track && a.SourceName() == clip.SourceName() }
		turn := analysis.SpeakerTurn{At: rate.Snap(cut.At.Ticks()), Speaker: slices.IndexFunc(cameras, isCamera)}
		switch {
		case turn.Speaker < 0:
			return nil, fault.Invalid("%s is not one of the cameras in clip_ids", cut.ClipID)
		case len(v.Timelines.AngleClips(cameras[turn.Speaker], mediatime.Span(turn.At, 1))) == 0:
			return nil, fault.New(fault.OutOfRange, "the camera of %s has no picture at %s; the cameras run from %s", cut.ClipID, turn.At, span)
		case len(turns) > 0 && turn.At-turns[len(turns)-1].At < max(args.MinShot.Or(0), 1):
			return nil, fault.New(fault.OutOfRange, "the shot that ends at %s would last only %s", turn.At, turn.At-turns[len(turns)-1].At)
		}
		turns = append(turns, turn)
	}
	return turns, nil
}

func speakerTurns(ctx context.Context, s edit.Analysis, args SwitchAnglesArgs, span mediatime.Range) ([]analysis.SpeakerTurn, error) {
	if len(args.Microphones) == 0 {
		args.Microphones = args.Cameras
	} else if len(args.Microphones) != len(args.Cameras) {
		return nil, fault.Invalid("microphone_ids needs one clip for each of the %d cameras, in the same order", len(args.Cameras))
	}
	clips, err := s.FindClips(args.Microphones)
	if err != nil {
		return nil, err
	}
	var microphones [][]float32
	for _, clip := range clips {
		if clip.Asset == "" {
			return nil, fault.Invalid("%s does not play a file; give microphone_ids", clip.ID)
		}
		source, err := s.SourceOf(ctx, clip.Asset)
		if err != nil {
			return nil, err
		}
		own, err := s.Levels(ctx, source)
		if err != nil {
			return nil, err
		}
		levels := slices.Repeat([]float32{analysis.Silent}, int(span.Length()/analysis.TurnStep)+1)
		for _, piece := range s.Timelines.AngleClips(timeline.Angle{Clip: clip.Clip}, span) {
			heard := piece.Span().Intersect(span)
			for i := (heard.Start - span.Start) / analysis.TurnStep; span.Start+i*analysis.TurnStep < heard.End; i++ {
				levels[i] = analysis.PeakLevel(own, piece.SourceOf(mediatime.Span(span.Start+i*analysis.TurnStep, analysis.TurnStep)))
			}
		}
		microphones = append(microphones, levels)
	}
	turns := analysis.SpeakerTurns(microphones, args.MinShot.Or(2*mediatime.Second))
	if len(turns) == 0 {
		return nil, fault.New(fault.NothingToDo, "no one is clearly louder on one microphone than on the others; give microphone_ids, or the switches themselves")
	}
	for i := range turns {
		turns[i].At += span.Start
	}
	return turns, nil
}

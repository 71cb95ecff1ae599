package effects

import (
	"fmt"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/media/transition"
	"caskfilm/timeline"
)

// Alignment says on which side of its cut a transition lies.
type Alignment string

const (
	Centred   Alignment = "centre"
	BeforeCut Alignment = "before"
	AfterCut  Alignment = "after"
)

// Alignments lists them all.
var Alignments = []Alignment{Centred, BeforeCut, AfterCut}

// SetTransitionsArgs is a transition for the cuts at some clips' ends.
type SetTransitionsArgs struct {
	edit.ClipsArg
	transition.Style
	Duration *edit.Seconds `json:"duration,omitempty" doc:"Seconds. Default 0.5."`
	Align    Alignment     `json:"align,omitempty"`
	Slip     bool          `json:"slip,omitempty" doc:"If source is lacking, slip the clips to free some. No cut moves."`
	Shorten  bool          `json:"shorten,omitempty" doc:"If source is still lacking, shorten the clips, and so the film."`
}

// editPoint is the clips on both sides of a cut.
type editPoint struct{ outgoing, incoming timeline.Placed }

// cutsAfter returns the cuts at the ends of those of some clips that have one.
func cutsAfter(v edit.View, clips []timeline.Placed) (cuts []editPoint) {
	for _, clip := range clips {
		clip, _ = v.Timelines.Clip(clip.ID)
		if next, adjoins := v.Timelines.Next(clip); adjoins {
			cuts = append(cuts, editPoint{clip, next})
		}
	}
	return cuts
}

// SetTransitions puts a transition on cuts, and a crossfade on those of linked sound.
func SetTransitions(e *edit.Edit, args SetTransitionsArgs) error {
	clips, err := e.ClipsOf(args.ClipsArg)
	if err != nil {
		return err
	}
	if err := args.Check(); err != nil {
		return err
	}
	cuts := cutsAfter(e.View, clips)
	if len(cuts) == 0 {
		return fault.Invalid("no clip starts where %s ends, so there is no cut; name the outgoing clip, or use clip_set_fades to fade out", edit.ListClips(clips))
	}
	if len(cuts) < len(clips) {
		e.Note("%d of these have no clip straight after them, and so no transition.", len(clips)-len(cuts))
	}
	all, err := withOtherAngles(e.View, e.Timelines.WithLinked(clips))
	if err != nil {
		return err
	}
	for _, cut := range cutsAfter(e.View, all) {
		sides, err := args.sides(e.Timelines.FrameOf(cut.outgoing.Clip))
		if err != nil {
			return err
		}
		e.Timelines.Change(cut.outgoing.ID, func(c *timeline.Clip) { c.Transition = &timeline.Transition{Style: args.Style, Sides: sides} })
	}
	if args.Slip {
		for _, trim := range missingHandles(e.View, cutsAfter(e.View, clips)) {
			slipForHandles(e, trim)
		}
	}
	e.OverlapHint = edit.RippleOverlapHint
	if args.Shorten {
		trims := missingHandles(e.View, cutsAfter(e.View, clips))
		for _, trim := range trims {
			if trim.Clips[0].TrimmedBy(trim.By).Length <= 0 {
				return fault.New(fault.OutOfRange, "%s lasts %s, and would have to lose all of that; use a shorter transition", trim.Clips[0].ID, trim.Clips[0].Length)
			}
		}
		e.Timelines.RippleTrim(trims...)
	}
	return checkTransitions(e.View, cutsAfter(e.View, all))
}

// withOtherAngles adds, to the clips that end at a switch of cameras, the other camera's clip that ends there.
// It also reports a camera that has no picture on the far side of the switch.
func withOtherAngles(v edit.View, clips []timeline.Placed) (_ []timeline.Placed, err error) {
	for _, clip := range clips {
		for _, other := range v.Timelines.OtherAngles(clip) {
			outgoing, adjoins := v.Timelines.ClipAt(other.Track, clip.End()-1)
			if incoming, goesOn := v.Timelines.Next(outgoing); adjoins && goesOn && outgoing.SwitchesAngle(incoming) {
				clips = append(clips, outgoing)
			} else if !adjoins || !goesOn {
				err = fault.New(fault.OutOfRange, "%s starts or stops at the switch, at %s, and a transition needs both cameras on both sides of it; clip_switch_angle moves the switch",
					other.ID, clip.End())
			}
		}
	}
	return edit.DistinctClips(clips), err
}

func (args SetTransitionsArgs) sides(frame mediatime.Ticks) (timeline.Sides, error) {
	length := args.Duration.Or(timeline.DefaultTransition)
	if length.Round(frame) <= 0 || length > timeline.MaxTransition {
		return timeline.Sides{}, fault.New(fault.OutOfRange, "duration must be from one frame (%s) to %s", frame, timeline.MaxTransition)
	}
	length = length.Round(frame)
	switch args.Align {
	case BeforeCut:
		return timeline.Sides{Before: length}, nil
	case AfterCut:
		return timeline.Sides{After: length}, nil
	}
	before := (length / 2).Floor(frame)
	return timeline.Sides{Before: before, After: length - before}, nil
}

// missingHandles lists the clips whose source does not reach through the transitions on some cuts, with how far their edges must come in.
func missingHandles(v edit.View, cuts []editPoint) (trims []timeline.ClipTrim) {
	listed := map[id.Clip]int{}
	of := func(clip timeline.Placed) *timeline.TrimDelta {
		if _, ok := listed[clip.ID]; !ok {
			listed[clip.ID] = len(trims)
			trims = append(trims, timeline.ClipTrim{Clips: v.Timelines.Linked(clip)})
		}
		return &trims[listed[clip.ID]].By
	}
	for _, cut := range cuts {
		missing := cut.outgoing.Transition.Beyond(v.Timelines.SpareAt(cut.outgoing, cut.incoming, v.Extent))
		if missing.After > 0 {
			of(cut.outgoing).End = -missing.After
		}
		if missing.Before > 0 {
			of(cut.incoming).Start = missing.Before
		}
	}
	return trims
}

// slipForHandles moves spare source from one end of a clip to the other, so far as the transition at that end can do without it.
func slipForHandles(e *edit.Edit, trim timeline.ClipTrim) {
	clip := trim.Clips[0]
	before, after := e.ExtentOf(clip).Spare(clip.Clip, e.Timelines.FrameOf(clip.Clip))
	var taken timeline.Sides
	if previous, _ := e.Timelines.Previous(clip); previous.Transition != nil {
		taken.Before = previous.Transition.Before
	}
	if clip.Transition != nil {
		taken.After = clip.Transition.After
	}
	// A frame at one end of a speed curve is not worth one at the other, so these are in the source.
	between := func(from, to mediatime.Ticks) mediatime.Ticks { return max(clip.PlayedBy(to)-clip.PlayedBy(from), 0) }
	first, last := clip.Start-before, clip.End()+after
	later := min(between(first-trim.By.Start, first), between(clip.End()+taken.After, last)) -
		min(between(last, last-trim.By.End), between(first, clip.Start-taken.Before))
	if clip.Reverse {
		later = -later
	}
	e.Timelines.Slip(trim.Clips, later)
}

func checkTransitions(v edit.View, cuts []editPoint) error {
	var shortfalls []string
	for _, cut := range cuts {
		wanted, spare := cut.outgoing.Transition.Sides, v.Timelines.SpareAt(cut.outgoing, cut.incoming, v.Extent)
		if room, _ := v.Timelines.RoomAt(cut.outgoing, cut.incoming); wanted.Beyond(room).Length() > 0 {
			return fault.New(fault.OutOfRange, "the transition needs %s of %s and %s of %s, but they have %s and %s that are free of other transitions; make it shorter",
				wanted.Before, cut.outgoing.ID, wanted.After, cut.incoming.ID, room.Before, room.After)
		}
		missing := wanted.Beyond(spare)
		if missing.After > 0 {
			shortfalls = append(shortfalls, fmt.Sprintf("%s has %s of spare source after its end and needs %s",
				cut.outgoing.ID, spare.After, wanted.After))
		}
		if missing.Before > 0 {
			shortfalls = append(shortfalls, fmt.Sprintf("%s has %s of spare source before its start and needs %s",
				cut.incoming.ID, spare.Before, wanted.Before))
		}
	}
	if shortfalls == nil {
		return nil
	}
	return fault.New(fault.OutOfRange, "%s; call again with slip (keeps every cut where it is) or shorten (trims the clips), or with another align or a shorter duration",
		fault.List(shortfalls, 8, lists.Identity))
}

// RemoveTransitions makes plain cuts of the ends of clips, and of those linked to them.
func RemoveTransitions(e *edit.Edit, set edit.ClipsArg) error {
	clips, err := e.ClipsOf(set)
	if err != nil {
		return err
	}
	all, _ := withOtherAngles(e.View, e.Timelines.WithLinked(clips)) // any transition can be removed
	for _, clip := range all {
		e.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.Transition = nil })
	}
	return nil
}

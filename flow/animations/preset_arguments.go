package animations

import (
	"cmp"
	"fmt"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// PresetArg is a preset and its parameters.
type PresetArg struct {
	Preset   string        `json:"preset,omitempty" max:"80" doc:"Such as rise_in, fade_in, pop_in, blur_in, reveal_in, fade_out; animation_catalog lists them."`
	At       edit.Time     `json:"at,omitempty" doc:"When it starts: seconds, a marker or a beat. Left out, an exit ends as its node does, and the rest start with it."`
	Duration *edit.Seconds `json:"duration,omitempty" like:"model.Operation.Duration" doc:"Seconds, for each node or piece. A loop goes on that long, or else for ever."`
	EasingArg
	Direction model.Direction `json:"direction,omitempty" doc:"The way it travels: up comes in from below."`
	Distance  *float64        `json:"distance,omitempty" like:"model.Operation.Distance" doc:"Pixels."`
	Amount    *float64        `json:"amount,omitempty" min:"0" max:"20" doc:"How strong: 1 is as designed, 0.5 half."`
	From      property.Values `json:"from,omitempty" doc:"What an entrance starts from: x, y (offsets), scale, rotation, opacity, blur, fill…"`
	To        property.Values `json:"to,omitempty" doc:"Likewise, what an exit ends on."`
	Period    edit.Length     `json:"period,omitempty" doc:"One cycle of a loop: seconds, or such as \"1 bar\"."`
	Repeat    int             `json:"repeat,omitempty" min:"1" max:"1000" doc:"How many times an emphasis plays."`
}

// names reports whether it says what to play.
func (a PresetArg) names() bool { return a.Preset != "" || len(a.From) > 0 || len(a.To) > 0 }

// applyTo puts what was given, but for the time, in an operation. One that is given another preset starts afresh.
func (a PresetArg) applyTo(v edit.View, o *model.Operation) (*motion.Preset, error) {
	preset, direction, err := a.choose(o.Preset)
	if err != nil {
		return nil, err
	}
	if preset.Name != o.Preset {
		*o = model.Operation{Kind: o.Kind, Preset: preset.Name, At: o.At, By: o.By, Order: o.Order, Interval: o.Interval, Total: o.Total}
		if preset.Role != motion.Loop {
			o.Duration = preset.Duration
		}
	}
	switch {
	case a.Period != "" && preset.Role != motion.Loop:
		return nil, fault.Invalid("period is for loops, and %s is an %s; give it a duration", preset.Name, preset.Role)
	case a.Repeat > 1 && preset.Role != motion.Emphasis:
		return nil, fault.Invalid("repeat is for an emphasis, and %s has the role %s; a loop takes duration and period", preset.Name, preset.Role)
	}
	easing, err := a.EasingArg.Parse()
	if err != nil {
		return nil, err
	}
	if settles, physical := easing.SettlingTime(); physical && preset.Role != motion.Loop {
		o.Duration = min(settles, model.MaxTime)
	}
	o.Easing, o.Direction = cmp.Or(easing, o.Easing), cmp.Or(direction, o.Direction)
	o.Duration, o.Repeat = a.Duration.Or(o.Duration), cmp.Or(a.Repeat, o.Repeat)
	if a.Period != "" {
		if o.Period, err = v.Length("period", a.Period, 20*mediatime.Millisecond, model.MaxTime); err != nil {
			return nil, err
		}
	}
	Override(&o.Distance, a.Distance)
	Override(&o.Amount, a.Amount)
	if err := a.chooseDirection(o, preset); err != nil {
		return nil, err
	}
	return preset, a.setFrom(v, o, preset)
}

func (a PresetArg) choose(stored string) (*motion.Preset, model.Direction, error) {
	switch {
	case a.Preset != "":
		return findPreset(a.Preset)
	case stored != "":
		return motion.PresetNamed(stored), "", nil
	case len(a.From) > 0:
		return motion.PresetNamed(motion.CustomIn), "", nil
	case len(a.To) > 0:
		return motion.PresetNamed(motion.CustomOut), "", nil
	}
	return nil, "", fault.Invalid("give a preset, such as rise_in, or the properties to come from; animation_catalog lists the presets")
}

func (a PresetArg) chooseDirection(o *model.Operation, preset *motion.Preset) error {
	if a.Direction != "top" && a.Direction != "bottom" {
		return Choose(&o.Direction, "direction", a.Direction, model.Directions, DirectionSynonyms)
	}
	o.Direction = edges[string(a.Direction)]
	if preset.Role == motion.Entrance {
		o.Direction = opposites[o.Direction]
	}
	return nil
}

func (a PresetArg) setFrom(v edit.View, o *model.Operation, preset *motion.Preset) error {
	name, given := "from", a.From
	if len(a.To) > 0 {
		name, given = "to", a.To
	}
	switch {
	case len(a.From) > 0 && len(a.To) > 0:
		return fault.Invalid("give from for an entrance or to for an exit, not both: the other end is where the node rests")
	case name == "to" && preset.Role == motion.Entrance:
		return fault.Invalid("%s ends where the node rests, so it takes from, not to; node_set changes the resting value", preset.Name)
	case len(given) == 0 && len(o.From) == 0 && (preset.Name == motion.CustomIn || preset.Name == motion.CustomOut):
		return fault.Invalid(`%s needs from or to, such as {"y": 40, "opacity": 0}`, preset.Name)
	case len(given) == 0:
		return nil
	}
	parsed, err := property.TextKind.Parse(given, v.Composition().Theme) // a text has all the properties that may be given
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	o.From = o.From.With(parsed)
	return nil
}

// start returns when an operation of some length starts on a node.
func (a PresetArg) start(v edit.View, node *model.Node, o model.Operation, isNew bool, length mediatime.Ticks) (mediatime.Ticks, error) {
	if !isNew {
		return v.TimeOr("at", a.At, o.At)
	}
	shows := node.Span().Intersect(v.Whole())
	for ancestor := range v.Ancestors(node.ID) {
		shows = shows.Intersect(ancestor.Span())
	}
	if motion.PresetOf(o).Role == motion.Exit {
		// It must be over by the film's last frame, which players and Film hold.
		rate := v.Composition().Format.Rate
		lastFrame := (v.Whole().End - 1).Floor(rate.Frame())
		return v.TimeOr("at", a.At, max(min(shows.End, lastFrame)-length, 0))
	}
	return v.TimeOr("at", a.At, shows.Start)
}

// TurnsArg is how several nodes, or the pieces of a text, take turns.
type TurnsArg struct {
	Interval edit.Length `json:"interval,omitempty" doc:"From one start to the next: seconds, or such as \"1 beat\" or \"1/2 beat\"."`
	Total    edit.Length `json:"total,omitempty" doc:"Or from the first start to the last."`
	Order    model.Order `json:"order,omitempty" doc:"Where it begins. Default first."`
}

var orderSynonyms = map[model.Order]model.Order{
	"start": model.FromFirst, "forward": model.FromFirst, "forwards": model.FromFirst, "normal": model.FromFirst,
	"end": model.FromLast, "reverse": model.FromLast, "backward": model.FromLast, "backwards": model.FromLast,
	"middle": model.FromCentre, "outside": model.FromEdges, "shuffle": model.AtRandom,
}

func (a TurnsArg) applyTo(v edit.View, o *model.Operation) error {
	switch {
	case a.Interval != "" && a.Total != "":
		return fault.Invalid("give interval or total, not both")
	case a.Interval != "":
		interval, err := v.Length("interval", a.Interval, 0, 60*mediatime.Minute)
		if err != nil {
			return err
		}
		o.Interval, o.Total = &interval, nil
	case a.Total != "":
		total, err := v.Length("total", a.Total, 0, model.MaxTime)
		if err != nil {
			return err
		}
		o.Interval, o.Total = nil, &total
	}
	return Choose(&o.Order, "order", a.Order, model.Orders, orderSynonyms)
}

// checkSuits refuses a preset that could do nothing for a node.
func checkSuits(e *edit.Edit, node *model.Node, preset *motion.Preset) error {
	switch {
	case node.ID == model.Camera:
		return fault.Invalid("presets are for nodes in the picture; camera_apply_move moves the camera")
	case node.Kind == property.ChartKind:
		return nil
	case preset.Name == motion.CountUp && !node.Values.Has("number"):
		return fault.Invalid(`%s is not a counter; give a text a number, such as "0,0", and the value to reach`, node.Label())
	case !preset.Draws():
		return nil
	case node.Kind == property.CodeKind:
		return fault.Invalid("%s is code, and has no stroke for %s; type_on types it", node.Label(), preset.Name)
	case node.Kind.Property("trim_end") == nil || node.Kind == property.ImageKind && !node.Values.Has("stroke"):
		return fault.Invalid("%s has no stroke for %s; wipe_in and wipe_out suit any node", node.Label(), preset.Name)
	case node.Kind != property.IconKind && node.Kind != property.PathKind && !node.Values.Has("stroke"):
		e.Warn("%s has no stroke to draw, so only its fill fades; animation_stagger plays a preset on its children.", node.Label())
	}
	return nil
}

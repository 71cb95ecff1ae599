package cameras

import (
	"cmp"
	"fmt"
	"math"

	"caskfilm/flow/animations"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// MoveArgs are those of camera_apply_move.
type MoveArgs struct {
	Move     motion.Move     `json:"move,omitempty"`
	At       edit.Time       `json:"at,omitempty" doc:"When it starts: seconds, a marker or a beat. Default: as the last move ends."`
	Duration *edit.Seconds   `json:"duration,omitempty" like:"model.Operation.Duration" doc:"Seconds. Left out, follow goes on."`
	NodeID   id.Node         `json:"node_id,omitempty" doc:"The node to frame, follow, pan to or push in on."`
	Centre   animations.Spot `json:"centre,omitempty" doc:"Or the point, as [x, y], {x, y} or \"x, y\"."`
	Offset   animations.Spot `json:"offset,omitempty" doc:"[x, y] from that; alone, how far to pan."`
	Zoom     float64         `json:"zoom,omitempty" min:"0.001" max:"1000" doc:"The zoom to end on."`
	Amount   *float64        `json:"amount,omitempty" like:"model.Operation.Amount" doc:"The factor of a push or a pull (1.25), the degrees of a roll, the strength of a shake (1)."`
	Padding  *float64        `json:"padding,omitempty" like:"model.Operation.Padding" doc:"Pixels of the screen to leave round a framed node."`

	Direction model.Direction `json:"direction,omitempty" doc:"The way that a pan goes."`
	Distance  *float64        `json:"distance,omitempty" like:"model.Operation.Distance" doc:"Pixels of a pan or a shake."`
	Smoothing *edit.Seconds   `json:"smoothing,omitempty" min:"0.05" max:"10" doc:"Seconds over which follow averages the node's path. Default 1.2."`
	animations.EasingArg
	animations.ExistingArg
}

// Moves lists the names of the moves.
func Moves() []motion.Move {
	return lists.Map(motion.CameraMoves, func(move motion.CameraMove) motion.Move { return move.Name })
}

var moveSynonyms = map[motion.Move]motion.Move{
	"push": motion.PushIn, "zoom_in": motion.PushIn, "zoom": motion.PushIn, "dolly_in": motion.PushIn,
	"pull": motion.PullOut, "zoom_out": motion.PullOut, "pull_back": motion.PullOut, "dolly_out": motion.PullOut,
	"pan_to": motion.Pan, "frame_node": motion.Frame, "frame_a_node": motion.Frame, "focus": motion.Frame, "fit": motion.Frame,
	"zoom_to": motion.Frame, "follow_node": motion.Follow, "follow_pointer": motion.Follow, "track": motion.Follow, "rotate": motion.Roll,
}

// pointerZoom is close enough that following a pointer reads as leaning in, not as the picture sliding about.
// It stops short where that would only shave the sides off a window, and so cut the words at its edges.
func pointerZoom(scene *evaluate.Scene, at mediatime.Ticks) float64 {
	const usual, least, filled = 1.5, 1.25, 0.95
	zoom := usual
	for _, ground := range scene.Grounds(at) {
		if fitting := filled * scene.Frame().Size().X / ground.Size().X; fitting >= least {
			zoom = min(zoom, math.Floor(100*fitting)/100)
		}
	}
	return zoom
}

// ApplyMove adds a move to the camera, or changes one.
func ApplyMove(e *edit.Edit, in MoveArgs) (animations.Timing, error) {
	o, err := in.operation(e.View)
	if err != nil {
		return animations.Timing{}, err
	}
	if err := in.aim(e.View, &o); err != nil {
		return animations.Timing{}, err
	}
	followsPointer := motion.Move(o.Preset) == motion.Follow && e.Node(o.Target).Kind == property.PointerKind
	if followsPointer && o.Zoom == 0 && in.AnimationID == "" && e.Scene().Camera(o.At).Zoom == 1 {
		o.Zoom = pointerZoom(e.Scene(), o.At)
		e.Note("It also zooms to %v; give zoom for another.", o.Zoom)
	}
	span := motion.SpanOf(o, 0)
	if !motion.Endless(o) {
		span = mediatime.Span(o.At, o.Duration)
	}
	animations.WarnIfUnseen(e, e.Node(model.Camera), span)
	return animations.TimingOf(span), animations.Store(e, in.AnimationID, animations.Stored{Node: model.Camera, Operation: o})
}

// operation returns the move with all that was given but its aim.
func (a MoveArgs) operation(v edit.View) (o model.Operation, err error) {
	stored, err := a.Find(v, model.CameraOperation)
	if err != nil {
		return o, err
	}
	for _, earlier := range v.Node(model.Camera).Operations {
		o.At = max(o.At, earlier.At+earlier.Duration)
	}
	if len(stored) > 0 {
		o = stored[0].Operation
	}
	move := motion.Move(o.Preset)
	if err := animations.Choose(&move, "move", a.Move, Moves(), moveSynonyms); err != nil {
		return o, err
	}
	if move == "" {
		return o, fault.Invalid("move is required: one of %v", Moves())
	}
	if string(move) != o.Preset {
		o = model.Operation{Kind: model.CameraOperation, Preset: string(move), At: o.At, Duration: motion.MoveNamed(string(move)).Duration}
	}
	if o.At, err = v.TimeOr("at", a.At, o.At); err != nil {
		return o, err
	}
	easing, err := a.EasingArg.Parse()
	if err != nil {
		return o, err
	}
	o.Easing, o.Duration, o.Period = cmp.Or(easing, o.Easing), a.Duration.Or(o.Duration), a.Smoothing.Or(o.Period)
	if half := v.Scene().Frame().Size().MinSide() / 2; a.Padding != nil && *a.Padding >= half {
		return o, fault.New(fault.OutOfRange, "padding is %v, which leaves no room on the screen; it must be less than %v", *a.Padding, half)
	}
	if a.Amount != nil || a.Padding != nil {
		o.Zoom = 0
	}
	o.Zoom = cmp.Or(a.Zoom, o.Zoom)
	animations.Override(&o.Amount, a.Amount)
	animations.Override(&o.Padding, a.Padding)
	animations.Override(&o.Distance, a.Distance)
	return o, animations.Choose(&o.Direction, "direction", a.Direction, model.Directions, animations.DirectionSynonyms)
}

func (a MoveArgs) aim(v edit.View, o *model.Operation) (err error) {
	switch {
	case a.NodeID != "" && a.Centre.Given():
		return fault.Invalid("give node_id or centre, not both; offset moves the aim from a node")
	case a.NodeID != "":
		node, err := v.FindNode(a.NodeID)
		if err != nil {
			return err
		}
		o.Target, o.Point = node.ID, nil
	case a.Centre.Given():
		if o.Target, o.Point, err = a.Centre.Find(v, "centre"); err != nil {
			return err
		}
	case motion.Move(o.Preset) == motion.Follow && o.Target == "":
		pointer, err := animations.FindPointer(v, "")
		if err != nil {
			return fmt.Errorf("follow needs node_id, or else one pointer: %w", err)
		}
		o.Target = pointer.ID
	}
	if a.Offset.Given() {
		offset, err := a.Offset.Point("offset")
		if err != nil {
			return err
		}
		o.Offset = *offset
	}
	if o.Target != "" && animations.IsFixed(v, o.Target) {
		return fault.Invalid("%s is fixed to the screen, so the camera can never get nearer to it; set its fixed to false", v.Node(o.Target).Label())
	}
	return motion.Check(v.Node(model.Camera), *o)
}

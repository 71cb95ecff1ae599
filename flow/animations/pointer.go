package animations

import (
	"cmp"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// PerformArgs are those of pointer_perform.
type PerformArgs struct {
	NodeID   id.Node       `json:"node_id,omitempty" doc:"The pointer, if there are several."`
	To       Spot          `json:"to,omitempty" doc:"A node's id, or a point as [x, y], {x, y} or \"x, y\". Left out, it acts where it is."`
	Offset   Spot          `json:"offset,omitempty" doc:"[x, y] from the middle of that node. Left out, it lands clear of the node's words."`
	Action   motion.Action `json:"action,omitempty" doc:"Default move."`
	At       edit.Time     `json:"at,omitempty" doc:"When it sets off: seconds, a marker or a beat. Default: shortly after its last move."`
	Arrive   edit.Time     `json:"arrive,omitempty" doc:"Or when it arrives and a click lands, as on a beat."`
	Duration *edit.Seconds `json:"duration,omitempty" like:"model.Operation.Duration" doc:"Seconds on the way. By default that suits the distance."`
	EasingArg
	Carry id.Node `json:"carry,omitempty" doc:"The node that a drag takes along, or none. Default: the one that the pointer last went to."`
	Dip   *bool   `json:"dip,omitempty" doc:"Whether the clicked node dips. By default a small one does."`
	ExistingArg
}

var actionSynonyms = map[motion.Action]motion.Action{
	"none": motion.Hover, "hover": motion.Hover, "tap": motion.Click, "press": motion.Click,
	"doubleclick": motion.DoubleClick, "dblclick": motion.DoubleClick, "double_tap": motion.DoubleClick, "swipe": motion.Drag,
}

// pause is how long a hand rests between two moves.
const pause = 400 * mediatime.Millisecond

// performance is a pointer's move while it is worked out.
type performance struct {
	*edit.Edit
	scene   *evaluate.Scene
	pointer *model.Node
	move    model.Operation
	// others are the parts that go with the move: an approach, a dip, a node that is carried.
	others []Stored
}

// Perform moves a pointer, and has it click or drag.
func Perform(e *edit.Edit, in PerformArgs) (Timing, error) {
	p, err := newPerformance(e, &in)
	if err != nil {
		return Timing{}, err
	}
	for _, step := range []func(PerformArgs) error{p.setStart, p.setAim, p.setDuration, p.keepOffWords, p.addCarry, p.addDips} {
		if err := step(in); err != nil {
			return Timing{}, err
		}
	}
	span := mediatime.Span(p.move.At, p.move.Duration)
	for _, other := range p.others {
		span.Start = min(span.Start, other.Operation.At)
	}
	if span.Start < 0 {
		return Timing{}, fault.New(fault.OutOfRange, "to arrive then, it would set off at %v; give a later time or a shorter duration", span.Start)
	}
	timing := TimingOf(span)
	if action := motion.Action(p.move.Preset); action == motion.Click || action == motion.DoubleClick {
		timing.ClickAt = timing.End
	}
	WarnIfUnseen(e, p.pointer, span)
	if target := p.move.Target; target != "" && target != model.Camera && !p.scene.Locate(target, span.End).Shows {
		e.Warn("%s does not show at %v, when the pointer arrives.", e.Node(target).Label(), span.End)
	}
	return timing, Store(e, in.AnimationID, append(p.others, Stored{Node: p.pointer.ID, Operation: p.move})...)
}

// newPerformance starts from the move that is being changed, if any, and fills in the arguments that its other parts stand for.
func newPerformance(e *edit.Edit, in *PerformArgs) (*performance, error) {
	p := &performance{Edit: e, scene: e.Scene(), move: model.Operation{Kind: model.PointerOperation, Preset: string(motion.Hover)}}
	stored, err := in.Find(e.View, model.PointerOperation)
	if err != nil {
		return nil, err
	}
	if len(stored) > 0 {
		last := stored[len(stored)-1]
		in.NodeID, p.move = cmp.Or(in.NodeID, last.Node), last.Operation
		p.move.At = stored[0].Operation.At
		parts, _ := findAll(e.View, in.AnimationID) // it has just been found
		if i := slices.IndexFunc(parts, ofKind(model.CarryOperation)); i >= 0 && in.Action == "" {
			in.Carry = cmp.Or(in.Carry, parts[i].Node)
		}
		if in.Dip == nil && in.Action == "" && !in.To.Given() {
			in.Dip = new(slices.ContainsFunc(parts, ofKind(model.PresetOperation)))
		}
	}
	if p.pointer, err = FindPointer(e.View, in.NodeID); err != nil {
		return nil, err
	}
	easing, err := in.EasingArg.Parse()
	if err != nil {
		return nil, err
	}
	p.move.Easing = cmp.Or(easing, p.move.Easing)
	return p, Choose((*motion.Action)(&p.move.Preset), "action", in.Action, motion.Actions, actionSynonyms)
}

// FindPointer returns the pointer that is named, or else the only one.
func FindPointer(v edit.View, name id.Node) (*model.Node, error) {
	if name != "" {
		pointer, err := v.FindKind(name, property.PointerKind)
		return &pointer, err
	}
	var pointers []model.Node
	for node := range v.Nodes.Values() {
		if node.Kind == property.PointerKind {
			pointers = append(pointers, node)
		}
	}
	switch len(pointers) {
	case 0:
		return nil, fault.New(fault.NotFound, "there is no pointer; node_add_pointer adds one")
	case 1:
		return &pointers[0], nil
	}
	return nil, fault.Invalid("there are %d pointers; give node_id: %s", len(pointers), edit.ListNodes(pointers))
}

// moveBefore returns the pointer's latest other move that starts no later than a time.
func (p *performance) moveBefore(t mediatime.Ticks) (latest model.Operation, found bool) {
	for _, o := range p.pointer.Operations {
		if o.Kind == model.PointerOperation && o.ID != p.move.ID && o.At <= t && (!found || o.At >= latest.At) {
			latest, found = o, true
		}
	}
	return latest, found
}

// setStart puts the move at its arrival for now, if that is what was given.
func (p *performance) setStart(in PerformArgs) (err error) {
	switch {
	case in.At != "" && in.Arrive != "":
		return fault.Invalid("give at, when it sets off, or arrive, not both")
	case in.Arrive != "":
		p.move.At, err = p.Time("arrive", in.Arrive)
		return err
	case in.AnimationID == "":
		p.move.At = p.pointer.Start + pause
		if last, found := p.moveBefore(mediatime.Forever); found {
			p.move.At = last.At + last.Duration + pause
		}
	}
	p.move.At, err = p.TimeOr("at", in.At, p.move.At)
	return err
}

func (p *performance) setAim(in PerformArgs) (err error) {
	switch action := motion.Action(p.move.Preset); {
	case in.To.Given():
		if p.move.Target, p.move.Point, err = in.To.Find(p.View, "to"); err != nil {
			return err
		}
	case in.AnimationID != "":
	case action == motion.Hover || action == motion.Drag:
		return fault.Invalid("to is required for a %s: a node's id, or a point as [x, y]", action)
	default:
		last, found := p.moveBefore(p.move.At)
		if !found {
			last.Point = new(modelPoint(p.tipAt(p.move.At)))
		}
		p.move.Target, p.move.Point = last.Target, last.Point
		p.move.Offset, p.move.Aside = last.Offset, last.Aside
	}
	if in.Offset.Given() {
		offset, err := in.Offset.Point("offset")
		if err != nil {
			return err
		}
		p.move.Offset = *offset
	}
	return motion.Check(p.pointer, p.move)
}

func modelPoint(p vector.Point) model.Point {
	return model.Point{X: edit.Round(p.X), Y: edit.Round(p.Y)}
}

// tipAt is in the coordinates in which the pointer is given points: the screen's if it is fixed, and else the composition's.
func (p *performance) tipAt(t mediatime.Ticks) vector.Point { return p.focusAt(p.pointer.ID, t) }

func (p *performance) focusAt(node id.Node, t mediatime.Ticks) vector.Point {
	focus := focusOf(p.scene.Locate(node, t))
	if IsFixed(p.View, p.pointer.ID) {
		return p.scene.Camera(t).ToScreen.Apply(focus)
	}
	return focus
}

// IsFixed reports whether a node stays on the screen when the camera moves.
func IsFixed(v edit.View, name id.Node) bool {
	fixed := v.Node(name).Value("fixed").Bool()
	for ancestor := range v.Ancestors(name) {
		fixed = fixed || ancestor.Value("fixed").Bool()
	}
	return fixed
}

// travelTime suits the way from a point to where a move aims.
func (p *performance) travelTime(from vector.Point, o model.Operation) mediatime.Ticks {
	if o.Target != "" {
		o.Point = new(modelPoint(p.focusAt(o.Target, o.At)))
	}
	return motion.TravelTime(vector.Pt(o.Point.X, o.Point.Y).Sub(from).Length(), p.scene.Frame().Size())
}

func (p *performance) setDuration(in PerformArgs) error {
	if in.To.Given() {
		from := p.tipAt(p.move.At)
		if carried, err := p.FindNode(in.Carry); in.Carry != "" && err == nil && carried.ID != model.Camera {
			from = p.focusAt(carried.ID, p.move.At)
		}
		p.move.Duration = p.travelTime(from, p.move)
	}
	p.move.Duration = in.Duration.Or(p.move.Duration)
	if in.Arrive != "" {
		p.move.At -= p.move.Duration
	}
	return nil
}

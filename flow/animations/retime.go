package animations

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// RetimeArgs are those of animation_retime.
type RetimeArgs struct {
	edit.NodesArg
	AnimationID id.Animation `json:"animation_id,omitempty" doc:"Or only that preset or move."`
	By          edit.Seconds `json:"by,omitempty" min:"-86400" max:"86400" doc:"Seconds later, or earlier if negative."`
	Scale       float64      `json:"scale,omitempty" min:"0.01" max:"100" doc:"2 takes twice as long."`
	Around      edit.Time    `json:"around,omitempty" doc:"The time that scale leaves in place. Default: where the animation begins."`
	Beats       bool         `json:"beats,omitempty" doc:"Then puts keys, starts, ends and clicks on the nearest beats."`
	Division    int          `json:"division,omitempty" min:"1" max:"16" doc:"With beats, 2 allows half beats."`
}

// retimer maps the times of some nodes' animation.
type retimer struct {
	RetimeArgs
	tempo model.Tempo
	pivot mediatime.Ticks
	// clicks has how far each of a pointer's moves went to meet a beat, since what it does to other nodes must go as far.
	clicks map[id.Animation]mediatime.Ticks
}

// Retime moves or stretches the keys, operations, starts and ends of nodes and all that is inside them.
func Retime(e *edit.Edit, in RetimeArgs) error {
	r := retimer{RetimeArgs: in, tempo: e.Composition().Tempo, clicks: map[id.Animation]mediatime.Ticks{}}
	switch {
	case in.By == 0 && in.Scale == 0 && !in.Beats:
		return fault.Invalid("give by, scale or beats")
	case in.Beats && r.tempo.BPM == 0:
		return fault.Invalid("there is no tempo to find beats by; set one with audio_set_tempo")
	}
	r.Scale = cmp.Or(r.Scale, 1)
	whole, operations, err := in.find(e.View)
	if err != nil {
		return err
	}
	first := firstTime(whole, operations)
	if first == mediatime.Forever {
		return fault.New(fault.NothingToDo, "they have no keyframes, animations, start or end to move")
	}
	if r.pivot, err = e.TimeOr("around", in.Around, first); err != nil {
		return err
	}
	if moved := r.time(first); moved < 0 {
		return fault.New(fault.OutOfRange, "the animation begins at %v, and that would put it at %v, before 0", first, moved)
	}
	r.findClicks(operations)
	r.retimeAll(e.Scene(), operations)
	for _, node := range whole {
		e.Nodes.Put(node.ID, r.keysAndSpan(*node))
	}
	putBack(e, operations)
	return nil
}

// find returns the nodes whose keys and spans move, and the operations that do: theirs, with what their pointers do to other nodes.
func (a RetimeArgs) find(v edit.View) (whole []*model.Node, operations []Stored, err error) {
	if a.AnimationID != "" {
		if len(a.All()) > 0 {
			return nil, nil, fault.Invalid("give node_ids or animation_id, not both")
		}
		operations, err = findAll(v, a.AnimationID)
		return nil, operations, err
	}
	if whole, err = findNodes(v, a.All(), true); err != nil {
		return nil, nil, err
	}
	named, moves := map[id.Node]bool{}, map[id.Animation]bool{}
	for _, node := range whole {
		named[node.ID] = true
		maps.Copy(moves, pointerMoves(node.Operations))
	}
	for node := range v.Nodes.Values() {
		for _, o := range node.Operations {
			if named[node.ID] || moves[o.ID] {
				operations = append(operations, Stored{Node: node.ID, Operation: o})
			}
		}
	}
	return whole, operations, nil
}

func firstTime(nodes []*model.Node, operations []Stored) mediatime.Ticks {
	first := mediatime.Forever
	for _, node := range nodes {
		first = min(first, cmp.Or(node.Start, first))
		for _, keys := range node.Tracks {
			first = min(first, keys[0].Time)
		}
	}
	for _, part := range operations {
		if !part.Operation.OnlyDelays() {
			first = min(first, part.Operation.At)
		}
	}
	if first == mediatime.Forever && slices.ContainsFunc(nodes, func(node *model.Node) bool { return node.End > 0 }) {
		return 0
	}
	return first
}

func (r *retimer) length(length mediatime.Ticks) mediatime.Ticks {
	return mediatime.Ticks(math.Round(float64(length) * r.Scale))
}

func (r *retimer) time(t mediatime.Ticks) mediatime.Ticks {
	return r.pivot + r.length(t-r.pivot) + r.By.Ticks()
}

// snap returns the nearest beat that is no earlier than a time, if beats were asked for.
func (r *retimer) snap(t, earliest mediatime.Ticks) mediatime.Ticks {
	if !r.Beats {
		return t
	}
	division := float64(max(r.Division, 1))
	nearest := math.Round(r.tempo.BeatAt(t) * division)
	nearest = max(nearest, math.Floor(r.tempo.BeatAt(earliest)*division))
	for r.tempo.Beat(nearest/division) < earliest {
		nearest++
	}
	return r.tempo.Beat(nearest / division)
}

// keysAndSpan keeps keys in order: one whose nearest beat is taken goes to the next.
func (r *retimer) keysAndSpan(node model.Node) model.Node {
	if node.Start > 0 {
		node.Start = r.snap(r.time(node.Start), 0)
	} else if node.End > 0 && r.By > 0 { // a first scene moves whole, but a node that is always there stays so
		node.Start = r.snap(r.By.Ticks(), 0)
	}
	if node.End > 0 {
		node.End = max(r.snap(r.time(node.End), node.Start+1), 1)
	}
	for name, stored := range node.Tracks {
		keys, earliest := slices.Clone(stored), mediatime.Ticks(0)
		for i := range keys {
			keys[i].Time = max(r.snap(r.time(keys[i].Time), earliest), earliest)
			earliest = keys[i].Time + 1
		}
		node.Tracks = node.Tracks.With(name, keys)
	}
	return node
}

func (r *retimer) findClicks(operations []Stored) {
	for _, part := range operations {
		if o := part.Operation; o.Kind == model.PointerOperation {
			arrival := r.time(o.At + o.Duration)
			r.clicks[o.ID] = r.snap(arrival, r.length(o.Duration)) - arrival
		}
	}
}

func (r *retimer) retimeAll(scene *evaluate.Scene, operations []Stored) {
	for i := range operations {
		o := &operations[i].Operation
		if r.Scale != 1 {
			*o = r.stretch(*o, piecesOf(scene, scene.State.Node(operations[i].Node), *o))
		}
		if toBeat, isPointers := r.clicks[o.ID]; isPointers {
			o.At = r.time(o.At) + toBeat
		} else if !o.OnlyDelays() {
			o.At = r.snap(r.time(o.At), 0)
		}
	}
}

// putBack stores changed operations. Each node's are together, and in its own order.
func putBack(e *edit.Edit, operations []Stored) {
	for len(operations) > 0 {
		node := *e.Node(operations[0].Node)
		node.Operations = slices.Clone(node.Operations)
		for i, old := range node.Operations {
			if len(operations) > 0 && operations[0].Node == node.ID && operations[0].Operation.ID == old.ID {
				node.Operations[i], operations = operations[0].Operation, operations[1:]
			}
		}
		e.Nodes.Put(node.ID, node)
	}
}

// stretch writes down the defaults that it changes.
func (r *retimer) stretch(o model.Operation, pieces int) model.Operation {
	switch {
	case o.Total != nil:
		o.Total = new(r.length(*o.Total))
	case o.Kind == model.TextOperation || o.Kind == model.StaggerOperation:
		o.Interval = new(r.length(motion.Interval(o, pieces)))
	}
	if preset := motion.PresetOf(o); preset != nil && preset.Role == motion.Loop {
		o.Period = cmp.Or(o.Period, preset.Duration)
	}
	o.Duration, o.Period = r.length(o.Duration), r.length(o.Period)
	return o
}

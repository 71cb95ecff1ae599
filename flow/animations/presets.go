package animations

import (
	"cmp"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// ApplyArgs are those of animation_apply_preset.
type ApplyArgs struct {
	edit.NodesArg
	PresetArg
	ExistingArg
}

// ApplyPreset plays a preset on some nodes, all at once.
func ApplyPreset(e *edit.Edit, in ApplyArgs) (Timing, error) {
	if preset, _, err := findPreset(in.Preset); err == nil && preset.Types {
		return ApplyToText(e, TextArgs{NodesArg: in.NodesArg, PresetArg: in.PresetArg, ExistingArg: in.ExistingArg})
	}
	parts, err := partsFor(e.View, in.NodesArg, in.ExistingArg, model.PresetOperation)
	if err != nil {
		return Timing{}, err
	}
	for i := range parts {
		preset, err := in.applyTo(e.View, &parts[i].Operation)
		if err != nil {
			return Timing{}, err
		}
		if err := checkSuits(e, e.Node(parts[i].Node), preset); err != nil {
			return Timing{}, err
		}
	}
	direction := directionFor(e.View, parts[0].Operation, lists.Map(parts, func(part Stored) id.Node { return part.Node }))
	for i := range parts {
		parts[i].Operation.Direction = cmp.Or(parts[i].Operation.Direction, direction)
	}
	return storePresets(e, in.PresetArg, in.AnimationID, parts)
}

// directionFor has upright bars grow from their feet, since across their width it would hardly show. It leaves all else to the preset.
func directionFor(v edit.View, o model.Operation, nodes []id.Node) model.Direction {
	preset := motion.PresetOf(o)
	if !preset.Grows() {
		return ""
	}
	var widest, tallest float64
	scene := v.RestingScene()
	for _, node := range nodes {
		size := scene.Locate(node, 0).Box.Size()
		widest, tallest = max(widest, size.X), max(tallest, size.Y)
	}
	switch {
	case tallest <= 1.5*widest:
		return ""
	case preset.Role == motion.Exit:
		return model.Down
	}
	return model.Up
}

// partsFor returns an operation for each node: an empty one, or that of the animation which is being changed.
// If no nodes are named, that stays on those that have it.
func partsFor(v edit.View, named edit.NodesArg, existing ExistingArg, kind model.OperationKind) ([]Stored, error) {
	stored, err := existing.Find(v, kind)
	if err != nil || len(stored) > 0 && len(named.All()) == 0 {
		return stored, err
	}
	nodes, err := v.FindNodes(named.All())
	parts := make([]Stored, len(nodes))
	for i, node := range nodes {
		parts[i] = Stored{Node: node.ID, Operation: model.Operation{Kind: kind}}
		if len(stored) > 0 {
			parts[i].Operation = stored[0].Operation
		}
	}
	return parts, err
}

// storePresets gives each part its time, and stores them.
func storePresets(e *edit.Edit, in PresetArg, name id.Animation, parts []Stored) (_ Timing, err error) {
	var whole mediatime.Range
	scene := e.Scene()
	for i := range parts {
		node, o := e.Node(parts[i].Node), &parts[i].Operation
		pieces := piecesOf(scene, node, *o)
		if o.At, err = in.start(e.View, node, *o, name == "", motion.SpanOf(*o, pieces).Length()); err != nil {
			return Timing{}, err
		}
		span := motion.SpanOf(*o, pieces)
		WarnIfUnseen(e, node, span)
		if i == 0 {
			whole = span
		}
		whole = whole.Hull(span)
	}
	return TimingOf(whole), Store(e, name, parts...)
}

package motion

import (
	"maps"
	"slices"
	"strings"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/anim"
	"caskfilm/media/vector"
)

// Check refuses an operation that its node could not play.
func Check(node *model.Node, o model.Operation) error {
	if (o.Kind == model.CameraOperation) != (node.ID == model.Camera) {
		return fault.Invalid("the camera takes only keyframes and camera_apply_move, and only the camera takes that")
	}
	if err := checkParameters(o); err != nil {
		return err
	}
	switch o.Kind {
	case model.PresetOperation, model.TextOperation, model.StaggerOperation:
		return checkPreset(node, o)
	case model.CurveOperation, model.PointerOperation, model.CarryOperation:
		return checkTravel(node, o)
	case model.CameraOperation:
		return checkMove(o)
	}
	return fault.Invalid("there is no kind of animation %.80q", o.Kind)
}

func checkChoice[T ~string](name string, value T, choices []T) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	words := lists.Map(choices, func(choice T) string { return string(choice) })
	return fault.Invalid("%s cannot be %.80q; use one of: %s", name, value, strings.Join(words, ", "))
}

func checkParameters(o model.Operation) error {
	if canonical, err := anim.ParseEasing(string(o.Easing)); err != nil {
		return err
	} else if canonical != o.Easing {
		return fault.Invalid("the easing %q must be written %q", o.Easing, canonical)
	}
	if o.Target == model.Camera {
		return fault.Invalid("the camera is nowhere in the picture, so nothing can aim at it")
	}
	if o.Count > 0 && o.Index >= o.Count {
		return fault.Invalid("index is %d, but the stagger has only %d nodes", o.Index, o.Count)
	}
	if float64(o.Duration)*float64(o.Repeat) > float64(model.MaxTime) {
		return fault.New(fault.OutOfRange, "%d times %v is past the limit of %v", o.Repeat, o.Duration, model.MaxTime)
	}
	if err := checkChoice("direction", o.Direction, model.Directions); err != nil {
		return err
	}
	if err := checkChoice("by", o.By, model.TextUnits); err != nil {
		return err
	}
	return checkChoice("order", o.Order, model.Orders)
}

// FromProperties lists what an operation's From may have.
func FromProperties() []property.Name { return slices.Sorted(maps.Keys(fromChannels)) }

func checkPreset(node *model.Node, o model.Operation) error {
	if o.OnlyDelays() {
		return nil
	}
	preset := PresetOf(o)
	switch {
	case preset == nil:
		return fault.Invalid("there is no preset %.80q; animation_catalog lists them", o.Preset)
	case o.Kind != model.TextOperation && preset.Types:
		return fault.Invalid("%s is for the pieces of a text; use animation_apply_to_text", preset.Name)
	case o.Kind != model.TextOperation:
	case node.Kind != property.TextKind && node.Kind != property.CodeKind:
		return fault.Invalid("it is of the kind %s, and only a text or code has letters, words and lines; use animation_apply_preset", node.Kind)
	case o.By == "":
		return fault.Invalid("a text's animation needs by: letter, word or line")
	case !preset.SuitsText():
		return fault.Invalid("%s works on a whole node; use animation_apply_preset", preset.Name)
	}
	for _, name := range o.From.Names() {
		if err := checkChoice("a property of from or to", name, FromProperties()); err != nil {
			return err
		}
		if p := property.TextKind.Property(name); p.Type == property.NumberType && !o.From[name].IsNumber() {
			return fault.Invalid("%s in from must be a number, not %.80q", name, o.From[name])
		} else if err := p.Range.CheckNumber(string(name), o.From[name].Float()); err != nil {
			return err
		}
	}
	return nil
}

func checkTravel(node *model.Node, o model.Operation) error {
	switch {
	case node.ID == model.Root:
		return fault.Invalid("the root stays where it is; move the camera, or a container")
	case o.Target == node.ID:
		return fault.Invalid("a node cannot aim at itself, or run along itself")
	case o.Kind == model.CurveOperation:
		return checkCurve(o.Target, o.Path)
	case !aims(o):
		return fault.Invalid("a pointer's move needs a node or a point to go to")
	case o.Kind == model.CarryOperation:
		return nil
	case node.Kind != property.PointerKind:
		return fault.Invalid("it is of the kind %s, not a pointer; node_add_pointer adds one", node.Kind)
	}
	return checkChoice("action", Action(o.Preset), Actions)
}

func checkCurve(target id.Node, data string) error {
	path, err := vector.Parse(data)
	if err != nil {
		return fault.Invalid("%v", err)
	}
	if target == "" && path.Measure().Length() == 0 {
		return fault.Invalid("the curve has no length; give two or more different points")
	}
	return nil
}

func checkMove(o model.Operation) error {
	switch move := Move(o.Preset); {
	case MoveNamed(o.Preset) == nil:
		return fault.Invalid("there is no camera move %.80q; animation_catalog lists them", o.Preset)
	case (move == Frame || move == Follow) && o.Target == "":
		return fault.Invalid("%s needs node_id", move)
	case (move == Reset || move == Shake) && (aims(o) || o.Zoom != 0):
		return fault.Invalid("%s takes no node, centre or zoom; push_in, pan and frame do", move)
	case o.Amount != nil && MoveNamed(o.Preset).Amount == 0:
		return fault.Invalid("%s takes no amount. %s", move, MoveNamed(o.Preset).Doc)
	case o.Padding != nil && move != Frame:
		return fault.Invalid("padding is for the move frame")
	case o.Direction != "" && move != Pan, o.Distance != nil && move != Pan && move != Shake:
		return fault.Invalid("%s takes no direction or distance; add a pan, which may overlap it", move)
	case (move == PushIn || move == PullOut) && valueOr(o.Amount, 1) < 1:
		return fault.Invalid("the amount of %s is a factor of 1 or more, such as 1.2 for a fifth; or give the zoom to end on", move)
	}
	return nil
}

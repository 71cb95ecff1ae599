package animations

import (
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// addCarry has a drag take a node along, held where the pointer is on it. A pointer that is elsewhere goes to it first.
func (p *performance) addCarry(in PerformArgs) error {
	if motion.Action(p.move.Preset) != motion.Drag {
		if in.Carry != "" {
			return fault.Invalid("carry is for the action drag")
		}
		return nil
	}
	name := in.Carry
	if last, found := p.moveBefore(p.move.At); name == "" && found {
		name = last.Target
	}
	if name == "" || name == property.None {
		return nil
	}
	carried, err := p.FindNode(name)
	if err != nil {
		return err
	}
	carry := p.move
	carry.Kind, carry.Preset = model.CarryOperation, ""
	if err := motion.Check(&carried, carry); err != nil {
		return fault.Invalid("%s cannot be dragged there: %v", carried.Label(), err)
	}
	if carry.Point != nil && IsFixed(p.View, p.pointer.ID) != IsFixed(p.View, carried.ID) {
		toCarried := p.scene.Camera(carry.At + carry.Duration).ToScreen
		if IsFixed(p.View, p.pointer.ID) {
			toCarried = toCarried.Inverse()
		}
		carry.Point = new(modelPoint(toCarried.Apply(vector.Pt(carry.Point.X, carry.Point.Y))))
	}
	node, tip := p.scene.Locate(carried.ID, p.move.At), focusOf(p.scene.Locate(p.pointer.ID, p.move.At))
	if node.Bounds().Distance(tip, 0) <= 0 {
		hold := modelPoint(focusOf(node).Sub(tip))
		carry.Offset = model.Point{X: carry.Offset.X + hold.X, Y: carry.Offset.Y + hold.Y}
	} else {
		p.addApproach(&carried, in.Arrive != "")
		carry.At = p.move.At
	}
	p.others = append(p.others, Stored{Node: carried.ID, Operation: carry})
	return nil
}

// addApproach puts a move to a node before the drag, which then starts later unless its end is fixed.
func (p *performance) addApproach(node *model.Node, endIsFixed bool) {
	const settle = 100 * mediatime.Millisecond
	approach := model.Operation{Kind: model.PointerOperation, Preset: string(motion.Hover), At: p.move.At, Target: node.ID}
	approach.Duration = p.travelTime(p.tipAt(approach.At), approach)
	if endIsFixed {
		approach.At -= approach.Duration + settle
	} else {
		p.move.At += approach.Duration + settle
	}
	p.others = append(p.others, Stored{Node: p.pointer.ID, Operation: approach})
	p.Note("The pointer first goes to %s, and the drag starts at %v.", node.Label(), p.move.At)
}

// addDips has a clicked node dip at each press. One that takes up much of the frame is no button, and stays still unless asked.
func (p *performance) addDips(in PerformArgs) error {
	const largestButton = 0.4
	if p.move.Target == "" || motion.Action(p.move.Preset) == motion.Drag {
		return nil
	}
	share := p.scene.Locate(p.move.Target, p.move.At+p.move.Duration).Bounds().Size().Div(p.scene.Frame().Size())
	if in.Dip == nil && share.MaxSide() > largestButton || in.Dip != nil && !*in.Dip {
		return nil
	}
	press := motion.PresetNamed(motion.Press)
	for _, at := range motion.Presses(p.move) {
		dip := model.Operation{Kind: model.PresetOperation, Preset: press.Name, At: at, Duration: press.Duration}
		p.others = append(p.others, Stored{Node: p.move.Target, Operation: dip})
	}
	return nil
}

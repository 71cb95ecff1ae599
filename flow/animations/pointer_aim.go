package animations

import (
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/vector"
)

// keepOffWords has a pointer land just after a label that is in the middle of its target, where its body hangs clear.
//
//	[   Dep↖oy   ]   [   Deploy ↖ ]
func (p *performance) keepOffWords(in PerformArgs) error {
	isDrag := motion.Action(p.move.Preset) == motion.Drag
	if !in.To.Given() && !in.Offset.Given() && !isDrag {
		return nil
	}
	p.move.Aside = model.Point{}
	if p.move.Target == "" || in.Offset.Given() || p.move.Offset != (model.Point{}) || isDrag {
		return nil
	}
	target := p.scene.Locate(p.move.Target, p.move.At+p.move.Duration)
	words, found := p.labelOf(target)
	if !found {
		return nil
	}
	// The tip keeps this far inside the target, and so inside round corners too.
	size, middle := target.Box.Size(), target.Box.Centre()
	inset := 0.3 * size.MinSide()
	line := min(words.Size().Y, p.pointerSize())
	tip := vector.Pt(min(words.Max.X+0.4*line, target.Box.Max.X-inset), middle.Y+0.25*min(line, size.Y))
	if tip.X < words.Max.X { // there is no room beside them, so it goes to their feet
		tip.Y = min(words.Max.Y-0.2*line, target.Box.Max.Y-0.2*size.MinSide())
	}
	share := tip.Sub(middle).Div(size)
	p.move.Aside = model.Point{X: property.Computed(share.X).Float(), Y: property.Computed(share.Y).Float()}
	return nil
}

func (p *performance) pointerSize() float64 {
	return p.scene.Locate(p.pointer.ID, p.move.At).Properties.Size
}

// labelOf returns the box of the words that a pointer would cover at a node's middle, in that node's coordinates.
func (p *performance) labelOf(target *evaluate.Node) (words vector.Rect, found bool) {
	if target.Box.Empty() || target.ToComposition.Scale() == 0 {
		return words, false
	}
	toTarget, middle := target.ToComposition.Inverse(), target.Box.Centre()
	covered := vector.Rect{Min: middle, Max: middle.Add(vector.Pt(0.6, 1).Times(p.pointerSize()))}
	for node := range p.Subtree(target.Model.ID) {
		if node.Kind != property.TextKind {
			continue
		}
		text := p.scene.Locate(node.ID, p.move.At+p.move.Duration)
		box := text.ToComposition.Then(toTarget).Bounds(text.Text.Box())
		if text.Shows && !box.Intersect(covered).Empty() && (!found || box.Max.X > words.Max.X) {
			words, found = box, true
		}
	}
	return words, found
}

package checks

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// click is a press of a pointer's button.
type click struct {
	model.Operation
	pointer *evaluate.Node
	// tip is on the screen, at the time of the press.
	tip  vector.Point
	time mediatime.Ticks
}

// checkClicks finds presses that land on nothing, or on something else than was aimed at.
func (c *checker) checkClicks(ctx context.Context) error {
	for _, s := range c.subjects {
		for _, o := range s.first.Animation().Operations() {
			presses := motion.Presses(o)
			if o.Kind != model.PointerOperation || len(presses) == 0 || presses[0] >= c.film.End || !s.seen {
				continue
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			pointer := c.scene.Locate(s.first.Model.ID, presses[0])
			press := click{Operation: o, pointer: pointer, tip: pointer.ToScreen.Apply(vector.Point{}), time: presses[0]}
			if motion.Action(o.Preset) == motion.Drag || o.Target == model.Camera {
				press.Target = "" // a drag's is where it lets go
			}
			if why, remedy := c.whyMissed(press); why != "" {
				f := Finding{Kind: "click_misses", Severity: Error, Node: pointer.Model.ID, Other: press.Target, Remedy: remedy}
				f.Message = fmt.Sprintf("The %s (%s) at %s misses: %s.", o.Preset, o.ID, seconds(press.time), why)
				c.report(f, mediatime.Span(press.time, c.rate.Frame()))
			}
		}
	}
	return nil
}

// whyMissed goes by the frame before the press for what shows, since a click often takes its own button away.
func (c *checker) whyMissed(press click) (why string, remedy remedies.Remedy) {
	before := max(press.time-c.rate.Frame(), 0)
	switch {
	case !press.pointer.Shows:
		return "the pointer does not show then", remedies.Advise("animation_retime", "%s to when the pointer shows", press.ID)
	case !shapes.Contains(c.frame, press.tip):
		return fmt.Sprintf("it is off screen, at %.0f, %.0f", press.tip.X, press.tip.Y),
			remedies.Advise("camera_apply_move", "to follow %s, or to frame what it clicks, by %s", press.pointer.Model.ID, seconds(press.time))
	}
	under := c.paintedUnder(press.tip, before)
	if press.Target == "" {
		if len(under) == 0 {
			return fmt.Sprintf("there is nothing at %.0f, %.0f", press.tip.X, press.tip.Y),
				remedies.Advise("pointer_perform", "with animation_id %s, and a node as to", press.ID)
		}
		return "", remedies.Remedy{}
	}
	target, earlier := c.scene.Locate(press.Target, press.time), c.scene.Locate(press.Target, before)
	if !earlier.Shows || earlier.Opacity < 0.5*c.byID[press.Target].fullOpacity {
		return label(target) + " does not show then", remedies.Advise("animation_retime", "%s to when %s shows", press.ID, press.Target)
	}
	if off := target.ScreenBounds().Distance(press.tip, 0); off > 2*c.unit {
		remedy = remedies.Advise("pointer_perform", "with animation_id %s, to %s, and no offset", press.ID, press.Target)
		return fmt.Sprintf("it lands %s from %s", pixels(off), label(target)), remedy.Or("keyframe_clear what else moves the pointer")
	}
	if cutter := shapes.CutterOf(target, press.tip); cutter != nil {
		return fmt.Sprintf("%s is cut away there by %s", label(target), label(cutter)),
			remedies.Advise("keyframe_set", "to bring %s into view by %s", press.Target, seconds(press.time))
	}
	if cover := c.coverOf(earlier, under); cover != nil {
		return fmt.Sprintf("%s is under %s", label(target), label(cover)), remedies.BringInFront(earlier, cover)
	}
	return "", remedies.Remedy{}
}

// paintedUnder lists from the front what is painted at a point, pointers aside.
func (c *checker) paintedUnder(point vector.Point, t mediatime.Ticks) []*evaluate.Node {
	return slices.DeleteFunc(c.scene.At(t).Under(point), func(n *evaluate.Node) bool {
		return n.Model.Kind == property.PointerKind || !shapes.Paints(n) || shapes.CutterOf(n, point) != nil
	})
}

// coverOf returns what hides a target, of some nodes. One that lies within its bounds, as a knob or a label does, is part of it.
func (c *checker) coverOf(target *evaluate.Node, under []*evaluate.Node) *evaluate.Node {
	aimed := c.byID[target.Model.ID]
	for _, n := range under {
		inFront := c.byID[n.Model.ID].order > aimed.lastInside().order
		isPart := shapes.Overhang(n.ScreenBounds(), target.ScreenBounds()) <= c.unit
		if inFront && !isPart && n.Text == nil && c.hidingPower(n, surround{}) >= dimming {
			return n
		}
	}
	return nil
}

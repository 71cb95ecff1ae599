package checks

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

const (
	// smallestJump is in pixels at 1080p.
	smallestJump = 24
	// suddenness is how many times further a jump goes than the steps before and after it. The sharpest easing stays under it.
	suddenness = 5
)

// checkJumps tries the frames at which a node's keys or operations could make it leap, unless a cut is meant there.
// It goes frame by frame, since nodes that are laid out together are then laid out once.
func (c *checker) checkJumps(ctx context.Context) error {
	suspects, cuts := c.jumpSuspects(), c.cuts()
	reported := map[id.Node]bool{}
	for _, frame := range slices.Sorted(maps.Keys(suspects)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		step := c.rate.Frame()
		if frame <= 0 || frame >= c.film.End || cuts[frame] || cuts[frame-step] || cuts[frame+step] {
			continue
		}
		names := slices.DeleteFunc(slices.Compact(suspects[frame]), func(name id.Node) bool { return reported[name] })
		poses := make([][4]*evaluate.Node, len(names))
		for k := range 4 {
			for i, name := range names {
				poses[i][k] = c.scene.Locate(name, frame+mediatime.Ticks(k-2)*step)
			}
		}
		for i, name := range names {
			reported[name] = c.checkJump(poses[i], frame)
		}
	}
	return nil
}

// jumpSuspects lists by frame the nodes whose keys are only a frame or so apart there, or whose operations start or stop.
func (c *checker) jumpSuspects() map[mediatime.Ticks][]id.Node {
	suspects := map[mediatime.Ticks][]id.Node{}
	add := func(n *evaluate.Node) {
		// A key that steps is a cut that was asked for.
		var frames, meant []mediatime.Ticks
		for name, keys := range n.Model.Tracks {
			for i, next := range keys[1:] {
				span := mediatime.Range{Start: keys[i].Time, End: next.Time}.Shifted(n.Animation().Delay())
				ends := []mediatime.Ticks{c.frameFrom(span.Start + 1), c.frameFrom(span.End)}
				if !geometric[name] || next.Value == keys[i].Value {
					continue
				} else if keys[i].Easing.Stepped() {
					meant = append(meant, ends...)
				} else if span.Length() < 2*c.rate.Frame() {
					frames = append(frames, ends...)
				}
			}
		}
		for _, o := range n.Animation().Operations() {
			if o.Kind != model.TextOperation && !o.Easing.Stepped() && motion.Move(o.Preset) != motion.Shake {
				frames = append(frames, c.frameFrom(o.At), c.frameFrom(o.At+o.Duration))
			}
		}
		slices.Sort(meant)
		for _, frame := range frames {
			if _, isMeant := slices.BinarySearch(meant, frame); !isMeant {
				suspects[frame] = append(suspects[frame], n.Model.ID)
			}
		}
	}
	add(c.scene.Locate(model.Camera, 0))
	for _, s := range c.subjects {
		if s.seen {
			add(s.first)
		}
	}
	return suspects
}

var geometric = map[property.Name]bool{
	"x": true, "y": true, "width": true, "height": true, "scale": true, "scale_x": true, "scale_y": true, "rotation": true, "skew": true,
	"font_size": true, "size": true, "centre_x": true, "centre_y": true, "zoom": true,
}

// cuts has the frames at which there is a marker, or something that is seen starts or ends.
func (c *checker) cuts() map[mediatime.Ticks]bool {
	cuts := map[mediatime.Ticks]bool{}
	for _, marker := range c.scene.Composition.Markers {
		cuts[c.frameFrom(marker.Time)] = true
	}
	for _, s := range c.subjects {
		if s.seen {
			cuts[s.span.Start], cuts[s.span.End] = true, true
		}
	}
	return cuts
}

// checkJump is given a node at the two frames before a frame, at it, and at the next.
func (c *checker) checkJump(poses [4]*evaluate.Node, frame mediatime.Ticks) bool {
	before, after := poses[1], poses[2]
	if !isCamera(after.Model) && !(c.isPlainlySeen(before) && c.isPlainlySeen(after)) {
		return false
	}
	var steps [3]float64
	for i := range steps {
		steps[i] = c.stepOf(poses[i], poses[i+1], frame+mediatime.Ticks(i-1)*c.rate.Frame())
	}
	if !(steps[1] >= smallestJump*c.unit && steps[1] > suddenness*max(steps[0], steps[2])) {
		return false
	}
	f := Finding{Kind: "jump", Severity: Warning, Node: after.Model.ID, At: edit.Seconds(frame)}
	f.Message = fmt.Sprintf("%s leaps %s in one frame at %s, where nothing else cuts.", label(after), pixels(steps[1]), seconds(frame))
	if len(after.Model.Tracks) > 0 {
		f.Remedy = remedies.Advise("keyframe_set", "the value from before at %s, and keyframe_clear those between, so that it has time to move",
			seconds(max(frame-mediatime.Second/2, 0))).Or("keyframe_set_easing hold, if a cut is meant")
	} else {
		f.Remedy = remedies.Advise("animation_retime", "the animation that starts or stops then, or start it from where the node is")
	}
	c.report(f, mediatime.Range{Start: frame - c.rate.Frame(), End: frame})
	return true
}

func (c *checker) isPlainlySeen(n *evaluate.Node) bool {
	onScreen := !n.ScreenBounds().Intersect(c.frame).Empty()
	return n.Shows && onScreen && n.Effect.Clip == nil && n.Opacity >= mostlyOpaque*c.byID[n.Model.ID].fullOpacity
}

// stepOf is how far a node's own animation moves it on the screen, from the frame before a frame to that one.
func (c *checker) stepOf(from, to *evaluate.Node, frame mediatime.Ticks) (furthest float64) {
	if isCamera(to.Model) {
		then, now := c.scene.Camera(frame-c.rate.Frame()), c.scene.Camera(frame)
		return shapes.Travel(c.frame, vector.Identity, then.ToScreen.Inverse().Then(now.ToScreen))
	}
	was, is := shapes.CornersOf(from.Box), shapes.CornersOf(to.Box)
	if to.Text != nil && hasKeys(to.Model, "text", "value") {
		was = is // other words are no movement
	}
	for i := range is {
		furthest = max(furthest, to.ToParent.Apply(is[i]).Sub(from.ToParent.Apply(was[i])).Length())
	}
	if to.Parent == nil {
		return furthest
	}
	return furthest * to.Parent.ToScreen.Scale()
}

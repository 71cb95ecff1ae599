package checks

import (
	"cmp"
	"fmt"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// unfinished is a movement that goes on past the film's end.
type unfinished struct {
	what      string
	span      mediatime.Range
	animation id.Animation
}

// checkEnding finds animation that the end of the film cuts off. One that several nodes share is reported once.
func (c *checker) checkEnding() {
	last := c.film.End - c.rate.Frame()
	nodes := []*evaluate.Node{c.scene.Locate(model.Camera, last)}
	for n := range c.scene.LocateAll(last).All() {
		if s := c.byID[n.Model.ID]; s.span.End == c.film.End && (s.seen || s.parent.seen && s.hidden.cause == "") && !s.hiddenByHand() {
			nodes = append(nodes, n)
		}
	}
	type culprit struct {
		node *evaluate.Node
		unfinished
	}
	var culprits []culprit
	shared := map[id.Animation]int{}
	for _, n := range nodes {
		worst := c.latestUnfinished(n)
		if i, known := shared[worst.animation]; known {
			culprits[i].span.End = max(culprits[i].span.End, worst.span.End)
		} else if worst.what != "" {
			if worst.animation != "" {
				shared[worst.animation] = len(culprits)
			}
			culprits = append(culprits, culprit{node: n, unfinished: worst})
		}
	}
	for _, found := range culprits {
		f := Finding{Kind: "animation_cut_off", Severity: Warning, Node: found.node.Model.ID, At: edit.Seconds(last)}
		f.Message = fmt.Sprintf("%s of %s runs from %s to %s, and the film ends at %s.",
			found.what, label(found.node), seconds(found.span.Start), seconds(found.span.End), seconds(c.film.End))
		f.Remedy = remedies.SetDuration(found.span.End).Or("animation_retime it by -%s", seconds(found.span.End-c.film.End))
		c.report(f, mediatime.Range{Start: min(found.span.Start, last), End: c.film.End})
	}
}

// latestUnfinished returns the node's movement that ends last, of those that do so after the film. Loops have no end to reach.
func (c *checker) latestUnfinished(n *evaluate.Node) (latest unfinished) {
	consider := func(u unfinished) {
		// The last tenth of an eased move cannot be told from rest.
		tail := max(min(u.span.Length()/10, noticeable), c.rate.Frame())
		if u.span.End > max(c.film.End+tail, latest.span.End) {
			latest = u
		}
	}
	for _, o := range n.Animation().Operations() {
		preset := motion.PresetOf(o)
		if preset != nil && preset.Role == motion.Loop || isCamera(n.Model) && motion.Move(o.Preset) == motion.Follow {
			continue
		}
		span, pieces := mediatime.Span(o.At, o.Duration), 0
		if o.Kind == model.TextOperation {
			o.Caret, pieces = false, len(motion.Pieces(n.Words().Block, o.By))
		}
		if preset != nil {
			span = motion.SpanOf(o, pieces)
		}
		consider(unfinished{what: fmt.Sprintf("The %s (%s)", cmp.Or(o.Preset, string(o.Kind)), o.ID), span: span, animation: o.ID})
	}
	for _, name := range n.Model.Tracks.Names() {
		keys := n.Model.Tracks[name]
		for i, next := range keys[1:] {
			span := mediatime.Range{Start: keys[i].Time, End: next.Time}.Shifted(n.Animation().Delay())
			if span.Start < c.film.End && next.Value != keys[i].Value && keys[i].Easing != anim.Hold {
				consider(unfinished{what: fmt.Sprintf("The change in %s", name), span: span})
			}
		}
	}
	return latest
}

package animations

import (
	"cmp"
	"slices"

	"caskfilm/engine/session"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// ListArgs are those of keyframe_list.
type ListArgs struct {
	SelectionArg
	Every *edit.Seconds `json:"every,omitempty" min:"0.001" max:"86400" doc:"Samples values and speeds this many seconds apart, presets and moves included."`
	session.Page
}

// Keyframe is a key in an answer.
type Keyframe struct {
	NodeID   id.Node        `json:"node_id"`
	Property property.Name  `json:"property"`
	Time     edit.Seconds   `json:"time"`
	Value    property.Value `json:"value"`
	Easing   anim.Easing    `json:"easing"`
	SRGB     bool           `json:"srgb,omitempty"`
}

// Sample is a property's value at a time. A number has a speed, in its units a second.
type Sample struct {
	NodeID   id.Node        `json:"node_id"`
	Property property.Name  `json:"property"`
	Time     edit.Seconds   `json:"time"`
	Value    property.Value `json:"value"`
	Speed    *float64       `json:"speed,omitempty"`
}

// NodeAnimation is an operation in a list of several nodes' own.
type NodeAnimation struct {
	NodeID id.Node `json:"node_id"`
	edit.Animation
}

// List is the answer of keyframe_list. Its pages run through the keyframes and then the animations, or else through the samples.
type List struct {
	Keyframes  []Keyframe      `json:"keyframes"`
	Animations []NodeAnimation `json:"animations,omitempty"`
	Samples    []Sample        `json:"samples,omitempty"`
	session.Paging
}

// ListKeys lists keys and operations, or samples what they give. With no node named, that is for all of them.
func ListKeys(v edit.View, in ListArgs) (List, error) {
	if len(in.named()) == 0 {
		in.NodeIDs, in.Subtree = []id.Node{model.Root, model.Camera}, true
	}
	s, err := in.resolve(v)
	if err != nil {
		return List{}, err
	}
	if in.Every != nil {
		return s.samples(v, in)
	}
	// A row is shown only once it is known to be on the page.
	var rows []func() any
	for _, node := range s.nodes {
		for _, name := range s.tracksOf(node) {
			from, to := s.within(node.Tracks[name])
			for _, key := range node.Tracks[name][from:to] {
				rows = append(rows, func() any { return showKey(node.ID, name, key) })
			}
		}
	}
	for _, node := range s.nodes {
		for _, o := range node.Operations {
			if s.property == "" && o.At <= s.times.End && (o.OnlyDelays() || motion.SpanOf(o, 1).End >= s.times.Start) {
				rows = append(rows, func() any { return NodeAnimation{NodeID: node.ID, Animation: edit.ShowAnimation(o)} })
			}
		}
	}
	list := List{Keyframes: []Keyframe{}}
	var shown []any
	shown, list.Paging = session.PageOf(rows, in.Page, func(row func() any) any { return row() })
	for _, row := range shown {
		switch row := row.(type) {
		case Keyframe:
			list.Keyframes = append(list.Keyframes, row)
		case NodeAnimation:
			list.Animations = append(list.Animations, row)
		}
	}
	return list, nil
}

func showKey(node id.Node, name property.Name, key model.Key) Keyframe {
	easing := cmp.Or(key.Easing, anim.Linear)
	return Keyframe{NodeID: node, Property: name, Time: edit.Seconds(key.Time), Value: showValue(key.Value), Easing: easing, SRGB: key.SRGB}
}

func showValue(value property.Value) property.Value {
	if short := edit.Shorten(value.String(), edit.Full.Characters); short != value.String() {
		value = property.Text(short)
	}
	return value
}

const maxSamples = 100_000

func (s selection) samples(v edit.View, in ListArgs) (List, error) {
	var tracks []trackName
	for _, node := range s.nodes {
		for _, name := range s.sampled(node) {
			tracks = append(tracks, trackName{node: node.ID, property: name})
		}
	}
	start, end, every := max(s.times.Start, 0), s.times.End, in.Every.Ticks()
	if in.End == "" && in.Time == "" {
		end = max(v.Composition().Duration, start)
	}
	times := int((end-start+timeSlack)/every) + 1
	if times*len(tracks) > maxSamples {
		return List{}, fault.New(fault.OutOfRange, "that is %d samples, and the limit is %d; give a property, a shorter time or a longer every",
			times*len(tracks), maxSamples)
	}
	rows := make([]int, times*len(tracks))
	for i := range rows {
		rows[i] = i
	}
	scene, list := v.Scene(), List{Keyframes: []Keyframe{}}
	list.Samples, list.Paging = session.PageOf(rows, in.Page, func(row int) Sample {
		return sample(scene, tracks[row/times], start+every*mediatime.Ticks(row%times))
	})
	return list, nil
}

// sampled lists the property that was asked for, or else those that keys and operations may change.
func (s selection) sampled(node *model.Node) []property.Name {
	names := node.Tracks.Names()
	switch {
	case s.property != "":
		return s.namesOn(node.Kind)
	case len(node.Operations) == 0:
		return names
	case node.ID == model.Camera:
		return []property.Name{"centre_x", "centre_y", "zoom", "rotation"}
	}
	names = append(names, "x", "y", "scale", "rotation", "opacity")
	slices.Sort(names)
	return slices.Compact(names)
}

func sample(scene *evaluate.Scene, track trackName, t mediatime.Ticks) Sample {
	const step = mediatime.Millisecond
	p := scene.State.Node(track.node).Kind.Property(track.property)
	at := func(t mediatime.Ticks) property.Value {
		node := scene.Locate(track.node, t)
		moved := *node.Properties
		moved.X += node.Effect.Offset.X
		moved.Y += node.Effect.Offset.Y
		return p.Get(&moved)
	}
	value := at(t)
	shown := Sample{NodeID: track.node, Property: track.property, Time: edit.Seconds(t)}
	if value.IsNumber() {
		value = property.Computed(value.Float())
		shown.Speed = new(edit.Round((at(t+step).Float() - at(t-step).Float()) / (2 * step).Over(mediatime.Second)))
	}
	shown.Value = showValue(value)
	return shown
}

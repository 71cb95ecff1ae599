package animations

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// DefaultEasing is that of a new key which is given none.
const DefaultEasing anim.Easing = "ease_in_out_cubic"

// KeyArg is a key of one property, or of several at one time.
type KeyArg struct {
	NodeID     id.Node         `json:"node_id,omitempty" doc:"A node, or camera."`
	Property   property.Name   `json:"property,omitempty"`
	Time       edit.Time       `json:"time,omitempty" doc:"Seconds, a marker or a beat."`
	Value      property.Value  `json:"value,omitempty" doc:"A number, a colour, or whatever the property takes."`
	Properties property.Values `json:"properties,omitempty" doc:"Or several values by property, all at that time."`
	EasingArg
}

// SetArgs are those of keyframe_set.
type SetArgs struct {
	KeyArg
	NodeIDs []id.Node `json:"node_ids,omitempty" doc:"Gives several nodes the same keys."`
	Keys    []KeyArg  `json:"keys,omitempty" doc:"Several keys. Each takes the call's node_id, property, time and easing unless it has its own."`
}

// trackName is one property of one node.
type trackName struct {
	node     id.Node
	property property.Name
}

// keySetter gathers keys, so that each track is rewritten once however many it is given.
type keySetter struct {
	*edit.Edit
	theme property.Theme
	order []trackName
	keys  map[trackName][]model.Key
	// ids has the nodes that were named, since finding one by its name looks at them all.
	ids map[id.Node]id.Node
}

// SetKeys sets keys, in place of any at their times.
func SetKeys(e *edit.Edit, in SetArgs) error {
	s := keySetter{Edit: e, theme: e.Composition().Theme, keys: map[trackName][]model.Key{}, ids: map[id.Node]id.Node{}}
	nodes := edit.NodesArg{NodeID: in.NodeID, NodeIDs: in.NodeIDs}.All()
	if len(in.Keys) == 0 || !in.Value.IsZero() || len(in.Properties) > 0 {
		if err := s.add(nodes, in.KeyArg); err != nil {
			return err
		}
	}
	for i, key := range in.Keys {
		key.Property, key.Time = cmp.Or(key.Property, in.Property), cmp.Or(key.Time, in.Time)
		key.EasingArg = cmp.Or(key.EasingArg, in.EasingArg)
		own := nodes
		if key.NodeID != "" {
			own = []id.Node{key.NodeID}
		}
		if err := s.add(own, key); err != nil {
			return fmt.Errorf("keys[%d]: %w", i, err)
		}
	}
	for _, name := range s.order {
		s.store(name)
	}
	return nil
}

func (s *keySetter) add(nodes []id.Node, key KeyArg) error {
	switch {
	case len(nodes) == 0:
		return fault.Invalid("node_id is required: a node's id, or camera")
	case key.Time == "":
		return fault.Invalid("time is required. %s", edit.TimeDoc)
	case key.Value.IsZero() && len(key.Properties) == 0:
		return fault.Invalid("value is required, or else properties")
	case !key.Value.IsZero() && key.Property == "":
		return fault.Invalid("property is required; node_catalog says which can be animated")
	}
	time, err := s.Time("time", key.Time)
	if err != nil {
		return err
	}
	easing, err := key.EasingArg.Parse()
	if err != nil {
		return err
	}
	values := key.Properties
	if !key.Value.IsZero() {
		values = values.With(property.Values{key.Property: key.Value})
	}
	for _, name := range nodes {
		if s.ids[name] == "" {
			node, err := s.FindNode(name)
			if err != nil {
				return err
			}
			s.ids[name] = node.ID
		}
		for _, given := range values.Names() {
			if err := s.addValue(s.Node(s.ids[name]), given, values[given], anim.Timing{Time: time, Easing: easing}); err != nil {
				return err
			}
		}
	}
	return nil
}

// pairOf returns the two properties that a name for a point stands for.
func pairOf(kind property.Kind, name property.Name) (pair []property.Name) {
	switch word := strings.Join(wordsOf(string(name)), "_"); {
	case kind == property.CameraKind && (word == "centre" || word == "position"):
		return []property.Name{"centre_x", "centre_y"}
	case word == "position":
		return []property.Name{"x", "y"}
	}
	return nil
}

func (s *keySetter) addValue(node *model.Node, name property.Name, given property.Value, timing anim.Timing) error {
	if pair := pairOf(node.Kind, name); pair != nil {
		point, err := Spot{Value: given}.At(s.View, string(name), timing.Time)
		if err != nil {
			return err
		}
		if err := s.addValue(node, pair[0], property.Computed(point.X), timing); err != nil {
			return err
		}
		return s.addValue(node, pair[1], property.Computed(point.Y), timing)
	}
	p, err := node.Kind.Find(name)
	if err != nil {
		return err
	}
	if !p.Animatable {
		return fault.Invalid("%s cannot be animated; node_set changes it, and node_catalog says what can be", p.Name)
	}
	value, err := p.Parse(given, s.theme)
	if err != nil {
		return err
	}
	track := trackName{node: node.ID, property: p.Name}
	if s.keys[track] == nil {
		s.order = append(s.order, track)
	}
	s.keys[track] = append(s.keys[track], model.Key{Timing: timing, Value: value})
	return nil
}

// store merges the new keys into a track. One that replaces another keeps its easing unless it has its own.
func (s *keySetter) store(name trackName) {
	node := *s.Node(name.node)
	old := node.Tracks[name.property]
	added := s.keys[name]
	slices.SortStableFunc(added, func(a, b model.Key) int { return cmp.Compare(a.Time, b.Time) })
	keys := make([]model.Key, 0, len(old)+len(added))
	for _, key := range added {
		passed, _ := anim.Find(old, key.Time+1)
		keys, old = append(keys, old[:passed]...), old[passed:]
		if len(keys) == 0 || keys[len(keys)-1].Time != key.Time {
			keys = append(keys, model.Key{Timing: anim.Timing{Time: key.Time, Easing: DefaultEasing}})
		}
		last := &keys[len(keys)-1]
		last.Timing, last.Value = last.Eased(key.Easing), key.Value
	}
	keys = append(keys, old...)
	node.Tracks = node.Tracks.With(name.property, keys)
	s.Nodes.Put(node.ID, node)
	s.remark(&node, name.property, keys, added[len(added)-1].Time)
}

func (s *keySetter) remark(node *model.Node, name property.Name, keys []model.Key, latest mediatime.Ticks) {
	if len(keys) == 1 && len(s.Report.Notes) == 0 {
		s.Note("With one keyframe, %s has that value at all times; a second makes it move.", name)
	}
	if end := s.Composition().Duration; latest > end {
		s.Warn("A keyframe of %s is after the composition ends, at %v.", node.Label(), end)
	}
	if why := whyUnseen(node, name); why != "" {
		s.Warn("Keyframes on %s change nothing while %s %s; node_set changes that.", name, node.Label(), why)
	}
	hasNoSize := func(key model.Key) bool {
		return key.Value == property.Text("hug") || key.Value == property.Text("fill")
	}
	if node.Kind.Property(name).Type == property.LengthType && slices.ContainsFunc(keys, hasNoSize) {
		s.Warn("The %s of %s jumps to and from hug or fill; pixels and percentages blend.", name, node.Label())
	}
}

// whyUnseen says what else of a node hides a property, if anything does.
func whyUnseen(node *model.Node, name property.Name) string {
	has := func(other property.Name) bool {
		return node.Values.Has(other) && node.Values[other].String() != property.None
	}
	switch {
	case name == "text" && (has("runs") || has("number")):
		return "has runs or a number"
	case name == "value" && node.Kind == property.TextKind && !has("number"):
		return `has no number, such as "0,0"`
	case name == "d" && has("shape"):
		return "has a shape"
	}
	return ""
}

package flow

import (
	"errors"
	"fmt"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
	"caskfilm/media/mediatime"
)

// Limits on a project.
const (
	MaxNodes = 50_000
	// MaxDepth counts the containers round a node, the root among them.
	MaxDepth = 100
	// MaxKeys is for one property of one node, and MaxOperations for one node.
	MaxKeys       = 20_000
	MaxOperations = 2000
	// MaxMaskNodes counts a mask and all in it once for each node that it masks.
	MaxMaskNodes = 200_000
)

// Check refuses a draft that breaks an invariant. It looks at what was touched, and at every node only when the tree has changed.
func (s *State) Check() error {
	if s.composition.Len() != 1 || s.Node(model.Root) == nil || s.Node(model.Camera) == nil {
		return errors.New("it lacks its composition, its root or its camera")
	}
	if err := checkComposition(s.Composition()); err != nil {
		return err
	}
	if err := s.checkSounds(); err != nil {
		return err
	}
	if count := s.Nodes.Len() - 2; count > MaxNodes {
		return fault.New(fault.OutOfRange, "that would make %d nodes; the limit is %d", count, MaxNodes)
	}
	touched := s.Nodes.Touched()
	for _, name := range touched {
		if node := s.Node(name); node != nil {
			if err := s.CheckNode(node); err != nil {
				return fmt.Errorf("%s: %w", node.Label(), err)
			}
		}
	}
	if err := s.checkTree(touched); err != nil {
		return err
	}
	return s.checkDeletions(touched)
}

func checkComposition(composition model.Composition) error {
	if err := composition.Format.Check(); err != nil {
		return err
	}
	if frame := composition.Format.Rate.Frame(); composition.Duration < frame || composition.Duration > model.MaxTime {
		return fault.New(fault.OutOfRange, "duration is %v; it must be from one frame (%v) to %v", composition.Duration, frame, model.MaxTime)
	}
	return nil
}

// CheckNode is the part of Check that concerns one node.
func (s *State) CheckNode(node *model.Node) error {
	if !node.Kind.Known() {
		return fault.Invalid("there is no kind of node %.80q", node.Kind)
	}
	if node.Span().Empty() {
		return fault.New(fault.OutOfRange, "it would never show: its end, %v, is not after its start, %v", node.End, node.Start)
	}
	for name := range node.Values {
		if node.Kind.Property(name) == nil {
			return fault.Invalid("%s nodes have no property %.80q", node.Kind, name)
		}
	}
	for name, keys := range node.Tracks {
		if p := node.Kind.Property(name); p == nil || !p.Animatable {
			return fault.Invalid("%.80s cannot be animated; node_catalog says what can", name)
		}
		if err := checkKeys(keys); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if err := limit.CheckList("its list of animations", len(node.Operations), MaxOperations); err != nil {
		return err
	}
	for _, operation := range node.Operations {
		if err := motion.Check(node, operation); err != nil {
			return err
		}
	}
	if err := checkStroke(node); err != nil {
		return err
	}
	return s.checkReferences(node)
}

// checkStroke refuses a stroke that would bury letters or an icon, since its many crossings are very slow to draw.
func checkStroke(node *model.Node) error {
	largest := func(name property.Name) float64 {
		most := node.Value(name).Float()
		for _, key := range node.Tracks[name] {
			most = max(most, key.Value.Float())
		}
		return most
	}
	const iconGrid = 24
	switch node.Kind {
	case property.TextKind:
		if width, size := largest("stroke_width"), largest("font_size"); width > 2*size {
			return fault.New(fault.OutOfRange, "stroke_width is %v, and a text's may be at most twice its font_size of %v", width, size)
		}
	case property.IconKind:
		if width := largest("stroke_width"); width > 2*iconGrid {
			return fault.New(fault.OutOfRange, "stroke_width is %v, and an icon's may be at most twice its grid of %d; 2 is usual", width, iconGrid)
		}
	}
	return nil
}

func checkKeys(keys []model.Key) error {
	if len(keys) == 0 {
		return fault.Invalid("its list of keyframes is empty")
	}
	last := -mediatime.Forever
	for _, key := range keys {
		if key.Time <= last {
			return fault.Invalid("its keyframe at %v is not after the one before", key.Time)
		}
		if key.Time.Abs() > model.MaxTime {
			return fault.New(fault.OutOfRange, "its keyframe at %v is past the limit of %v", key.Time, model.MaxTime)
		}
		last = key.Time
	}
	return limit.CheckList("its list of keyframes", len(keys), MaxKeys)
}

func (s *State) checkReferences(node *model.Node) error {
	if name := id.Asset(node.Values["asset_id"].String()); name != "" {
		if asset := s.Assets.Shared(name); asset != nil && asset.Media.Picture == nil {
			return fault.Invalid("%s (%s) has no picture; library_list has the images and videos", name, asset.Media.Kind)
		}
	}
	for _, asset := range node.Assets() {
		if err := s.Assets.Require(string(asset)); err != nil {
			return err
		}
	}
	return s.checkNodesNeeded(node)
}

func (s *State) checkNodesNeeded(node *model.Node) error {
	for _, operation := range node.Operations {
		for _, other := range operation.Refers() {
			if err := s.Nodes.Require(string(other)); err != nil {
				return err
			}
		}
	}
	switch mask := node.Mask(); mask {
	case "":
		return nil
	case model.Camera:
		return fault.Invalid("the camera draws nothing, so it cannot be a mask")
	default:
		return s.Nodes.Require(string(mask))
	}
}

// checkDeletions refuses a draft in which anything still needs a deleted node or asset.
func (s *State) checkDeletions(touched []id.Node) error {
	for _, asset := range s.Assets.Touched() {
		if s.Assets.Shared(asset) != nil {
			continue
		}
		if users := s.UsersOf(asset); len(users) > 0 {
			return fault.New(fault.InUse, "%s is used by %s", asset, fault.List(users, 10, func(user string) string { return user }))
		}
	}
	if !slices.ContainsFunc(touched, func(name id.Node) bool { return s.Node(name) == nil }) {
		return nil
	}
	for node := range s.Nodes.Values() {
		if err := s.checkNodesNeeded(&node); err != nil {
			return fmt.Errorf("%s: %w", node.Label(), err)
		}
	}
	return nil
}

// UsersOf lists the ids of the nodes and sounds that use an asset, and "the theme" if that does.
func (s *State) UsersOf(asset id.Asset) []string { return s.AssetUsers()[asset] }

// AssetUsers is [State.UsersOf] for all assets at once.
func (s *State) AssetUsers() map[id.Asset][]string {
	users := map[id.Asset][]string{}
	add := func(asset id.Asset, user string) {
		if known := users[asset]; asset != "" && (len(known) == 0 || known[len(known)-1] != user) {
			users[asset] = append(known, user)
		}
	}
	for node := range s.Nodes.Values() {
		for _, asset := range node.Assets() {
			add(asset, string(node.ID))
		}
	}
	for sound := range s.Sounds.Values() {
		add(sound.Asset, string(sound.ID))
	}
	for _, font := range s.Composition().Theme.Fonts {
		add(font.Asset(), "the theme")
	}
	return users
}

// Package evaluate says what a composition is at a time: each node's properties, its box, and where that is on the screen.
// Keys come first, then layout, then operations, then the camera.
//
// Nothing is worked out until it is asked for, and what does not change with time is worked out once.
package evaluate

import (
	"slices"
	"sync"

	"caskfilm/flow"
	"caskfilm/flow/layout"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// Options are what a scene needs besides a state.
type Options struct {
	Fonts *typeset.Fonts
	// Cache may be nil.
	Cache *Cache
	// Dir is the project's folder, from which the library's fonts are found if it has moved with them.
	Dir string
	// FontFile, if set, says where those are instead.
	FontFile func(library.Asset) string
	// Fill, if set, replaces the {{names}} in a text.
	Fill func(text string) string
	// AtRest leaves out all keys and operations. A node's Model then lacks them too.
	AtRest bool
}

// Scene is one state of a project, at any time. It is safe for many goroutines.
type Scene struct {
	State       *flow.State
	Composition model.Composition

	options      Options
	forms        *forms
	root, camera *entry
	// named has the entries that were asked for by id.
	named sync.Map
	masks func() map[id.Node]bool
	// grounds are what a following camera keeps to.
	grounds func() []*entry
	// backing lies under a gradient in the background.
	backing display.Colour
	// libraryFonts has the files of the library's fonts, by their ids and by their families in lower case.
	libraryFonts map[string][]string
}

// New returns the scene of a state, which must not be changed while the scene is in use.
func New(state *flow.State, options Options) *Scene {
	s := &Scene{State: state, Composition: state.Composition(), options: options}
	s.libraryFonts = s.findLibraryFonts()
	s.forms = options.Cache.formsFor(s.Composition, s.fontVersions())
	s.root = s.newEntry(model.Root, nil, 0)
	s.camera = s.newEntry(model.Camera, nil, 0)
	s.backing = backingOf(s.root.form, s.Composition.Theme)
	s.grounds = sync.OnceValue(s.findGrounds)
	s.masks = sync.OnceValue(s.findMasks)
	return s
}

// Fonts are those that its text is set in.
func (s *Scene) Fonts() *typeset.Fonts { return s.options.Fonts }

// Frame is the whole composition, and also the screen.
func (s *Scene) Frame() vector.Rect {
	return vector.Rect{Max: raster.PointOf(s.Composition.Format.Size())}
}

// SafeArea leaves 5% of the frame at each side, as broadcasters ask of titles.
func (s *Scene) SafeArea() vector.Rect { return s.safeEdges().Inside(s.Frame()) }

func (s *Scene) safeEdges() layout.Edges {
	margin := s.Frame().Size().Times(0.05)
	return layout.Edges{Top: margin.Y, Right: margin.X, Bottom: margin.Y, Left: margin.X}
}

// IsMask reports whether a node masks another, and so is not drawn itself.
func (s *Scene) IsMask(name id.Node) bool { return s.masks()[name] }

func (s *Scene) findMasks() map[id.Node]bool {
	masks := map[id.Node]bool{}
	for node := range s.State.Nodes.Values() {
		if mask := node.Mask(); mask != "" {
			masks[mask] = true
		}
	}
	return masks
}

// Locate returns one node at a time, whether or not it shows then, or nil if there is none of that id.
// It has its Parent, but neither Children nor a Mask. The camera has only its properties.
func (s *Scene) Locate(name id.Node, t mediatime.Ticks) *Node {
	found := s.find(name)
	if found == nil {
		return nil
	}
	return s.momentAt(t).withCamera().locate(found)
}

// AnimationOf returns what moves a node of the scene, with any delay that a stagger gives it. It lays nothing out.
func (s *Scene) AnimationOf(name id.Node) *motion.Animation { return s.find(name).animation }

// LocateAll returns every node of the tree at a time, whether or not it shows then, as [Scene.At] does those that show.
func (s *Scene) LocateAll(t mediatime.Ticks) *Instant {
	return s.momentAt(t).withCamera().instant(true)
}

// At returns all that shows at a time.
func (s *Scene) At(t mediatime.Ticks) *Instant { return s.momentAt(t).withCamera().instant(false) }

func (s *Scene) find(name id.Node) *entry {
	switch name {
	case model.Root:
		return s.root
	case model.Camera:
		return s.camera
	}
	if known, ok := s.named.Load(name); ok {
		return known.(*entry)
	}
	node := s.State.Node(name)
	if node == nil {
		return nil
	}
	parent := s.find(node.Parent)
	found := s.child(parent, slices.Index(parent.model.Children, name))
	s.named.Store(name, found)
	return found
}

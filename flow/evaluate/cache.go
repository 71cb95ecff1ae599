package evaluate

import (
	"sync"
	"sync/atomic"

	"caskfilm/flow"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
)

// Cache keeps what was parsed and typeset of each node, for the next scene that has the node unchanged. The zero value is ready.
type Cache struct {
	mu    sync.Mutex
	forms *forms
}

// forms has the latest form of each node, under one theme and size.
type forms struct {
	composition model.Composition

	mu   sync.Mutex
	byID map[id.Node]*form
}

func (c *Cache) formsFor(composition model.Composition) *forms {
	fresh := &forms{composition: composition, byID: map[id.Node]*form{}}
	if c == nil {
		return fresh
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.forms == nil || !c.forms.suit(composition) {
		c.forms = fresh
	}
	return c.forms
}

func (f *forms) suit(composition model.Composition) bool {
	return f.composition.Format == composition.Format && f.composition.Theme.Equal(composition.Theme)
}

func (f *forms) of(node *model.Node) *form {
	f.mu.Lock()
	known := f.byID[node.ID]
	f.mu.Unlock()
	if known != nil && known.model == node {
		return known
	}
	made := newForm(node, f.composition)
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.byID) > 2*flow.MaxNodes { // most of them have been deleted
		clear(f.byID)
	}
	f.byID[node.ID] = made
	return made
}

// form is what follows from one version of a node, wherever it is in the tree.
type form struct {
	model   *model.Node
	resting *property.Set
	// keysLayout is set if a key can change the node's slot, or those of others.
	keysLayout bool
	blocks     blockMemo
	outline    outlineMemo
	prepared   atomic.Pointer[prepared]
	// still is the form of an animated node without its keys and operations.
	still func() *form
}

// prepared is a node's animation under what it last inherited.
type prepared struct {
	inherited motion.Inherited
	animation *motion.Animation
}

func (f *form) animationUnder(inherited motion.Inherited, composition model.Composition) *motion.Animation {
	last := f.prepared.Load()
	if last == nil || last.inherited != inherited {
		last = &prepared{inherited: inherited, animation: motion.New(f.model, composition, inherited)}
		f.prepared.Store(last)
	}
	return last.animation
}

func newForm(node *model.Node, composition model.Composition) *form {
	f := &form{model: node, resting: new(composition.Resting(node))}
	completeDefaults(node, f.resting, composition)
	for name := range node.Tracks {
		f.keysLayout = f.keysLayout || layoutProperties[name]
	}
	if node.Animated() {
		f.still = sync.OnceValue(func() *form {
			bare := *node
			bare.Tracks, bare.Operations = nil, nil
			return newForm(&bare, composition)
		})
	}
	return f
}

var layoutProperties = map[property.Name]bool{
	"width": true, "height": true, "min_width": true, "max_width": true, "min_height": true, "max_height": true,
	"visible": true, "gap": true, "padding": true, "size": true, "crop": true, "d": true,
	"text": true, "value": true, "font_size": true, "font_weight": true, "italic": true, "letter_spacing": true, "line_height": true,
}

package evaluate

import (
	"slices"
	"sync"

	"caskfilm/flow"
	"caskfilm/flow/model"
	"caskfilm/internal/id"
)

// Cache keeps what was parsed and typeset of each node, for the next scene that has the node unchanged. The zero value is ready.
type Cache struct {
	mu    sync.Mutex
	forms *forms
}

// forms has the latest form of each node, under one theme, size and set of font files.
type forms struct {
	composition model.Composition
	fonts       []fontVersion

	mu   sync.Mutex
	byID map[id.Node]*form
}

func (c *Cache) formsFor(composition model.Composition, fonts []fontVersion) *forms {
	fresh := &forms{composition: composition, fonts: fonts, byID: map[id.Node]*form{}}
	if c == nil {
		return fresh
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.forms == nil || !c.forms.suit(composition) || !slices.Equal(c.forms.fonts, fonts) {
		c.forms = fresh
	}
	return c.forms
}

func (f *forms) suit(composition model.Composition) bool {
	return f.composition.Format == composition.Format && f.composition.Theme.Equal(composition.Theme)
}

func (f *forms) of(node *model.Node, given ink) *form {
	f.mu.Lock()
	known := f.byID[node.ID]
	f.mu.Unlock()
	if known != nil && known.model == node && known.ink == given {
		return known
	}
	made := newForm(node, given, f.composition)
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.byID) > 2*flow.MaxNodes { // most of them have been deleted
		clear(f.byID)
	}
	f.byID[node.ID] = made
	return made
}

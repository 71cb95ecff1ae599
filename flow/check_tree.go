package flow

import (
	"fmt"
	"slices"
	"strings"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
)

// checkTree refuses parents and children that disagree, a cycle, too deep a tree, and masks that are too much to draw.
func (s *State) checkTree(touched []id.Node) error {
	links := linkChecker{State: s, children: map[id.Node]map[id.Node]bool{}}
	var rewired []id.Node
	for _, name := range touched {
		was, existed := s.Nodes.Original(name)
		node := s.Node(name)
		if err := links.check(name, &was, node); err != nil {
			return err
		}
		if node != nil && (!existed || node.Parent != was.Parent || node.Mask() != was.Mask()) {
			rewired = append(rewired, name)
		}
	}
	depths := depthChecker{State: s, extents: map[id.Node]extent{}}
	for _, name := range rewired {
		if err := depths.check(name); err != nil {
			return err
		}
	}
	if len(rewired) == 0 {
		return nil
	}
	return depths.checkMasks()
}

// linkChecker holds parents and children to each other.
type linkChecker struct {
	*State
	children map[id.Node]map[id.Node]bool
}

func (c linkChecker) lists(parent, child id.Node) bool {
	if c.children[parent] == nil && c.Node(parent) != nil {
		c.children[parent] = setOf(c.Node(parent).Children)
	}
	return c.children[parent][child]
}

// check takes an empty node for one that is new, and nil for one that is gone.
func (c linkChecker) check(name id.Node, was, now *model.Node) error {
	if now == nil {
		now = &model.Node{}
	} else if outside := name == model.Root || name == model.Camera; outside != (now.Parent == "") || now.ID != name {
		return fmt.Errorf("%s is not where it belongs in the tree", name)
	}
	if now.Parent != was.Parent && (c.lists(was.Parent, name) || now.Parent != "" && !c.lists(now.Parent, name)) {
		return fmt.Errorf("%s and its parent disagree", name)
	}
	if slices.Equal(was.Children, now.Children) {
		return nil
	}
	if len(now.Children) > 0 && now.Kind != property.ContainerKind {
		return fault.Invalid("%s is of the kind %s, and only a container has children", now.Label(), now.Kind)
	}
	left, came := differingParts(was.Children, now.Children)
	for _, child := range slices.Concat(left, came) {
		if node := c.Node(child); c.lists(name, child) != (node != nil && node.Parent == name) {
			return fmt.Errorf("%s and its child %s disagree", name, child)
		}
	}
	if len(now.Children) != len(c.children[name]) {
		return fmt.Errorf("%s has a child twice", name)
	}
	return nil
}

// differingParts leaves out what two lists begin and end with alike.
func differingParts(a, b []id.Node) (ofA, ofB []id.Node) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// depthChecker follows what drawing a node needs: its children and its mask.
type depthChecker struct {
	*State
	extents map[id.Node]extent
	path    []id.Node
}

// extent is the longest such chain from a node, and how many nodes are drawn for it.
type extent struct{ height, drawn int }

// checkMasks looks at every masked node, since a change inside a mask does not touch those that use it.
func (c *depthChecker) checkMasks() error {
	drawn := 0
	for node := range c.Nodes.Values() {
		mask := node.Mask()
		if mask == "" || c.Node(mask) == nil {
			continue
		}
		if err := c.check(node.ID); err != nil {
			return err
		}
		if drawn += c.extents[mask].drawn; drawn > MaxMaskNodes {
			return fault.New(fault.OutOfRange, "a mask is drawn for each node that uses it, and with that of %s they would come to over "+
				"%d nodes; mask one container round those nodes instead, or use simpler masks", node.Label(), MaxMaskNodes)
		}
	}
	return nil
}

func (c *depthChecker) check(name id.Node) error {
	below, err := c.extent(name)
	if err != nil {
		return err
	}
	depth := below.height
	for range c.Ancestors(name) {
		if depth++; depth > MaxDepth {
			return errTooDeep(name)
		}
	}
	return nil
}

func (c *depthChecker) extent(name id.Node) (whole extent, err error) {
	if known, visited := c.extents[name]; visited {
		return known, nil
	}
	if i := slices.Index(c.path, name); i >= 0 {
		cycle := lists.Map(append(c.path[i:], name), func(name id.Node) string { return string(name) })
		return whole, fault.Invalid("that would be a cycle, in which each node holds the next or is masked by it: %s; "+
			"use a mask that does not hold what it masks", strings.Join(cycle, " > "))
	}
	if len(c.path) > MaxDepth {
		return whole, errTooDeep(name)
	}
	c.path = append(c.path, name)
	node := c.Node(name)
	needs := node.Children
	if mask := node.Mask(); mask != "" {
		needs = append(slices.Clip(needs), mask)
	}
	whole.drawn = 1
	for _, needed := range needs {
		below, err := c.extent(needed)
		if err != nil {
			return whole, err
		}
		whole.height = max(whole.height, below.height+1)
		whole.drawn = min(whole.drawn+below.drawn, MaxMaskNodes+1) // it can double at each level
	}
	c.path = c.path[:len(c.path)-1]
	c.extents[name] = whole
	return whole, nil
}

func errTooDeep(name id.Node) error {
	return fault.New(fault.OutOfRange, "at %s, containers and masks would be nested too deep; the limit is %d levels", name, MaxDepth)
}

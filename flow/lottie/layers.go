package lottie

import (
	"cmp"
	"fmt"
	"slices"

	"caskfilm/flow/lottie/geometry"
	"caskfilm/media/lottie"
)

// stack builds the drafts of one composition's layers, from the back to the front.
//
// Flow has a node draw inside its parent, and Lottie anywhere in the order. So a layer goes inside a group for each of its parents,
// which has only that one's transform, and neighbours share the groups that they have in common.
type stack struct {
	scope
	all     []lottie.Layer
	byIndex map[int]int
	places  map[int][]geometry.Transform
	// mattes has those that are built. The id is empty if one draws nothing.
	mattes map[int]coverage
	// open has the groups that the last layer went in, the outermost first.
	open []openGroup
	top  *draft
}

type openGroup struct {
	layer int
	inner *draft
}

func (s scope) layers(all []lottie.Layer) []*draft {
	k := &stack{
		scope:   s,
		all:     all,
		byIndex: map[int]int{},
		places:  map[int][]geometry.Transform{},
		mattes:  map[int]coverage{},
		top:     s.group(""),
	}
	if !s.count(len(all)) {
		return nil
	}
	for i, layer := range slices.Backward(all) {
		if layer.Index != nil {
			k.byIndex[*layer.Index] = i
		}
	}
	for i, layer := range slices.Backward(all) {
		if !bool(layer.Hidden) && !bool(layer.IsMatte) {
			k.add(i, k.content(i))
		}
	}
	return k.top.children
}

func (k *stack) scopeOf(i int) scope {
	s := k.scope
	s.layer = cmp.Or(string(k.all[i].Name), fmt.Sprintf("layer %d", i+1))
	return s
}

// content returns what a layer draws in its own coordinates, through its matte, or nil.
func (k *stack) content(i int) *draft {
	layer := &k.all[i]
	content := k.scopeOf(i).layerContent(layer)
	source, found := i-1, i > 0
	if layer.MatteParent != nil {
		source, found = k.byIndex[*layer.MatteParent]
	}
	if content == nil || layer.Matte == 0 || !found || source == i {
		return content
	}
	matte := k.matte(source)
	matte.luma = layer.Matte == lottie.LumaMatte || layer.Matte == lottie.InvertedLumaMatte
	matte.inverted = layer.Matte == lottie.InvertedAlphaMatte || layer.Matte == lottie.InvertedLumaMatte
	switch {
	case matte.id != "":
		matted := k.group("", content)
		matted.mask = matte
		return matted
	case matte.inverted:
		return content
	}
	return nil
}

// matte builds a layer as a mask, which is never drawn itself.
func (k *stack) matte(i int) coverage {
	if known, built := k.mattes[i]; built {
		return known
	}
	if k.nesting++; k.nesting > MaxNesting {
		k.refuse("its mattes have mattes of their own too many times, or in a circle; the limit is %d", MaxNesting)
		return coverage{}
	}
	var matte coverage
	if content := k.content(i); content != nil {
		matte.id = k.label(content)
		k.add(i, content)
	}
	k.nesting--
	k.mattes[i] = matte
	return matte
}

// add puts a layer's content in front of all so far.
func (k *stack) add(i int, content *draft) {
	if content == nil {
		return
	}
	parent := k.top
	chain := k.ancestry(i)
	for depth, layer := range chain {
		if depth >= len(k.open) || k.open[depth].layer != layer {
			k.open = append(k.open[:depth], k.begin(layer, parent))
		}
		parent = k.open[depth].inner
	}
	k.open = k.open[:len(chain)]
	parent.children = append(parent.children, content)
}

// begin adds the group that has a layer's transform.
func (k *stack) begin(i int, parent *draft) openGroup {
	s, layer := k.scopeOf(i), &k.all[i]
	if k.places[i] == nil {
		k.places[i] = s.transforms(layer.Transform, bool(layer.AutoOrient))
	}
	k.count(1)
	outer := k.placed(string(layer.Name), k.places[i])
	parent.children = append(parent.children, outer)
	inner := outer
	for len(inner.children) > 0 {
		inner = inner.children[0]
	}
	return openGroup{layer: i, inner: inner}
}

// ancestry returns a layer's parents, the outermost first, and then the layer.
func (k *stack) ancestry(i int) []int {
	chain := []int{i}
	for k.all[i].Parent != nil {
		parent, found := k.byIndex[*k.all[i].Parent]
		if !found || parent == i {
			break
		}
		if len(chain) > MaxNesting {
			k.refuse("the layer %.60q has too many parents, or they form a circle; the limit is %d", k.all[chain[0]].Name, MaxNesting)
			break
		}
		chain, i = append(chain, parent), parent
	}
	slices.Reverse(chain)
	return chain
}

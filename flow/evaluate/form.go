package evaluate

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"caskfilm/flow/chart"
	"caskfilm/flow/code"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
)

// form is what follows from one version of a node, and from the ink where it is in the tree.
type form struct {
	model   *model.Node
	resting *property.Set
	// ink is what it inherits, and innerInk what its children do.
	ink, innerInk ink
	// keysLayout is set if a key can change the node's slot, or those of others.
	keysLayout bool
	// These are looked up once, since laying out thousands of nodes again after an edit would otherwise be mostly that.
	givesPadding, givesTextAlign, givesLineHeight, movesLetters bool

	blocks   blockMemo
	outline  outlineMemo
	captions captionMemo
	edits    editMemo
	// codeTheme is set for code.
	codeTheme func() code.Theme
	// chartRange is set for a chart.
	chartRange func() *chart.Range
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

func newForm(node *model.Node, given ink, composition model.Composition) *form {
	f := &form{model: node, ink: given, resting: new(composition.Resting(node))}
	completeDefaults(node, f.resting, given, composition)
	f.innerInk = cmp.Or(inkOn(node, f.resting.Fill, composition.Theme), given)
	if node.Kind == property.CodeKind {
		f.codeTheme = sync.OnceValue(func() code.Theme { return codeThemeOf(f.resting, composition.Theme, gives(node, "fill")) })
	}
	if node.Kind == property.ChartKind {
		f.chartRange = sync.OnceValue(func() *chart.Range { return sharedRangeOf(node, f.resting) })
	}
	f.givesPadding = gives(node, "padding")
	f.givesTextAlign = gives(node, "text_align")
	f.givesLineHeight = gives(node, "line_height")
	f.movesLetters = node.Tracks["letter_spacing"] != nil || slices.ContainsFunc(node.Operations, func(o model.Operation) bool {
		return o.Kind == model.TextOperation && o.By == model.Letter
	})
	for name := range node.Tracks {
		f.keysLayout = f.keysLayout || layoutProperties[name]
	}
	if node.Animated() {
		f.still = sync.OnceValue(func() *form {
			bare := *node
			bare.Tracks, bare.Operations = nil, nil
			return newForm(&bare, given, composition)
		})
	}
	return f
}

var layoutProperties = map[property.Name]bool{
	"width": true, "height": true, "min_width": true, "max_width": true, "min_height": true, "max_height": true,
	"visible": true, "gap": true, "padding": true, "size": true, "crop": true, "d": true, "code": true,
	"text": true, "value": true, "font_size": true, "font_weight": true, "italic": true, "letter_spacing": true, "line_height": true,
}

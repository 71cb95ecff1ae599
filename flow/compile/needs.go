package compile

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// needs are what the frames of some spans cannot be drawn without.
type needs struct {
	pictures []id.Asset
	// lettered are the nodes that have words.
	lettered []*model.Node
	// missingFonts has an error for each font that cannot be used, which names a node that is set in it.
	missingFonts []error

	scene   *evaluate.Scene
	visited map[id.Node]bool
	fonts   map[property.Font]bool
}

// checkNeeds fails if any file or font is missing that a span needs.
func checkNeeds(subject Subject, scene *evaluate.Scene, span mediatime.Range, types ...effect.MediaType) error {
	var names []id.Asset
	if slices.Contains(types, effect.Picture) {
		needed := needsOf(scene, span)
		if len(needed.missingFonts) > 0 {
			return needed.missingFonts[0]
		}
		names = needed.pictures
	}
	if slices.Contains(types, effect.Sound) {
		names = append(names, SoundAssets(subject.State, span)...)
	}
	var offline []library.Asset
	for _, name := range slices.Compact(slices.SortedFunc(slices.Values(names), id.Compare)) {
		asset, _ := subject.State.Assets.Get(name)
		if _, found := asset.Locate(subject.Dir); !found {
			offline = append(offline, asset)
		}
	}
	if offline != nil {
		return ErrOffline(offline...)
	}
	return nil
}

// needsOf looks at the nodes that may show in some spans.
func needsOf(scene *evaluate.Scene, spans ...mediatime.Range) needs {
	n := needs{scene: scene, visited: map[id.Node]bool{}, fonts: map[property.Font]bool{}}
	n.visit(scene.State.Node(model.Root), spans)
	return n
}

func (n *needs) visit(node *model.Node, spans []mediatime.Range) {
	hidden := !node.Value("visible").Bool() && node.Tracks["visible"] == nil
	shown := node.Span()
	if node.End > 0 { // which a stagger may delay
		shown = n.scene.AnimationOf(node.ID).Shows()
	}
	showsIn := func(span mediatime.Range) bool { return !span.Intersect(shown).Empty() }
	if n.visited[node.ID] || hidden && !n.scene.IsMask(node.ID) || !slices.ContainsFunc(spans, showsIn) {
		return
	}
	n.visited[node.ID] = true
	if asset := node.Values["asset_id"].String(); asset != "" {
		n.pictures = append(n.pictures, id.Asset(asset))
	}
	if node.Kind.Property("font") != nil {
		n.checkFonts(node)
	}
	isFigure := node.Kind == property.ChartKind || node.Kind == property.CodeKind
	if isFigure || slices.ContainsFunc(node.Texts(), func(text string) bool { return text != "" }) {
		n.lettered = append(n.lettered, node)
	}
	if node.Mask() != "" {
		n.visit(n.scene.State.Node(node.Mask()), spans)
	}
	for _, child := range node.Children {
		n.visit(n.scene.State.Node(child), spans)
	}
}

func (n *needs) checkFonts(node *model.Node) {
	for _, values := range append(property.StoredRuns(node.Values["runs"]), property.Values{"font": node.Value("font")}) {
		font := n.scene.Composition.Theme.Font(values["font"].String())
		if font == "" || n.fonts[font] {
			continue
		}
		n.fonts[font] = true
		face := n.scene.Typeface(font, 0, false)
		err := n.scene.Fonts().Check(face)
		if errors.Is(err, fs.ErrNotExist) {
			err = fault.New(fault.NotFound, "%s is missing; put it back, or library_import it from where it is now, with `replace`", face.File)
		}
		if err != nil {
			n.missingFonts = append(n.missingFonts, fmt.Errorf("the font of %s: %w", node.Label(), err))
		}
	}
}

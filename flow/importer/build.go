package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"caskfilm/flow/edit"
	"caskfilm/flow/imported"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// builder makes a tree's nodes in a draft.
type builder struct {
	*edit.Edit
	palette *palette
	delay   mediatime.Ticks
	theme   property.Theme
	// inMask is set for a node whose colours are not seen, and so are neither listed nor replaced.
	inMask bool
	// These have the project's ids under the file's.
	assets     map[id.Asset]id.Asset
	nodes      map[id.Node]id.Node
	animations map[id.Animation]id.Animation
}

// add puts the container of a tree's nodes in a parent. It gives each of them its id in the project.
func (b *builder) add(tree *imported.Tree, top *imported.Node, parent id.Node) error {
	if err := b.extendTheme(tree.Theme); err != nil {
		return err
	}
	b.nodes, b.animations = map[id.Node]id.Node{}, map[id.Animation]id.Animation{}
	whole := imported.Tree{Nodes: []*imported.Node{top}}
	for node := range whole.All {
		name := id.Next[id.Node](b.IDs)
		b.nodes[node.ID], node.ID = name, name
	}
	masking := b.masksIn(whole)
	for given := range whole.All {
		b.inMask = masking[given.ID]
		node, err := b.convert(given.Node)
		if err != nil {
			return fmt.Errorf("its %s %q: %w", given.Kind, given.Name, err)
		}
		node.Children = lists.Map(given.Nodes, func(child *imported.Node) id.Node {
			child.Parent = node.ID
			masking[child.ID] = masking[child.ID] || b.inMask
			return child.ID
		})
		b.Nodes.Put(node.ID, node)
	}
	if err := b.Insert(b.BehindPointers(parent), *b.Node(top.ID)); err != nil {
		return err
	}
	return b.Check() // what breaks a rule cannot be measured
}

func (b *builder) masksIn(tree imported.Tree) map[id.Node]bool {
	masks := map[id.Node]bool{}
	for node := range tree.All {
		if mask := node.Mask(); mask != "" {
			masks[b.nodes[mask]] = true
		}
	}
	return masks
}

func (b *builder) extendTheme(theirs property.Theme) (err error) {
	composition := b.Composition()
	lacking := property.Theme{Colours: maps.Clone(theirs.Colours), Fonts: map[string]property.Font{}}
	maps.DeleteFunc(lacking.Colours, func(name, _ string) bool { return composition.Theme.Colours[name] != "" })
	for name, font := range theirs.Fonts {
		if composition.Theme.Fonts[name] == "" {
			lacking.Fonts[name] = property.Font(b.asset(string(font)))
		}
	}
	if len(lacking.Colours)+len(lacking.Fonts) > 0 {
		if composition.Theme, err = composition.Theme.With(lacking); err != nil {
			return err
		}
		b.SetComposition(composition)
	}
	b.theme = composition.Theme
	return nil
}

func (b *builder) convert(node model.Node) (_ model.Node, err error) {
	const maxName = 200
	node.Name = edit.Shorten(limit.Printable(node.Name), maxName-1)
	if node.Values, err = node.Kind.Parse(b.rewrite(node.Kind, node.Values), b.theme); err != nil {
		return node, err
	}
	node.Values = node.Values.With(nil)
	tracks := node.Tracks
	node.Tracks = nil
	for _, name := range tracks.Names() {
		p, err := node.Kind.Find(name)
		if err != nil {
			return node, err
		}
		keys := b.rewriteKeys(p, tracks[name])
		for i, key := range keys {
			if keys[i].Value, err = p.Parse(key.Value, b.theme); err != nil {
				return node, err
			}
		}
		node.Tracks = node.Tracks.With(p.Name, keys)
	}
	node.Operations = lists.Map(node.Operations, func(operation model.Operation) model.Operation {
		if b.animations[operation.ID] == "" {
			b.animations[operation.ID] = id.Next[id.Animation](b.IDs)
		}
		return operation.Remapped(func(name id.Node) id.Node { return b.nodes[name] }, b.animations[operation.ID])
	})
	node, _ = node.ShiftedFrom(-mediatime.Forever, b.delay)
	return node, nil
}

// rewrite returns values with the project's ids, and in the colours that were asked for.
func (b *builder) rewrite(kind property.Kind, values property.Values) property.Values {
	values = values.With(nil)
	for _, name := range values.Names() {
		if p := kind.Property(name); p != nil {
			values[name] = b.rewriteValue(p, values[name])
		}
	}
	return values
}

func (b *builder) rewriteKeys(p *property.Property, keys []model.Key) []model.Key {
	keys = slices.Clone(keys)
	for i, key := range keys {
		keys[i].Value = b.rewriteValue(p, key.Value)
	}
	return keys
}

func (b *builder) rewriteValue(p *property.Property, value property.Value) property.Value {
	switch {
	case p.Name == "mask_id":
		return property.Text(b.nodes[id.Node(value.String())])
	case p.Name == "asset_id" || p.Type == property.FontType:
		return property.Text(b.asset(value.String()))
	case (p.Type == property.PaintType || p.Type == property.ColourType) && !b.inMask:
		return property.Text(b.palette.apply(value.String()))
	case p.Type == property.RunsType:
		return property.RunsValue(lists.Map(property.StoredRuns(value), func(run property.Values) property.Values {
			return b.rewrite(property.TextKind, run)
		}))
	}
	return value
}

// asset leaves alone what names no media, such as a font's family.
func (b *builder) asset(name string) string { return cmp.Or(string(b.assets[id.Asset(name)]), name) }

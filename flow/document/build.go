package document

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"caskfilm/common/documents"
	"caskfilm/flow"
	"caskfilm/flow/flowapp"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/probe"
)

// builder makes a document's entities in a draft.
type builder struct{ *flow.State }

// Build probes the document's media, and returns the state of a project in a folder. It writes nothing there.
func (d Document) Build(ctx context.Context, prober *probe.Prober, dir string) (*flow.State, error) {
	d.Markers = slices.SortedStableFunc(slices.Values(d.Markers), func(a, b model.Marker) int { return cmp.Compare(a.Time, b.Time) })
	return flow.Assemble(d.Composition, func(draft *flow.State) error {
		maps.Copy(draft.IDs, d.ids)
		draft.SetInfo(d.Info)
		err := documents.ForEachAt("assets", d.Assets, func(given Asset) error {
			asset, err := documents.ProbeAsset(ctx, prober, given.Asset, dir)
			draft.Assets.Put(asset.ID, asset)
			return flowapp.Remedies.Explain(err)
		})
		if err != nil {
			return err
		}
		if err := (builder{draft}).addTree(d); err != nil {
			return err
		}
		for _, sound := range d.Sounds {
			sound.ID = documents.IDOrNext(sound.ID, draft.IDs)
			draft.Sounds.Put(sound.ID, sound)
		}
		for _, take := range d.Takes {
			take.ID = documents.IDOrNext(take.ID, draft.IDs)
			draft.Takes.Put(take.ID, take)
		}
		for _, collection := range draft.Collections() {
			if err := collection.CheckTouched(draft.Collections()); err != nil {
				return err
			}
		}
		return nil
	})
}

func (b builder) addTree(d Document) error {
	root, err := b.withContent(*b.Node(model.Root), d.Root)
	if err != nil {
		return documents.WrapPath(".root", 0, err)
	}
	root.Values = model.RootDefaults.With(root.Values)
	camera, err := b.withContent(*b.Node(model.Camera), d.Camera)
	if err != nil {
		return documents.WrapPath(".camera", 0, err)
	}
	b.Nodes.Put(model.Camera, camera)
	if err := b.add(root, "nodes", d.Nodes); err != nil {
		return err
	}
	return b.checkEach(model.Root, "nodes")
}

// add puts a node in the table, with all below it.
func (b builder) add(node model.Node, list string, children []Node) error {
	err := documents.ForEachAt(list, children, func(given Node) error {
		child, err := b.withContent(given.Node, given.Content)
		if err != nil {
			return err
		}
		child.ID = documents.IDOrNext(child.ID, b.IDs)
		child.Parent = node.ID
		node.Children = append(node.Children, child.ID)
		return b.add(child, "children", given.Nodes)
	})
	b.Nodes.Put(node.ID, node)
	return err
}

// checkEach finds what the state's own check would, but with its place in the document.
func (b builder) checkEach(parent id.Node, list string) error {
	return documents.ForEachAt(list, b.Node(parent).Children, func(name id.Node) error {
		if err := b.CheckNode(b.Node(name)); err != nil {
			return err
		}
		return b.checkEach(name, "children")
	})
}

func (b builder) withContent(node model.Node, content Content) (_ model.Node, err error) {
	given := property.Values{}
	for name, text := range content.Properties {
		var value property.Value
		if err := json.Unmarshal(text, &value); err != nil && text != nil {
			return node, documents.WrapPath(".properties", 0, fault.Invalid("%.60s: %v", name, err))
		}
		given[name] = value
	}
	if node.Values, err = node.Kind.Parse(given, b.Composition().Theme); err != nil {
		return node, documents.WrapPath(".properties", 0, err)
	}
	node.Values = node.Values.With(nil)
	for _, name := range content.Keyframes.Names() {
		if node.Tracks, err = b.withKeys(node, name, content.Keyframes[name]); err != nil {
			return node, documents.WrapPath(".keyframes", 0, err)
		}
	}
	err = documents.ForEachAt("animations", content.Animations, func(given Animation) error {
		operation, err := b.operationOf(given)
		node.Operations = append(node.Operations, operation)
		return err
	})
	return node, err
}

func (b builder) operationOf(given Animation) (operation model.Operation, err error) {
	operation = given.Operation
	operation.ID = documents.IDOrNext(operation.ID, b.IDs)
	operation.Duration = motion.UsualDuration(operation)
	if given.Length != nil {
		operation.Duration = *given.Length
	}
	if operation.From != nil {
		operation.From, err = property.TextKind.Parse(operation.From, b.Composition().Theme) // a text has all that may be given
	}
	return operation, err
}

func (b builder) withKeys(node model.Node, name property.Name, given []model.Key) (model.Tracks, error) {
	p, err := node.Kind.Find(name)
	if err != nil {
		return nil, err
	}
	var keys []model.Key
	err = documents.ForEachAt(string(name), given, func(key model.Key) (err error) {
		key.Value, err = p.Parse(key.Value, b.Composition().Theme)
		keys = append(keys, key)
		return err
	})
	return node.Tracks.With(p.Name, keys), err
}

package exports

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	common "caskfilm/common/exports"
	"caskfilm/export/batch"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/library/probe"
)

// blanks are the places in a project that a sheet's row fills.
type blanks struct {
	view edit.View
	data common.Data
	// needed are the columns that its texts and its images' names ask for, as {{name}}.
	needed []batch.Column
	// images has the file that each image node takes, as a pattern.
	images map[id.Node]string
	// A column with the name of a theme's colour or of an image node sets it, unless a text takes that column. It need not be there.
	colours map[batch.Column]string
	named   map[batch.Column][]id.Node
}

func findBlanks(v edit.View, data common.Data) blanks {
	b := blanks{view: v, data: data, images: map[id.Node]string{}, colours: map[batch.Column]string{}, named: map[batch.Column][]id.Node{}}
	var patterns []string
	for node := range v.Subtree(model.Root) {
		asset, _ := v.Assets.Get(id.Asset(node.Values["asset_id"].String()))
		switch {
		case node.Kind != property.ImageKind:
			patterns = append(patterns, node.Texts()...)
		case batch.Columns(node.Name) != nil:
			b.images[node.ID] = node.Name
		case batch.Columns(asset.Name) != nil:
			b.images[node.ID] = asset.Name
		case node.Name != "":
			b.named[batch.ColumnOf(node.Name)] = append(b.named[batch.ColumnOf(node.Name)], node.ID)
		}
	}
	b.needed = batch.Columns(slices.AppendSeq(patterns, maps.Values(b.images))...)
	for name := range v.Composition().Theme.Colours {
		b.colours[batch.ColumnOf(name)] = name
	}
	for column := range b.named {
		delete(b.colours, column)
	}
	for _, column := range b.needed {
		delete(b.colours, column)
		delete(b.named, column)
	}
	return b
}

// optional lists the columns that a sheet may have.
func (b blanks) optional() []batch.Column {
	return slices.AppendSeq(slices.Collect(maps.Keys(b.colours)), maps.Keys(b.named))
}

// files returns what a row says that each image node shows.
func (b blanks) files(row batch.Row) map[id.Node]string {
	files := map[id.Node]string{}
	for node, pattern := range b.images {
		files[node] = row.Text(pattern)
	}
	for column, nodes := range b.named {
		for _, node := range nodes {
			if row.Cell(column) != "" {
				files[node] = row.Cell(column)
			}
		}
	}
	return files
}

// pathOf takes a cell as a path from the sheet's folder.
func (b blanks) pathOf(cell string) string {
	if !filepath.IsAbs(cell) {
		cell = filepath.Join(filepath.Dir(b.data.Path), cell)
	}
	return naming.OnDisk(filepath.Clean(cell))
}

// inputs lists the files that a row names, whether or not its film can be made.
func (b blanks) inputs(row batch.Row) (paths []string) {
	for _, cell := range b.files(row) {
		paths = append(paths, b.pathOf(cell))
	}
	return paths
}

// fill returns the project with a row's colours and images. The project itself is not changed.
func (b blanks) fill(ctx context.Context, prober *probe.Prober, row batch.Row) (*flow.State, error) {
	base := b.view.Base
	base.IDs = maps.Clone(base.IDs)
	draft := b.view.Draft(base)
	if err := b.fillColours(draft, row); err != nil {
		return nil, err
	}
	files := b.files(row)
	for _, name := range slices.SortedFunc(maps.Keys(files), id.Compare) {
		node := *draft.Node(name)
		asset, err := b.addImage(ctx, prober, draft, files[name])
		if err != nil {
			return nil, fmt.Errorf("the image for %s: %w", node.Label(), err)
		}
		node.Values = node.Values.With(property.Values{"asset_id": property.Text(asset)})
		draft.Nodes.Put(name, node)
	}
	return draft, draft.Check()
}

func (b blanks) fillColours(draft *flow.State, row batch.Row) (err error) {
	changes := property.Theme{Colours: map[string]string{}}
	for column, name := range b.colours {
		if cell := row.Cell(column); cell != "" {
			changes.Colours[name] = cell
		}
	}
	composition := draft.Composition()
	if composition.Theme, err = composition.Theme.With(changes); err != nil {
		return err
	}
	draft.SetComposition(composition)
	return nil
}

// addImage returns the asset whose id a cell is, or else adds the file that it names.
func (b blanks) addImage(ctx context.Context, prober *probe.Prober, draft *flow.State, cell string) (id.Asset, error) {
	if asset, ok := draft.Assets.Get(id.Asset(cell)); ok {
		return asset.ID, nil
	}
	source, err := prober.Probe(ctx, b.pathOf(cell), library.Interpretation{})
	if err != nil {
		return "", err
	}
	if source.Media.Picture == nil {
		return "", fault.New(fault.BadMedia, "%s has no picture", source.Path)
	}
	asset := library.Asset{
		ID:          id.Next[id.Asset](draft.IDs),
		Name:        filepath.Base(source.Path),
		Location:    library.LocationOf(source.Path, b.view.Dir),
		Fingerprint: source.Fingerprint,
		Media:       source.Media,
	}
	draft.Assets.Put(asset.ID, asset)
	return asset.ID, nil
}

package importer

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"caskfilm/common/imports"
	"caskfilm/engine/projectdir"
	"caskfilm/flow/assets"
	"caskfilm/flow/edit"
	"caskfilm/flow/imported"
	"caskfilm/flow/property"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
	"caskfilm/library"
)

// mediaFiles brings a tree's media into the project in a folder.
type mediaFiles struct {
	dir   string
	names []id.Asset
	files []imports.File
	// written has the files that were not there before.
	written []string
}

// gather probes the media, and writes into the project what was embedded. The tree does without any that cannot be read.
func (m *mediaFiles) gather(ctx context.Context, c edit.Call, tree *imported.Tree) error {
	if err := limit.CheckList("its list of media", len(tree.Media), library.MaxImport); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(tree.Media)) {
		media := tree.Media[name]
		path, err := m.pathOf(media)
		if err != nil {
			return err
		}
		file, _, err := assets.ProbeFile(ctx, c, path)
		switch {
		case err == nil:
			m.names, m.files = append(m.names, name), append(m.files, file)
		case fault.Is(err, fault.BadMedia) || fault.Is(err, fault.NotFound):
			tree.LeaveOut("a file that it uses: %v", err)
			doWithout(tree, name)
		default:
			return err
		}
	}
	return nil
}

// doWithout leaves a placeholder for an image, and the default for a font.
func doWithout(tree *imported.Tree, asset id.Asset) {
	isIt := func(name property.Name, value property.Value) bool {
		return (name == "asset_id" || name == "font") && value.String() == string(asset)
	}
	for node := range tree.All {
		node.Values = node.Values.With(nil)
		maps.DeleteFunc(node.Values, isIt)
		if runs := property.StoredRuns(node.Values["runs"]); runs != nil {
			for _, run := range runs {
				maps.DeleteFunc(run, isIt)
			}
			node.Values["runs"] = property.RunsValue(runs)
		}
	}
	maps.DeleteFunc(tree.Theme.Fonts, func(_ string, font property.Font) bool { return font.Asset() == asset })
}

// pathOf names an embedded file by its content, so that the same one is written once and none is overwritten.
func (m *mediaFiles) pathOf(media imported.Media) (string, error) {
	if media.Path != "" {
		return media.Path, nil
	}
	sum := sha256.Sum256(media.Data)
	path := filepath.Join(projectdir.Media(m.dir), fmt.Sprintf("imported-%x%s", sum[:8], filepath.Ext(filepath.Base(media.Name))))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	m.written = append(m.written, path)
	return path, atomicfile.WriteFile(path, media.Data, 0o666)
}

// addTo adds the files to the library, and returns their ids under those that the tree has for them.
func (m *mediaFiles) addTo(e *edit.Edit) map[id.Asset]id.Asset {
	added := map[id.Asset]id.Asset{}
	for i, asset := range assets.AddFiles(e, m.files...) {
		added[m.names[i]] = asset
	}
	return added
}

func (m *mediaFiles) discard() {
	for _, path := range m.written {
		_ = os.Remove(path) // one that stays does no harm
	}
}

package library

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
	"caskfilm/media/gltf"
	"caskfilm/media/mesh"
)

// Geometry describes a 3D model.
type Geometry struct {
	Triangles int `json:"triangles" min:"1" max:"1000000"`
	// Pixels counts those of its textures, as they are kept.
	Pixels int `json:"pixels,omitempty" min:"0" max:"1e9"`
	// Size is its width, height and depth in its own metres.
	Size mesh.Vec `json:"size" min:"0" max:"1e9"`
	// Files are the buffers and textures that it needs, as paths within its folder.
	Files []string `json:"files,omitempty"`
}

// filePaths returns the paths of a model's other files, given its own. Other media, whose geometry is nil, have none.
func (g *Geometry) filePaths(model string) (paths []string) {
	for _, file := range cmp.Or(g, &Geometry{}).Files {
		paths = append(paths, filepath.Join(filepath.Dir(model), filepath.FromSlash(file)))
	}
	return paths
}

// MissingFile returns one of a model's other files that is missing, if any is.
func (g *Geometry) MissingFile(model string) string {
	for _, path := range g.filePaths(model) {
		if _, err := os.Stat(path); err != nil {
			return path
		}
	}
	return ""
}

// FileKeys stands for what each of a model's other files holds now.
func (g *Geometry) FileKeys(model string) []cache.Key { return lists.Map(g.filePaths(model), KeyOf) }

// GeometryOf describes a model that has been read.
func GeometryOf(model *gltf.Model) *Geometry {
	return &Geometry{Triangles: model.Triangles, Pixels: model.Pixels, Size: model.Bounds.Size(), Files: model.Files}
}

// CollectModel is Collect for a model. One that has other files gets a folder of its own, where they keep their names.
// It lists the files that it had to copy.
func (f Folder) CollectModel(ctx context.Context, from string, progress func(bytes int64)) (path string, copies []string, err error) {
	model, err := gltf.Read(from) // which also makes sure that its files are all within its folder
	if err != nil {
		return "", nil, fmt.Errorf("%s cannot be used: %w", from, err)
	}
	others := GeometryOf(model)
	if len(others.Files) > 0 {
		key := cache.KeyOf(KeyOf(from), others.FileKeys(from))
		f = Folder(filepath.Join(string(f), fmt.Sprintf("%s %.8s", Stem(filepath.Base(from)), key)))
	}
	wanted := others.filePaths(filepath.Join(string(f), filepath.Base(from)))
	for i, file := range append(others.filePaths(from), from) {
		into, copied := f, false
		if i < len(wanted) {
			into = Folder(filepath.Dir(wanted[i]))
		}
		path, copied, err = into.Collect(ctx, file, progress)
		if copied {
			copies = append(copies, path)
		}
		if err == nil && i < len(wanted) && path != wanted[i] {
			err = fault.New(fault.Exists, "%s has been changed since it was collected; move it away, and collect again", wanted[i])
		}
		if err != nil {
			return "", copies, err
		}
	}
	return path, copies, nil
}

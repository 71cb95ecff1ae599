package probe

import (
	"slices"

	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/media/gltf"
)

// cachedModel is a model that has been read, and how its other files were then.
type cachedModel struct {
	*gltf.Model
	fileKeys []cache.Key
}

// Model reads the model at a path, unless it has lately and none of its files has changed.
func (e *Prober) Model(path string) (*gltf.Model, error) {
	if err := library.CheckRegularFile(path); err != nil {
		return nil, err
	}
	key := cache.KeyOf(path, library.KeyOf(path))
	if held, ok := e.models.Get(key); ok && slices.Equal(held.fileKeys, library.GeometryOf(held.Model).FileKeys(path)) {
		return held.Model, nil
	}
	model, err := gltf.Read(path)
	if err == nil {
		e.models.Add(key, cachedModel{model, library.GeometryOf(model).FileKeys(path)})
		e.evictModels()
	}
	return model, err
}

// evictModels lets go of the oldest until the rest take no more than about so much memory. The newest always stays.
func (e *Prober) evictModels() {
	const mostBytes, aTriangle, aPixel = 512 << 20, 100, 6
	held, bytes := e.models.Values(), 0
	for _, model := range held {
		bytes += aTriangle*model.Triangles + aPixel*model.Pixels
	}
	for ; len(held) > 1 && bytes > mostBytes; held = held[1:] {
		bytes -= aTriangle*held[0].Triangles + aPixel*held[0].Pixels
		e.models.RemoveOldest()
	}
}

// describeModel is not cached by fingerprint like other findings, since it depends on the files beside the model too.
func (e *Prober) describeModel(path string) (description, error) {
	model, err := e.Model(path)
	if err != nil {
		return description{}, err
	}
	return description{Media: library.Media{Kind: library.Model, Geometry: library.GeometryOf(model)}, Notes: model.Notes}, nil
}

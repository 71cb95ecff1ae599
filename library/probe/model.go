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
func (p *Prober) Model(path string) (*gltf.Model, error) {
	if err := library.CheckRegularFile(path); err != nil {
		return nil, err
	}
	key := cache.KeyOf(path, library.KeyOf(path))
	if cached, ok := p.models.Get(key); ok && slices.Equal(cached.fileKeys, library.GeometryOf(cached.Model).FileKeys(path)) {
		return cached.Model, nil
	}
	model, err := gltf.Read(path)
	if err == nil {
		p.models.Add(key, cachedModel{Model: model, fileKeys: library.GeometryOf(model).FileKeys(path)})
		p.evictModels()
	}
	return model, err
}

// evictModels lets go of the oldest until the rest take no more than about so much memory. The newest always stays.
func (p *Prober) evictModels() {
	const maxBytes, triangleBytes, pixelBytes = 512 << 20, 100, 6
	cached, bytes := p.models.Values(), 0
	for _, model := range cached {
		bytes += triangleBytes*model.Triangles + pixelBytes*model.Pixels
	}
	for ; len(cached) > 1 && bytes > maxBytes; cached = cached[1:] {
		bytes -= triangleBytes*cached[0].Triangles + pixelBytes*cached[0].Pixels
		p.models.RemoveOldest()
	}
}

// describeModel is not cached by fingerprint like other descriptions, since it depends on the files beside the model too.
func (p *Prober) describeModel(path string) (description, error) {
	model, err := p.Model(path)
	if err != nil {
		return description{}, err
	}
	return description{Media: library.Media{Kind: library.Model, Geometry: library.GeometryOf(model)}, Notes: model.Notes}, nil
}

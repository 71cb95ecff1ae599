package shots

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/flowlink"
	"caskfilm/internal/cache"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/scenes"
	"caskfilm/scenes/scenegraph"
)

// Digester computes the digests of a scene's shots, which tell whether a render is stale.
type Digester struct {
	graph *scenegraph.Graph
	// assets is what their files hold now, wherever and whenever they were copied, and how they are read.
	assets []any
	// videos are too long to hash whole, so assets has only their samples. These keys are the ones that are safe for the cache.
	videos []cache.Key
}

// NewDigester identifies the files that a scene shows, as they are now.
func NewDigester(v edit.View, scene id.Scene) Digester {
	d := Digester{graph: graphOf(v, scene, nil)}
	for _, asset := range assetsOf(v, scene) {
		redacted, unplaced := asset.Redacted(v.Assets)
		d.assets = append(d.assets, asset.Interpretation, redacted.Modifiers.Canonical(), unplaced != nil)
		tables, _ := v.FindAssets(asset.Modifiers.LUTs())
		for _, needed := range append(tables, asset) {
			d.addFiles(needed, v.Dir)
		}
	}
	return d
}

func (d *Digester) addFiles(asset library.Asset, projectDir string) {
	if asset.Media.Linked != nil { // which has no samples
		d.assets = append(d.assets, flowlink.Stamp(asset, projectDir))
		return
	}
	path, _ := asset.Locate(projectDir)
	if asset.Media.Kind == library.Video {
		now, _ := library.FingerprintOf(path)
		d.assets = append(d.assets, now.Size, now.Sample)
		d.videos = append(d.videos, library.KeyOf(path))
		return
	}
	for _, file := range asset.Files(path) {
		now, _ := library.IdentifyWhole(context.Background(), file)
		d.assets = append(d.assets, now.Content)
	}
}

func (d Digester) digest(shot scenes.Shot, pass scenes.Pass) string {
	return d.graph.Digest(shot, pass, d.assets)
}

// StalePasses lists the passes of a shot that were rendered and would now come out differently.
func (d Digester) StalePasses(shot scenes.Shot) (passes []scenes.Pass) {
	for _, pass := range scenes.Passes {
		if render, exists := shot.Renders[pass]; exists && render.Digest != d.digest(shot, pass) {
			passes = append(passes, pass)
		}
	}
	return passes
}

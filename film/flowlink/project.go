// Package flowlink is Film's side of the live link to Cask Flow. It reads a Flow project afresh for each use, and never edits one.
package flowlink

import (
	"fmt"
	"path/filepath"

	"caskfilm/export/batch"
	"caskfilm/export/mix"
	"caskfilm/flow"
	"caskfilm/flow/compile"
	"caskfilm/flow/evaluate"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// Project is one revision of a Flow project.
type Project struct {
	compile.Subject
	Identity string
}

// Read returns the project that has its database at a path, as it is now.
func Read(path string) (Project, error) {
	dir := filepath.Dir(path)
	state, identity, err := flow.Format.Read(dir)
	return Project{Subject: compile.Subject{State: state, Dir: dir}, Identity: identity}, err
}

// Open reads an asset's project, and returns false if that is offline.
func Open(asset library.Asset, filmDir string) (_ Project, found bool, err error) {
	path, found := Locate(asset, filmDir)
	if !found {
		return Project{}, false, nil
	}
	project, err := Read(path)
	return project, true, err
}

// Describe says what the project at a path is as a video.
func Describe(path string) (library.Media, error) {
	project, err := Read(path)
	if err != nil {
		return library.Media{}, err
	}
	return project.Media(), nil
}

// Current returns an asset with its project as that is now. Any other comes back as it is, and so does one that cannot be read.
func Current(asset library.Asset, filmDir string) library.Asset {
	if asset.Media.Linked == nil {
		return asset
	}
	if project, found, err := Open(asset, filmDir); found && err == nil {
		asset.Media = project.Media()
	}
	return asset
}

// Media says what the project is as a video.
func (p Project) Media() library.Media {
	composition := p.State.Composition()
	format, duration := composition.Format, composition.Duration
	media := library.Media{
		Kind: library.Video, Edition: library.Edition, Duration: duration,
		Linked: &library.Linked{Identity: p.Identity, Names: p.Names()},
		Picture: &library.Picture{
			Codec: codec, Width: format.Width, Height: format.Height, Rate: format.Rate, Frames: int(format.Rate.Count(duration)),
			PixelFormat: "rgba", Alpha: !evaluate.New(p.State, evaluate.Options{}).HasOpaqueBackground(),
			Colour: library.Colour{Matrix: library.RGB, FullRange: true, Transfer: library.SDR, Gamut: library.Gamut709},
		},
	}
	if compile.HasSound(p.State, mediatime.Span(0, duration)) {
		media.Sound = &library.Sound{Codec: codec, SampleRate: mix.SampleRate, Channels: 2, End: duration}
	}
	return media
}

// codec stands where a file has one.
const codec = "caskflow"

// Names lists the {{names}} in the project's texts.
func (p Project) Names() (names []string) {
	var texts []string
	for node := range p.State.Nodes.Values() {
		texts = append(texts, node.Texts()...)
	}
	for _, column := range batch.Columns(texts...) {
		names = append(names, string(column))
	}
	return names
}

// Within words what Flow says of a project for those who use Film, whose tools and ids are others.
func Within(asset library.Asset, flowSays error) error {
	return fmt.Errorf("in the Flow project %s (%s), where Cask Flow's tools and ids apply: %w", asset.Name, asset.ID, flowSays)
}

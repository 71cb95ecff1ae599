package compile

import (
	"context"

	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/export/preset"
	"caskfilm/flow/drawing"
	"caskfilm/internal/id"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// Playback renders a span for the monitor. As in a look, a slate stands in for a picture that is missing; a missing sound is silent.
func (r *Renderer) Playback(ctx context.Context, subject Subject, span mediatime.Range) ([]byte, error) {
	subject = r.AsOnDisk(ctx, subject)
	scene := r.Scene(subject)
	format, err := preset.PlaybackFormat(scene.Composition.Format)
	if err != nil {
		return nil, err
	}
	media := r.newFiles(ctx, subject)
	media.slates = true
	composition := export.Composition{Format: format, Span: span, Catalog: picture.NewCatalog()}
	drawer := drawing.New(scene, drawing.Options{Size: format.Size(), Images: media, Chequerboard: !scene.HasOpaqueBackground()})
	scanner := frameScanner{scene: scene, drawer: drawer, format: format, span: span}
	if composition.Sections, err = scanner.sections(ctx, composition.Catalog, false); err != nil {
		return nil, err
	}
	sounds := media.online(SoundAssets(subject.State, span))
	if _, err := media.outcome(); err != nil {
		return nil, err
	}
	if composition.Mix, err = mixOf(subject.State, sounds, span); err != nil {
		return nil, err
	}
	media.addTo(composition.Catalog)
	return r.Exporter.Playback(ctx, composition)
}

// online opens those of some assets whose files can be found.
func (f *files) online(names []id.Asset) map[id.Asset]*decode.Source {
	sources := map[id.Asset]*decode.Source{}
	for _, name := range names {
		asset, _ := f.subject.State.Assets.Get(name)
		if _, found := asset.Locate(f.subject.Dir); found {
			sources[name] = f.source(name)
		}
	}
	return sources
}

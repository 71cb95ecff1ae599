package compile

import (
	"context"
	"image"
	"slices"

	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library/decode"
	"caskfilm/media/display"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Feed gives a composition's frames and sound to another film's look or export, at any size and rate. It is for one goroutine.
type Feed struct {
	subject Subject
	scene   *evaluate.Scene
	media   *files
	catalog picture.Catalog
	drawers map[image.Point]*drawing.Drawer
}

// NewFeed returns one that puts in a catalog all that its pictures and mixes name.
// With standIns, a file or a font that is missing is a warning, as it is in a look, and not an error.
func (r *Renderer) NewFeed(ctx context.Context, subject Subject, catalog picture.Catalog, standIns bool) *Feed {
	subject = r.AsOnDisk(ctx, subject)
	media := r.newFiles(ctx, subject)
	media.slates = standIns
	return &Feed{subject: subject, scene: r.Scene(subject), media: media, catalog: catalog, drawers: map[image.Point]*drawing.Drawer{}}
}

// Opaque reports whether every frame hides all that is behind it.
func (f *Feed) Opaque() bool { return f.scene.HasOpaqueBackground() }

// Size is the composition's own.
func (f *Feed) Size() image.Point { return f.scene.Composition.Format.Size() }

// Picture returns some frames at a size. The composition's first frame is held before it, and its last after it.
func (f *Feed) Picture(clock mediatime.Clock, frames int, size image.Point) (picture.Picture, error) {
	times := f.timesOf(clock, frames)
	distinct := slices.Compact(slices.Clone(times))
	if err := f.checkFonts(mediatime.Range{Start: slices.Min(distinct), End: slices.Max(distinct) + 1}); err != nil {
		return picture.Picture{}, err
	}
	drawer, scanned := f.drawer(size), make([]scannedFrame, len(distinct))
	err := inParallel(f.media.ctx, len(distinct), func(i int) error {
		scanned[i] = scan(drawer.Frame(distinct[i]))
		return nil
	})
	if err != nil {
		return picture.Picture{}, err
	}
	digests := map[mediatime.Ticks]display.Digest{}
	for i, at := range distinct {
		scanned[i].addTo(f.catalog, f.scene, func() display.Frame { return drawer.Frame(at) })
		digests[at] = scanned[i].digest
	}
	shown := lists.Map(times, func(at mediatime.Ticks) display.Digest { return digests[at] })
	return picture.NewPainted(shown, size, !f.Opaque()), f.addFiles()
}

// timesOf lists the time of each frame, as far as one that is held for the rest.
func (f *Feed) timesOf(clock mediatime.Clock, frames int) (times []mediatime.Ticks) {
	last := max(f.scene.Composition.Duration-f.scene.Composition.Format.Rate.Frame(), 0)
	held := min(max(clock.Time(frames-1), 0), last)
	for n := range frames {
		times = append(times, min(max(clock.Time(n), 0), last))
		if times[n] == held {
			break
		}
	}
	return times
}

func (f *Feed) drawer(size image.Point) *drawing.Drawer {
	if f.drawers[size] == nil {
		f.drawers[size] = drawing.New(f.scene, drawing.Options{Size: size, Images: f.media})
	}
	return f.drawers[size]
}

func (f *Feed) checkFonts(span mediatime.Range) error {
	for _, missing := range needsOf(f.scene, span).missingFonts {
		if !f.media.slates {
			return missing
		}
		f.media.warn(missing.Error())
	}
	return nil
}

// Mix returns the sound of a span, before any limiter. There is silence outside the composition.
func (f *Feed) Mix(span mediatime.Range) (mix.Mix, error) {
	sources := map[id.Asset]*decode.Source{}
	for _, name := range SoundAssets(f.subject.State, span) {
		sources[name] = f.media.source(name)
	}
	if err := f.addFiles(); err != nil {
		return mix.Mix{}, err
	}
	return mixOf(f.subject.State, sources, span)
}

// addFiles puts in the catalog those that have been opened, and says why any could not be.
func (f *Feed) addFiles() error {
	f.media.addTo(f.catalog)
	_, err := f.media.outcome()
	return err
}

// Warnings are what has been noticed so far.
func (f *Feed) Warnings() []string {
	warnings, _ := f.media.outcome()
	return warnings
}

// CheckWhole fails if a file or a font is missing that any of a composition's picture or sound needs.
func (r *Renderer) CheckWhole(subject Subject) error {
	whole := mediatime.Span(0, subject.State.Composition().Duration)
	return checkNeeds(subject, r.Scene(subject), whole, effect.Picture, effect.Sound)
}

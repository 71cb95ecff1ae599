package compile

import (
	"context"
	"image"
	"slices"

	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/flow/drawing"
	"caskfilm/internal/lists"
	"caskfilm/internal/process"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Looks are some frames.
type Looks struct {
	Frames   []*image.NRGBA
	Warnings []string
}

// Look paints a part of the frames that start at some times.
// A slate stands in for a file that is missing, and the built-in font for a font.
func (r *Renderer) Look(ctx context.Context, subject Subject, times []mediatime.Ticks, view picture.View) (Looks, error) {
	return r.look(ctx, subject, times, drawing.Options{Size: view.Size, Region: raster.RectOf(view.Region)})
}

// Still is a look at one frame for the monitor. Like its playback, it has a chequerboard behind it.
func (r *Renderer) Still(ctx context.Context, subject Subject, at mediatime.Ticks, size image.Point) (*image.NRGBA, error) {
	how := drawing.Options{Size: size, Chequerboard: !r.Scene(subject).HasOpaqueBackground()}
	looks, err := r.look(ctx, subject, []mediatime.Ticks{at}, how)
	if err != nil {
		return nil, err
	}
	return looks.Frames[0], nil
}

func (r *Renderer) look(ctx context.Context, subject Subject, times []mediatime.Ticks, how drawing.Options) (Looks, error) {
	subject = r.AsOnDisk(ctx, subject)
	scene := r.Scene(subject)
	media := r.newFiles(ctx, subject)
	media.slates = true
	how.Images = media
	drawer := drawing.New(scene, how)
	frames, damaged := make([]*image.NRGBA, len(times)), make([][]string, len(times))
	err := inParallel(ctx, len(times), func(i int) (err error) {
		frames[i], damaged[i], err = r.paint(ctx, drawer.Frame(times[i]), media, max(process.Cores()/len(times), 1))
		return err
	})
	if err != nil {
		return Looks{}, err
	}
	warnings, err := media.outcome()
	instants := lists.Map(times, func(at mediatime.Ticks) mediatime.Range { return mediatime.Span(at, 1) })
	warnings = append(warnings, lists.Map(needsOf(scene, instants...).missingFonts, error.Error)...)
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(damaged...)))) {
		warnings = append(warnings, export.DamageWarning(path))
	}
	return Looks{Frames: frames, Warnings: warnings}, err
}

// paint paints a tree whose files have been opened, and lists those of them that are damaged.
func (r *Renderer) paint(ctx context.Context, tree display.Frame, media *files, threads int) (*image.NRGBA, []string, error) {
	options := picture.Options{Catalog: picture.NewCatalog(), ImageCache: r.Images, Threads: threads}
	media.addTo(options.Catalog)
	addEmoji(options.Catalog, r.Fonts, imagesIn(tree))
	return options.Paint(ctx, tree)
}

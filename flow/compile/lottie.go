package compile

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"slices"

	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/flow"
	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/process"
	"caskfilm/library/decode"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/lottie/recorder"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// addLottie records a film's frames as a Lottie file, and warns of all that this leaves out.
func (r *Renderer) addLottie(ctx context.Context, to *export.Request, scene *evaluate.Scene, media *files) error {
	rate := to.Format.Rate
	drawer := drawing.New(scene, drawing.Options{Size: to.Format.Size(), Images: media, Labelled: true})
	recording := recorder.New(to.Format.Size())
	for frame := range rate.Count(to.Span.Length()) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := recording.Add(drawer.Frame(to.Span.Start + rate.Time(frame)).Samples[0]); err != nil {
			return err
		}
	}
	media.addTo(to.Catalog)
	framesIn := func(length mediatime.Ticks) float64 { return float64(length) / float64(rate.Frame()) }
	file, err := recording.Animation(framesIn(mediatime.Second), r.imagePainter(ctx, to))
	if err != nil {
		return err
	}
	for _, marker := range scene.Composition.Markers {
		if to.Span.Start <= marker.Time && marker.Time <= to.Span.End {
			file.Markers = append(file.Markers, lottie.Marker{Name: lottie.Label(marker.Name), Time: framesIn(marker.Time - to.Span.Start)})
		}
	}
	to.Warnings = append(to.Warnings, lottieWarnings(scene.State, to.Span, recording.Omitted())...)
	to.Lottie, err = json.Marshal(file)
	return err
}

// imagePainter paints the images of an export's catalog, upright and in sRGB, with no more pixels than their files have.
func (r *Renderer) imagePainter(ctx context.Context, to *export.Request) recorder.PaintImage {
	return func(name display.ImageID, frame int, size image.Point) (*image.NRGBA, error) {
		if source := to.Sources[decode.SourceID(name)]; source != nil {
			width, height := source.Media.Picture.DisplaySize()
			size = image.Pt(min(size.X, width), min(size.Y, height))
		}
		addEmoji(to.Catalog, r.Fonts, []display.ImageID{name})
		whole := &display.Image{ID: name, Frame: frame, Rect: vector.Rect{Max: raster.PointOf(size)}}
		tree := display.Frame{Size: size, Samples: []*display.Item{{Transform: vector.Identity, Opacity: 1, Image: whole}}}
		pixels, damaged, err := picture.Options{Catalog: to.Catalog, ImageCache: r.Images, Threads: process.Cores()}.Paint(ctx, tree)
		for _, path := range damaged {
			to.Warnings = append(to.Warnings, export.DamageWarning(path))
		}
		return pixels, err
	}
}

// lottieLosses says what becomes of each feature.
var lottieLosses = map[recorder.Feature]string{
	recorder.Blur:              "no blur or mask_feather, so these are drawn sharp",
	recorder.BackgroundBlur:    "no background blur, so what is behind these stays sharp",
	recorder.SoftShadow:        "a soft shadow or glow only for a filled box, so these have none",
	recorder.BlendMode:         "no blend modes, so these simply cover what is under them",
	recorder.ConicGradient:     "no conic gradients, so these have one flat colour",
	recorder.RepeatingGradient: "no repeating gradients, so those of these run once",
	recorder.Video:             "no video, so these show one frame of theirs",
}

func lottieWarnings(state *flow.State, span mediatime.Range, omitted map[recorder.Feature][]string) (warnings []string) {
	const maxListed = 200
	label := func(node string) string { return state.Node(cmp.Or(id.Node(node), model.Root)).Label() }
	for _, feature := range slices.Sorted(maps.Keys(omitted)) {
		nodes := fault.List(omitted[feature], maxListed, label)
		warnings = append(warnings, fmt.Sprintf("Lottie has %s: %s.", lottieLosses[feature], nodes))
	}
	if state.Composition().ShutterAngle > 0 {
		warnings = append(warnings, "Lottie has no motion blur, so what moves is drawn sharp.")
	}
	var heard []id.Asset
	for _, p := range playing(state, span) {
		heard = append(heard, p.asset)
	}
	if heard != nil {
		slices.SortFunc(heard, id.Compare)
		names := fault.List(slices.Compact(heard), maxListed, func(name id.Asset) string {
			return fmt.Sprintf("%s (%s)", name, state.Assets.Shared(name).Name)
		})
		warnings = append(warnings, fmt.Sprintf("Lottie has no sound, so these are not heard: %s.", names))
	}
	return warnings
}

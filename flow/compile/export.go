package compile

import (
	"context"
	"slices"

	"caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/export/destination"
	"caskfilm/export/picture"
	"caskfilm/export/preset"
	"caskfilm/flow"
	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/decode"
	"caskfilm/media/effect"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Request is a span of a composition to export.
type Request struct {
	Subject
	Span mediatime.Range
	// Format is the one that it is drawn in, whatever the composition's own.
	Format mediatime.Format
	Preset preset.Preset
	destination.Destination
}

func (r Request) has(media effect.MediaType) bool {
	return slices.Contains(r.Preset.MediaTypes(), media)
}

// Check refuses at once an export that cannot succeed.
func (r *Renderer) Check(ctx context.Context, request Request) error {
	if err := request.CheckFilm(request.Preset, nil); err != nil {
		return err
	}
	if err := checkNeeds(request.Subject, r.Scene(request.Subject), request.Span, request.Preset.MediaTypes()...); err != nil {
		return err
	}
	_, err := ffmpeg.Find(ctx)
	return err
}

// Compile reads the film's files as they are now, and returns an export that needs nothing more of the project.
func (r *Renderer) Compile(ctx context.Context, request Request) (export.Request, error) {
	request.Subject = r.AsOnDisk(ctx, request.Subject)
	scene := r.Scene(request.Subject)
	if err := checkNeeds(request.Subject, scene, request.Span, request.Preset.MediaTypes()...); err != nil {
		return export.Request{}, err
	}
	compiled := export.Request{
		Composition: export.Composition{Format: request.Format, Span: request.Span, Catalog: picture.NewCatalog()},
		Preset:      request.Preset,
		Destination: exports.ProtectAssets(request.Destination, request.State.Assets, request.Dir),
	}
	media := r.newFiles(ctx, request.Subject)
	if request.has(effect.Picture) {
		if err := r.addPicture(ctx, &compiled, scene, media); err != nil {
			return export.Request{}, err
		}
	}
	if request.has(effect.Sound) {
		if err := addSound(&compiled, request.State, media); err != nil {
			return export.Request{}, err
		}
	}
	if !HasSound(request.State, mediatime.Range{End: scene.Composition.Duration}) {
		compiled.Preset = compiled.Preset.ForSilent()
	}
	media.addTo(compiled.Catalog)
	warnings, err := media.outcome()
	compiled.Warnings = append(compiled.Warnings, warnings...)
	return compiled, err
}

func (r *Renderer) addPicture(ctx context.Context, to *export.Request, scene *evaluate.Scene, media *files) (err error) {
	if to.Warnings, err = checkTexts(scene, to.Span); err != nil {
		return err
	}
	if to.Preset.Name == preset.Lottie {
		return r.addLottie(ctx, to, scene, media)
	}
	opaque := scene.HasOpaqueBackground()
	if opaque {
		to.Preset = to.Preset.ForOpaque()
	}
	alpha := to.Preset.Target.PixelFormat.HasAlpha()
	if !opaque && !alpha {
		to.Warnings = append(to.Warnings, "The background is transparent and this format has no alpha, so black was put behind the picture. "+
			"A .mov, a .webm or PNG keeps it transparent; composition_set_background gives it a colour.")
	}
	drawer := drawing.New(scene, drawing.Options{Size: to.Format.Size(), Images: media})
	scanner := frameScanner{scene: scene, drawer: drawer, format: to.Format, span: to.Span}
	to.Sections, err = scanner.sections(ctx, to.Catalog, alpha)
	return err
}

func addSound(to *export.Request, state *flow.State, media *files) error {
	sources := map[id.Asset]*decode.Source{}
	for _, name := range SoundAssets(state, to.Span) {
		sources[name] = media.source(name)
	}
	_, err := media.outcome()
	if err == nil {
		to.Mix, err = mixOf(state, sources, to.Span)
	}
	return err
}

// Export compiles a film and exports it.
func (r *Renderer) Export(ctx context.Context, request Request, report func(jobs.Progress)) (export.Result, error) {
	return r.Exporter.CompileAndExport(ctx, func() (export.Request, error) { return r.Compile(ctx, request) }, report)
}

// Preview says what an export would do. A file or a font that would stop it is one of its problems, not an error.
func (r *Renderer) Preview(ctx context.Context, request Request) (export.Preview, error) {
	compiled, err := r.Compile(ctx, request)
	if fault.Is(err, fault.Offline) || fault.Is(err, fault.BadMedia) || fault.Is(err, fault.NotFound) {
		return exports.Blocked(request.Preset.Name, request.Span, err), nil
	}
	if err != nil {
		return export.Preview{}, err
	}
	preview, err := r.Exporter.Preview(ctx, compiled)
	if request.has(effect.Picture) && !request.has(effect.Sound) && request.Preset.Name != preset.Still && compiled.Lottie == nil {
		preview.Warnings = append(preview.Warnings, "This format has no sound.")
	}
	preview.Why = nil
	for i := range preview.Stretches {
		preview.Stretches[i].Reason = ""
	}
	return preview, err
}

package compile

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/captions"
	"caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/export/destination"
	"caskfilm/export/preset"
	"caskfilm/film/flowlink"
	"caskfilm/internal/fault"
	"caskfilm/media/effect"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Request is a span of a timeline to export.
type Request struct {
	Subject
	Span   mediatime.Range
	Preset preset.Preset
	destination.Destination
}

// NewRequest returns what to export for a span of a film. It has no destination yet.
func NewRequest(subject Subject, span mediatime.Range, encoding preset.Encoding) (Request, error) {
	resolved, format, err := encoding.Resolve(subject.Timeline.Format)
	subject.Timeline.Format = format
	return Request{Subject: subject, Span: span, Preset: resolved}, err
}

// Protect returns a destination that also refuses to be one of the project's media files.
func (s Subject) Protect(to destination.Destination) destination.Destination {
	to = exports.ProtectAssets(to, s.State.Assets, s.Dir)
	flowlink.Protect(to, s.State.Assets, s.Dir)
	return to
}

// Check refuses at once an export that cannot succeed.
func (r Request) Check(ctx context.Context) error {
	var sidecars []string
	for _, tracks := range r.subtitleStreams(captions.Sidecar) {
		sidecars = append(sidecars, r.sidecarSuffix(tracks[0]))
	}
	if err := r.Protect(r.Destination).CheckFilm(r.Preset, sidecars); err != nil {
		return err
	}
	if err := r.State.Timelines.CheckNested(r.Timeline.ID, r.Span); err != nil {
		return err
	}
	if err := r.checkOnline(r.Span, r.Preset.MediaTypes()...); err != nil {
		return err
	}
	_, err := ffmpeg.Find(ctx)
	return err
}

// Compile reads the film's files as they are now, and returns an export that needs nothing more of the project.
func (r *Renderer) Compile(ctx context.Context, request Request) (export.Request, error) {
	film, err := r.newOnlineCompiler(ctx, request.Subject, request.Span, request.Preset.MediaTypes()...)
	if err != nil {
		return export.Request{}, err
	}
	composition, err := film.composition(request.Span, request.Preset.MediaTypes()...)
	if err != nil {
		return export.Request{}, err
	}
	if composition.Texts, err = film.texts(request.Span); err != nil {
		return export.Request{}, err
	}
	composition.Warnings = film.Warnings
	if version := request.Timeline; request.State.IsStale(version) {
		const stale = "%s is a stale copy of %s, whose cut is no longer the same; timeline_reframe with refresh makes it again"
		composition.Warnings = append(composition.Warnings, fmt.Sprintf(stale, version.ID, version.Reframing.From))
	}
	return export.Request{Composition: composition, Preset: request.Preset, Destination: request.Protect(request.Destination)}, nil
}

func (c *compiler) composition(span mediatime.Range, types ...effect.MediaType) (whole export.Composition, err error) {
	whole = export.Composition{Format: c.Timeline.Format, Span: span, Catalog: c.Catalog}
	if slices.Contains(types, effect.Picture) {
		if whole.Sections, err = c.sections(span); err != nil {
			return whole, err
		}
	}
	if slices.Contains(types, effect.Sound) {
		whole.Mix, err = c.mix(span)
	}
	return whole, err
}

// Export compiles a film and exports it.
func (r *Renderer) Export(ctx context.Context, request Request, report func(jobs.Progress)) (export.Result, error) {
	return r.Exporter.CompileAndExport(ctx, func() (export.Request, error) { return r.Compile(ctx, request) }, report)
}

// Preview says what an export would do. Media that would stop it is one of its problems, not an error.
func (r *Renderer) Preview(ctx context.Context, request Request) (export.Preview, error) {
	compiled, err := r.Compile(ctx, request)
	if fault.Is(err, fault.Offline) || fault.Is(err, fault.BadMedia) {
		return exports.Blocked(request.Preset.Name, request.Span, err), nil
	}
	if err != nil {
		return export.Preview{}, err
	}
	return r.Exporter.Preview(ctx, compiled)
}

// Playback renders a span for the monitor. As in a look, a slate stands in for a file that is missing.
func (r *Renderer) Playback(ctx context.Context, subject Subject, span mediatime.Range) (_ []byte, err error) {
	if subject.Timeline.Format, err = preset.PlaybackFormat(subject.Timeline.Format); err != nil {
		return nil, err
	}
	if err := subject.State.Timelines.CheckNested(subject.Timeline.ID, span); err != nil {
		return nil, err
	}
	film, err := r.newCompiler(ctx, subject, subject.dependenciesWithPreroll(span, effect.Picture, effect.Sound))
	if err != nil {
		return nil, err
	}
	if err := r.addOfflineSlates(film); err != nil {
		return nil, err
	}
	composition, err := film.composition(span, effect.Picture, effect.Sound)
	if err != nil {
		return nil, err
	}
	return r.Exporter.Playback(ctx, composition)
}

package export

import (
	"context"
	"errors"
	"slices"
	"time"

	"caskfilm/engine/jobs"
	"caskfilm/export/picture"
	"caskfilm/export/splice"
	"caskfilm/internal/cache"
	"caskfilm/media/draw"
	"caskfilm/media/ffmpeg"
)

// Exporter makes films.
type Exporter struct {
	Cache *cache.Cache
	Fonts *draw.Fonts
	// Images is needed only by films that are painted.
	Images *picture.ImageCache
	// Receipts is a folder with an empty file for each subtitle file that has been written, named by its contents.
	Receipts string
}

// Export makes a film. The file gets its name only once it is verified; after a failure or a cancellation nothing is left.
func (e *Exporter) Export(ctx context.Context, request Request, report func(jobs.Progress)) (Result, error) {
	began := time.Now()
	if err := request.Check(); err != nil {
		return Result{}, err
	}
	if request.Lottie != nil {
		return writeLottie(ctx, request)
	}
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return Result{}, err
	}
	work, err := e.Cache.Begin()
	if err != nil {
		return Result{}, err
	}
	defer e.Cache.Trim()
	defer work.Close()
	if request.Preset.Hardware {
		var found bool
		request.Preset, found = request.Preset.OnHardware(ctx, request.Format)
		if !found {
			request.warn("No hardware encoder passed a trial, so the film was encoded in software.")
		}
	}
	request, splices := e.prepare(ctx, request)
	x := e.newRun(tool.Build, work, report)
	write := x.write
	if request.Preset.MaxBytes > 0 {
		write = x.writeWithinLimit
	}
	result, err := write(ctx, request, splices)
	damageWarnings := x.damage.evict(e.Cache)
	if err != nil {
		return Result{}, err
	}
	result.Warnings = slices.Concat(x.plan.Warnings, damageWarnings, result.Warnings)
	result.Elapsed = secondsSince(began)
	return result, nil
}

// write plans a film and writes it. It starts again if a copy turns out bad, or the cache loses a piece.
func (x *exportRun) write(ctx context.Context, request Request, splices splice.Sources) (Result, error) {
	const maxEvictions = 2
	for evictions := 0; ; {
		plan, err := NewPlan(request, splices)
		if err != nil {
			return Result{}, err
		}
		x.plan = plan
		result, err := ffmpeg.RetryOnStall(func() (Result, error) { return x.writeOnce(ctx, request) })
		if bad, ok := errors.AsType[*badCopyError](err); ok {
			request.stopCopying(splices, bad)
			continue
		}
		if errors.Is(err, errEvicted) && evictions < maxEvictions {
			evictions++
			continue
		}
		return result, err
	}
}

func (c *Composition) warn(warning string) { c.Warnings = append(slices.Clip(c.Warnings), warning) }

func (c *Composition) stopCopying(splices splice.Sources, bad *badCopyError) {
	for _, name := range bad.sources {
		if splices[name].Refusal == "" {
			splices[name].Refusal = "its copy failed verification"
			c.warn(c.Sources[name].Path + " was encoded because its copy failed verification: " + bad.Error())
		}
	}
}

// CompileAndExport is Export for a request that is yet to be made. The time that this takes is a part of the export's.
func (e *Exporter) CompileAndExport(ctx context.Context, compile func() (Request, error), report func(jobs.Progress)) (Result, error) {
	began := time.Now()
	request, err := compile()
	if err != nil {
		return Result{}, err
	}
	result, err := e.Export(ctx, request, report)
	result.Elapsed = secondsSince(began)
	return result, err
}

package export

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"caskfilm/engine/jobs"
	"caskfilm/export/destination"
	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/export/preset"
	"caskfilm/export/splice"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/internal/process"
	"caskfilm/media/draw"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Exporter makes films.
type Exporter struct {
	Cache *cache.Cache
	Fonts *draw.Fonts
	// Receipts is a folder with an empty file for each subtitle file that has been written, named by its contents.
	Receipts string
}

// Tally says where an export's frames come from.
type Tally struct {
	Frames  int `json:"frames"`
	Copied  int `json:"frames_copied"`
	Reused  int `json:"frames_reused"`
	Encoded int `json:"frames_encoded"`
}

// Result describes a finished export.
type Result struct {
	Path     string            `json:"path"`
	Preset   preset.PresetName `json:"preset"`
	Duration mediatime.Seconds `json:"duration"`
	Tally
	Encoder  string   `json:"encoder,omitempty"`
	Loudness *float64 `json:"loudness_lufs,omitempty"`
	Sidecars []string `json:"subtitle_files,omitempty"`
	Bytes    int64    `json:"bytes"`
	Took     float64  `json:"seconds_taken"`
	Warnings []string `json:"warnings,omitempty"`
}

// run is one export in progress.
type run struct {
	*Exporter
	plan  *Plan
	build string
	work  *cache.Workspace
	meter *meter
	// keys name the plan's pieces, and segments describe those that are known to be in the cache.
	keys     []cache.Key
	segments map[cache.Key]segment
	// made holds the pieces that this export has encoded.
	made   map[cache.Key]bool
	damage damage
	heard  mix.Check
}

// Export makes a film. The file gets its name only once it is verified; after a failure or a cancellation nothing is left.
func (e *Exporter) Export(ctx context.Context, request Request, report func(jobs.Progress)) (Result, error) {
	began := time.Now()
	if err := request.Check(); err != nil {
		return Result{}, err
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
		if request.Preset, found = request.Preset.OnHardware(ctx, request.Format); !found {
			request.warn("No hardware encoder passed a trial, so the film was encoded in software.")
		}
	}
	request, splices := e.prepare(ctx, request)
	x := &run{Exporter: e, build: tool.Build, work: work, meter: &meter{report: report}, made: map[cache.Key]bool{}}
	for evictions := 0; ; {
		if x.plan, err = NewPlan(request, splices); err != nil {
			return Result{}, err
		}
		result, err := ffmpeg.RetryOnStall(func() (Result, error) { return x.attempt(ctx, request) })
		if unsound, ok := errors.AsType[*unsoundCopy](err); ok {
			request.stopCopying(splices, unsound)
		} else if evictions++; !errors.Is(err, errEvicted) || evictions > 2 {
			result.Warnings, result.Took = slices.Concat(x.plan.Warnings, x.damage.settle(e.Cache), result.Warnings), SecondsSince(began)
			return result, err
		}
	}
}

// SecondsSince gives the time that an export has taken, to a hundredth of a second.
func SecondsSince(began time.Time) float64 { return math.Round(100*time.Since(began).Seconds()) / 100 }

func (c *Composition) warn(warning string) { c.Warnings = append(slices.Clip(c.Warnings), warning) }

func (c *Composition) stopCopying(splices splice.Splices, unsound *unsoundCopy) {
	for _, name := range unsound.sources {
		if splices[name].Refusal == "" {
			splices[name].Refusal = "its copy failed verification"
			c.warn(c.Sources[name].Path + " was encoded because its copy failed verification: " + unsound.Error())
		}
	}
}

func (x *run) attempt(ctx context.Context, request Request) (result Result, err error) {
	plan, begin, produce := x.plan, request.Begin, x.encodeWhole
	if plan.File.IsFolder() {
		begin = request.BeginFolder
	} else if plan.Preset.InPieces() {
		produce = x.splice
	}
	out, err := begin()
	if err != nil {
		return result, err
	}
	defer out.Discard()
	result = Result{Path: request.Path, Preset: plan.Preset.Name, Duration: mediatime.Seconds(plan.Span.Length()), Encoder: plan.Preset.Picture["c:v"]}
	result.Tally, err = produce(ctx, out)
	if err := cmp.Or(plan.verifySources(), err); err != nil { // a changed source is also the likeliest cause of any failure
		return Result{}, err
	}

	x.meter.enter("verifying")
	checks, checking := errgroup.WithContext(ctx)
	checks.Go(func() error {
		sizes, err := plan.verifyTiming(checking, out.Name())
		if err == nil {
			result.Warnings, result.Loudness = append(x.freezeWarnings(checking, sizes), plan.soundWarnings(x.heard)...), x.heard.Loudness
		}
		return err
	})
	if plan.Preset.Codec() != nil {
		checks.Go(func() error { return x.verifySeams(checking, out.Name()) })
	}
	checks.Go(func() (err error) {
		result.Bytes, err = destination.SyncDraft(out)
		return err
	})
	if err = cmp.Or(checks.Wait(), ctx.Err()); err != nil {
		return Result{}, err
	}
	if err := request.CheckAgain(); err != nil {
		return Result{}, err
	}
	if plan.File.IsFolder() {
		err = request.PublishFolder(out)
	} else {
		err = request.Publish(out)
	}
	if err == nil {
		result.Sidecars, err = x.writeSidecars(request.Destination, plan.Sidecars)
	}
	return result, err
}

// splice joins the film from pieces.
func (x *run) splice(ctx context.Context, out *atomicfile.Draft) (Tally, error) {
	x.keys, x.segments = x.plan.keys(x.build), map[cache.Key]segment{}
	soundKey := x.plan.soundKey(x.build)
	tally, err := x.render(ctx, soundKey)
	if err != nil {
		return tally, err
	}
	x.meter.enter("joining")
	for i, piece := range x.plan.Pieces {
		if !piece.Copied() && !x.findSegment(x.keys[i]) {
			return tally, errEvicted
		}
	}
	if x.plan.Preset.Codec() == nil {
		return tally, x.remux(ctx, out, soundKey)
	}
	return tally, x.mux(ctx, out, soundKey)
}

// render puts into the cache whatever the plan needs and the cache lacks.
func (x *run) render(ctx context.Context, soundKey cache.Key) (Tally, error) {
	tally := Tally{Frames: x.plan.Frames}
	var due []picture.Recipe
	queued := map[cache.Key]bool{}
	for i, piece := range x.plan.Pieces {
		key, frames := x.keys[i], piece.Recipe.Frames
		if !piece.Copied() && !queued[key] && !x.findSegment(key) {
			due, queued[key], x.made[key] = append(due, piece.Recipe), true, true
			x.meter.expect(float64(frames))
		}
		tally.count(piece, !x.made[key])
	}
	x.meter.expect(muxCost * float64(x.plan.Frames))

	all, ctx := errgroup.WithContext(ctx)
	if !x.hasSound(soundKey) {
		x.meter.expect(x.plan.soundCost(x.plan.Mix.Samples))
		all.Go(func() error { return x.encodeSound(ctx, soundKey) })
	}
	x.meter.enter("rendering")
	all.Go(func() error {
		batches := picture.Options{Catalog: x.plan.Catalog, Target: x.plan.Preset.Target}.Divide(due)
		pool, ctx := errgroup.WithContext(ctx)
		pool.SetLimit(process.Workers())
		for _, b := range batches {
			pool.Go(func() error { return x.encodeBatch(ctx, b.Recipes, picture.ThreadsEach(len(batches))) })
		}
		return pool.Wait()
	})
	return tally, all.Wait()
}

// Method is how a piece gets into an export.
type Method string

const (
	Copied  Method = "copied"
	Reused  Method = "reused"
	Encoded Method = "encoded"
)

func (t *Tally) count(piece Piece, cached bool) Method {
	switch {
	case piece.Copied():
		t.Copied += piece.Recipe.Frames
		return Copied
	case cached:
		t.Reused += piece.Recipe.Frames
		return Reused
	}
	t.Encoded += piece.Recipe.Frames
	return Encoded
}

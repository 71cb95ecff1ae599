package export

import (
	"context"

	"golang.org/x/sync/errgroup"

	"caskfilm/engine/jobs"
	"caskfilm/export/destination"
	"caskfilm/export/mix"
	"caskfilm/export/picture"
	"caskfilm/export/ratecontrol"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/internal/process"
	"caskfilm/media/mediatime"
)

// exportRun is one export in progress.
type exportRun struct {
	*Exporter
	plan     *Plan
	build    string
	work     *cache.Workspace
	progress *progressMeter
	// keys name the plan's pieces, and segments describe those that are known to be in the cache.
	keys     []cache.Key
	segments map[cache.Key]segment
	// encoded holds the pieces that this export has encoded.
	encoded map[cache.Key]bool
	// seamless is set if one encoder made the whole film in one go, so that nothing is spliced.
	seamless   bool
	damage     damageLog
	audioCheck mix.Check
	// accept, if it is set, says whether a draft is of a size to keep.
	accept func(ratecontrol.Size) bool
}

func (e *Exporter) newRun(build string, work *cache.Workspace, report func(jobs.Progress)) *exportRun {
	return &exportRun{Exporter: e, build: build, work: work, progress: &progressMeter{report: report}, encoded: map[cache.Key]bool{}}
}

// writeOnce is one attempt to write the plan, verify it and give it its name.
func (x *exportRun) writeOnce(ctx context.Context, request Request) (result Result, err error) {
	plan, begin, produce := x.plan, request.Begin, x.encodeWhole
	if plan.File.IsFolder() {
		begin = request.BeginFolder
	} else if plan.Preset.InPieces() {
		produce = x.joinPieces
	}
	out, err := begin()
	if err != nil {
		return result, err
	}
	defer out.Discard()
	result = Result{
		Path:     request.Path,
		Preset:   plan.Preset.Name,
		Duration: mediatime.Seconds(plan.Span.Length()),
		Encoder:  plan.Preset.Picture["c:v"],
	}
	result.FrameCounts, err = produce(ctx, out)
	// A changed source comes first, since it is also the likeliest cause of any failure.
	if err := plan.verifySources(); err != nil {
		return Result{}, err
	}
	if err != nil {
		return Result{}, err
	}
	if err := x.checkSize(out.Name()); err != nil {
		return Result{}, err
	}

	x.progress.setStage("verifying")
	checks, checking := errgroup.WithContext(ctx)
	checks.Go(func() error {
		sizes, err := plan.verifyTiming(checking, out.Name())
		if err != nil {
			return err
		}
		result.Warnings = append(x.freezeWarnings(checking, sizes), plan.soundWarnings(x.audioCheck)...)
		result.Loudness = x.audioCheck.Loudness
		return nil
	})
	if plan.Preset.Codec() != nil && !x.seamless {
		checks.Go(func() error { return x.verifySeams(checking, out.Name()) })
	}
	checks.Go(func() (err error) {
		result.Bytes, err = destination.SyncDraft(out)
		return err
	})
	if err := checks.Wait(); err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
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

// joinPieces renders the pieces that are missing, and muxes them all with the sound.
func (x *exportRun) joinPieces(ctx context.Context, out *atomicfile.Draft) (FrameCounts, error) {
	x.keys, x.segments = x.plan.keys(x.build), map[cache.Key]segment{}
	soundKey := x.plan.soundKey(x.build)
	counts, err := x.renderMissing(ctx, soundKey)
	if err != nil {
		return counts, err
	}
	x.progress.setStage("joining")
	for i, piece := range x.plan.Pieces {
		if !piece.Copied() && !x.findSegment(x.keys[i]) {
			return counts, errEvicted
		}
	}
	if x.plan.Preset.Codec() == nil {
		return counts, x.remux(ctx, out, soundKey)
	}
	return counts, x.mux(ctx, out, soundKey)
}

// renderMissing puts into the cache whatever the plan needs and the cache lacks.
func (x *exportRun) renderMissing(ctx context.Context, soundKey cache.Key) (FrameCounts, error) {
	counts := FrameCounts{Frames: x.plan.Frames}
	var due []picture.Recipe
	queued := map[cache.Key]bool{}
	for i, piece := range x.plan.Pieces {
		key, frames := x.keys[i], piece.Recipe.Frames
		if !piece.Copied() && !queued[key] && !x.findSegment(key) {
			due = append(due, piece.Recipe)
			queued[key], x.encoded[key] = true, true
			x.progress.addWork(float64(frames))
		}
		counts.count(piece, !x.encoded[key])
	}
	x.progress.addWork(muxCost * float64(x.plan.Frames))

	batches := picture.Options{Catalog: x.plan.Catalog, Target: x.plan.Preset.Target}.Batches(due)
	x.seamless = len(batches) == 1 && len(due) == len(x.plan.Pieces)

	all, ctx := errgroup.WithContext(ctx)
	if x.plan.File.Sound != nil && !x.findSound(soundKey) {
		x.progress.addWork(x.plan.soundCost(x.plan.Mix.Samples))
		all.Go(func() error { return x.encodeSound(ctx, soundKey) })
	}
	x.progress.setStage("rendering")
	all.Go(func() error {
		pool, ctx := errgroup.WithContext(ctx)
		pool.SetLimit(process.Workers())
		for _, b := range batches {
			pool.Go(func() error { return x.encodeBatch(ctx, b.Recipes, picture.ThreadsPerBatch(len(batches))) })
		}
		return pool.Wait()
	})
	return counts, all.Wait()
}

package export

import (
	"cmp"
	"context"
	"errors"
	"math"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"caskfilm/captions"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/ffmpeg"
	"caskfilm/internal/jobs"
	"caskfilm/internal/mediatime"
	"caskfilm/timeline/effect"
)

// Request is an export to make.
type Request struct {
	Subject
	Span   mediatime.Range
	Preset Preset
	Destination
}

func (r Request) checkDestination() error {
	if !strings.EqualFold(filepath.Ext(r.Path), ".mp4") {
		return fault.New(fault.InvalidArgument, "%s must end in .mp4, which is what every preset makes", r.Path)
	}
	err := r.Check(r.Subject)
	for _, track := range r.State.Captions.TracksOf(r.Timeline.ID, captions.Sidecar) {
		err = cmp.Or(err, r.beside(r.sidecarSuffix(track)).Check(r.Subject))
	}
	return err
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
	Preset   PresetName        `json:"preset"`
	Duration mediatime.Seconds `json:"duration"`
	Tally
	Sidecars []string `json:"subtitle_files,omitempty"`
	Bytes    int64    `json:"bytes"`
	Took     float64  `json:"seconds_taken"`
	Warnings []string `json:"warnings,omitempty"`
}

// Check refuses at once an export that cannot succeed.
func (r *Renderer) Check(ctx context.Context, request Request) error {
	if err := request.checkDestination(); err != nil {
		return err
	}
	if err := request.checkOnline(request.Span, effect.Picture, effect.Sound); err != nil {
		return err
	}
	_, err := ffmpeg.Find(ctx)
	return err
}

// Score is all that planning an export needs: a span of a film, composed and arranged.
type Score struct {
	*Film
	shots          []shot
	mix            Mix
	soft, sidecars []Subtitles
}

func (r *Renderer) gather(ctx context.Context, request Request) (score Score, err error) {
	if score.Film, err = r.attachAll(ctx, request.Subject, request.Span, effect.Picture, effect.Sound); err != nil {
		return score, err
	}
	for _, source := range score.Sources {
		if source.Media.Picture != nil {
			r.findSplice(source, request.Timeline.Format, request.Preset)
		}
	}
	var errs [4]error
	score.shots, errs[0] = score.Film.shots(request.Span)
	score.mix, errs[1] = score.Film.mix(request.Span)
	score.soft, errs[2] = score.subtitles(request.Span, captions.Soft)
	score.sidecars, errs[3] = score.subtitles(request.Span, captions.Sidecar)
	return score, cmp.Or(errs[:]...)
}

// run is one export in progress.
type run struct {
	*Renderer
	plan  *Plan
	build string
	work  *cache.Workspace
	meter *meter
	// made holds the pieces that this export has encoded.
	made   map[cache.Key]bool
	damage damage
}

// Export makes a film. The file gets its name only once it is verified; after a failure or a cancellation nothing is left.
func (r *Renderer) Export(ctx context.Context, request Request, report func(jobs.Progress)) (Result, error) {
	began := time.Now()
	if err := request.checkDestination(); err != nil {
		return Result{}, err
	}
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return Result{}, err
	}
	work, err := r.Cache.Begin()
	if err != nil {
		return Result{}, err
	}
	defer r.Cache.Trim()
	defer work.Close()
	film, err := r.gather(ctx, request)
	if err != nil {
		return Result{}, err
	}
	x := &run{Renderer: r, build: tool.Build, work: work, meter: &meter{report: report}, made: map[cache.Key]bool{}}
	for evictions := 0; ; {
		x.plan = NewPlan(film, request.Preset)
		result, err := x.attempt(ctx, request.Destination)
		if unsound, ok := errors.AsType[*unsoundCopy](err); ok {
			film.stopCopying(unsound)
		} else if evictions++; !errors.Is(err, errEvicted) || evictions > 2 {
			result.Warnings, result.Took = append(film.Warnings, x.damage.settle(r.Cache)...), math.Round(100*time.Since(began).Seconds())/100
			return result, err
		}
	}
}

func (f *Film) stopCopying(unsound *unsoundCopy) {
	for _, source := range f.Sources {
		for _, name := range unsound.sources {
			if source.ID == name && source.Splice != nil {
				source.Splice, source.NoSplice = nil, "its copy failed verification"
				f.Warnings = append(f.Warnings, source.Path+" was encoded because its copy failed verification: "+unsound.Error())
			}
		}
	}
}

func (x *run) attempt(ctx context.Context, destination Destination) (Result, error) {
	out, err := destination.begin()
	if err != nil {
		return Result{}, err
	}
	defer out.discard()
	keys, soundKey := x.plan.keys(x.build), x.plan.soundKey(x.build)
	tally, err := x.render(ctx, keys, soundKey)
	if changed := x.plan.verifySources(); changed != nil {
		return Result{}, changed // which is also the likeliest cause of any failure
	} else if err != nil {
		return Result{}, err
	}

	x.meter.enter("joining")
	config, err := x.mux(ctx, out, keys, soundKey)
	if err != nil {
		return Result{}, err
	}
	x.meter.enter("verifying")
	checks, checking := errgroup.WithContext(ctx)
	checks.Go(func() error { return x.plan.verifyTiming(checking, out.Name()) })
	checks.Go(func() error { return x.verifySeams(checking, out.Name(), keys, config) })
	checks.Go(x.plan.verifySources)
	checks.Go(out.Sync)
	if err := checks.Wait(); err != nil {
		return Result{}, err
	}
	info, err := out.Stat()
	if err := errors.Join(err, ctx.Err()); err != nil {
		return Result{}, err
	}
	duration := mediatime.Seconds(x.plan.Format.Rate.Time(int64(x.plan.Frames)))
	result := Result{Path: destination.Path, Preset: x.plan.Preset.Name, Duration: duration, Tally: tally, Bytes: info.Size()}
	if err := destination.publish(out); err != nil {
		return result, err
	}
	result.Sidecars, err = destination.writeSidecars(x.plan.Sidecars)
	return result, err
}

// render puts into the cache whatever the plan needs and the cache lacks.
func (x *run) render(ctx context.Context, keys []cache.Key, soundKey cache.Key) (Tally, error) {
	tally := Tally{Frames: x.plan.Frames}
	var tasks []task
	queued := map[cache.Key]bool{}
	for i, piece := range x.plan.Pieces {
		key, frames := keys[i], piece.Recipe.Frames
		if !piece.Copied() && !queued[key] && !x.Cache.Keep(key) {
			tasks, queued[key], x.made[key] = append(tasks, task{piece.Recipe, key}), true, true
			x.meter.expect(float64(frames))
		}
		tally.count(piece, !x.made[key])
	}
	x.meter.expect(muxCost * float64(x.plan.Frames))

	all, ctx := errgroup.WithContext(ctx)
	if !x.Cache.Keep(soundKey) {
		x.meter.expect(x.plan.soundCost(x.plan.Mix.Samples))
		all.Go(func() error { return x.encodeSound(ctx, soundKey) })
	}
	x.meter.enter("rendering")
	all.Go(func() error {
		batches := divide(tasks, x.plan.Catalog)
		pool, ctx := errgroup.WithContext(ctx)
		pool.SetLimit(workers())
		for _, b := range batches {
			pool.Go(func() error { return x.encodeBatch(ctx, b, threadsEach(len(batches))) })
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

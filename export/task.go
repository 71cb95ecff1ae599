package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"caskfilm/export/picture"
	"caskfilm/export/preset"
	"caskfilm/export/splice"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mp4"
)

// Task is pieces to encode, with all that it takes. It is plain data, so another process or machine can render it.
type Task struct {
	// Version and Build are those of the renderer and of ffmpeg. Others would make other frames.
	Version int              `json:"version"`
	Build   string           `json:"ffmpeg_build"`
	Target  picture.Target   `json:"target"`
	Encoder ffmpeg.Options   `json:"encoder"`
	Recipes []picture.Recipe `json:"recipes"`
	picture.Catalog
}

// Task returns the one that encodes some of the plan's recipes with a build of ffmpeg.
func (p *Plan) Task(build string, recipes []picture.Recipe) Task {
	return Task{
		Version: picture.Version,
		Build:   build,
		Target:  p.Preset.Target,
		Encoder: p.Encoder,
		Recipes: recipes,
		Catalog: p.Catalog.For(recipes),
	}
}

// Keys returns the function that names a piece's entry in the cache.
func (t Task) Keys() func(picture.Recipe) cache.Key {
	settings := cache.KeyOf(t.Version, splice.Version, cache.LayoutOf[segment](), t.Build, t.Target, t.Encoder)
	return func(recipe picture.Recipe) cache.Key { return cache.KeyOf("piece", settings, recipe) }
}

func (x *exportRun) encodeBatch(ctx context.Context, recipes []picture.Recipe, threads int) error {
	return x.RenderTask(ctx, x.plan.Task(x.build, recipes), threads, func(frames int) { x.progress.advance(float64(frames)) })
}

// RenderTask encodes a task as one stream with a key frame at the start of each piece, and stores the pieces apart in the cache.
// It reports frames as they are done.
func (e *Exporter) RenderTask(ctx context.Context, task Task, threads int, progress func(frames int)) error {
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return err
	}
	if task.Version != picture.Version || task.Build != tool.Build {
		return fault.New(fault.RenderFailed, "the task was planned with another version of the app or build of ffmpeg")
	}
	work, err := e.Cache.Begin()
	if err != nil {
		return err
	}
	defer work.Close()
	rate, path := task.Recipes[0].Format.Rate, work.Path("batch")
	var starts []string
	frames := 0
	for _, recipe := range task.Recipes {
		// A little early, because one version of ffmpeg takes the nearest frame and another the next.
		starts = append(starts, max(rate.Time(int64(frames))-rate.Frame()/10, 0).Decimal())
		frames += recipe.Frames
	}
	options := ffmpeg.Options{
		"f":                preset.BatchMuxers[task.Encoder["c:v"]],
		"r":                rate.String(),
		"fps_mode":         "cfr",
		"force_key_frames": strings.Join(starts, ","),
	}.With(task.Encoder)

	runs, reported := picture.MergeRuns(task.Recipes), 0
	command := ffmpeg.Command{OnFrames: func(done int) {
		progress(done - reported)
		reported = done
	}}
	renderer := e.renderOptions(task.Catalog, task.Target, threads, work)
	return renderer.Run(runs, func(c *picture.Command) error {
		if err := c.Render(ctx, command, runs, picture.RenumberFilters(rate), ffmpeg.FileURL(path), options); err != nil {
			return err
		}
		if reported < frames {
			return picture.ErrMissingFrames
		}
		return e.storePieces(path, task, frames, c)
	})
}

func (e *Exporter) renderOptions(catalog picture.Catalog, target picture.Target, threads int, work *cache.Workspace) picture.Options {
	return picture.Options{Catalog: catalog, Target: target, Fonts: e.Fonts, ImageCache: e.Images, Threads: threads, Scratch: work.Dir}
}

func (e *Exporter) storePieces(path string, task Task, count int, made *picture.Command) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	tracks, err := mp4.Read(file)
	if err != nil || len(tracks) != 1 {
		return errors.New("ffmpeg did not write the stream that it was asked for")
	}
	samples, err := tracks[0].Samples()
	if err != nil || len(samples) != count {
		return fmt.Errorf("ffmpeg encoded %d frames instead of %d", len(samples), count)
	}
	key, shown, first := task.Keys(), splice.DisplayOrder(samples), 0
	for _, recipe := range task.Recipes {
		own := samples[first:][:recipe.Frames]
		piece, ok := segmentOf(tracks[0].Entry, own, shown[first:], first)
		if !ok {
			return errors.New("ffmpeg did not start a piece with a key frame")
		}
		piece.Damaged = made.Damaged(recipe)
		if err := e.Cache.Put(key(recipe), func(w io.Writer) error { return piece.save(w, file, own) }); err != nil {
			return err
		}
		first += recipe.Frames
	}
	return nil
}

package shots

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"caskfilm/common/imports"
	"caskfilm/engine/jobs"
	"caskfilm/engine/projectdir"
	"caskfilm/engine/session"
	"caskfilm/export/preset"
	"caskfilm/film"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/scenes"
	"caskfilm/scenes/render"
	"caskfilm/scenes/video"
)

// RenderResult is the result of rendering a shot.
type RenderResult struct {
	edit.Report
	Asset  id.Asset `json:"asset_id,omitempty"`
	Card   id.Card  `json:"card_id,omitempty"`
	Path   string   `json:"path"`
	Frames int      `json:"frames"`
	// Reused means that nothing had to be drawn, since the shot has been rendered just so before.
	Reused bool               `json:"reused,omitempty"`
	Depths *render.DepthRange `json:"depth_range,omitempty"`
}

// Render starts rendering a pass of a shot, as it is now, into the project's folder.
func Render(ctx context.Context, c edit.Call, on ShotArg, pass scenes.Pass) (jobs.Status, error) {
	project, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	if err := project.AcquireLease(ctx); err != nil {
		return jobs.Status{}, err
	}
	v, pass := c.ViewOf(project, project.Snapshot()), cmp.Or(pass, scenes.ColourPass)
	shot, err := v.Scenes.Shots.Find(on.ShotID)
	if err != nil {
		return jobs.Status{}, err
	}
	label := fmt.Sprintf("Render %s (%s, %s)", shot.Name, shot.ID, pass)
	run := func(ctx context.Context, report func(jobs.Progress)) (RenderResult, error) {
		return runRender(ctx, c, project, v, shot, pass, report)
	}
	return session.Started(jobs.Start(c.Jobs, jobs.Kind{Name: "shot", OneAtATime: true}, label, run))
}

func runRender(
	ctx context.Context, c edit.Call, project *film.Project, v edit.View, shot scenes.Shot, pass scenes.Pass, report func(jobs.Progress),
) (result RenderResult, err error) {
	digests := NewDigester(v, shot.Scene)
	rendered := renderedFile{Shot: shot.ID, Pass: pass, Digest: digests.digest(shot, pass)}
	loaded, err := loadScene(ctx, c, v, shot.Scene)
	if err != nil {
		return result, err
	}
	if len(loaded.loadErrors) > 0 {
		return result, loaded.loadErrors[0]
	}
	videoPass := video.NewPass(loaded.Graph, shot, pass)
	result.Frames = shot.FrameCount(loaded.Format.Rate)
	result.Depths = videoPass.DepthRange
	rendered.SourceFrames = loaded.sourceFrames
	// A job that was ahead in the queue may have made just this.
	result.Path, result.Reused = existingRenderPath(c.ViewOf(project, project.Snapshot()), rendered)
	if !result.Reused {
		name := session.FileName(fmt.Sprintf("%.40s %.40s %s", loaded.Name, shot.Name, pass)) + ".mp4"
		pictures := cache.KeyOf(rendered.Digest, digests.videos)
		folder := library.Folder(projectdir.Media(project.Dir))
		result.Path, result.Reused, err = writeVideo(ctx, c, videoPass, pictures, folder, name, func(frames int) {
			report(jobs.Progress{Fraction: float64(frames) / float64(result.Frames), Stage: "rendering"})
		})
		if err != nil {
			return result, err
		}
		defer func() {
			if err != nil {
				os.Remove(result.Path)
			}
		}()
	}
	rendered.File, err = verifyRender(ctx, c, result.Path, result.Frames)
	if err != nil {
		return result, err
	}
	result.Report, err = c.Deliver(ctx, project, &RenderOutput{Rendered: &rendered})
	if err == nil && !result.Held {
		now := c.ViewOf(project, project.Snapshot())
		shot, _ = now.Scenes.Shots.Get(shot.ID)
		result.Asset, result.Card = shot.Renders[pass].Asset, cardOf(now, shot.ID)
	}
	return result, err
}

// writeVideo adds a video of a pass to a folder, from the cache if pictures is a key that it knows. Earlier files stay, for undo.
func writeVideo(
	ctx context.Context, c edit.Call, videoPass *video.Pass, pictures cache.Key, into library.Folder, name string,
	progress func(frames int),
) (path string, reused bool, err error) {
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return "", false, err
	}
	work, err := c.Cache.Begin() // which keeps the entry from being evicted before it is copied
	if err != nil {
		return "", false, err
	}
	defer work.Close()
	encoder := preset.FootageEncoder()
	key := cache.KeyOf("shot", pictures, tool.Build, encoder)
	reused = c.Cache.Touch(key)
	if !reused {
		if err := videoPass.Encode(ctx, work.Path("shot.mp4"), encoder, progress); err != nil {
			return "", false, err
		}
		if err := c.Cache.PutFile(key, work.Path("shot.mp4")); err != nil {
			return "", false, err
		}
	}
	cached, kept := c.Cache.Open(key)
	if !kept {
		return "", false, fault.New(fault.RenderFailed, "the cache was emptied while the shot was rendered; try again")
	}
	defer cached.Close()
	path, err = into.Add(name, func(w io.Writer) error {
		_, err := io.Copy(w, cached)
		return err
	})
	return path, reused, err
}

func verifyRender(ctx context.Context, c edit.Call, path string, frames int) (imports.File, error) {
	source, err := c.Prober.Probe(ctx, path, library.Interpretation{})
	if err != nil {
		return imports.File{}, err
	}
	if source.Media.Picture == nil || source.Media.Picture.Frames != frames {
		return imports.File{}, fault.New(fault.RenderFailed, "ffmpeg did not write the %d frames that it was given", frames)
	}
	return assets.NewProbedFile(source)
}

// RenderOutput is a shot that has been rendered.
type RenderOutput struct {
	Rendered *renderedFile `json:"rendered,omitempty"`
}

// Apply makes the video the shot's render.
func (o *RenderOutput) Apply(e *edit.Edit) error {
	if o.Rendered == nil {
		return nil
	}
	return applyRender(e, *o.Rendered)
}

package shots

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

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
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	} else if err := open.AcquireLease(ctx); err != nil {
		return jobs.Status{}, err
	}
	v, pass := c.ViewOf(open, open.Snapshot()), cmp.Or(pass, scenes.ColourPass)
	shot, err := v.Scenes.Shots.Find(on.ShotID)
	if err != nil {
		return jobs.Status{}, err
	}
	label := fmt.Sprintf("Render %s (%s, %s)", shot.Name, shot.ID, pass)
	return session.Started(jobs.Start(c.Jobs, jobs.Kind{Name: "shot", OneAtATime: true}, label, func(ctx context.Context, report func(jobs.Progress)) (RenderResult, error) {
		return runRender(ctx, c, open, v, shot, pass, report)
	}))
}

func runRender(ctx context.Context, c edit.Call, open *film.Project, v edit.View, shot scenes.Shot, pass scenes.Pass, report func(jobs.Progress)) (result RenderResult, err error) {
	digests := NewDigester(v, shot.Scene)
	made := renderedFile{Shot: shot.ID, Pass: pass, Digest: digests.digest(shot, pass)}
	set, err := loadScene(ctx, c, v, shot.Scene)
	if err = cmp.Or(append([]error{err}, set.loadErrors...)...); err != nil {
		return result, err
	}
	roll := video.NewPass(set.Graph, shot, pass)
	result.Frames, result.Depths, made.Sightings = shot.FrameCount(set.Format.Rate), roll.DepthRange, set.sightings
	// A job that was ahead in the queue may have made just this.
	if result.Path, result.Reused = existingRenderPath(c.ViewOf(open, open.Snapshot()), made); !result.Reused {
		name := session.FileName(fmt.Sprintf("%.40s %.40s %s", set.Name, shot.Name, pass)) + ".mp4"
		result.Path, result.Reused, err = writeVideo(ctx, c, roll, cache.KeyOf(made.Digest, digests.videos), library.Folder(projectdir.Media(open.Dir)), name, func(frames int) {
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
	if made.File, err = verifyRender(ctx, c, result.Path, result.Frames); err != nil {
		return result, err
	}
	if result.Report, err = c.Deliver(ctx, open, &RenderOutput{Rendered: &made}); err == nil && !result.Held {
		now := c.ViewOf(open, open.Snapshot())
		shot, _ = now.Scenes.Shots.Get(shot.ID)
		result.Asset, result.Card = shot.Renders[pass].Asset, cardOf(now, shot.ID)
	}
	return result, err
}

// writeVideo makes a new file of a roll, whose pictures a key stands for, from the cache if it can. Earlier files stay, for undo.
func writeVideo(ctx context.Context, c edit.Call, roll *video.Pass, pictures cache.Key, into library.Folder, name string, progress func(frames int)) (path string, reused bool, err error) {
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
	if reused = c.Cache.Touch(key); !reused {
		if err := roll.Encode(ctx, work.Path("shot.mp4"), encoder, progress); err != nil {
			return "", false, err
		} else if err := c.Cache.PutFile(key, work.Path("shot.mp4")); err != nil {
			return "", false, err
		}
	}
	video, kept := c.Cache.Open(key)
	if !kept {
		return "", false, fault.New(fault.RenderFailed, "the cache was emptied while the shot was rendered; try again")
	}
	defer video.Close()
	path, err = into.Add(name, func(w io.Writer) error {
		_, err := io.Copy(w, video)
		return err
	})
	return path, reused, err
}

func verifyRender(ctx context.Context, c edit.Call, path string, frames int) (assets.ProbedFile, error) {
	source, err := c.Prober.Probe(ctx, path, library.Interpretation{})
	if err != nil {
		return assets.ProbedFile{}, err
	} else if source.Media.Picture == nil || source.Media.Picture.Frames != frames {
		return assets.ProbedFile{}, fault.New(fault.RenderFailed, "ffmpeg did not write the %d frames that it was given", frames)
	}
	return assets.NewProbedFile(source)
}

// RenderOutput is a shot that has been rendered.
type RenderOutput struct {
	session.Envelope
	Rendered *renderedFile `json:"rendered,omitempty"`
}

func (o *RenderOutput) Apply(e *edit.Edit) error {
	if o.Rendered == nil {
		return nil
	}
	return applyRender(e, *o.Rendered)
}

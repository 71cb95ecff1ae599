// Package video renders shots to video files.
package video

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/fault"
	"caskfilm/media/colourspace"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/scenes"
	"caskfilm/scenes/render"
	"caskfilm/scenes/scenegraph"
)

// Pass is a pass of a shot, ready to be drawn.
type Pass struct {
	// DepthRange is the range of a depth pass, which is the same all through the shot. A colour pass has none.
	DepthRange *render.DepthRange

	graph    *scenegraph.Graph
	shot     scenes.Shot
	renderer *render.Renderer
}

// NewPass prepares a pass of a shot.
func NewPass(s *scenegraph.Graph, shot scenes.Shot, pass scenes.Pass) *Pass {
	const samples = 9
	p := &Pass{graph: s, shot: shot, renderer: render.New(s.Scene)}
	if pass == scenes.DepthPass {
		var views []render.View
		for _, time := range shot.SampleTimes(samples, s.Format.Rate) {
			views = append(views, p.view(time))
		}
		p.DepthRange = new(p.renderer.MeasureDepthRange(views, s.Aspect()))
	}
	return p
}

func (p *Pass) view(time mediatime.Ticks) render.View {
	return p.graph.At(time).View(p.shot.CameraAt(time))
}

func (p *Pass) draw(canvas *image.RGBA, view render.View) {
	if p.DepthRange != nil {
		p.renderer.DrawDepth(canvas, view, *p.DepthRange)
	} else {
		p.renderer.DrawColour(canvas, view)
	}
}

// Frame draws the frame at a time, at a size.
func (p *Pass) Frame(time mediatime.Ticks, size image.Point) *image.RGBA {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	p.draw(canvas, p.view(time))
	return canvas
}

// Encode writes the shot to an MP4 file by an encoder's options, and says how many frames are done as it goes.
func (p *Pass) Encode(ctx context.Context, path string, encoder ffmpeg.Options, progress func(frames int)) error {
	format := p.graph.Format
	frames := ffmpeg.Stdin(ffmpeg.Options{
		"f": "rawvideo", "pixel_format": "yuv420p",
		"video_size": fmt.Sprintf("%dx%d", format.Width, format.Height), "framerate": format.Rate.String(),
		// Frames that say what they are in the same terms as the output are not converted on the way.
		"color_range": "tv", "colorspace": "bt709", "color_primaries": "bt709", "color_trc": "bt709",
	})
	// x264 gives other bytes for another number of threads.
	output := encoder.With(ffmpeg.Options{"f": "mp4", "threads": "4", "movflags": "+faststart"})
	command := ffmpeg.Command{Args: frames.To(ffmpeg.FileURL(path), output), OnFrames: progress}
	return ffmpeg.Feed(ctx, command, func(w io.Writer) error { return p.writeRaw(ctx, w) })
}

// writeRaw writes every frame as yuv420p.
// One is drawn while the one before is written, and one in which nothing has moved is not drawn again.
func (p *Pass) writeRaw(ctx context.Context, w io.Writer) error {
	format := p.graph.Format
	canvases := [2]*image.RGBA{image.NewRGBA(image.Rectangle{Max: format.Size()}), image.NewRGBA(image.Rectangle{Max: format.Size()})}
	drawn := make(chan *image.RGBA)
	work, ctx := errgroup.WithContext(ctx)
	work.Go(func() error {
		workspace := raster.NewWorkspace(colourspace.Rec709)
		raw := raster.RawFormat{Size: format.Size(), Depth: 8, Space: colourspace.Rec709}
		frame := workspace.Solid(format.Size(), colourspace.RGB{})
		for canvas := range drawn {
			if canvas != nil {
				workspace.Reset()
				frame = workspace.FromOpaqueImage(canvas)
			}
			if err := frame.Write(w, raw); err != nil {
				return err
			}
		}
		return nil
	})
	err := fault.Catch(func() error {
		var last render.View
		for n := range int64(p.shot.FrameCount(format.Rate)) {
			var fresh *image.RGBA
			view := p.view(p.shot.Start + format.Rate.Time(n))
			if view.Camera != last.Camera || !slices.Equal(view.Objects, last.Objects) {
				fresh, last = canvases[0], view
				canvases[0], canvases[1] = canvases[1], canvases[0]
				p.draw(fresh, view)
			}
			select {
			case drawn <- fresh:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	close(drawn)
	if writeErr := work.Wait(); writeErr != nil { // which is then why drawing stopped
		return writeErr
	}
	return err
}

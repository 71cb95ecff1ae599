// Package paint turns a [display.Frame] into pixels.
//
// A frame's tree is compiled to a list of steps. Each tile gathers the steps that show in it, and is drawn and converted only if
// they differ from last time. Its pixels depend on nothing but those steps, so neither earlier frames nor the number of cores
// change them. Tiles are drawn as planes of premultiplied sRGB in 14 bits.
package paint

import (
	"context"
	"image"

	"caskfilm/internal/fault"
	"caskfilm/media/display"
	"caskfilm/media/paint/scan"
	"caskfilm/media/raster"
)

// Version changes whenever the same frame would give other pixels.
const Version = 1

// MaxSide is the longest side of a frame.
const MaxSide = 16384

// Images gives the pixels of a frame's images. It is called from several goroutines at once.
type Images interface {
	// Image returns a still, or a frame of a video. It is drawn at no more than size, so more pixels than that are not needed.
	// It may have any size, but always the same pixels for the same arguments.
	Image(ctx context.Context, id display.ImageID, frame int, size image.Point) (*image.RGBA, error)
}

// Painter paints one frame after another, and keeps what they have in common. It belongs to one goroutine.
// What it returns is its own memory, which is not to be changed, and is good until its next call.
type Painter struct {
	images Images
	cores  int
	caches *caches
	canvas *canvas
	format format
	steps  [][]step
}

// New returns a painter that works on some cores. Images may be nil if no frame has any.
func New(images Images, cores int) *Painter {
	return &Painter{images: images, cores: max(cores, 1), caches: newCaches()}
}

// RGBA paints a frame in premultiplied colours.
func (p *Painter) RGBA(ctx context.Context, frame display.Frame) (*image.RGBA, error) {
	err := p.paint(ctx, frame, format{kind: rgba})
	if err != nil {
		return nil, err
	}
	return (*image.RGBA)(p.canvas.target.(*rgbaTarget)), nil
}

// NRGBA paints a frame in colours that are not premultiplied.
func (p *Painter) NRGBA(ctx context.Context, frame display.Frame) (*image.NRGBA, error) {
	err := p.paint(ctx, frame, format{kind: nrgba})
	if err != nil {
		return nil, err
	}
	return (*image.NRGBA)(p.canvas.target.(*nrgbaTarget)), nil
}

// NRGBA64 is NRGBA in 16 bits, which need no dither.
func (p *Painter) NRGBA64(ctx context.Context, frame display.Frame) (*image.NRGBA64, error) {
	err := p.paint(ctx, frame, format{kind: nrgba64})
	if err != nil {
		return nil, err
	}
	return (*image.NRGBA64)(p.canvas.target.(*nrgba64Target)), nil
}

// Video says how a frame of video will be used.
type Video struct {
	// Workspace is where frames that are made from it will be.
	Workspace *raster.Workspace
	// Depth is the bits that it will be encoded in, which the dither suits. The default is 8.
	Depth int
	// Alpha keeps its transparency. Otherwise it is over black.
	Alpha bool
}

// Video paints a frame with even sides in 4:2:0. [raster.Frame.Retained] keeps the result for good.
func (p *Painter) Video(ctx context.Context, frame display.Frame, video Video) (*raster.Frame, error) {
	err := p.paint(ctx, frame, format{kind: yuv, depth: max(video.Depth, 8), alpha: video.Alpha})
	if err != nil {
		return nil, err
	}
	return p.canvas.target.(*videoTarget).mosaic.Frame(video.Workspace), nil
}

// YUV420 is Video over black as the bytes of ffmpeg's yuv420p, in BT.709 at limited range. Only tiles that change are packed.
func (p *Painter) YUV420(ctx context.Context, frame display.Frame) ([]byte, error) {
	if err := p.paint(ctx, frame, format{kind: packedYUV, depth: 8}); err != nil {
		return nil, err
	}
	return p.canvas.target.(*videoTarget).packed.bytes, nil
}

func (p *Painter) paint(ctx context.Context, frame display.Frame, as format) error {
	size := frame.Size
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide {
		return fault.Invalid("a frame's sides are from 1 to %d pixels, and %dx%d is outside that", MaxSide, size.X, size.Y)
	}
	if (as.kind == yuv || as.kind == packedYUV) && (size.X%2 != 0 || size.Y%2 != 0) {
		return fault.Invalid("a frame of video has even sides, and %dx%d does not", size.X, size.Y)
	}
	if p.canvas == nil || p.canvas.size != size || p.format != as {
		p.canvas, p.format = newCanvas(size, as.newTarget(size)), as
	}
	if as.kind == yuv {
		p.canvas.target.(*videoTarget).mosaic.Unshare()
	}
	job := &job{ctx: ctx, images: p.images, cores: p.cores, caches: p.caches, size: size}
	samples := frame.Samples
	if len(samples) == 0 {
		samples = []*display.Item{nil}
	}
	for len(p.steps) < len(samples) {
		p.steps = append(p.steps, nil)
	}
	for i, sample := range samples {
		p.steps[i] = job.compiler().compile(p.steps[i][:0], sample)
	}
	if err := p.canvas.draw(job, p.steps[:len(samples)]); err != nil {
		// Whatever failed is tried again next time.
		p.caches, p.canvas = newCaches(), nil
		return err
	}
	p.caches.endFrame()
	return nil
}

// job is the painting of one frame.
type job struct {
	ctx    context.Context
	images Images
	cores  int
	size   image.Point
	// Only compiling uses these, and that is done before any drawing.
	caches *caches
	hasher display.Hasher
}

const (
	tileWidth, tileHeight, tileArea = scan.TileWidth, scan.TileHeight, scan.TileArea

	one = raster.One
)

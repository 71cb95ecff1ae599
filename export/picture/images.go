package picture

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"slices"
	"sync"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/display"
)

// imageSource gives a painter the pixels of stills and of videos' frames: upright, in sRGB, with their alpha multiplied in.
// It is safe for many goroutines, and must be closed.
type imageSource struct {
	ctx     context.Context
	options Options

	mu sync.Mutex
	// videos are the running decoders, with the one that was used last at the end.
	videos []*videoReader
}

// newImages reads the catalog's sources for as long as a context lasts.
func (c *Command) newImages(ctx context.Context) *imageSource {
	return &imageSource{ctx: ctx, options: c.Options}
}

// Image returns a picture with enough pixels to be shown at a size. A decoder outlasts the call, and so its context.
func (m *imageSource) Image(_ context.Context, name display.ImageID, frame int, shown image.Point) (*image.RGBA, error) {
	if file, ok := m.options.PNGs[name]; ok {
		return m.decodePNG(name, file)
	}
	source := m.options.Sources[decode.SourceID(name)]
	if source == nil || source.Media.Picture == nil {
		return nil, fault.New(fault.RenderFailed, "a frame shows the image %s, which is not among its sources", name)
	}
	size := decodedSize(image.Pt(source.Media.Picture.DisplaySize()), shown)
	if source.Media.Kind == library.Image {
		return m.decodeStill(source, size)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	frame = min(max(frame, 0), len(source.Index.Times)-1)
	return m.readerFor(source, frame, size).read(frame)
}

// decodeStill does not keep one that is damaged, so that the next look or export is told of that too.
func (m *imageSource) decodeStill(source *decode.Source, size image.Point) (*image.RGBA, error) {
	key := stillKey{image: display.ImageID(source.ID), size: size}
	pixels, err := m.options.ImageCache.get(key, func() (*image.RGBA, error) {
		next, stop := m.options.decodeImages(m.ctx, wholeFootage(source, size), 1)
		defer stop()
		return next()
	})
	if _, damaged := m.options.damaged.Load(source.ID); damaged {
		m.options.ImageCache.stills.Remove(key)
	}
	return pixels, err
}

func (m *imageSource) decodePNG(name display.ImageID, file []byte) (*image.RGBA, error) {
	header, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return m.options.ImageCache.get(stillKey{image: name, size: image.Pt(header.Width, header.Height)}, func() (*image.RGBA, error) {
		decoded, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		return premultiplied(decoded), nil
	})
}

// decodedSize halves a picture for as long as it stays larger than it is shown. So a slow zoom seldom has to decode it again.
func decodedSize(whole, shown image.Point) image.Point {
	const smallest, largest = 256, 8192
	for {
		half := whole.Add(image.Pt(1, 1)).Div(2)
		enough := half.X >= shown.X && half.Y >= shown.Y && max(half.X, half.Y) >= smallest
		if !enough && max(whole.X, whole.Y) <= largest {
			return whole
		}
		whole = half
	}
}

func wholeFootage(source *decode.Source, size image.Point) Footage {
	return Footage{Source: source.ID, Whole: size, Kept: image.Rectangle{Max: size}, Size: size, Alpha: source.Media.Picture.Alpha}
}

// maxVideos is how many decoders run at once. A frame that shows more videos than this starts some of them again.
const maxVideos = 16

// readerFor returns the running decoder that is nearest before a frame, or else starts one there.
func (m *imageSource) readerFor(source *decode.Source, frame int, size image.Point) *videoReader {
	var nearest *videoReader
	for _, reader := range m.videos {
		if reader.source == source && reader.size == size && reader.reaches(frame) && (nearest == nil || reader.last > nearest.last) {
			nearest = reader
		}
	}
	if nearest == nil {
		nearest = newVideoReader(m.ctx, m.options, source, frame, size)
	}
	m.videos = append(slices.DeleteFunc(m.videos, func(other *videoReader) bool { return other == nearest }), nearest)
	if len(m.videos) > maxVideos {
		m.videos[0].stop()
		m.videos = slices.Delete(m.videos, 0, 1)
	}
	return nearest
}

// stopIdle stops the decoders that have not been read since it was last called.
func (m *imageSource) stopIdle() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.videos = slices.DeleteFunc(m.videos, func(reader *videoReader) bool {
		idle := !reader.used
		if idle {
			reader.stop()
		}
		reader.used = false
		return idle
	})
}

// close stops every decoder.
func (m *imageSource) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, reader := range m.videos {
		reader.stop()
	}
	m.videos = nil
}

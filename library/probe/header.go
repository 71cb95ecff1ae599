package probe

import (
	"image"
	"io"
	"os"
	"slices"

	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/matroska"
	"caskfilm/media/mp4"
)

// header is what an MP4 or a Matroska file lists of its tracks. Any other lists none.
type header struct {
	mp4      []*mp4.Track
	matroska []matroska.Track
}

func readHeader(path string) (h header) {
	file, err := os.Open(path)
	if err != nil {
		return h
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	h.matroska = matroska.Tracks(file, size)
	if h.matroska == nil {
		h.mp4, _ = mp4.ReadAny(io.NewSectionReader(file, 0, size))
	}
	return h
}

// applyCrop gives a picture its container's crop, which ffmpeg reports only from version 7.1.
func (h header) applyCrop(p *library.Picture, streams []ffmpeg.Stream) {
	whole := image.Rect(0, 0, p.Width, p.Height)
	var kept image.Rectangle
	var display image.Point
	if p.Stream < len(h.mp4) {
		entry := h.mp4[p.Stream].Entry
		kept = entry.CleanAperture(whole.Max)
		if entry.Child("pasp") == nil && p.PixelAspect == aspectToShow(whole.Max, kept.Size()) {
			display = kept.Size() // the track's own size is the aperture's, which ffmpeg took for a squeeze
		}
	} else if track, ok := h.pictureTrack(p.Stream, streams); ok && track.Stored == whole.Max { // or else the stream is cropped already
		kept, display = track.Crop, track.Display
	}
	kept = kept.Intersect(whole)
	if kept.Empty() || kept == whole {
		return
	}
	p.Crop = library.Crop{Left: kept.Min.X, Top: kept.Min.Y, Right: p.Width - kept.Max.X, Bottom: p.Height - kept.Max.Y}
	if display == whole.Max { // as mkvmerge leaves it when it adds a crop
		p.PixelAspect = library.PixelAspect{}
	} else if min(display.X, display.Y) > 0 {
		p.PixelAspect = aspectToShow(kept.Size(), display)
	}
}

// pictureTrack counts only pictures, since ffmpeg makes no stream of some other tracks.
func (h header) pictureTrack(stream int, streams []ffmpeg.Stream) (matroska.Track, bool) {
	tracks := slices.DeleteFunc(slices.Clone(h.matroska), func(t matroska.Track) bool { return t.Stored.X == 0 })
	before := slices.DeleteFunc(slices.Clone(streams), func(s ffmpeg.Stream) bool { return s.Type != "video" || s.Index >= stream })
	if len(before) >= len(tracks) {
		return matroska.Track{}, false
	}
	return tracks[len(before)], true
}

// aspectToShow returns the shape of the pixels that show a picture of some size in another shape.
func aspectToShow(stored, shown image.Point) library.PixelAspect {
	return library.NewPixelAspect(shown.X*stored.Y, shown.Y*stored.X)
}

// Package splice finds which frames of a source can be copied into an export without being encoded again.
package splice

import (
	"context"
	"fmt"
	"image"

	"caskfilm/export/picture"
	"caskfilm/export/preset"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
	"caskfilm/media/mp4"
	"caskfilm/media/nal"
)

// Source is what can be copied from a file into an export untouched.
type Source struct {
	// Refusal says why nothing can be, if nothing can.
	Refusal string
	nal.Stream
	Shape nal.Format
	// Adaptable means that its frames are shown as they are stored, and that the first of them are [nal.Picture.Adaptable].
	Adaptable bool
	// Entry is the file's own description of its pictures, if it is an MP4.
	Entry mp4.SampleEntry
	// Frames are in decoding order, and Entries are the places among them at which a copy can start.
	Frames  []Frame
	Entries []int
	// Bits is the file's average for a pixel.
	Bits float64
}

// Frame is an encoded frame in a source.
type Frame struct {
	Offset int64
	Size   int
	// Shown is its number in the file's index. That of a frame which is never shown lies before the first or after the last.
	Shown int
}

// Sources has one for each source with a picture.
type Sources map[decode.SourceID]*Source

// Analyse finds what a preset can copy from a source. It refuses a file that cannot be understood, which is then simply encoded.
func Analyse(ctx context.Context, c *cache.Cache, source *decode.Source, format mediatime.Format, wanted preset.Preset) *Source {
	refusal := wanted.NoCopy
	if refusal == "" && wanted.CopyLimit == 0 {
		refusal = fmt.Sprintf("the %s preset never copies", wanted.Name)
	}
	if refusal == "" {
		refusal = mismatch(source.Media, format, wanted)
	}
	if refusal == "" && source.Framing.Change {
		refusal = "the source changes shape along the way"
	}
	// A film as it was shot takes its HDR figures from its footage, even where it copies none of it.
	needed := wanted.Follows == preset.FollowsAll && source.Media.Picture.Colour.Transfer != library.SDR
	if refusal != "" && !needed {
		return &Source{Refusal: refusal}
	}
	key := cache.KeyOf("splice", picture.Version, Version, source.ID)
	found, err := cache.Memo(c, key, func() (*Source, error) { return readSource(ctx, source) })
	switch {
	case err != nil && refusal == "":
		return &Source{Refusal: "the source cannot be spliced: " + err.Error()}
	case err != nil:
		return &Source{Refusal: refusal}
	case refusal == "" && found.Bits > wanted.CopyLimit:
		refusal = "the source's bit rate is above the preset's"
	}
	found.Refusal = refusal
	return found
}

// Version changes whenever reading the same file would give another splice.
const Version = 3

// mismatch says how media differs from what an export holds, or "" if it does not.
func mismatch(media library.Media, format mediatime.Format, wanted preset.Preset) string {
	p, target := media.Picture, wanted.Target
	switch {
	case media.Kind != library.Video:
		return "a still"
	case codecs[p.Codec] != wanted.Codec() || preset.PixelFormats[p.PixelFormat] != target.PixelFormat:
		return "the source has another codec or bit depth than the export"
	case p.Crop != library.Crop{}:
		return "the source must be cropped"
	case image.Pt(p.Width, p.Height) != target.StoredSize(format.Size()),
		p.PixelAspect != library.PixelAspect{},
		p.Orientation != target.Orientation:
		return "the source must be scaled or turned"
	case p.Fields != "":
		return "the source has fields"
	case p.Colour != target.Colour:
		return "the source's colour must be converted"
	}
	return ""
}

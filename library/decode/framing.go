package decode

import (
	"fmt"
	"strings"

	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Framing is what it takes for ffmpeg to give a video's frames as its [library.Picture] describes them.
type Framing struct {
	Shapes
	// Unaligned has the decoder apply all of the stream's own crop. ffmpeg 5 otherwise leaves up to 63 columns at the left.
	Unaligned bool
	// Uncropped stops an ffmpeg that knows the container's crop from applying it too.
	Uncropped bool
}

func (f Framing) options() ffmpeg.Options {
	options := ffmpeg.Options{}
	if f.Unaligned {
		options["flags:v"] = "+unaligned"
	}
	if f.Uncropped {
		options["apply_cropping:v"] = "codec"
	}
	return options
}

// FitFilters returns the filters that put frames of any shape in the middle of the picture's own, for a span of the stream's clock.
// Their size may still vary, unless a later filter needs it not to.
func (s *Source) FitFilters(span mediatime.Range) (filters []ffmpeg.Filter) {
	p, shapes := s.Media.Picture, s.Framing.Shapes
	if shapes.AspectChanges != nil {
		filters = append(filters, ffmpeg.F("scale=w=%v:h=ih:eval=frame", "2*round(iw/2*("+shapes.pixelWidthExpr(span)+"))"))
	}
	// pad would cut a line from a picture with an odd side.
	if shapes.Change || (shapes.MayChange && p.Width%2+p.Height%2 == 0) {
		const alike = 1.02 // as 1920x1088 and 854x480 are to 16:9
		side := func(own, other string, ratio float64) string {
			return fmt.Sprintf("2*ceil(if(gt(%[2]s*%[3]f,%[1]s*%[4]v),round(%[2]s*%[3]f),%[1]s)/2)", own, other, ratio, alike)
		}
		ratio := float64(p.Width) / float64(p.Height)
		width, height := side("iw", "ih", ratio), side("ih", "iw", 1/ratio)
		filters = append(filters, ffmpeg.F("pad=w=%v:h=%v:x=-1:y=-1:color=black@0:eval=frame", width, height))
	}
	if p.Crop != (library.Crop{}) || (p.Fields != "" && filters != nil) {
		// ffmpeg 5's scale misses a change of size if it shares a link with the filter that made it.
		filters = append(filters, "null", ffmpeg.F("scale=%v:%v:interl=%v", p.Width, p.Height, p.Fields != ""))
	}
	return filters
}

// pixelWidthExpr returns an expression in t for the width of the pixels.
func (s Shapes) pixelWidthExpr(span mediatime.Range) string {
	width, steps := s.AspectChanges[0].Width, []string{}
	for i, next := range s.AspectChanges[1:] {
		if next.From <= span.Start {
			width = next.Width
		} else if next.From <= span.End && len(steps) < maxAspectChanges {
			step := next.Width - s.AspectChanges[i].Width
			steps = append(steps, fmt.Sprintf("%+f*gte(t,%s)", step, (next.From-library.Tolerance).Decimal()))
		}
	}
	return fmt.Sprintf("clip(%f%s,0.1,10)", width, strings.Join(steps, ""))
}

// maxAspectChanges bounds a command's length. No broadcast changes so often within one piece of an export.
const maxAspectChanges = 64

// Shapes says how a stream's pictures change along it, as they do where a phone is turned in a call, or a broadcast goes to 4:3.
type Shapes struct {
	// Change means that they do, and MayChange that there is no telling without decoding them all.
	Change, MayChange bool
	// AspectChanges are in order, and are listed only if the pixel aspect changes.
	// Frames cannot be asked, since ffmpeg gives them all the first one's.
	AspectChanges []AspectChange
}

// AspectChange says how many times as wide as the [library.Picture]'s the pixels are, from a time on the stream's clock.
type AspectChange struct {
	From  mediatime.Ticks
	Width float64
}

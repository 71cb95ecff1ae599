package preset

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/export/picture"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// Follows says how much of its form a preset takes from the film's main footage.
type Follows int

const (
	FollowsNothing Follows = iota
	// FollowsHDR keeps an HDR film HDR.
	FollowsHDR
	// FollowsAll keeps the codec, the bit depth, the range, the colour and the rotation.
	FollowsAll
)

// MatchSource returns the preset in the form that it takes for a film of some footage.
func (p Preset) MatchSource(main *decode.Source, format mediatime.Format) Preset {
	if main == nil {
		return p
	}
	shot := *main.Media.Picture
	switch {
	case p.Follows == FollowsAll:
		p.Target = targetMatching(shot, format)
		if shot.Codec == "hevc" || (shot.Codec != "h264" && p.Target.PixelFormat.Deep()) {
			p.Picture = p.AsHEVC
		}
	case p.Follows == FollowsHDR && shot.Colour.Transfer != library.SDR:
		p.Target.Colour = library.Colour{Matrix: library.BT2020, Transfer: shot.Colour.Transfer, Gamut: library.Gamut2020}
	}
	return p
}

// PixelFormats are the pixel formats that a target can have, by the names that sources give them.
var PixelFormats = map[string]picture.PixelFormat{
	"yuv420p": picture.YUV420, "yuvj420p": picture.YUV420, "yuv420p10le": picture.YUV420Deep,
	"yuv422p": picture.YUV422, "yuvj422p": picture.YUV422, "yuv422p10le": picture.YUV422Deep,
}

func targetMatching(shot library.Picture, format mediatime.Format) picture.Target {
	target := picture.Delivery
	if coded, ok := PixelFormats[shot.PixelFormat]; ok && slices.Contains([]string{"h264", "hevc"}, shot.Codec) {
		target.PixelFormat = coded
	} else if picture.PixelFormat(shot.PixelFormat).Deep() || shot.Colour.Transfer != library.SDR {
		target.PixelFormat = picture.YUV420Deep
	}

	target.Colour = shot.Colour
	if shot.Colour.Gamut == library.GamutAdobe { // which no video stream can state
		target.Colour.Gamut = library.Gamut709
	}
	if shot.Colour.Matrix == library.RGB || strings.HasPrefix(shot.PixelFormat, "gray") {
		target.Colour.Matrix, target.Colour.FullRange = library.BT709, false
		if target.Colour.Gamut == library.Gamut2020 {
			target.Colour.Matrix = library.BT2020
		}
	}

	// Upright footage in a wide film is no reason to store the film on its side.
	if width, height := shot.DisplaySize(); cmp.Compare(width, height) == cmp.Compare(format.Width, format.Height) {
		target.Orientation = shot.Orientation
	}
	return target
}

package preset

import (
	"slices"

	"caskfilm/export/picture"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
)

// Still is the preset that writes one frame as an image file. It is not among [All].
const Still Name = "still"

// stillMuxer writes an image to the path that it is given, and takes no % in that for a pattern.
const stillMuxer = "image2pipe"

var (
	stillPNG = Preset{
		Name: Still, Files: []File{{Ending: ".png", Muxer: stillMuxer}},
		Picture: ffmpeg.Options{"c:v": "png"}, Target: picture.SRGB, TypicalBits: 4,
	}
	stillJPEG = Preset{
		Name: Still, Files: []File{{Ending: ".jpg", Muxer: stillMuxer}, {Ending: ".jpeg", Muxer: stillMuxer}},
		Picture: ffmpeg.Options{"c:v": "mjpeg", "q:v": "2"}, Target: jfif, TypicalBits: 1,
	}
	// jfif is the colour that every reader takes a JPEG to have.
	jfif = picture.Target{
		PixelFormat: picture.YUV444Full,
		Colour:      library.Colour{Matrix: library.BT601, FullRange: true, Transfer: library.SDR, Gamut: library.Gamut709},
	}
)

// StillFor returns the preset of a painted still with an ending, which is in lower case.
func StillFor(ending string) (_ Preset, ok bool) {
	for _, still := range []Preset{stillPNG, stillJPEG} {
		if slices.Contains(still.Extensions(), ending) {
			return still, true
		}
	}
	return Preset{}, false
}

// Graphics lists the presets as they are for a painted film, with any alpha that their formats can hold. The first is the default.
func Graphics() (presets []Preset) {
	for _, p := range All {
		if p.Name != Original {
			presets = append(presets, p.forGraphics())
		}
	}
	return append(presets, lottie)
}

func (p Preset) forGraphics() Preset {
	p.Follows, p.NoCopy = FollowsNothing, "every frame is painted"
	p.TypicalBits /= 4
	if p.Picture["c:v"] == x264Encoder && p.Picture["preset"] == "veryfast" {
		// Flat shapes gain nothing from a finer search for motion, which takes a third of the time.
		p.Picture = p.Picture.With(ffmpeg.Options{"subq": "1"})
	}
	switch {
	case p.Name == "web":
		p.Does = "H.264 for posting."
	case p.Picture["c:v"] == proResEncoder:
		p.Does = "10-bit ProRes 4444 with alpha and PCM, for further editing."
		p.Picture = p.Picture.With(ffmpeg.Options{"profile:v": "4"})
		p.Target.PixelFormat = picture.YUVA444Deep
	case p.Picture["c:v"] == vp9Encoder:
		p.Does = "VP9 with alpha and Opus."
		p.Target.PixelFormat = picture.YUVA420
	case p.Files[0].Muxer == GIFMuxer:
		p.Does = "A silent loop of at most 540p and 50 fps."
		p.ShorterSide = 540
		p.Target = picture.Target{PixelFormat: picture.RGB24, Colour: picture.SRGB.Colour}
	case p.Files[0].IsFolder():
		p.Does = "A folder of numbered PNG files with alpha."
		p.Target = picture.SRGB
	}
	return p
}

// ForOpaque returns the preset for a film with nothing transparent in it. VP9 is then half the work, and its pieces can be kept.
func (p Preset) ForOpaque() Preset {
	if p.Target.PixelFormat == picture.YUVA420 {
		p.Target.PixelFormat = picture.YUV420
	}
	return p
}

// ForSilent returns the preset for a film with no sound in it. An editor or a page has no use for an empty track.
// An MP4 keeps one, since some apps take a video without it for a GIF.
func (p Preset) ForSilent() Preset {
	if p.Picture != nil && p.Files[0].Muxer != "mp4" {
		p.Files = slices.Clone(p.Files)
		p.Files[0].Sound = nil
	}
	return p
}

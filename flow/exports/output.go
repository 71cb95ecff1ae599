package exports

import (
	"cmp"
	"math"
	"path/filepath"
	"regexp"
	"slices"

	"caskfilm/export/preset"
	"caskfilm/flow/compile"
	"caskfilm/flow/edit"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// OutputArg says what of the film to export, and how.
type OutputArg struct {
	Preset       preset.Name `json:"preset,omitempty" doc:"Default: the usual one for the path's ending. export_plan lists them."`
	Scale        float64     `json:"scale,omitempty" min:"0.01" max:"16" doc:"Draws the film at this multiple of its size: 2 makes 1080p into 4K."`
	Width        int         `json:"width,omitempty" min:"16" max:"8192" doc:"In place of scale: fit this, the height or both."`
	Height       int         `json:"height,omitempty" min:"16" max:"8192"`
	CRF          int         `json:"crf,omitempty" min:"1" max:"51" doc:"Quality: lower is better and larger."`
	MaxMegabytes float64     `json:"max_megabytes,omitempty" min:"0.01" max:"1000000" doc:"Lowers the quality only as far as this needs."`
	Loudness     float64     `json:"loudness_lufs,omitempty" min:"-40" max:"-5"`
	Hardware     bool        `json:"hardware,omitempty" doc:"Use a hardware encoder, if one works."`
	edit.RangeArg
	At edit.Time `json:"at,omitempty" doc:"Exports the one frame at this time, to a .png or .jpg."`
}

// request returns what to export to a path, which may be empty. It has no destination yet.
func (o OutputArg) request(v edit.View, path string) (compile.Request, error) {
	chosen, err := o.presetFor(path)
	if err != nil {
		return compile.Request{}, err
	}
	return o.requestIn(v, chosen)
}

// requestIn is request for a preset that has been chosen.
func (o OutputArg) requestIn(v edit.View, chosen preset.Preset) (request compile.Request, err error) {
	request.Subject = v.Subject()
	if request.Span, err = o.span(v); err != nil {
		return compile.Request{}, err
	}
	format := v.Composition().Format
	encoding := preset.Encoding{
		Width: o.Width, Height: o.Height, CRF: o.CRF, MaxMegabytes: o.MaxMegabytes, Loudness: o.Loudness, Hardware: o.Hardware,
	}
	if o.Scale != 0 {
		if o.Width+o.Height > 0 {
			return compile.Request{}, fault.Invalid("give scale, or width and height, not both")
		}
		encoding.Width = max(2*int(math.Round(o.Scale*float64(format.Width)/2)), 2)
	}
	request.Preset, request.Format, err = encoding.Apply(chosen, format)
	return request, err
}

func (o OutputArg) span(v edit.View) (mediatime.Range, error) {
	if o.At == "" {
		return v.Frames(o.RangeArg)
	}
	if o.RangeArg != (edit.RangeArg{}) {
		return mediatime.Range{}, fault.Invalid("give at for a still, or start and end for a film, not both")
	}
	at, err := v.FrameAt(o.At)
	return mediatime.Span(at, v.Composition().Format.Rate.Frame()), err
}

// presetFor returns the preset that was named, or else the first that writes the path's kind of file.
func (o OutputArg) presetFor(path string) (preset.Preset, error) {
	ending := library.Ext(path)
	still, isImage := preset.StillFor(cmp.Or(ending, ".png"))
	switch {
	case o.At != "" && (!isImage || ending == "" && path != ""):
		return preset.Preset{}, fault.Invalid("with at, %s is a still, and must end in .png or .jpg", path)
	case o.At != "":
		return still, nil
	case isImage && ending != "":
		return preset.Preset{}, fault.Invalid("%s is one image: give at for a still, or name a folder, with no ending, for every frame", path)
	}
	presets := preset.Graphics()
	fits := func(p preset.Preset) bool { return path == "" || slices.Contains(p.Extensions(), ending) }
	if o.Preset != "" {
		fits = func(p preset.Preset) bool { return p.Name == o.Preset }
	}
	if i := slices.IndexFunc(presets, fits); i >= 0 {
		return presets[i], nil
	}
	if o.Preset != "" {
		return preset.Preset{}, fault.Invalid("there is no preset %q; use one of %v", o.Preset, preset.NamesOf(presets))
	}
	return preset.Preset{}, fault.Invalid("%s must end in .mp4, .mov, .webm or .gif, in .json or .lottie for Lottie, or in .wav, .mp3 or .m4a for the sound; "+
		"a folder for PNG frames has no ending, or takes the preset frames", path)
}

// numbered matches the ways in which other programs are told to number frames: %04d and ####.
var numbered = regexp.MustCompile(`%\d*d|##`)

// pathFor takes a name that stands for many PNG files as their folder.
func (o OutputArg) pathFor(path string) string {
	switch {
	case o.At != "" || library.Ext(path) != ".png":
		return path
	case numbered.MatchString(filepath.Base(path)):
		return filepath.Dir(path)
	case o.Preset == "frames":
		return library.Stem(path)
	}
	return path
}

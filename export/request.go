package export

import (
	"cmp"
	"context"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Request is an export to make.
type Request struct {
	Subject
	Span   mediatime.Range
	Preset Preset
	Destination
}

// Encoding is a preset, and what to change in it.
type Encoding struct {
	Preset   PresetName `json:"preset,omitempty" doc:"Default web."`
	Width    int        `json:"width,omitempty" min:"16" max:"8192" doc:"Scale to fit this, the height or both."`
	Height   int        `json:"height,omitempty" min:"16" max:"8192"`
	CRF      int        `json:"crf,omitempty" min:"1" max:"51" doc:"Quality: lower is better and larger. Web has 20."`
	Loudness float64    `json:"loudness_lufs,omitempty" min:"-40" max:"-5"`
	Hardware bool       `json:"hardware,omitempty" doc:"Use a hardware encoder, if one works."`
}

// Request returns what to export for a span of a film. It has no destination yet.
func (e Encoding) Request(subject Subject, span mediatime.Range) (Request, error) {
	preset, err := FindPreset(e.Preset)
	if err != nil {
		return Request{}, err
	}
	usual, _ := strconv.Atoi(preset.Picture["crf"])
	for name, misplaced := range map[string]bool{
		"width or height": e.Width+e.Height > 0 && preset.Picture == nil, "crf": e.CRF > 0 && usual == 0,
		"loudness_lufs": e.Loudness != 0 && preset.Files[0].Sound == nil, "hardware": e.Hardware && (usual == 0 || hardwareEncoders[preset.Picture["c:v"]] == nil),
	} {
		if misplaced {
			return Request{}, fault.New(fault.InvalidArgument, "the %s preset takes no %s", preset.Name, name)
		}
	}
	if e.CRF > 0 {
		// Six steps halve the size, and so the bit rate at which a source is still worth copying.
		factor := math.Exp2(float64(usual-e.CRF) / 6)
		preset.Picture, preset.CopyLimit, preset.TypicalBits = preset.Picture.With(ffmpeg.Options{"crf": strconv.Itoa(e.CRF)}), factor*preset.CopyLimit, factor*preset.TypicalBits
	}
	preset.Loudness, preset.Hardware = cmp.Or(e.Loudness, preset.Loudness), e.Hardware
	subject.Timeline.Format, err = e.sized(subject.Timeline.Format, preset.ShorterSide)
	return Request{Subject: subject, Span: span, Preset: preset}, err
}

// sized keeps the frame's shape. The film is rendered at the new size rather than scaled, so text stays sharp.
func (e Encoding) sized(format mediatime.Format, shorterSide int) (mediatime.Format, error) {
	scale := math.Inf(1)
	for _, side := range [][2]int{{e.Width, format.Width}, {e.Height, format.Height}} {
		if side[0] > 0 {
			scale = min(scale, float64(side[0]&^1)/float64(side[1]))
		}
	}
	if shorter := min(format.Width, format.Height); math.IsInf(scale, 1) {
		scale = min(float64(cmp.Or(shorterSide, shorter))/float64(shorter), 1)
	}
	even := func(side int) int { return 2 * int(math.Round(scale*float64(side)/2)) }
	format.Width, format.Height = even(format.Width), even(format.Height)
	return format, format.Check()
}

// file returns the kind that the destination's ending asks for, or without a destination the usual one.
func (r Request) file() (File, error) {
	ending := strings.ToLower(filepath.Ext(r.Path))
	i := slices.Index(r.Preset.Endings(), ending)
	if i >= 0 || r.Path == "" || r.Preset.Files[0].folder() && ending != ".png" && fitting(ending) == nil {
		return r.Preset.Files[max(i, 0)], nil
	}
	wanted, others := "must end in "+strings.Join(r.Preset.Endings(), " or "), ""
	if r.Preset.Files[0].folder() {
		wanted = "must name a folder"
	}
	if names := fitting(ending); names != nil {
		others = "; for " + ending + ", use the preset " + strings.Join(names, " or ")
	}
	return File{}, fault.New(fault.InvalidArgument, "%s %s for the %s preset%s", r.Path, wanted, r.Preset.Name, others)
}

func (f File) folder() bool { return f.Ending == "" }

// fitting names the presets that write files with an ending.
func fitting(ending string) (names []string) {
	for _, preset := range Presets {
		if ending != "" && slices.Contains(preset.Endings(), ending) {
			names = append(names, string(preset.Name))
		}
	}
	return names
}

func (r Request) checkDestination() error {
	file, err := r.file()
	if err != nil {
		return err
	} else if file.folder() {
		err = r.checkFolder(r.Subject)
	} else {
		err = r.Check(r.Subject)
	}
	for _, track := range r.State.Captions.TracksOf(r.Timeline.ID, captions.Sidecar) {
		err = cmp.Or(err, r.beside(r.sidecarSuffix(track)).Check(r.Subject))
	}
	return err
}

// Check refuses at once an export that cannot succeed.
func (r *Renderer) Check(ctx context.Context, request Request) error {
	if err := request.checkDestination(); err != nil {
		return err
	}
	if err := request.checkOnline(request.Span, request.Preset.senses()...); err != nil {
		return err
	}
	_, err := ffmpeg.Find(ctx)
	return err
}

// Package exports takes films out of a project and into one: exports, batches, documents and other editors' timelines.
package exports

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/export"
	"caskfilm/export/destination"
	"caskfilm/export/preset"
	"caskfilm/film/assets"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/media/ffmpeg"
)

// OutputArg says what of a timeline to export, and how.
type OutputArg struct {
	preset.Encoding
	edit.RangeArg
}

func newRequest(c edit.Call, output OutputArg) (compile.Request, error) {
	subject, span, err := c.FindRange(output.RangeArg)
	if err != nil {
		return compile.Request{}, err
	}
	return compile.NewRequest(subject, span, output.Encoding)
}

// Presets are the ways to export.
type Presets struct {
	Presets []Preset `json:"presets"`
}

// Preset is one of them.
type Preset struct {
	Name preset.Name `json:"name"`
	Does string      `json:"does"`
	// Endings is empty for one that makes a folder.
	Endings  []string `json:"endings"`
	Encoders []string `json:"encoders"`
	Problem  string   `json:"problem,omitempty"`
}

func MissingEncodersProblem(names []string) string {
	return "this ffmpeg was built without " + strings.Join(names, " and ") + "; " + ffmpeg.HowToInstall
}

// ListPresets says of each preset whether this machine's ffmpeg can make it.
func ListPresets(ctx context.Context, c edit.Call) (list Presets, err error) {
	built, err := ffmpeg.Encoders(ctx)
	for _, preset := range preset.All {
		shown := Preset{Name: preset.Name, Does: preset.Does, Endings: strings.Fields(strings.Join(preset.Extensions(), " ")), Encoders: preset.Encoders()}
		if lacking := preset.MissingEncoders(built); len(lacking) > 0 {
			shown.Problem = MissingEncodersProblem(lacking)
		}
		list.Presets = append(list.Presets, shown)
	}
	return list, err
}

// Still is a frame that has been written to a file.
type Still struct {
	Path     string       `json:"path"`
	At       edit.Seconds `json:"at"`
	Width    int          `json:"width"`
	Height   int          `json:"height"`
	Warnings []string     `json:"warnings,omitempty"`
}

// WriteFrame writes a frame of the film at full size.
func WriteFrame(ctx context.Context, c edit.Call, on edit.TimelineArg, at edit.Seconds, to destination.Destination) (Still, error) {
	encode, known := map[string]func(io.Writer, image.Image) error{".png": png.Encode, ".jpg": edit.EncodeJPEG, ".jpeg": edit.EncodeJPEG}[strings.ToLower(filepath.Ext(to.Path))]
	if !known {
		return Still{}, fault.Invalid("%s must end in .png or .jpg", to.Path)
	}
	subject, time, err := c.FrameAt(on, at)
	if err != nil {
		return Still{}, err
	}
	frame, err := assets.CaptureFromTimeline(ctx, c, subject, time)
	var file bytes.Buffer
	if err == nil {
		err = encode(&file, frame.Image)
	}
	if err != nil {
		return Still{}, err
	}
	return Still{Path: to.Path, At: edit.Seconds(frame.Time), Width: frame.Image.Rect.Dx(), Height: frame.Image.Rect.Dy(), Warnings: frame.Warnings}, c.WriteFile(to, file.Bytes())
}

// Preview says what an export would copy, reuse and encode.
func Preview(ctx context.Context, c edit.Call, output OutputArg) (export.Preview, error) {
	request, err := newRequest(c, output)
	if err != nil {
		return export.Preview{}, err
	}
	return c.Renderer.Preview(ctx, request)
}

var exportJob = jobs.Kind{Name: "export", OneAtATime: true}

// Start exports the film as it is now, or with data one for each row. Later edits do not reach it.
func Start(ctx context.Context, c edit.Call, output OutputArg, to destination.Destination, data Data) (jobs.Status, error) {
	if data.Path != "" {
		return startRows(c, output, to, data)
	}
	request, err := newRequest(c, output)
	if err != nil {
		return jobs.Status{}, err
	}
	if request.Destination, err = c.Protect(to); err != nil {
		return jobs.Status{}, err
	}
	if err := request.Check(ctx); err != nil {
		return jobs.Status{}, err
	}
	return session.Started(jobs.Start(c.Jobs, exportJob, "Export "+filepath.Base(to.Path), func(ctx context.Context, report func(jobs.Progress)) (export.Result, error) {
		return c.Renderer.Export(ctx, request, report)
	}))
}

package exports

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"caskfilm/export/destination"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
)

// Still is a frame that has been written to a file.
type Still struct {
	Path     string       `json:"path"`
	At       edit.Seconds `json:"at"`
	Width    int          `json:"width"`
	Height   int          `json:"height"`
	Warnings []string     `json:"warnings,omitempty"`
}

var stillEncoders = map[string]func(io.Writer, image.Image) error{".png": png.Encode, ".jpg": edit.EncodeJPEG, ".jpeg": edit.EncodeJPEG}

// WriteFrame writes a frame of the film at full size.
func WriteFrame(ctx context.Context, c edit.Call, on edit.TimelineArg, at edit.Seconds, to destination.Destination) (Still, error) {
	encode, known := stillEncoders[strings.ToLower(filepath.Ext(to.Path))]
	if !known {
		return Still{}, fault.Invalid("%s must end in .png or .jpg", to.Path)
	}
	subject, time, err := c.FrameAt(on, at)
	if err != nil {
		return Still{}, err
	}
	frame, err := assets.CaptureFromTimeline(ctx, c, subject, time)
	if err != nil {
		return Still{}, err
	}
	var file bytes.Buffer
	if err := encode(&file, frame.Image); err != nil {
		return Still{}, err
	}
	size := frame.Image.Rect.Size()
	still := Still{Path: to.Path, At: edit.Seconds(frame.Time), Width: size.X, Height: size.Y, Warnings: frame.Warnings}
	return still, c.WriteFile(to, file.Bytes())
}

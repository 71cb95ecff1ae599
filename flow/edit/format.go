package edit

import (
	"cmp"

	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// FormatArg is a composition's size and rate. Any may be left out.
type FormatArg struct {
	Width  int    `json:"width,omitempty" doc:"Pixels."`
	Height int    `json:"height,omitempty"`
	FPS    string `json:"fps,omitempty" doc:"Like 30, 60 or 29.97."`
}

// ApplyTo returns a composition with whatever was given.
func (f FormatArg) ApplyTo(composition model.Composition) (_ model.Composition, err error) {
	format := &composition.Format
	format.Width = cmp.Or(f.Width, format.Width)
	format.Height = cmp.Or(f.Height, format.Height)
	if f.FPS != "" {
		if format.Rate, err = mediatime.ParseRate(f.FPS); err != nil {
			return composition, fault.Invalid("fps: %v", err)
		}
	}
	return composition, format.Check()
}

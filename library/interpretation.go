package library

import (
	"cmp"
	"fmt"
	"strings"

	"caskfilm/internal/fault"
)

// Interpretation corrects what a file says of itself. Whatever is left out is taken from the file.
type Interpretation struct {
	PictureStream *int `json:"picture_stream,omitempty" min:"0" doc:"An index from asset_get."`
	SoundStream   *int `json:"sound_stream,omitempty" min:"0"`
	Channel       *int `json:"channel,omitempty" min:"0" doc:"Hear only this channel, on both sides: 1 is the left. 0 is all."`

	Rotation    *int       `json:"rotation,omitempty" doc:"Clockwise degrees from the stored picture: 0, 90, 180 or 270."`
	Mirrored    *bool      `json:"mirrored,omitempty"`
	PixelAspect string     `json:"pixel_aspect,omitempty" doc:"A pixel's shape, like 1:1 or 4:3."`
	Fields      FieldOrder `json:"field_order,omitempty"`

	Matrix    Matrix   `json:"matrix,omitempty"`
	FullRange *bool    `json:"full_range,omitempty"`
	Transfer  Transfer `json:"transfer,omitempty"`
	Gamut     Gamut    `json:"gamut,omitempty"`

	Encoding string `json:"encoding,omitempty" doc:"Of a .cube file that is not UTF-8, like windows-1252."`
}

// The values that a reading may have.
var (
	FieldOrders = []FieldOrder{Progressive, TopFirst, BottomFirst}
	Matrices    = []Matrix{BT601, BT709, BT2020}
	Transfers   = []Transfer{SDR, PQ, HLG}
	Gamuts      = []Gamut{Gamut709, GamutP3, Gamut2020, GamutAdobe}
)

// With returns the reading with more corrections on top.
func (r Interpretation) With(more Interpretation) Interpretation {
	return Interpretation{
		PictureStream: cmp.Or(more.PictureStream, r.PictureStream), SoundStream: cmp.Or(more.SoundStream, r.SoundStream), Channel: cmp.Or(more.Channel, r.Channel),
		Rotation: cmp.Or(more.Rotation, r.Rotation), Mirrored: cmp.Or(more.Mirrored, r.Mirrored), PixelAspect: cmp.Or(more.PixelAspect, r.PixelAspect), Fields: cmp.Or(more.Fields, r.Fields),
		Matrix: cmp.Or(more.Matrix, r.Matrix), FullRange: cmp.Or(more.FullRange, r.FullRange), Transfer: cmp.Or(more.Transfer, r.Transfer), Gamut: cmp.Or(more.Gamut, r.Gamut),
		Encoding: cmp.Or(more.Encoding, r.Encoding),
	}
}

// Apply returns media as the reading says it is. The original is shared, and stays as it is.
func (r Interpretation) Apply(media Media) (Media, error) {
	if r.Channel != nil {
		if media.Sound == nil {
			return media, fault.Invalid("it has no sound, and so no channel to choose")
		}
		if media.Sound = new(*media.Sound); *r.Channel > media.Sound.Channels {
			return media, fault.New(fault.OutOfRange, "channel must be from 1 to %d, or 0 for all", media.Sound.Channels)
		}
		if media.Sound.Channel = *r.Channel; *r.Channel > 0 {
			media.Sound.Further, media.Sound.InFurther = nil, false
		}
	}
	if r.PictureStream, r.SoundStream, r.Channel, r.Encoding = nil, nil, nil, ""; r == (Interpretation{}) {
		return media, nil
	}
	if media.Picture == nil {
		return media, fault.Invalid("it has no picture to correct")
	}
	media.Picture = new(*media.Picture)
	if err := r.ApplyShape(media.Picture); err != nil {
		return media, err
	}
	r.applyColour(&media.Picture.Colour)
	if r.Transfer != "" || r.Gamut != "" {
		media.Picture.Profile = ""
	}
	return media, media.CheckLimits()
}

func (r Interpretation) ApplyShape(p *Picture) error {
	degrees, mirrored := p.Orientation.Rotation()
	if degrees = *cmp.Or(r.Rotation, &degrees); degrees%90 != 0 {
		return fault.New(fault.OutOfRange, "rotation must be 0, 90, 180 or 270")
	}
	p.Orientation = newOrientation((degrees%360+360)%360, *cmp.Or(r.Mirrored, &mirrored))
	if r.PixelAspect != "" {
		const largest, widest = 100_000, 10
		aspect := &p.PixelAspect
		_, err := fmt.Sscanf(strings.Replace(r.PixelAspect, "/", ":", 1)+"\n", "%d:%d\n", &aspect.Width, &aspect.Height)
		small, large := min(aspect.Width, aspect.Height), max(aspect.Width, aspect.Height)
		if err != nil || small < 1 || large > min(largest, widest*small) {
			return fault.Invalid("pixel_aspect is two whole numbers, like 4:3, from 1:%d to %[1]d:1", widest)
		}
		if small == large {
			*aspect = PixelAspect{}
		}
	}
	if p.Fields = cmp.Or(r.Fields, p.Fields); p.Fields == Progressive {
		p.Fields = ""
	}
	return nil
}

func (r Interpretation) applyColour(c *Colour) {
	if c.Matrix != RGB {
		c.Matrix, c.FullRange = cmp.Or(r.Matrix, c.Matrix), *cmp.Or(r.FullRange, &c.FullRange)
	}
	c.Transfer, c.Gamut = cmp.Or(r.Transfer, c.Transfer), cmp.Or(r.Gamut, c.Gamut)
}

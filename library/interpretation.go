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

// The values that an interpretation may have.
var (
	FieldOrders = []FieldOrder{Progressive, TopFirst, BottomFirst}
	Matrices    = []Matrix{BT601, BT709, BT2020}
	Transfers   = []Transfer{SDR, PQ, HLG}
	Gamuts      = []Gamut{Gamut709, GamutP3, Gamut2020, GamutAdobe}
)

// With returns the interpretation with more corrections on top.
func (in Interpretation) With(more Interpretation) Interpretation {
	return Interpretation{
		PictureStream: cmp.Or(more.PictureStream, in.PictureStream),
		SoundStream:   cmp.Or(more.SoundStream, in.SoundStream),
		Channel:       cmp.Or(more.Channel, in.Channel),
		Rotation:      cmp.Or(more.Rotation, in.Rotation),
		Mirrored:      cmp.Or(more.Mirrored, in.Mirrored),
		PixelAspect:   cmp.Or(more.PixelAspect, in.PixelAspect),
		Fields:        cmp.Or(more.Fields, in.Fields),
		Matrix:        cmp.Or(more.Matrix, in.Matrix),
		FullRange:     cmp.Or(more.FullRange, in.FullRange),
		Transfer:      cmp.Or(more.Transfer, in.Transfer),
		Gamut:         cmp.Or(more.Gamut, in.Gamut),
		Encoding:      cmp.Or(more.Encoding, in.Encoding),
	}
}

// Apply returns media as the interpretation says it is. The original is shared, and stays as it is.
func (in Interpretation) Apply(media Media) (Media, error) {
	if in.Channel != nil {
		if media.Sound == nil {
			return media, fault.Invalid("it has no sound, and so no channel to choose")
		}
		media.Sound = new(*media.Sound)
		if *in.Channel > media.Sound.Channels {
			return media, fault.New(fault.OutOfRange, "channel must be from 1 to %d, or 0 for all", media.Sound.Channels)
		}
		media.Sound.Channel = *in.Channel
		if *in.Channel > 0 {
			media.Sound.ExtraTracks, media.Sound.InExtraMix = nil, false
		}
	}
	// What is left once these are cleared corrects the picture.
	in.PictureStream, in.SoundStream, in.Channel, in.Encoding = nil, nil, nil, ""
	if in == (Interpretation{}) {
		return media, nil
	}
	if media.Picture == nil {
		return media, fault.Invalid("it has no picture to correct")
	}
	media.Picture = new(*media.Picture)
	if err := in.ApplyShape(media.Picture); err != nil {
		return media, err
	}
	in.applyColour(&media.Picture.Colour)
	if in.Transfer != "" || in.Gamut != "" {
		media.Picture.Profile = ""
	}
	return media, media.CheckLimits()
}

// ApplyShape corrects a picture's orientation, pixel aspect and field order in place.
func (in Interpretation) ApplyShape(p *Picture) error {
	degrees, mirrored := p.Orientation.Rotation()
	degrees = *cmp.Or(in.Rotation, &degrees)
	if degrees%90 != 0 {
		return fault.New(fault.OutOfRange, "rotation must be 0, 90, 180 or 270")
	}
	p.Orientation = newOrientation((degrees%360+360)%360, *cmp.Or(in.Mirrored, &mirrored))
	if in.PixelAspect != "" {
		const maxTerm, maxRatio = 100_000, 10
		aspect := &p.PixelAspect
		_, err := fmt.Sscanf(strings.Replace(in.PixelAspect, "/", ":", 1)+"\n", "%d:%d\n", &aspect.Width, &aspect.Height)
		small, large := min(aspect.Width, aspect.Height), max(aspect.Width, aspect.Height)
		if err != nil || small < 1 || large > min(maxTerm, maxRatio*small) {
			return fault.Invalid("pixel_aspect is two whole numbers, like 4:3, from 1:%d to %[1]d:1", maxRatio)
		}
		if small == large {
			*aspect = PixelAspect{}
		}
	}
	p.Fields = cmp.Or(in.Fields, p.Fields)
	if p.Fields == Progressive {
		p.Fields = ""
	}
	return nil
}

func (in Interpretation) applyColour(c *Colour) {
	if c.Matrix != RGB {
		c.Matrix, c.FullRange = cmp.Or(in.Matrix, c.Matrix), *cmp.Or(in.FullRange, &c.FullRange)
	}
	c.Transfer, c.Gamut = cmp.Or(in.Transfer, c.Transfer), cmp.Or(in.Gamut, c.Gamut)
}

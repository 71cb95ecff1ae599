package probe

import (
	"bytes"
	"math"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/lottie"
	"caskfilm/media/mediatime"
)

// WithLottie returns a prober that takes Lottie animations too, for a program that can draw them.
func (p *Prober) WithLottie() *Prober {
	with := *p
	with.takesLottie = true
	return &with
}

// isLottie goes by the name. A prober that refuses them looks further, so as not to call all JSON Lottie.
func (p *Prober) isLottie(path string) bool {
	if named := slices.Contains(lottie.Extensions, library.Ext(path)); !named || p.takesLottie || library.Ext(path) != ".json" {
		return named
	}
	head, _ := readHead(path)
	return bytes.Contains(head, []byte(`"fr"`)) && bytes.Contains(head, []byte(`"op"`))
}

func (p *Prober) describeLottie(path string) (library.Media, error) {
	if !p.takesLottie {
		return library.Media{}, fault.New(fault.BadMedia, "it is a Lottie animation, which only Cask Flow draws; import it there first")
	}
	file, err := lottie.Open(path)
	if err != nil {
		return library.Media{}, err
	}
	picture := &library.Picture{Codec: "lottie", Width: int(math.Round(file.Width)), Height: int(math.Round(file.Height)), Alpha: true}
	media := library.Media{Kind: library.Lottie, Picture: picture, Images: file.ImageNames()}
	media.Duration = mediatime.Ticks(math.Round(file.Seconds() * float64(mediatime.Second)))
	return media, media.CheckLimits()
}

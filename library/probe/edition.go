package probe

import (
	"cmp"
	"context"
	"fmt"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/decode"
)

// Reopen probes the file of an asset, with its interpretation and in its [library.Edition].
func (p *Prober) Reopen(ctx context.Context, path string, asset library.Asset) (*decode.Source, error) {
	source, err := p.open(ctx, path, asset.Interpretation)
	if err != nil || asset.Offline != nil {
		return source, err
	}
	// The first release's documents have redactions with no word of their media. It matters only where the picture has moved since.
	if asset.Media.Kind == "" && len(asset.Modifiers.Redactions()) > 0 {
		was := legacyPicture(source)
		if _, missed, _ := legacyPlacement(source, was, asset.Interpretation); missed != "" {
			asset.Fingerprint, asset.Media = source.Fingerprint, library.Media{Picture: was}
		}
	}
	if asset.Media.Edition >= source.Media.Edition || !asset.Matches(source.Fingerprint) {
		return source, nil
	}
	was, missed := asset.Media.Picture, ""
	if now := source.Media.Picture; was != nil && now != nil && was.Stream != now.Stream && asset.Interpretation.PictureStream == nil {
		withOldStream := asset.Interpretation.With(library.Interpretation{PictureStream: &was.Stream})
		if source, err = p.open(ctx, path, withOldStream); err != nil {
			return nil, err
		}
		missed = "its film, and took its still"
	}
	if sound := source.Media.Sound; sound != nil && sound.ExtraTracks != nil {
		source.Media.Sound = new(*sound)
		missed = "its further sound tracks"
		source.Media.Sound.ExtraTracks, source.Media.Sound.InExtraMix = nil, false
	}
	legacy, moved, err := legacyPlacement(source, was, asset.Interpretation)
	if err != nil {
		return nil, err
	}
	source.Media.Edition, source.Media.Picture, source.Framing = asset.Media.Edition, legacy, decode.Framing{}
	setSourceID(source)
	missed = cmp.Or(moved, missed)
	if missed != "" {
		source.OutdatedNote = fault.Note{
			Text: fmt.Sprintf("%s (%s) is read as the earlier version that imported it read it, which missed %s", asset.Name, asset.ID, missed),
			Hint: fault.Hint{Remedy: fault.ResetReading},
		}
	}
	return source, nil
}

// legacyPlacement returns the source's picture placed as edition 0 had it, and says what that misses.
func legacyPlacement(
	s *decode.Source, was *library.Picture, interp library.Interpretation,
) (legacy *library.Picture, missed string, err error) {
	now := s.Media.Picture
	if was == nil || now == nil {
		return now, "", nil
	}
	legacy = new(*now)
	if now.Crop != (library.Crop{}) || s.Framing.Change {
		legacy.Crop, legacy.PixelAspect = library.Crop{}, was.PixelAspect
		missed = "its crop or its changes of shape"
	}
	if s.Media.Kind == library.Image {
		legacy.Orientation = was.Orientation
	}
	if err := interp.ApplyShape(legacy); err != nil {
		return nil, "", err
	}
	if legacy.Orientation != now.Orientation {
		missed = "its orientation"
	}
	return legacy, missed, nil
}

// legacyPicture stands in for the picture that edition 0 would have stored. Of stills, it turned only JPEGs and what a converter made.
func legacyPicture(s *decode.Source) *library.Picture {
	picture := s.Media.Picture
	if s.Media.Kind == library.Image && picture.Codec != "mjpeg" && s.Media.Converter == "" {
		picture = new(*picture)
		picture.Orientation = library.Orientation{}
	}
	return picture
}

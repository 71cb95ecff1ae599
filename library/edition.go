package library

import (
	"context"
	"fmt"
)

// edition rises when a file's picture is placed otherwise, or more of its sound is heard. Projects hold redactions, crops and cuts
// that were made on the earlier reading, so an asset keeps that until it is reset. Colour and the like are always read anew.
//
// Edition 0 knew no crop or change of shape, only some stills' orientation, one sound track, and took the largest picture stream.
const edition = 1

// Reopen examines the file of an asset, as the asset reads it.
func (e *Examiner) Reopen(ctx context.Context, path string, asset Asset) (*Source, error) {
	source, err := e.Examine(ctx, path, asset.Reading)
	if err == nil && asset.Media.Kind == "" && len(asset.Modifiers.Redactions()) > 0 {
		if first, misread := source.asFirstRead(); misread {
			asset.Fingerprint, asset.Media = source.Fingerprint, first
		}
	}
	if err != nil || asset.Media.Edition >= source.Media.Edition || asset.Awaited != nil || !asset.Holds(source.Fingerprint) {
		return source, err
	}
	was, missed := asset.Media.Picture, ""
	if now := source.Media.Picture; was != nil && now != nil && was.Stream != now.Stream && asset.Reading.PictureStream == nil {
		if source, err = e.Examine(ctx, path, asset.Reading.With(Reading{PictureStream: &was.Stream})); err != nil {
			return nil, err
		}
		missed = "its film, and took its still"
	}
	if sound := source.Media.Sound; sound != nil && sound.Further != nil {
		source.Media.Sound, missed = new(*sound), "its further sound tracks"
		source.Media.Sound.Further, source.Media.Sound.InFurther = nil, false
	}
	if now := source.Media.Picture; was != nil && now != nil {
		held := *now
		if now.Crop != (Crop{}) || source.Framing.Change {
			held.Crop, held.PixelAspect, missed = Crop{}, was.PixelAspect, "its crop or its changes of shape"
		}
		if source.Media.Kind == Image {
			held.Orientation = was.Orientation
		}
		if err := asset.Reading.correctShape(&held); err != nil {
			return nil, err
		}
		if source.Media.Picture = &held; held.Orientation != now.Orientation {
			missed = "its orientation"
		}
	}
	source.Media.Edition, source.Framing = asset.Media.Edition, Framing{}
	if source.name(); missed != "" {
		source.Outdated = fmt.Sprintf("%s (%s) is read as the earlier version that imported it read it, which missed %s; "+
			"to read it anew, switch off any redactions and asset_interpret it with reset", asset.Name, asset.ID, missed)
	}
	return source, nil
}

// asFirstRead describes a file as edition 0 did, if that placed its picture otherwise. The first release's documents
// have redactions with no word of their media.
func (s *Source) asFirstRead() (first Media, misread bool) {
	if s.Media.Picture == nil {
		return first, false
	}
	first, picture := s.Media, *s.Media.Picture
	if picture.Crop = (Crop{}); first.Kind == Image && picture.Codec != "mjpeg" && first.Converter == "" {
		picture.Orientation = Orientation{}
	}
	first.Edition, first.Picture = 0, &picture
	return first, s.Framing.Change || picture.Crop != s.Media.Picture.Crop || picture.Orientation != s.Media.Picture.Orientation
}

// Reset returns the asset without its corrections, and to be read as this version reads files. A redacted video keeps its edition,
// since where a crop was once put depended on the version of ffmpeg.
func (a Asset) Reset() Asset {
	if a.Media.Kind != Video || len(a.Modifiers.Redactions()) == 0 {
		a.Media.Edition = edition
	}
	a.Reading = Reading{Encoding: a.Reading.Encoding}
	return a
}

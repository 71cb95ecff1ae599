package orders

import (
	"fmt"
	"image"
	"image/jpeg"
	"io"

	"caskfilm/common/imports"
	"caskfilm/generation"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// Input is a picture or a video for a model. What is sent is rendered from it, so it is upright, has its redactions, and has no metadata.
type Input struct {
	generation.Input
	Asset library.Asset
	// Span is the part of a video that is meant.
	Span mediatime.Range
}

// At returns the frame that stands for a video. The shot that starts from one carries on from its end.
func (in Input) At() mediatime.Ticks {
	if in.Asset.Media.Kind == library.Video && in.Role == generation.FirstFrame {
		return in.LastFrame()
	}
	return in.Span.Start
}

// LastFrame is the time of a video's last.
func (in Input) LastFrame() mediatime.Ticks {
	return max(in.Span.End-in.Asset.Media.Picture.Rate.Frame(), in.Span.Start)
}

func (in Input) size() image.Point { return image.Pt(in.Asset.Media.Picture.DisplaySize()) }

// StillSize is the size at which a frame of it is sent.
func (in Input) StillSize() image.Point {
	const maxSide = 2048
	if size := in.size(); max(size.X, size.Y) <= maxSide {
		return size
	}
	return draw.Fit(in.size(), image.Pt(maxSide, maxSide))
}

// WriteStill writes a frame as it is sent.
func WriteStill(path string, still image.Image) error {
	return atomicfile.Write(path, 0o600, func(file io.Writer) error { return jpeg.Encode(file, still, &jpeg.Options{Quality: 95}) })
}

// Pictures is the library that inputs come from, and its app's refusals.
type Pictures struct {
	imports.Library
	Remedies   fault.Remedies
	ErrOffline func(...library.Asset) error
}

// content stands for all that decides an input's pixels, as its files are now.
func (p Pictures) content(in Input) (cache.Key, error) {
	seen, err := in.Asset.Redacted(p.Assets)
	if err != nil {
		return "", p.Remedies.Explain(err)
	}
	if err := library.IndexRedacted(p.Assets.Values()).Check(seen, seen.Identity()); err != nil {
		return "", p.Remedies.Explain(err)
	}
	var files []cache.Key
	for _, name := range append(seen.Modifiers.LUTs(), seen.ID) {
		asset, _ := p.Assets.Get(name)
		path, presence := asset.Find(p.Dir)
		if presence == library.Missing {
			return "", p.ErrOffline(asset)
		}
		if presence == library.Changed {
			return "", errChanged(asset)
		}
		files = append(files, library.KeyOf(path))
	}
	return cache.KeyOf(files, seen.Interpretation, seen.Modifiers, in.Span), nil
}

// Input returns a span of an asset as an input, bound to its files as they are now.
func (p Pictures) Input(role generation.Role, asset library.Asset, span mediatime.Range) (in Input, err error) {
	in = Input{Input: generation.Input{Role: role}, Asset: asset, Span: span}
	in.Content, err = p.content(in)
	return in, err
}

func errChanged(asset library.Asset) error {
	return fault.New(fault.BadMedia, "the file of %s (%s) has changed; library_import it again, and look at it before it is sent anywhere", asset.ID, asset.Name)
}

// FindInputs finds the pictures that a request names for each role, in the order of the roles. An empty name is none.
func FindInputs[Name ~string](named map[generation.Role][]Name, find func(generation.Role, Name) (Input, error)) ([]Input, error) {
	var inputs []Input
	for _, role := range generation.Roles {
		for _, name := range named[role] {
			if name == "" {
				continue
			}
			in, err := find(role, name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", role, err)
			}
			inputs = append(inputs, in)
		}
	}
	return inputs, nil
}

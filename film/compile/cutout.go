package compile

import (
	"context"
	"image"

	"caskfilm/export/picture"
	"caskfilm/library"
	"caskfilm/media/draw"
)

// Cutout renders the first frame of a file at a size, with its own modifiers, keeping its transparency.
func (r *Renderer) Cutout(ctx context.Context, subject Subject, asset library.Asset, size image.Point) (Looks, error) {
	refs := []FrameRef{{Asset: asset}}
	if asset.Media.Picture.Alpha || len(asset.Modifiers) > 0 {
		refs = append(refs, FrameRef{Asset: asset, Background: draw.White})
	}
	looks, err := r.AssetFrames(ctx, subject, refs, size, picture.View{Region: image.Rectangle{Max: size}, Size: size})
	if err != nil || len(refs) == 1 {
		return looks, err
	}
	// Over black, colours are already multiplied by their opacity. White adds what is left of that.
	black, white := looks.Frames[0].Image, looks.Frames[1].Image
	cutout := image.NewRGBA(black.Rect)
	for i := 0; i < len(cutout.Pix); i += 4 {
		copy(cutout.Pix[i:i+3], black.Pix[i:])
		cutout.Pix[i+3] = 255 - (max(white.Pix[i+1], black.Pix[i+1]) - black.Pix[i+1])
	}
	looks.Frames[0].Image = cutout
	return looks, nil
}

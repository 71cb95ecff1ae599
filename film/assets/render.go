package assets

import (
	"cmp"
	"context"
	"image"

	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/film/flowlink"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/media/scopes"
)

// MomentOf returns the frame of an asset that a clip with this in point would open on.
func MomentOf(v edit.View, name id.Asset, time edit.Seconds) (compile.FrameRef, error) {
	asset, err := v.FindPicture(name)
	if err != nil || asset.Media.Kind == library.Image {
		return compile.FrameRef{Asset: asset}, err
	}
	at, last := time.Ticks(), asset.Media.Duration-asset.Media.Picture.Rate.Frame()
	if at < 0 || at >= asset.Media.Duration {
		return compile.FrameRef{}, fault.New(fault.OutOfRange, "there is no frame at %s; the frames of %s are at %s",
			at, name, mediatime.Span(0, last))
	}
	if !asset.Media.Picture.Variable {
		at = max(min(asset.Media.Picture.Rate.Snap(at), last), 0)
	}
	return compile.FrameRef{Asset: asset, At: at}, nil
}

// AidsArg asks for help in reading a frame.
type AidsArg struct {
	edit.ScopesArg
	Grid bool `json:"grid,omitempty" doc:"Draws labelled fractions, to read a box from."`
}

// RenderFrame shows one frame of a file.
func RenderFrame(
	ctx context.Context, c edit.Call, name id.Asset, time edit.Seconds, region *edit.Region, framing edit.PictureArg, aids AidsArg,
) (edit.Picture, error) {
	v, err := c.View()
	if err != nil {
		return edit.Picture{}, err
	}
	ref, err := MomentOf(v, name, time)
	if err != nil {
		return edit.Picture{}, err
	}
	frame := edit.EvenFrameSize(edit.DisplaySize(ref.Asset))
	view, err := framing.View(frame, region)
	if err != nil {
		return edit.Picture{}, err
	}
	view.Size = aids.Fit(view.Size)
	looks, err := c.RenderAssetFrames(ctx, v, []compile.FrameRef{ref}, frame, view)
	if err != nil {
		return edit.Picture{}, err
	}
	reading := aids.Read(looks.Frames[0].Image)
	canvas := aids.Draw(c.Renderer.Fonts, looks.Frames[0].Image)
	if aids.Grid {
		scopes.DrawGrid(canvas.SubImage(image.Rectangle{Max: view.Size}).(*image.RGBA), c.Renderer.Fonts, view.Region, frame)
	}
	picture, err := c.Picture(canvas, framing, looks.Warnings...)
	picture.Shown = []edit.AssetFrame{{Asset: name, Time: edit.Seconds(ref.At), Colour: reading}}
	return picture, err
}

// RenderSheet shows frames from across one file, or one frame each of several.
func RenderSheet(
	ctx context.Context, c edit.Call, set edit.AssetsArg, within edit.SourceRangeArg, sampling edit.SheetArg, framing edit.PictureArg,
	aids edit.ScopesArg,
) (edit.Picture, error) {
	v, err := c.View()
	if err != nil {
		return edit.Picture{}, err
	}
	refs, err := sheetFrames(v, set, within, sampling)
	if err != nil {
		return edit.Picture{}, err
	}
	sheet, size := aids.Sheet(len(refs), commonAspect(refs), cmp.Or(framing.Width, draw.DefaultWidth))
	frame := size.Mul(2) // so that colour, which video keeps at half size, is as sharp as the cell
	looks, err := c.RenderAssetFrames(ctx, v, refs, frame, edit.WholeView(frame, size))
	if err != nil {
		return edit.Picture{}, err
	}
	var cells []draw.Cell
	var shown []edit.AssetFrame
	for i, ref := range refs {
		cell := draw.Cell{Image: aids.Draw(c.Renderer.Fonts, looks.Frames[i].Image), Title: edit.FormatTime(ref.At), Detail: ref.Asset.Name}
		if set.AssetID == "" || ref.Asset.Media.Kind == library.Image {
			cell.Title = string(ref.Asset.ID)
		}
		cells = append(cells, cell)
		shown = append(shown, edit.AssetFrame{Asset: ref.Asset.ID, Time: edit.Seconds(ref.At), Colour: aids.Read(looks.Frames[i].Image)})
	}
	picture, err := c.Picture(sheet.Draw(c.Renderer.Fonts, cells), framing, looks.Warnings...)
	picture.Shown = shown
	return picture, err
}

func sheetFrames(
	v edit.View, set edit.AssetsArg, within edit.SourceRangeArg, sampling edit.SheetArg,
) (refs []compile.FrameRef, err error) {
	switch {
	case (set.AssetID == "") == (len(set.AssetIDs) == 0):
		return nil, fault.Invalid("give either asset_id, to look through one file, or asset_ids, for a frame of each")
	case len(set.AssetIDs) > edit.DefaultSheetFrames:
		return nil, fault.New(fault.OutOfRange, "a sheet has at most %d frames; ask for the other assets in another call",
			edit.DefaultSheetFrames)
	}
	assets, err := v.FindAssets(set.AssetIDs)
	if set.AssetID != "" {
		assets = make([]library.Asset, 1)
		assets[0], err = v.FindPicture(set.AssetID)
	} else {
		within, sampling = edit.SourceRangeArg{}, edit.SheetArg{Count: 1}
	}
	if err != nil {
		return nil, err
	}
	for _, asset := range assets {
		asset = flowlink.Current(asset, v.Dir)
		if asset.Media.Kind != library.Video {
			refs = append(refs, compile.FrameRef{Asset: asset})
			continue
		}
		span, err := within.Of(asset)
		if err != nil {
			return nil, err
		}
		rate := asset.Media.Picture.Rate
		span.Start = rate.Snap(span.Start)
		for _, at := range sampling.Times(span, rate) {
			refs = append(refs, compile.FrameRef{Asset: asset, At: at})
		}
	}
	return refs, nil
}

// commonAspect is the pictures' own where they agree on it, and otherwise one that wastes little on either upright or wide ones.
func commonAspect(refs []compile.FrameRef) image.Point {
	mixed := image.Pt(4, 3)
	var shape image.Point
	for _, ref := range refs {
		if ref.Asset.Media.Picture == nil {
			continue
		}
		own := draw.Fit(edit.DisplaySize(ref.Asset), image.Pt(400, 400))
		shape = cmp.Or(shape, own)
		if own != shape {
			return mixed
		}
	}
	return cmp.Or(shape, mixed)
}

package editor

import (
	"cmp"
	"image"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/film/compile"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// Shown is a frame of a file in a picture.
type Shown struct {
	Asset id.Asset `json:"asset_id"`
	Time  Seconds  `json:"time"`
}

// Moment is a frame of an asset to look at.
type Moment = compile.Glimpse

func (v View) FindPicture(name id.Asset) (library.Asset, error) {
	asset, err := v.Assets.Find(name)
	if err == nil && asset.Media.Picture == nil {
		err = fault.New(fault.InvalidArgument, "%s (%s) has no picture; asset_get describes it", name, asset.Media.Kind)
	}
	return asset, err
}

// MomentOf returns the frame of an asset that a clip with this in point would open on.
func MomentOf(v View, name id.Asset, time Seconds) (Moment, error) {
	asset, err := v.FindPicture(name)
	if err != nil || asset.Media.Kind == library.Image {
		return Moment{Asset: asset}, err
	}
	at, last := time.Ticks(), asset.Media.Duration-asset.Media.Picture.Rate.Frame()
	if at < 0 || at >= asset.Media.Duration {
		return Moment{}, fault.New(fault.OutOfRange, "there is no frame at %s; the frames of %s are at %s", at, name, mediatime.Span(0, last))
	}
	if !asset.Media.Picture.Variable {
		at = max(min(asset.Media.Picture.Rate.Snap(at), last), 0)
	}
	return Moment{Asset: asset, At: at}, nil
}

// FrameFor returns a frame that 4:2:0 video can have, of about a size.
func FrameFor(size image.Point) image.Point {
	if max(size.X, size.Y) > mediatime.MaxSide {
		size = draw.Fit(size, image.Pt(mediatime.MaxSide, mediatime.MaxSide))
	}
	return image.Pt(max(size.X&^1, 2), max(size.Y&^1, 2))
}

func Displayed(asset library.Asset) image.Point { return image.Pt(asset.Media.Picture.Displayed()) }

// Glimpse renders some moments, each fitted into a frame. What is offline or has no picture becomes a slate.
func (c Call) Glimpse(v View, moments []Moment, frame image.Point, view picture.View) (compile.Looks, error) {
	pictureless := func(m Moment) bool { return m.Asset.Media.Picture == nil }
	looks, err := c.Renderer.Glimpses(c.Ctx, compile.Subject{State: v.State, Dir: v.Dir}, slices.DeleteFunc(slices.Clone(moments), pictureless), frame, view)
	for i, m := range moments {
		if err == nil && pictureless(m) {
			looks.Frames = slices.Insert(looks.Frames, i, compile.Look{Image: c.Renderer.Fonts.Slate(view.Size, draw.Plain, string(m.Asset.Media.Kind), m.Asset.Name)})
		}
	}
	return looks, err
}

// RenderAssetFrame shows one frame of a file.
func RenderAssetFrame(c Call, name id.Asset, time Seconds, region *Region, framing Framing) (Picture, error) {
	v, err := c.View()
	if err != nil {
		return Picture{}, err
	}
	m, err := MomentOf(v, name, time)
	if err != nil {
		return Picture{}, err
	}
	frame := FrameFor(Displayed(m.Asset))
	view, err := framing.View(frame, region)
	if err != nil {
		return Picture{}, err
	}
	looks, err := c.Glimpse(v, []Moment{m}, frame, view)
	if err != nil {
		return Picture{}, err
	}
	picture, err := c.Picture(looks.Frames[0].Image, framing, looks.Warnings...)
	picture.Shown = []Shown{{name, Seconds(m.At)}}
	return picture, err
}

// SourceRange is a stretch of a file that defaults to all of it.
type SourceRange struct {
	In  *Seconds `json:"in,omitempty" doc:"Source seconds. Default: the whole file."`
	Out *Seconds `json:"out,omitempty"`
}

func (r SourceRange) Of(asset library.Asset) (mediatime.Range, error) {
	const rounding = mediatime.Millisecond
	all := mediatime.Span(0, asset.Media.Duration)
	span := mediatime.Range{Start: r.In.Or(0), End: r.Out.Or(all.End)}
	if r != (SourceRange{}) && (span.Start < 0 || span.End > all.End+rounding || span.Intersect(all).Empty()) {
		return span, fault.New(fault.OutOfRange, "in must be before out, and both within %s, which is all of %s", all, asset.ID)
	}
	return span.Intersect(all), nil
}

// RenderAssetSheet shows frames from across one file, or one frame each of several.
func RenderAssetSheet(c Call, set AssetSet, within SourceRange, sampling Sampling, framing Framing) (Picture, error) {
	v, err := c.View()
	if err != nil {
		return Picture{}, err
	}
	moments, err := sheetMoments(v, set, within, sampling)
	if err != nil {
		return Picture{}, err
	}
	sheet := draw.NewSheet(len(moments), sharedShape(moments), cmp.Or(framing.Width, draw.DefaultWidth))
	frame := sheet.CellSize.Mul(2) // so that colour, which video keeps at half size, is as sharp as the cell
	looks, err := c.Glimpse(v, moments, frame, Whole(frame, sheet.CellSize))
	if err != nil {
		return Picture{}, err
	}
	var cells []draw.Cell
	var shown []Shown
	for i, m := range moments {
		cell := draw.Cell{Image: looks.Frames[i].Image, Title: Brief(m.At), Detail: m.Asset.Name}
		if set.AssetID == "" || m.Asset.Media.Kind == library.Image {
			cell.Title = string(m.Asset.ID)
		}
		cells, shown = append(cells, cell), append(shown, Shown{m.Asset.ID, Seconds(m.At)})
	}
	picture, err := c.Picture(sheet.Draw(c.Renderer.Fonts, cells), framing, looks.Warnings...)
	picture.Shown = shown
	return picture, err
}

func sheetMoments(v View, set AssetSet, within SourceRange, sampling Sampling) (moments []Moment, err error) {
	switch {
	case (set.AssetID == "") == (len(set.AssetIDs) == 0):
		return nil, fault.New(fault.InvalidArgument, "give either asset_id, to look through one file, or asset_ids, for a frame of each")
	case len(set.AssetIDs) > SheetFrames:
		return nil, fault.New(fault.OutOfRange, "a sheet has at most %d frames; ask for the other assets in another call", SheetFrames)
	}
	assets, err := v.FindAssets(set.AssetIDs)
	if set.AssetID != "" {
		assets = make([]library.Asset, 1)
		assets[0], err = v.FindPicture(set.AssetID)
	} else {
		within, sampling = SourceRange{}, Sampling{1}
	}
	if err != nil {
		return nil, err
	}
	for _, asset := range assets {
		if asset.Media.Kind != library.Video {
			moments = append(moments, Moment{Asset: asset})
			continue
		}
		span, err := within.Of(asset)
		if err != nil {
			return nil, err
		}
		rate := asset.Media.Picture.Rate
		span.Start = rate.Snap(span.Start)
		for _, at := range sampling.Times(span, rate) {
			moments = append(moments, Moment{Asset: asset, At: at})
		}
	}
	return moments, nil
}

// sharedShape is the pictures' own where they agree on it, and otherwise one that wastes little on either upright or wide ones.
func sharedShape(moments []Moment) image.Point {
	mixed := image.Pt(4, 3)
	var shape image.Point
	for _, m := range moments {
		if m.Asset.Media.Picture == nil {
			continue
		}
		own := draw.Fit(Displayed(m.Asset), image.Pt(400, 400))
		if shape = cmp.Or(shape, own); own != shape {
			return mixed
		}
	}
	return cmp.Or(shape, mixed)
}

package edit

import (
	"crypto/sha256"
	"image"
	"image/jpeg"
	"io"
	"math"

	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/release"
	"caskfilm/media/draw"
)

// AssetFrame is a frame of a file in a picture.
type AssetFrame struct {
	Asset id.Asset `json:"asset_id"`
	Time  Seconds  `json:"time"`
}

// EncodeJPEG writes a still that is to be kept, at a high quality.
func EncodeJPEG(w io.Writer, picture image.Image) error {
	return jpeg.Encode(w, picture, &jpeg.Options{Quality: 95})
}

// FrameTime names a frame of a film.
type FrameTime struct {
	At       Seconds `json:"at"`
	Number   int64   `json:"frame"`
	Timecode string  `json:"timecode"`
}

// Frame says what a picture of a film shows.
type Frame struct {
	FrameTime
	// Clips can be seen in it, from the top down. With none, it is a gap.
	Clips []VisibleClip `json:"clips"`
}

// VisibleClip is a clip in a frame.
type VisibleClip struct {
	ID id.Clip `json:"id"`
	Content
	SourceTime Seconds `json:"source_time"`
}

// Picture is an image and the few words that go with it.
type Picture struct {
	file   draw.Encoded
	Width  int `json:"width"`
	Height int `json:"height"`
	// One frame is described in place, and the frames of a sheet in a list.
	*Frame
	Frames []Frame `json:"frames,omitempty"`
	// Shown takes their place in a picture of media files.
	Shown    []AssetFrame `json:"shown,omitempty"`
	Warnings []string     `json:"warnings,omitempty"`
}

// Image returns the picture's media type and bytes.
func (p Picture) Image() (mime string, data []byte) {
	return "image/" + string(p.file.Format), p.file.Data
}

// PictureArg says how to show a picture.
type PictureArg struct {
	Width  int         `json:"width,omitempty" min:"64" max:"2000" doc:"Pixels. Default 800."`
	Format draw.Format `json:"format,omitempty"`
}

// Region is a part of a frame, in fractions of it from the top left.
type Region struct {
	X      float64 `json:"x" min:"0" max:"1"`
	Y      float64 `json:"y" min:"0" max:"1"`
	Width  float64 `json:"width" min:"0" max:"1"`
	Height float64 `json:"height" min:"0" max:"1"`
}

// Picture encodes a canvas. That takes most of the time of a second look at a frame, so it is cached too.
func (c Call) Picture(canvas *image.RGBA, f PictureArg, warnings ...string) (Picture, error) {
	key := cache.KeyOf("picture", release.Version, sha256.Sum256(canvas.Pix), canvas.Rect, f.Format)
	file, err := cache.Memo(c.Cache, key, func() (draw.Encoded, error) { return draw.Encode(canvas, f.Format) })
	picture := Picture{file: file, Width: file.Size.X, Height: file.Size.Y, Warnings: warnings}
	if file.Size != canvas.Rect.Size() {
		picture.Warnings = append(warnings, "The picture was made smaller to stay under 1 MB; a JPEG or a region keeps more detail.")
	}
	return picture, err
}

// View fits a frame, or a region of it, to the width asked for. By default a whole frame is never enlarged.
func (f PictureArg) View(frame image.Point, region *Region) (picture.View, error) {
	view := picture.View{Region: image.Rectangle{Max: frame}}
	room := image.Pt(min(draw.DefaultWidth, frame.X), min(draw.DefaultWidth*4/3, frame.Y))
	if region != nil {
		at := func(x, y float64) image.Point {
			return image.Pt(int(math.Round(x*float64(frame.X))), int(math.Round(y*float64(frame.Y))))
		}
		part := image.Rectangle{Min: at(region.X, region.Y), Max: at(region.X+region.Width, region.Y+region.Height)}
		if part.Empty() || !part.In(view.Region) {
			return view, fault.New(fault.OutOfRange, "region must cover at least a pixel, and x + width and y + height may not pass 1")
		}
		view.Region = part
		room = image.Pt(draw.DefaultWidth, draw.DefaultWidth*4/3)
	}
	if f.Width != 0 {
		room = image.Pt(f.Width, draw.MaxSide)
	}
	view.Size = draw.Fit(view.Region.Size(), room)
	return view, nil
}

// WholeView is a view of all of a frame.
func WholeView(frame, size image.Point) picture.View {
	return picture.View{Region: image.Rectangle{Max: frame}, Size: size}
}

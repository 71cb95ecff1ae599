package edit

import (
	"image"
	"image/jpeg"
	"io"

	"caskfilm/common/looks"
	"caskfilm/export/picture"
	"caskfilm/internal/id"
	"caskfilm/media/scopes"
)

// AssetFrame is a frame of a file in a picture.
type AssetFrame struct {
	Asset  id.Asset        `json:"asset_id"`
	Time   Seconds         `json:"time"`
	Colour *scopes.Reading `json:"colour,omitempty"`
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
	Clips  []VisibleClip   `json:"clips"`
	Colour *scopes.Reading `json:"colour,omitempty"`
}

// VisibleClip is a clip in a frame.
type VisibleClip struct {
	ID id.Clip `json:"id"`
	Content
	SourceTime Seconds `json:"source_time"`
}

// Picture is an image and the few words that go with it.
type Picture struct {
	looks.Picture
	// One frame is described in place, and the frames of a sheet in a list.
	*Frame
	Frames []Frame `json:"frames,omitempty"`
	// Shown takes their place in a picture of media files.
	Shown    []AssetFrame `json:"shown,omitempty"`
	Warnings []string     `json:"warnings,omitempty"`
}

// The arguments of looks, which every app shares.
type (
	PictureArg = looks.PictureArg
	Region     = looks.Region
	SheetArg   = looks.SheetArg
)

// DefaultSheetFrames is how many frames a sheet has unless it is told.
const DefaultSheetFrames = looks.DefaultSheetFrames

// Picture encodes a canvas.
func (c Call) Picture(canvas *image.RGBA, f PictureArg, warnings ...string) (Picture, error) {
	encoded, more, err := looks.EncodeCached(c.Cache, canvas, f.Format)
	return Picture{Picture: encoded, Warnings: append(warnings, more...)}, err
}

// WholeView is a view of all of a frame.
func WholeView(frame, size image.Point) picture.View {
	return picture.View{Region: image.Rectangle{Max: frame}, Size: size}
}

package shots

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/scenes"
	"caskfilm/scenes/camerawork"
	"caskfilm/scenes/continuity"
	"caskfilm/scenes/render"
	"caskfilm/scenes/video"
)

// ShotPicture is a picture through a shot's camera.
type ShotPicture struct {
	edit.Picture
	// One frame is described in place, and a sheet gives its times.
	*ShotFrame
	Times  []edit.Seconds     `json:"times,omitempty"`
	Depths *render.DepthRange `json:"depth_range,omitempty"`
}

// RenderFramesArgs chooses a frame of a shot, or some from across it.
type RenderFramesArgs struct {
	ShotArg
	Time  *edit.Seconds `json:"time,omitempty" doc:"Scene seconds. Default: its start."`
	Count int           `json:"count,omitempty" min:"2" max:"12" doc:"Instead: a sheet of so many."`
	Pass  scenes.Pass   `json:"pass,omitempty"`
	edit.PictureArg
}

// RenderFrames draws what a render of the shot would have.
func RenderFrames(ctx context.Context, c edit.Call, args RenderFramesArgs) (picture ShotPicture, err error) {
	if args.Time != nil && args.Count != 0 {
		return picture, fault.Invalid("give time for one frame or count for a sheet, not both")
	}
	loaded, err := loadShot(ctx, c, args.ShotArg)
	if err != nil {
		return picture, err
	}
	at, err := loaded.frameAt(args.Time)
	if err != nil {
		return picture, err
	}
	videoPass := video.NewPass(loaded.Graph, loaded.shot, args.Pass)
	var canvas *image.RGBA
	picture.Depths = videoPass.DepthRange
	if args.Count == 0 {
		whole, _ := args.View(loaded.Format.Size(), nil) // only a region can be wrong
		canvas = videoPass.Frame(at, whole.Size)
		picture.ShotFrame = new(showShotFrame(continuity.FrameAt(loaded.Graph, loaded.shot, at)))
	} else {
		times := loaded.shot.SampleTimes(args.Count, loaded.Format.Rate)
		sheet := draw.NewSheet(len(times), loaded.Format.Size(), cmp.Or(args.Width, draw.DefaultWidth))
		var cells []draw.Cell
		for _, at := range times {
			cell := draw.Cell{
				Image:  videoPass.Frame(at, sheet.CellSize),
				Title:  edit.FormatTime(at),
				Detail: fmt.Sprintf("%.0f mm", loaded.shot.CameraAt(at).Lens),
			}
			cells = append(cells, cell)
			picture.Times = append(picture.Times, edit.Seconds(at))
		}
		canvas = sheet.Draw(c.Renderer.Fonts, cells)
	}
	picture.Picture, err = c.Picture(canvas, args.PictureArg, loaded.warnings()...)
	return picture, err
}

// ShotFrame is what a shot shows at a time of its scene.
type ShotFrame struct {
	Time    edit.Seconds  `json:"time"`
	Camera  edit.Camera   `json:"camera"`
	InFrame []VisibleProp `json:"in_frame"`
}

// VisibleProp is a prop in a frame. Places and sizes are fractions of the frame, from its top left.
type VisibleProp struct {
	ID   id.Prop `json:"id"`
	Name string  `json:"name"`
	// X and Y are a figure's head, or another prop's middle.
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Height is that of all of it, so over 1 in a close shot.
	Height float64 `json:"height"`
	// Distance is metres ahead of the camera.
	Distance float64              `json:"distance"`
	Framing  camerawork.Framing   `json:"framing,omitempty"`
	Looks    continuity.Direction `json:"looks,omitempty"`
	Goes     continuity.Direction `json:"goes,omitempty"`
	HiddenBy id.Prop              `json:"hidden_by,omitempty"`
}

func showShotFrame(source continuity.Frame) ShotFrame {
	const maxProps = 8
	frame := ShotFrame{Time: edit.Seconds(source.Time), Camera: edit.ShowCamera(source.Camera), InFrame: []VisibleProp{}}
	visible := source.VisibleProps()
	for _, s := range visible[:min(len(visible), maxProps)] {
		shown := VisibleProp{
			ID:       s.ID,
			Name:     s.Name,
			X:        edit.RoundToHundredths(s.At.X),
			Y:        edit.RoundToHundredths(s.At.Y),
			Height:   edit.RoundToHundredths(s.Box.Size().Y),
			Distance: edit.RoundToHundredths(s.Depth),
			Goes:     source.TravelDirection(s.Node),
		}
		if s.Landmarks != nil {
			shown.Framing, shown.Looks = source.Framing(s), source.GazeDirection(s.Node)
		}
		if s.HiddenBy != nil {
			shown.HiddenBy = s.HiddenBy.ID
		}
		frame.InFrame = append(frame.InFrame, shown)
	}
	return frame
}

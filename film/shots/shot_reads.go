package shots

import (
	"cmp"
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/scenes/camerawork"
	"caskfilm/scenes/continuity"
)

// Detail is a shot with what it shows, and a page of its keys.
type Detail struct {
	edit.Shot
	Frames   []ShotFrame          `json:"frames"`
	Findings []continuity.Finding `json:"findings,omitempty"`
	// Stale lists the passes that would now be rendered differently.
	Stale    []scenes.Pass `json:"stale,omitempty"`
	Keys     []CameraKey   `json:"keys"`
	Warnings []string      `json:"warnings,omitempty"`
	session.Paging
}

// CameraKey is a camera at a time.
type CameraKey struct {
	Time edit.Seconds `json:"time"`
	edit.Camera
	Easing anim.Easing `json:"easing,omitempty"`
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

func showShotFrame(take continuity.Frame) ShotFrame {
	const most = 8
	frame, cast := ShotFrame{edit.Seconds(take.Time), edit.ShowCamera(take.Camera), []VisibleProp{}}, take.VisibleProps()
	for _, s := range cast[:min(len(cast), most)] {
		shown := VisibleProp{ID: s.ID, Name: s.Name, X: edit.RoundToHundredths(s.At.X), Y: edit.RoundToHundredths(s.At.Y), Height: edit.RoundToHundredths(s.Box.Size().Y), Distance: edit.RoundToHundredths(s.Depth), Goes: take.TravelDirection(s.Node)}
		if s.Landmarks != nil {
			shown.Framing, shown.Looks = take.Framing(s), take.GazeDirection(s.Node)
		}
		if s.HiddenBy != nil {
			shown.HiddenBy = s.HiddenBy.ID
		}
		frame.InFrame = append(frame.InFrame, shown)
	}
	return frame
}

// loadedShot is a shot of the open project, on its stage.
type loadedShot struct {
	edit.View
	loadedScene
	shot scenes.Shot
}

func loadShot(ctx context.Context, c edit.Call, on ShotArg) (f loadedShot, err error) {
	if f.View, err = c.View(); err != nil {
		return f, err
	} else if f.shot, err = f.Scenes.Shots.Find(on.ShotID); err != nil {
		return f, err
	}
	f.loadedScene, err = loadScene(ctx, c, f.View, f.shot.Scene)
	return f, err
}

// frameAt returns the time of the frame that is asked for. The shot's end stands for its last.
func (f loadedShot) frameAt(time *edit.Seconds) (mediatime.Ticks, error) {
	at, err := snapToShot(f.shot, f.Format.Rate, time, f.shot.Start)
	return min(at, f.shot.LastFrameTime(f.Format.Rate)), err
}

// Describe reads a shot, with its frame at a time, or else its first, middle and last.
func Describe(ctx context.Context, c edit.Call, on ShotArg, time *edit.Seconds, page session.Page) (detail Detail, err error) {
	const mostKeys = 80 // which leaves room for the frames
	f, err := loadShot(ctx, c, on)
	if err != nil {
		return detail, err
	}
	times := f.shot.SampleTimes(3, f.Format.Rate)
	if time != nil {
		times = times[:1]
		if times[0], err = f.frameAt(time); err != nil {
			return detail, err
		}
	}
	detail = Detail{Shot: edit.ShowShot(f.shot), Findings: continuity.CheckShot(f.Graph, f.shot), Stale: NewDigester(f.View, f.shot.Scene).StalePasses(f.shot), Warnings: f.warnings()}
	for _, at := range times {
		detail.Frames = append(detail.Frames, showShotFrame(continuity.FrameAt(f.Graph, f.shot, at)))
	}
	page.Limit = min(cmp.Or(page.Limit, mostKeys), mostKeys)
	detail.Keys, detail.Paging = session.PageOf(f.shot.Keys, page, func(key scenes.CameraKey) CameraKey {
		return CameraKey{edit.Seconds(key.Time), edit.ShowCamera(key.Camera), key.Easing}
	})
	return detail, nil
}

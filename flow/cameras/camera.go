// Package cameras is the tools for the camera: its resting view, its keyframes and its moves.
package cameras

import (
	"caskfilm/engine/session"
	"caskfilm/flow/animations"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// ViewArg is what the camera sees. Any part may be left out.
type ViewArg struct {
	Centre   animations.Spot `json:"centre,omitempty" doc:"What is in the middle of the screen: [x, y], {x, y}, \"x, y\" or a node's id."`
	CentreX  *float64        `json:"centre_x,omitempty"`
	CentreY  *float64        `json:"centre_y,omitempty"`
	Zoom     *float64        `json:"zoom,omitempty" doc:"2 shows things twice as large."`
	Rotation *float64        `json:"rotation,omitempty" doc:"Degrees that the camera turns clockwise."`
}

// values has what was given. A node's place is the one that it has at a time.
func (a ViewArg) values(v edit.View, t mediatime.Ticks) (property.Values, error) {
	if a.Centre.Given() {
		if a.CentreX != nil || a.CentreY != nil {
			return nil, fault.Invalid("give centre, or centre_x and centre_y, not both")
		}
		centre, err := a.Centre.At(v, "centre", t)
		if err != nil {
			return nil, err
		}
		a.CentreX, a.CentreY = new(edit.Round(centre.X)), new(edit.Round(centre.Y))
	}
	values := property.Values{}
	numbers := map[property.Name]*float64{"centre_x": a.CentreX, "centre_y": a.CentreY, "zoom": a.Zoom, "rotation": a.Rotation}
	for name, given := range numbers {
		if given != nil {
			values[name] = property.Number(*given)
		}
	}
	return property.CameraKind.Parse(values, v.Composition().Theme)
}

// Add changes the camera's resting view. The camera itself is always there.
func Add(e *edit.Edit, in ViewArg) error {
	values, err := in.values(e.View, 0)
	if err != nil {
		return err
	}
	camera := *e.Node(model.Camera)
	camera.Values = camera.Values.With(values)
	e.Nodes.Put(camera.ID, camera)
	e.Report.ID = string(camera.ID)
	for _, name := range values.Names() {
		if camera.Tracks[name] != nil {
			e.Warn("The camera's %s has keyframes, which override this; keyframe_clear removes them.", name)
		}
	}
	return nil
}

// KeyframeArgs are those of camera_set_keyframe.
type KeyframeArgs struct {
	Time edit.Time `json:"time" doc:"Seconds, a marker or a beat."`
	ViewArg
	animations.EasingArg
}

// SetKeyframe sets a key for each part of the view that is given.
func SetKeyframe(e *edit.Edit, in KeyframeArgs) error {
	time, err := e.Time("time", in.Time)
	if err != nil {
		return err
	}
	values, err := in.values(e.View, time)
	if err != nil {
		return err
	}
	if len(values) == 0 {
		return fault.Invalid("give centre, zoom or rotation")
	}
	key := animations.KeyArg{NodeID: model.Camera, Time: in.Time, Properties: values, EasingArg: in.EasingArg}
	return animations.SetKeys(e, animations.SetArgs{KeyArg: key})
}

// GetArgs are those of camera_get.
type GetArgs struct {
	At edit.Time `json:"at,omitempty" doc:"Seconds, a marker or a beat. Default 0."`
	session.Page
}

// Camera is the answer of camera_get.
type Camera struct {
	At       edit.Seconds `json:"at"`
	Centre   model.Point  `json:"centre"`
	Zoom     float64      `json:"zoom"`
	Rotation float64      `json:"rotation"`
	// View is the part of the composition that is on the screen.
	View edit.Box `json:"view"`
	// InView lists the top level's nodes that show in it, but for MoreInView.
	InView     []id.Node `json:"in_view"`
	MoreInView int       `json:"more_in_view,omitempty"`
	animations.List
}

// Get describes the camera at a time.
func Get(v edit.View, in GetArgs) (Camera, error) {
	const maxInView = 50
	at, err := v.TimeOr("at", in.At, 0)
	if err != nil {
		return Camera{}, err
	}
	scene := v.Scene()
	instant := scene.At(at)
	camera := instant.Camera
	shown := Camera{
		At: edit.Seconds(at), Centre: model.Point{X: edit.Round(camera.Centre.X), Y: edit.Round(camera.Centre.Y)},
		Zoom: property.Computed(camera.Zoom).Float(), Rotation: property.Computed(camera.Rotation).Float(),
		View: edit.ShowBox(camera.View), InView: []id.Node{},
	}
	for _, node := range instant.Root.Children {
		switch {
		case node.ScreenBounds().Intersect(scene.Frame()).Empty():
		case len(shown.InView) < maxInView:
			shown.InView = append(shown.InView, node.Model.ID)
		default:
			shown.MoreInView++
		}
	}
	own := animations.SelectionArg{NodeID: model.Camera}
	shown.List, err = animations.ListKeys(v, animations.ListArgs{SelectionArg: own, Page: in.Page})
	return shown, err
}

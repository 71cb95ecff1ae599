package edit

import (
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
)

// SceneSummary is a scene's format, and how much it has.
type SceneSummary struct {
	ID     id.Scene       `json:"id"`
	Name   string         `json:"name"`
	Width  int            `json:"width"`
	Height int            `json:"height"`
	FPS    mediatime.Rate `json:"fps"`
	// Duration is that of its shots cut together.
	Duration  Seconds `json:"duration,omitempty"`
	PropCount int     `json:"prop_count"`
	ShotCount int     `json:"shot_count"`
}

// SummarizeScene describes a scene in brief.
func (v View) SummarizeScene(scene scenes.Scene) SceneSummary {
	shots := v.Scenes.ShotsOf(scene.ID)
	var length mediatime.Ticks
	for _, shot := range shots {
		length += shot.Span().Length()
	}
	return SceneSummary{
		ID:        scene.ID,
		Name:      scene.Name,
		Width:     scene.Format.Width,
		Height:    scene.Format.Height,
		FPS:       scene.Format.Rate,
		Duration:  Seconds(length),
		PropCount: len(v.Scenes.PropsOf(scene.ID)),
		ShotCount: len(shots),
	}
}

// Scene is a scene with its surroundings and lights.
type Scene struct {
	SceneSummary
	Sky     draw.Colour `json:"sky"`
	Ground  string      `json:"ground"`
	Grid    bool        `json:"grid,omitempty"`
	Fog     float64     `json:"fog,omitempty"`
	Ambient float64     `json:"ambient"`
	Lights  []Light     `json:"lights"`
}

// Light is a light on a set.
type Light struct {
	Name      string           `json:"name"`
	Kind      scenes.LightKind `json:"kind"`
	Position  Vec3             `json:"position"`
	Target    *Vec3            `json:"target,omitempty"`
	Colour    draw.Colour      `json:"colour"`
	Intensity float64          `json:"intensity"`
	Cone      float64          `json:"cone,omitempty"`
	Shadows   bool             `json:"shadows"`
}

// ShowScene describes a scene without its props and shots.
func (v View) ShowScene(scene scenes.Scene) Scene {
	shown := Scene{
		SceneSummary: v.SummarizeScene(scene),
		Sky:          scene.Sky,
		Ground:       scene.Ground.String(),
		Grid:         scene.Grid,
		Fog:          scene.Fog,
		Ambient:      scene.Ambient,
		Lights:       []Light{},
	}
	if scene.Groundless {
		shown.Ground = NoneWord
	}
	for _, l := range scene.Lights {
		light := Light{
			Name:      l.Name,
			Kind:      l.Kind,
			Position:  Vec3(l.Position),
			Target:    new(Vec3(l.Target)),
			Colour:    l.Colour,
			Intensity: l.Intensity,
			Cone:      l.Cone,
			Shadows:   !l.Shadowless,
		}
		if l.Kind == scenes.Point {
			light.Target = nil
		}
		shown.Lights = append(shown.Lights, light)
	}
	return shown
}

// Prop is a thing on a set, as it is at time 0, and its keys.
type Prop struct {
	ID       id.Prop          `json:"id"`
	Name     string           `json:"name"`
	Kind     scenes.PropKind  `json:"kind"`
	Parent   id.Prop          `json:"parent,omitempty"`
	Position Vec3             `json:"position"`
	Rotation Vec3             `json:"rotation,omitzero"`
	Size     Vec3             `json:"size"`
	Colour   draw.Colour      `json:"colour"`
	Glows    bool             `json:"glows,omitempty"`
	Asset    id.Asset         `json:"asset_id,omitempty"`
	Pose     scenes.Pose      `json:"pose,omitempty"`
	Watches  id.Prop          `json:"watches,omitempty"`
	Openings []scenes.Opening `json:"openings,omitempty"`
	Wild     bool             `json:"wild,omitempty"`
	Keys     []PropKey        `json:"keys,omitempty"`
	// MoreKeys counts those that are not listed.
	MoreKeys int `json:"more_keys,omitempty"`
}

// PropKey is some of a prop's values at a time.
type PropKey struct {
	Time     Seconds     `json:"time"`
	Position *Vec3       `json:"position,omitempty"`
	Rotation *Vec3       `json:"rotation,omitempty"`
	Size     *Vec3       `json:"size,omitempty"`
	Pose     scenes.Pose `json:"pose,omitempty"`
	Easing   anim.Easing `json:"easing,omitempty"`
}

// ShowProp describes a prop with its first keys.
func ShowProp(p scenes.Prop) Prop {
	const maxKeys = 60
	shown := Prop{
		ID:       p.ID,
		Name:     p.Name,
		Kind:     p.Kind,
		Parent:   p.Parent,
		Position: Vec3(p.Position),
		Rotation: Vec3(p.Rotation),
		Size:     Vec3(p.Size),
		Colour:   p.Colour,
		Glows:    p.Glows,
		Asset:    p.Asset,
		Pose:     p.Pose,
		Watches:  p.Watches,
		Openings: p.Openings,
		Wild:     p.Wild,
		MoreKeys: max(len(p.Keys)-maxKeys, 0),
	}
	for _, key := range p.Keys[:len(p.Keys)-shown.MoreKeys] {
		shown.Keys = append(shown.Keys, PropKey{
			Time:     Seconds(key.Time),
			Position: (*Vec3)(key.Position),
			Rotation: (*Vec3)(key.Rotation),
			Size:     (*Vec3)(key.Size),
			Pose:     key.Pose,
			Easing:   key.Easing,
		})
	}
	return shown
}

// Camera is where a camera is, and what it looks at.
type Camera struct {
	Position Vec3    `json:"position"`
	Target   Vec3    `json:"target"`
	Lens     float64 `json:"lens"`
	Roll     float64 `json:"roll,omitempty"`
}

// ShowCamera describes a camera in rounded numbers.
func ShowCamera(c scenes.Camera) Camera {
	c = c.Rounded()
	return Camera{Position: Vec3(c.Position), Target: Vec3(c.Target), Lens: c.Lens, Roll: c.Roll}
}

// Shot is a shot in brief.
type Shot struct {
	ID      id.Shot  `json:"id"`
	Scene   id.Scene `json:"scene_id"`
	Name    string   `json:"name"`
	Order   int      `json:"order"`
	Start   Seconds  `json:"start"`
	End     Seconds  `json:"end"`
	Subject id.Prop  `json:"subject,omitempty"`
	Other   id.Prop  `json:"other,omitempty"`
	// Camera is at the start. EndCamera and KeyCount are for one that has several keys.
	Camera    Camera   `json:"camera"`
	EndCamera *Camera  `json:"end_camera,omitempty"`
	KeyCount  int      `json:"key_count,omitempty"`
	Asset     id.Asset `json:"asset_id,omitempty"`
	Depth     id.Asset `json:"depth_asset_id,omitempty"`
}

// ShowShot describes a shot.
func ShowShot(s scenes.Shot) Shot {
	shown := Shot{
		ID:      s.ID,
		Scene:   s.Scene,
		Name:    s.Name,
		Order:   s.Order,
		Start:   Seconds(s.Start),
		End:     Seconds(s.End),
		Subject: s.Subject,
		Other:   s.Other,
		Camera:  ShowCamera(s.CameraAt(s.Start)),
		Asset:   s.Renders[scenes.ColourPass].Asset,
		Depth:   s.Renders[scenes.DepthPass].Asset,
	}
	if len(s.Keys) > 1 {
		shown.EndCamera = new(ShowCamera(s.CameraAt(s.End)))
		shown.KeyCount = len(s.Keys)
	}
	return shown
}

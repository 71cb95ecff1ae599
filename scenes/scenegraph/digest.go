package scenegraph

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"caskfilm/media/draw"
	"caskfilm/scenes"
	"caskfilm/scenes/render"
)

// Digest stands for all that shapes a pass of a shot, given something that stands for the assets.
// It goes by what happens in each frame, so neither a new name nor action at another time changes it.
func (s *Graph) Digest(shot scenes.Shot, pass scenes.Pass, assets any) string {
	lit := scenes.Scene{Format: s.Format, Environment: scenes.Environment{Groundless: s.Groundless}}
	if pass == scenes.ColourPass {
		lit.Environment = s.Environment
		for _, light := range s.Lights {
			light.Name = ""
			lit.Lights = append(lit.Lights, light)
		}
	}
	var props []scenes.Prop
	for _, a := range s.props {
		a.Name, a.Keys, a.Position, a.Rotation, a.Size, a.Pose = "", nil, scenes.Vec{}, scenes.Vec{}, scenes.Vec{}, ""
		if pass == scenes.DepthPass {
			a.Colour, a.Glows = draw.None, false
		}
		props = append(props, a.Prop)
	}
	hash := sha256.New()
	record := json.NewEncoder(hash)
	_ = record.Encode([]any{render.Version, pass, lit, props, assets}) // all of this is plain data, and a hash takes any
	stances := make([]scenes.PropState, len(s.props))
	for frame := range int64(shot.FrameCount(s.Format.Rate)) {
		time := shot.Start + s.Format.Rate.Time(frame)
		_ = record.Encode(shot.CameraAt(time).Rounded())
		for i := range s.props {
			if a := &s.props[i]; frame == 0 || a.dynamic {
				if stance := a.animation.At(time).Rounded(); stance != stances[i] {
					stances[i] = stance
					_ = record.Encode([]any{i, stance})
				}
			}
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

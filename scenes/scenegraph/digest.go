package scenegraph

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"caskfilm/media/draw"
	"caskfilm/scenes"
	"caskfilm/scenes/render"
)

// Digest hashes all that shapes a pass of a shot, given a value that identifies the assets.
func (g *Graph) Digest(shot scenes.Shot, pass scenes.Pass, assets any) string {
	lit := scenes.Scene{Format: g.Format, Environment: scenes.Environment{Groundless: g.Groundless}}
	if pass == scenes.ColourPass {
		lit.Environment = g.Environment
		for _, light := range g.Lights {
			light.Name = ""
			lit.Lights = append(lit.Lights, light)
		}
	}
	var props []scenes.Prop
	for _, a := range g.props {
		a.Name = ""
		a.Keys = nil
		a.Position = scenes.Vec{}
		a.Rotation = scenes.Vec{}
		a.Size = scenes.Vec{}
		a.Pose = ""
		if pass == scenes.DepthPass {
			a.Colour, a.Glows = draw.None, false
		}
		props = append(props, a.Prop)
	}
	hash := sha256.New()
	record := json.NewEncoder(hash)
	_ = record.Encode([]any{render.Version, pass, lit, props, assets}) // all of this is plain data, and a hash takes any
	states := make([]scenes.PropState, len(g.props))
	for frame := range int64(shot.FrameCount(g.Format.Rate)) {
		time := shot.Start + g.Format.Rate.Time(frame)
		_ = record.Encode(shot.CameraAt(time).Rounded())
		for i := range g.props {
			if a := &g.props[i]; frame == 0 || a.dynamic {
				if state := a.animation.At(time).Rounded(); state != states[i] {
					states[i] = state
					_ = record.Encode([]any{i, state})
				}
			}
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

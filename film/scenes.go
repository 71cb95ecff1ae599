package film

import (
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
)

// CheckScenes validates what a draft has done to the scenes, and to the assets that their props show.
func (s *State) CheckScenes() error { return s.Scenes.Check(s.SceneAsset, len(s.Assets.Touched()) > 0) }

// SceneAsset describes an asset to the scenes.
func (s *State) SceneAsset(name id.Asset) (info scenes.AssetInfo, exists bool) {
	asset, exists := s.Assets.Get(name)
	if geometry := asset.Media.Geometry; geometry != nil {
		info = scenes.AssetInfo{Kind: scenes.Model, Triangles: geometry.Triangles, Pixels: geometry.Pixels}
	} else if asset.Media.Picture != nil {
		size := mesh.FitTextureSize(asset.Media.Picture.DisplaySize())
		info = scenes.AssetInfo{Kind: scenes.Picture, Pixels: size.X * size.Y}
	}
	return info, exists
}

// PropWithDefaults gives a prop the defaults of its kind. A model is as large as it was made, and a picture a metre high.
func (s *State) PropWithDefaults(prop scenes.Prop) scenes.Prop {
	if asset, _ := s.Assets.Get(prop.Asset); prop.Size == (scenes.Vec{}) {
		prop.Size = naturalSize(asset.Media)
	}
	return prop.WithDefaults(s.Scenes.PropsOf(prop.Scene))
}

func naturalSize(media library.Media) scenes.Vec {
	switch {
	case media.Picture != nil:
		width, height := media.Picture.DisplaySize()
		return scenes.ClampSize(scenes.Vec{float64(width) / float64(height), 1, 0})
	case media.Geometry != nil:
		return scenes.ClampSize(media.Geometry.Size)
	}
	return scenes.Vec{}
}

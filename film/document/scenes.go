package document

import (
	"cmp"
	"fmt"
	"slices"

	"caskfilm/common/documents"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
)

// Scene is a set with its props, and its shots in their order.
type Scene struct {
	scenes.Scene
	Props []Prop `json:"props,omitempty" max:"1000"`
	Shots []Shot `json:"shots,omitempty" max:"200"`
}

// Prop is a thing on a set.
type Prop struct {
	scenes.Prop `omit:"scene"`
}

// Shot is a camera over a range of its scene's time.
type Shot struct {
	scenes.Shot `omit:"scene order"`
}

func scenesOf(set *scenes.Set) []Scene {
	return lists.Map(slices.Collect(set.All.Values()), func(scene scenes.Scene) Scene {
		return Scene{
			Scene: scene,
			Props: lists.Map(set.PropsOf(scene.ID), func(prop scenes.Prop) Prop { return Prop{prop} }),
			Shots: lists.Map(set.ShotsOf(scene.ID), func(shot scenes.Shot) Shot { return Shot{shot} }),
		}
	})
}

func (b builder) addScene(given Scene) error {
	scene, defaults := given.Scene, mediatime.DefaultFormat
	scene.ID = documents.IDOrNext(scene.ID, b.IDs)
	scene.Name, scene.Format.Rate = cmp.Or(scene.Name, string(scene.ID)), cmp.Or(scene.Format.Rate, defaults.Rate)
	if scene.Format.Width == 0 && scene.Format.Height == 0 {
		scene.Format.Width, scene.Format.Height = defaults.Width, defaults.Height
	}
	b.Scenes.All.Put(scene.ID, scene)
	for _, prop := range given.Props {
		prop.ID, prop.Scene = documents.IDOrNext(prop.ID, b.IDs), scene.ID
		prop.Name = cmp.Or(prop.Name, string(prop.ID))
		b.Scenes.Props.Put(prop.ID, b.PropWithDefaults(prop.Prop))
	}
	b.Scenes.PutShotsInOrder(lists.Map(given.Shots, func(shot Shot) scenes.Shot {
		shot.ID, shot.Scene = documents.IDOrNext(shot.ID, b.IDs), scene.ID
		shot.Name = cmp.Or(shot.Name, string(shot.ID))
		return shot.Shot
	}))
	if err := b.Scenes.CheckScene(scene.ID, b.SceneAsset); err != nil {
		return err
	}
	return documents.ForEachAt("shots", given.Shots, b.checkRenders)
}

func (b builder) checkRenders(shot Shot) error {
	for _, pass := range scenes.Passes {
		render, exists := shot.Renders[pass]
		if !exists {
			continue
		}
		if err := b.checkRender(render.Asset); err != nil {
			return fmt.Errorf("renders.%s: %w", pass, err)
		}
	}
	return nil
}

func (b builder) checkRender(asset id.Asset) error {
	if asset == "" {
		return fault.Invalid("it needs an asset")
	}
	if err := b.requireAsset(asset, library.Video); err != nil {
		return err
	}
	return documents.InvalidIf(b.Scenes.CountRenders(asset) > 1, "%s is another render too; leave renders out of a shot that you copy", asset)
}

// normalizeLight gives a light what it leaves out, but for an intensity, where 0 means off.
func normalizeLight(light *scenes.Light) error {
	defaults := scenes.NewLight(light.Name, light.Kind)
	light.Colour, light.Cone = cmp.Or(light.Colour, defaults.Colour), cmp.Or(light.Cone, defaults.Cone)
	return documents.InvalidIf(light.Kind == "", "a light needs a kind")
}

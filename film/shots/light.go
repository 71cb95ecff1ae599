package shots

import (
	"cmp"
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/scenes"
)

// LightArg names a light of a scene.
type LightArg struct {
	SceneID id.Scene `json:"scene_id"`
	Name    string   `json:"name"`
}

// SetLightArgs is what can be set on a light. What is left out stays as it is.
type SetLightArgs struct {
	LightArg
	Kind      scenes.LightKind `json:"kind,omitempty" doc:"Needed for a new one."`
	Position  *edit.Vec3       `json:"position,omitempty"`
	Target    *edit.Vec3       `json:"target,omitempty"`
	Colour    *draw.Colour     `json:"colour,omitempty"`
	Intensity *float64         `json:"intensity,omitempty" like:"scenes.Light.Intensity"`
	Cone      float64          `json:"cone,omitempty" like:"scenes.Light.Cone" doc:"A spot's degrees."`
	Shadows   *bool            `json:"shadows,omitempty"`
}

// SetLight adds a light, or changes the one with its name.
func SetLight(e *edit.Edit, change SetLightArgs) error {
	scene, err := e.Scenes.All.Find(change.SceneID)
	if err != nil {
		return err
	}
	if err := session.CheckName(change.Name); err != nil {
		return err
	}
	i := scene.LightIndex(change.Name)
	scene.Lights = slices.Clone(scene.Lights)
	if i < 0 && change.Kind == "" {
		return fault.Invalid("%q is a new light, so it needs a kind: sun, point or spot. The lights are: %s", change.Name, lightNames(scene))
	}
	if i < 0 {
		i = len(scene.Lights)
		scene.Lights = append(scene.Lights, scenes.NewLight(strings.TrimSpace(change.Name), change.Kind))
	}
	light := &scene.Lights[i]
	if change.Kind != "" && change.Kind != light.Kind {
		light.Kind, light.Cone = change.Kind, scenes.NewLight(light.Name, change.Kind).Cone
	}
	if light.Kind == scenes.Point && change.Target != nil {
		return fault.Invalid("a point light shines all round, so it has no target; make it a spot")
	}
	light.Position = change.Position.Or(light.Position)
	light.Target = change.Target.Or(light.Target)
	light.Colour = edit.OrElse(change.Colour, light.Colour)
	light.Intensity = edit.OrElse(change.Intensity, light.Intensity)
	light.Cone = cmp.Or(change.Cone, light.Cone)
	light.Shadowless = !edit.OrElse(change.Shadows, !light.Shadowless)
	e.Scenes.All.Put(scene.ID, scene)
	return nil
}

// RemoveLight removes a light. Lights have no ids, so one that is not there may well have been removed already.
func RemoveLight(e *edit.Edit, which LightArg) error {
	scene, err := e.Scenes.All.Find(which.SceneID)
	if err != nil {
		return err
	}
	if i := scene.LightIndex(which.Name); i < 0 {
		e.Warn("There is no light %q. The lights are: %s.", which.Name, lightNames(scene))
	} else {
		scene.Lights = slices.Delete(slices.Clone(scene.Lights), i, i+1)
		e.Scenes.All.Put(scene.ID, scene)
	}
	return nil
}

func lightNames(scene scenes.Scene) string {
	return cmp.Or(fault.List(scene.Lights, scenes.MaxLights, func(light scenes.Light) string { return light.Name }), edit.NoneWord)
}

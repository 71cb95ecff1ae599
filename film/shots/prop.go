package shots

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
)

// PropValuesArg is the values of a prop that can change over time. What is left out stays as it is.
type PropValuesArg struct {
	Position *edit.Vec3     `json:"position,omitempty" doc:"Of its base."`
	Rotation []float64      `json:"rotation,omitempty" doc:"Degrees about [x, y, z], or [y]. 0 faces +Z, 90 +X."`
	Facing   scenes.PropRef `json:"facing,omitempty" doc:"Instead: a prop to turn to."`
	Size     []float64      `json:"size,omitempty" doc:"[width, height, depth], or [height] in proportion."`
	Pose     scenes.Pose    `json:"pose,omitempty"`
}

// apply returns a key with the values in it, but for Facing. A size that is only a height goes by the proportions of another.
func (a PropValuesArg) apply(key scenes.PropKey, shape scenes.Vec) (scenes.PropKey, error) {
	key.Position, key.Pose = cmp.Or((*scenes.Vec)(a.Position), key.Position), cmp.Or(a.Pose, key.Pose)
	if a.Rotation != nil && a.Facing != "" {
		return key, fault.Invalid("give rotation or facing, not both")
	}
	switch len(a.Rotation) {
	case 0:
	case 1:
		key.Rotation = &scenes.Vec{1: a.Rotation[0]}
	case 3:
		key.Rotation = new(scenes.Vec(a.Rotation))
	default:
		return key, fault.Invalid("rotation is three numbers of degrees, [x, y, z], or just one to turn about Y")
	}
	switch {
	case len(a.Size) == 0:
	case len(a.Size) == 1 && a.Size[0] > 0:
		key.Size = new(scenes.ClampSize(shape.Mul(a.Size[0] / shape.Y())))
	case len(a.Size) == 3 && slices.Min(a.Size) >= 0:
		key.Size = new(scenes.ClampSize(scenes.Vec(a.Size)))
	default:
		return key, fault.Invalid("size is three lengths in metres, [width, height, depth], or just a height")
	}
	return key, nil
}

// PropChangeArg is what can be set on a prop. What is left out stays as it is.
type PropChangeArg struct {
	Name string `json:"name,omitempty"`
	PropValuesArg
	Colour   *draw.Colour     `json:"colour,omitempty"`
	Glows    *bool            `json:"glows,omitempty" doc:"Unlit, as a screen is."`
	Asset    id.Asset         `json:"asset_id,omitempty" doc:"For a picture or a model."`
	Parent   scenes.PropRef   `json:"parent,omitempty" doc:"Carries it; position is then from that. Or none."`
	Watches  scenes.PropRef   `json:"watches,omitempty" doc:"A figure's head follows this. Or none."`
	Openings []scenes.Opening `json:"openings,omitempty"`
	Wild     *bool            `json:"wild,omitempty" doc:"The wall vanishes for a camera behind it."`
}

// AddProp puts a prop on a set.
func AddProp(e *edit.Edit, scene id.Scene, kind scenes.PropKind, change PropChangeArg) error {
	if _, err := e.Scenes.All.Find(scene); err != nil {
		return err
	}
	prop := scenes.Prop{ID: id.Next[id.Prop](e.IDs), Scene: scene, Kind: kind, Asset: change.Asset}
	prop.Name = fmt.Sprint(kind, " ", strings.TrimPrefix(string(prop.ID), prop.ID.Kind()+"_"))
	e.Report.ID = string(prop.ID)
	parent, err := resolveProp(e.View, scene, change.Parent, "")
	if err != nil {
		return err
	}
	prop.Parent = parent
	return changeProp(e, e.PropWithDefaults(prop), change)
}

// SetProp changes a prop. One that is given another parent and no position stays where it is.
func SetProp(e *edit.Edit, name id.Prop, change PropChangeArg) error {
	prop, err := e.Scenes.Props.Find(name)
	if err != nil {
		return err
	}
	parent, err := resolveProp(e.View, prop.Scene, change.Parent, prop.Parent)
	if err != nil {
		return err
	}
	if parent != prop.Parent {
		from := worldMatrix(e.View, prop.Scene, prop.Parent, 0)
		to := worldMatrix(e.View, prop.Scene, parent, 0)
		prop = prop.Transformed(to.Inv().Mul4(from))
		prop.Parent = parent
	}
	if change.Asset != "" && change.Asset != prop.Asset { // it keeps its height, and takes the new proportions
		height := prop.Size.Y()
		prop.Asset, prop.Size = change.Asset, scenes.Vec{}
		own := e.PropWithDefaults(prop).Size
		prop.Size = scenes.ClampSize(own.Mul(height / own.Y()))
	}
	movesLater := func(key scenes.PropKey) bool { return key.Position != nil && key.Time > 0 }
	if change.Position != nil && slices.ContainsFunc(prop.Keys, movesLater) {
		e.Note("That is where %s starts. Its keys have not moved.", prop.Name)
	}
	return changeProp(e, prop, change)
}

func changeProp(e *edit.Edit, prop scenes.Prop, change PropChangeArg) error {
	if _, err := e.Assets.Find(change.Asset); err != nil && change.Asset != "" {
		return err
	}
	values, err := change.apply(scenes.PropKey{}, prop.Size)
	if err != nil {
		return err
	}
	prop = prop.WithInitial(values)
	prop.Name = cmp.Or(strings.TrimSpace(change.Name), prop.Name)
	prop.Colour = edit.OrElse(change.Colour, prop.Colour)
	prop.Glows, prop.Wild = edit.OrElse(change.Glows, prop.Glows), edit.OrElse(change.Wild, prop.Wild)
	if change.Openings != nil {
		prop.Openings = change.Openings
	}
	prop.Watches, err = resolveProp(e.View, prop.Scene, change.Watches, prop.Watches)
	if err != nil {
		return err
	}
	e.Scenes.Props.Put(prop.ID, prop)
	if change.Facing == "" {
		return nil
	}
	rotation, err := rotationFacing(e, prop, change.Facing, 0, 0)
	if err != nil {
		return err
	}
	e.Scenes.Props.Put(prop.ID, prop.WithInitial(scenes.PropKey{Rotation: &rotation}))
	return nil
}

// resolveProp returns the prop that is named, none if that is asked for, or else the one that there was.
func resolveProp(v edit.View, scene id.Scene, ref scenes.PropRef, was id.Prop) (id.Prop, error) {
	if ref == "" {
		return was, nil
	}
	if strings.EqualFold(string(ref), edit.NoneWord) {
		return "", nil
	}
	prop, err := v.Scenes.FindProp(scene, ref)
	return prop.ID, err
}

// worldMatrix takes a prop's space to the world at a time. No prop at all is the world.
func worldMatrix(v edit.View, scene id.Scene, name id.Prop, time mediatime.Ticks) mgl64.Mat4 {
	if name == "" {
		return mgl64.Ident4()
	}
	return graphOf(v, scene, nil).NodeAt(name, time).World
}

// rotationFacing returns the rotation that turns a stored prop to another at a time, the short way round from a yaw.
func rotationFacing(e *edit.Edit, prop scenes.Prop, ref scenes.PropRef, time mediatime.Ticks, from float64) (scenes.Vec, error) {
	other, err := e.Scenes.FindProp(prop.Scene, ref)
	if err != nil {
		return scenes.Vec{}, err
	}
	if err := e.CheckScenes(); err != nil {
		return scenes.Vec{}, err
	}
	if e.Scenes.IsAncestor(prop.ID, other.ID) {
		return scenes.Vec{}, fault.Invalid("%s turns with %s, which therefore cannot face it", other.Name, prop.Name)
	}
	there := worldMatrix(e.View, prop.Scene, prop.Parent, time).Inv().Mul4(worldMatrix(e.View, prop.Scene, other.ID, time)).Col(3).Vec3()
	direction := scenes.Horizontal(there.Sub(prop.Animation().At(time).Position))
	if direction.Len() < scenes.MinSize {
		return scenes.Vec{}, fault.Invalid("%s is right where %s is, so it cannot face it; give a position too, or a rotation", prop.Name, other.Name)
	}
	return scenes.Rounded(scenes.Vec{1: scenes.NearestAngle(scenes.Yaw(direction), from)}), nil
}

// RemoveProp removes a prop and all that it carries.
func RemoveProp(e *edit.Edit, name id.Prop) error {
	if len(edit.SkipDeleted(e, []id.Prop{name}, e.Scenes.Props.Get)) == 0 {
		return nil
	}
	prop, err := e.Scenes.Props.Find(name)
	if err == nil {
		e.Scenes.RemoveProp(prop)
	}
	return err
}

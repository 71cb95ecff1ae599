package shots

import (
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
)

// KeyArg says which key to set or clear.
type KeyArg struct {
	Time   *edit.Seconds `json:"time,omitempty" doc:"Scene seconds."`
	Easing anim.Easing   `json:"easing,omitempty" doc:"On to the next key."`
	Clear  bool          `json:"clear,omitempty" doc:"Remove that key, or with no time all."`
}

// keyTime returns the time of the key in the frame that is named, or of that frame if it has none.
func keyTime[K anim.Keyframe](k KeyArg, keys []K, rate mediatime.Rate, hasValues bool) (mediatime.Ticks, error) {
	if k.Clear && (hasValues || k.Easing != "") {
		return 0, fault.Invalid("clear takes nothing but a time")
	}
	if k.Time == nil && !k.Clear {
		return 0, fault.Invalid("give the key's time, in seconds of the scene")
	}
	time := rate.Snap(k.Time.Or(0))
	return anim.TimeInFrame(keys, time, rate), scenes.CheckTime(time)
}

// AnimateProp sets or clears a key. One that is given no values holds the prop where it is then.
func AnimateProp(e *edit.Edit, name id.Prop, k KeyArg, values PropValuesArg) error {
	prop, err := e.Scenes.Props.Find(name)
	if err != nil {
		return err
	}
	scene, _ := e.Scenes.All.Get(prop.Scene)
	hasValues := values.Position != nil || len(values.Rotation)+len(values.Size) > 0 || values.Facing != "" || values.Pose != ""
	time, err := keyTime(k, prop.Keys, scene.Format.Rate, hasValues)
	if err != nil {
		return err
	}
	store := func(keys ...scenes.PropKey) {
		prop.Keys = anim.Splice(prop.Keys, time, time, keys...)
		e.Scenes.Props.Put(name, prop)
	}
	if k.Clear {
		if k.Time == nil {
			prop.Keys = nil
		}
		store()
		return nil
	}
	key := scenes.PropKey{Timing: anim.Timing{Time: time}}
	if i, exists := anim.Find(prop.Keys, time); exists {
		key = prop.Keys[i]
	} else if !hasValues {
		key = prop.HoldKey(time)
	}
	key, err = values.apply(key, prop.Size)
	if err != nil {
		return err
	}
	key.Timing = key.Eased(k.Easing)
	if values.Facing != "" {
		key.Rotation = &prop.Rotation // for now, since the way to face depends on where the key puts it
		store(key)
		turn, err := rotationFacing(e, prop, values.Facing, time, prop.YawBefore(time))
		if err != nil {
			return err
		}
		key.Rotation = &turn
	}
	store(key)
	return nil
}

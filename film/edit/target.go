package edit

import (
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// LinkArg says whether an edit leaves linked clips out.
type LinkArg struct {
	Alone bool `json:"alone,omitempty" doc:"Leave linked clips as they are."`
}

// WithLinked returns some clips and then those that an edit of them takes along.
func (v View) WithLinked(link LinkArg, clips ...timeline.Placed) []timeline.Placed {
	if link.Alone {
		return clips
	}
	return v.Timelines.WithLinked(clips)
}

// ClipArg is the clip that an edit is about.
type ClipArg struct {
	ClipID id.Clip `json:"clip_id"`
	LinkArg
}

// FindTarget returns the clip, and then those that are linked to it.
func (v View) FindTarget(target ClipArg) ([]timeline.Placed, mediatime.Rate, error) {
	clip, rate, err := v.FindClip(target.ClipID)
	if err != nil {
		return nil, rate, err
	}
	return v.WithLinked(target.LinkArg, clip), rate, nil
}

package timeline

import (
	"reflect"

	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
)

// Clip is a stretch of media on a track, with both its picture and its sound.
//
// It is stored by its order, the gap before it and its length, not by its time.
// A ripple therefore changes one clip on each track, however many follow.
type Clip struct {
	ID     id.Clip         `json:"id"`
	Track  id.Track        `json:"track" ref:"true"`
	Order  int64           `json:"order"`
	Gap    mediatime.Ticks `json:"gap,omitempty"`
	Length mediatime.Ticks `json:"length" min:"0" max:"86400"`

	// Exactly one of these four is what it plays.
	Asset  id.Asset       `json:"asset,omitempty" ref:"true"`
	Nested id.Timeline    `json:"nested,omitempty" ref:"true"`
	Title  *graphic.Title `json:"title,omitempty"`
	Shape  *graphic.Shape `json:"shape,omitempty"`
	// Values fill the {{names}} of an asset that is a Flow project.
	Values Values `json:"values,omitempty" max:"1000"`

	// In is the earliest source time that it plays. It is exact, and need not start a source frame.
	In mediatime.Ticks `json:"in,omitempty"`
	Retime
	Sampling mediatime.Sampling `json:"frames,omitempty"`
	// FreezeAt is the one source time that a freeze frame shows. Such a clip is otherwise a still.
	FreezeAt *mediatime.Ticks `json:"held,omitempty" min:"0" max:"86400" check:"input"`

	Disabled bool `json:"disabled,omitempty"`
	Muted    bool `json:"muted,omitempty"`
	Hidden   bool `json:"hidden,omitempty"`

	Fit         Fit     `json:"fit,omitzero"`
	Gain        float64 `json:"gain_db,omitempty" min:"-200" max:"200" check:"input"`
	PictureFade Fades   `json:"picture_fades,omitzero"`
	SoundFade   Fades   `json:"sound_fades,omitzero"`
	// Transition is on the cut at its end.
	Transition *Transition `json:"transition,omitempty"`

	Modifiers effect.Stack `json:"modifiers,omitempty"`
	// StatedPose is the modifiers that another editor placed it with, while its file is offline. They may stand for a rotation flag.
	StatedPose effect.Stack `json:"stated_pose,omitempty"`
	// KeyOffset is what the modifiers' clock says at the first frame. That clock runs forwards at the clip's speed,
	// so keys stay on their frames through trims, splits and changes of speed.
	KeyOffset mediatime.Ticks `json:"phase,omitempty"`

	Link id.Link `json:"link,omitempty"`
	// Sync is the source time that belongs at the same moment as the Sync of each linked clip.
	Sync mediatime.Ticks `json:"sync,omitempty"`

	// Loop makes music repeat until the next clip or the film's end.
	Loop bool `json:"loop,omitempty"`
	// LoopRange is the source that a loop goes round, once it has been cut. Its In and Length then count on through the repeats.
	LoopRange mediatime.Range `json:"cycle,omitzero"`
	// Backtimed, for music that ends with the film, is how much of it plays when there is room.
	Backtimed mediatime.Ticks `json:"finale,omitempty" min:"0" max:"86400" check:"input"`
	// FittedTo, on the last clip of refitted music, is the length of the film that it was made to end with.
	FittedTo mediatime.Ticks `json:"fitted_to,omitempty" min:"0" max:"86400" check:"input"`

	CardRef CardRef `json:"tie,omitzero"`

	// Origin is the clip that this one stands for in a reframed timeline.
	Origin id.Clip `json:"origin,omitempty"`
	// Reframed is the fit that it was made with there, which tells what has been chosen for it since.
	Reframed Fit `json:"reframed,omitzero"`
	// Overrides is what else has been chosen for it there.
	Overrides Overrides `json:"overrides,omitempty"`
	// Watched is the source that its crop's path was worked out for there.
	Watched mediatime.Range `json:"watched,omitzero"`
}

// Values are words, by the names that they fill. Clips share them, so they are never changed in place.
type Values map[string]string

// IsGraphic reports whether the clip is drawn rather than shot.
func (c Clip) IsGraphic() bool { return c.Title != nil || c.Shape != nil }

// SourceName names the clip's content for a message.
func (c Clip) SourceName() string {
	switch {
	case c.Title != nil:
		return "a title"
	case c.Shape != nil:
		return "a shape"
	}
	return string(c.Asset) + string(c.Nested)
}

// RequiredAssets lists the assets that the clip cannot be shown without: its media, its font and its LUTs.
func (c Clip) RequiredAssets() []id.Asset {
	needs := c.Modifiers.LUTs()
	if c.Asset != "" {
		needs = append(needs, c.Asset)
	} else if c.Title != nil && c.Title.Font.Asset() != "" {
		needs = append(needs, c.Title.Font.Asset())
	}
	return needs
}

// Outputs reports whether the clip's picture, or its sound, is switched on.
func (c Clip) Outputs(kind effect.MediaType, track Track) bool {
	if kind == effect.Picture {
		return !c.Disabled && !track.Disabled && !c.Hidden && track.Kind == Video
	}
	return !c.Disabled && !track.Disabled && !c.Muted && !track.Muted && !c.IsGraphic() && c.FreezeAt == nil
}

// SoundOnly returns the clip with nothing that concerns only its picture.
func (c Clip) SoundOnly() Clip {
	c.Hidden = false
	c.Sampling = ""
	c.Values = nil
	c.Fit = Fit{}
	c.PictureFade = Fades{}
	c.Modifiers = c.Modifiers.For(effect.Sound)
	return c
}

// pictureOnly returns the clip with nothing that concerns only its sound.
func (c Clip) pictureOnly() Clip {
	c.Muted = true
	c.Gain = 0
	c.SoundFade = Fades{}
	c.Modifiers = c.Modifiers.For(effect.Picture)
	return c
}

// SameContent reports whether two clips differ at most in their place on the track.
func (c Clip) SameContent(other Clip) bool {
	c.Order, c.Gap = other.Order, other.Gap
	return reflect.DeepEqual(c, other)
}

// playsLike reports whether two clips would look and sound the same.
func (c Clip) playsLike(other Clip) bool {
	plain := func(c Clip) Clip {
		c.ID, c.Origin = "", ""
		c.Link, c.Sync = "", 0
		c.Backtimed, c.FittedTo = 0, 0
		c.Modifiers = c.Modifiers.Canonical()
		c.Reframed, c.Overrides, c.Watched = Fit{}, nil, mediatime.Range{}
		if !c.Modifiers.TimeVarying() {
			c.KeyOffset = 0
		}
		return c
	}
	return plain(c).SameContent(plain(other))
}

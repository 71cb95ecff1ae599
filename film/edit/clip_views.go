package edit

import (
	"cmp"
	"fmt"
	"math"

	"caskfilm/internal/id"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/transition"
	"caskfilm/timeline"
)

// ClipUse is a clip and the timeline that it is in.
type ClipUse struct {
	Clip
	Timeline id.Timeline `json:"timeline_id"`
}

// Clip is a clip in timeline time (start, end) and source time (in, out).
type Clip struct {
	ID id.Clip `json:"id"`
	Content
	Values timeline.Values `json:"values,omitempty"`
	// Track is left out where the clip is listed under its track.
	Track string  `json:"track,omitempty"`
	Start Seconds `json:"start"`
	End   Seconds `json:"end"`
	In    Seconds `json:"in"`
	Out   Seconds `json:"out"`

	Speed     float64            `json:"speed,omitempty"`
	SpeedKeys []SpeedKey         `json:"speed_keys,omitempty"`
	Sampling  mediatime.Sampling `json:"frame_sampling,omitempty"`
	Reverse   bool               `json:"reverse,omitempty"`
	KeepPitch *bool              `json:"keep_pitch,omitempty"`
	Frozen    *Seconds           `json:"frozen_at,omitempty"`
	Enabled   *bool              `json:"enabled,omitempty"`
	Muted     bool               `json:"muted,omitempty"`
	Hidden    bool               `json:"hidden,omitempty"`
	Link      id.Link            `json:"link,omitempty"`
	// Card is the one that it was made from, and follows.
	Card id.Card `json:"card_id,omitempty"`
	MusicOptions
	// Cycle is the source that a loop goes round, once it has been cut. In and out then count on through the repeats.
	Cycle *TimeRange `json:"repeats,omitempty"`

	Fit         timeline.Fit `json:"fit,omitzero"`
	Gain        float64      `json:"gain_db,omitempty"`
	PictureFade Fades        `json:"picture_fades,omitzero"`
	SoundFade   Fades        `json:"sound_fades,omitzero"`
	Transition  *Transition  `json:"transition,omitempty"`
	Modifiers   []Modifier   `json:"modifiers,omitempty"`
}

// Content is what a clip plays. One field is set.
type Content struct {
	Asset  id.Asset          `json:"asset_id,omitempty"`
	Nested id.Timeline       `json:"nested_timeline_id,omitempty"`
	Text   string            `json:"title,omitempty"`
	Shape  graphic.ShapeKind `json:"shape,omitempty"`
}

// ContentOf returns what a clip plays, with a title's text shortened.
func ContentOf(clip timeline.Clip) Content {
	content := Content{Asset: clip.Asset, Nested: clip.Nested}
	if clip.Title != nil {
		content.Text = fmt.Sprintf("%.80s", clip.Title.Text)
	} else if clip.Shape != nil {
		content.Shape = clip.Shape.Kind
	}
	return content
}

// NameOf says what a clip plays in a few words.
func (v View) NameOf(clip timeline.Clip) string {
	asset, _ := v.Assets.Get(clip.Asset)
	nested, _ := v.Timelines.All.Get(clip.Nested)
	content := ContentOf(clip)
	return cmp.Or(asset.Name, nested.Name, content.Text, string(content.Shape))
}

// Fades are the seconds that a clip takes to come and go, and how its picture moves meanwhile.
type Fades struct {
	In  Seconds `json:"fade_in,omitempty"`
	Out Seconds `json:"fade_out,omitempty"`
	Motions
}

func showFades(f timeline.Fades) Fades {
	return Fades{In: Seconds(f.In.Inside()), Out: Seconds(f.Out.Inside()), Motions: Motions{Entrance: f.In.Motion, Exit: f.Out.Motion}}
}

// Transition is the one at a clip's end.
type Transition struct {
	transition.Style
	TimeRange
}

func showTransition(clip timeline.Placed) *Transition {
	if clip.Transition == nil {
		return nil
	}
	return &Transition{Style: clip.Transition.Style, TimeRange: ShowRange(clip.Transition.Around(clip.End()))}
}

// ShowClip describes a clip, without its keyframes.
func (v View) ShowClip(clip timeline.Placed) Clip {
	shown := Clip{
		ID:           clip.ID,
		Content:      ContentOf(clip.Clip),
		Values:       clip.Values,
		Track:        v.Timelines.TrackOf(clip.Clip).Name,
		Start:        Seconds(clip.Start),
		End:          Seconds(clip.End()),
		In:           Seconds(clip.In),
		Out:          Seconds(clip.SourceRange().End),
		SpeedKeys:    showSpeedKeys(clip),
		Sampling:     clip.Sampling,
		Reverse:      clip.Reverse,
		Frozen:       (*Seconds)(clip.FreezeAt),
		Muted:        clip.Muted,
		Hidden:       clip.Hidden,
		Link:         clip.Link,
		Card:         clip.CardRef.Card,
		MusicOptions: MusicOptions{Loop: clip.Loop, Finale: clip.Backtimed != 0},
		Fit:          clip.Fit,
		Gain:         clip.Gain,
		PictureFade:  showFades(clip.PictureFade),
		SoundFade:    showFades(clip.SoundFade),
		Transition:   showTransition(clip),
	}
	if !clip.Speed.Normal() {
		shown.Speed = math.Round(clip.Speed.Factor()*1e7) / 1e7
	}
	if !clip.LoopRange.Empty() {
		shown.Cycle = new(ShowRange(clip.LoopRange))
	}
	if clip.Varispeed {
		shown.KeepPitch = new(false)
	}
	if clip.Disabled {
		shown.Enabled = new(false)
	}
	if len(clip.Modifiers) > 0 {
		shown.Modifiers = v.ClipOwner(clip).Show(maxKeysInList)
	}
	return shown
}

// MusicOptions is what only a clip on a music track can do.
type MusicOptions struct {
	Loop   bool `json:"loop,omitempty" doc:"Music: repeat to the film's end."`
	Finale bool `json:"end_with_film,omitempty" doc:"Music: keep its end at the film's."`
}

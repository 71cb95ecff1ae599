package canvas

import (
	"cmp"

	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// ActiveAssets is the files that a card plays. Either may be missing.
type ActiveAssets struct{ Picture, Sound id.Asset }

// ActiveAssets takes, for the picture and for the sound, the take that was picked, or else the card's own file or timeline,
// or else its first take.
func (s *Set) ActiveAssets(card Card, media timeline.MediaLookup) (active ActiveAssets) {
	offer := func(asset id.Asset, picked bool) {
		part := &active.Sound
		if extent, _ := media(asset); extent.Picture {
			part = &active.Picture
		} else if !extent.Sound {
			return
		}
		if own := card.Kind == Timeline && part == &active.Picture; picked || *part == "" && !own {
			*part = asset
		}
	}
	offer(card.Asset, false)
	for _, take := range s.Takes(card.ID) {
		offer(take.Asset, take.ID == card.Picture || take.ID == card.Sound)
	}
	return active
}

// How long a card lasts where nothing else says, and the pause that follows its sound.
const (
	DefaultLength   = 5 * mediatime.Second
	pauseAfterSound = 400 * mediatime.Millisecond
)

// Assembler turns cards into clips, and keeps those in step with them.
type Assembler struct {
	Canvas    *Set
	Timelines *timeline.Set
	Media     timeline.MediaLookup
	// ShotLength is that of a scene's shot, or 0 if there is no such shot.
	ShotLength func(id.Shot) mediatime.Ticks
}

// Clips are what a card plays, with exact lengths and no place. The sound has no asset if there is none.
type Clips struct{ Picture, Sound timeline.Clip }

// Clips returns what a card plays.
//
// A card lasts its duration, or else as long as its moving picture or its shot. It is never shorter than its sound, so speech is not cut.
func (a Assembler) Clips(card Card) Clips {
	active := a.Canvas.ActiveAssets(card, a.Media)
	picture := timeline.Clip{
		Asset:   active.Picture,
		In:      card.In,
		Length:  card.Duration,
		CardRef: timeline.CardRef{Card: card.ID, Role: timeline.CardPicture},
	}
	if active.Picture == "" && a.Timelines.Duration(card.Timeline) > 0 {
		picture.Nested = card.Timeline
	} else if active.Picture == "" {
		picture.Title = slate(card)
	}
	soundExtent, _ := a.Media(active.Sound)
	sound := timeline.Clip{
		Asset:   active.Sound,
		Length:  soundExtent.Length,
		CardRef: timeline.CardRef{Card: card.ID, Role: timeline.CardSound},
	}
	pause := pauseAfterSound
	if active.Sound != "" && active.Sound == card.Asset { // the range is of the card's own file
		sound.In = min(card.In, soundExtent.Length-1)
		picture.In = 0
		pause = 0
		sound.Length = min(cmp.Or(card.Duration, soundExtent.Length), soundExtent.Length-sound.In)
	}
	if extent := a.extentOf(picture); picture.Length == 0 && !extent.Still {
		picture.Length = max(extent.Length-picture.In, 0)
	} else if picture.Length == 0 {
		picture.Length = max(a.ShotLength(card.Shot)-picture.In, 0)
	}
	if sound.Length > picture.Length {
		picture.Length = sound.Length + pause
	}
	picture.Length = cmp.Or(picture.Length, DefaultLength)
	return Clips{picture, sound}
}

func (a Assembler) extentOf(clip timeline.Clip) timeline.Extent {
	extent, _ := a.Timelines.ExtentOf(clip, a.Media)
	return extent
}

// slate shows a card's words, over its id and its name.
func slate(card Card) *graphic.Title {
	const maxLetters = 280
	label := string(card.ID)
	if card.Name != "" && card.Text != "" {
		label += "  ·  " + card.Name
	}
	words := cmp.Or(card.Text, card.Name, "No picture yet")
	return &graphic.Title{Text: naming.Truncate(words, maxLetters), Design: graphic.Design{Style: graphic.Slate, Subtitle: &label}}
}

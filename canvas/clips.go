package canvas

import (
	"cmp"
	"strings"

	"github.com/rivo/uniseg"

	"caskfilm/internal/id"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// ActiveAssets is the files that a card plays. Either may be missing.
type ActiveAssets struct{ Picture, Sound id.Asset }

// ActiveAssets takes, for the picture and for the sound, the take that was picked, or else the card's own file or timeline, or else its first take.
func (s *Set) ActiveAssets(card Card, media timeline.MediaLookup) (cast ActiveAssets) {
	offer := func(asset id.Asset, picked bool) {
		part := &cast.Sound
		if extent, _ := media(asset); extent.Picture {
			part = &cast.Picture
		} else if !extent.Sound {
			return
		}
		if own := card.Kind == Timeline && part == &cast.Picture; picked || *part == "" && !own {
			*part = asset
		}
	}
	offer(card.Asset, false)
	for _, take := range s.Takes(card.ID) {
		offer(take.Asset, take.ID == card.Picture || take.ID == card.Sound)
	}
	return cast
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

// Clips works them out.
//
// A card lasts its duration, or else as long as its moving picture or its shot. It is never shorter than its sound, so speech is not cut.
func (c Assembler) Clips(card Card) Clips {
	cast := c.Canvas.ActiveAssets(card, c.Media)
	picture := timeline.Clip{Asset: cast.Picture, In: card.In, Length: card.Duration, CardRef: timeline.CardRef{Card: card.ID, Role: timeline.CardPicture}}
	if cast.Picture == "" && c.Timelines.Duration(card.Timeline) > 0 {
		picture.Nested = card.Timeline
	} else if cast.Picture == "" {
		picture.Title = slate(card)
	}
	heard, _ := c.Media(cast.Sound)
	sound := timeline.Clip{Asset: cast.Sound, Length: heard.Length, CardRef: timeline.CardRef{Card: card.ID, Role: timeline.CardSound}}
	pause := pauseAfterSound
	if cast.Sound != "" && cast.Sound == card.Asset { // the range is of the card's own file
		sound.In, picture.In, pause = min(card.In, heard.Length-1), 0, 0
		sound.Length = min(cmp.Or(card.Duration, heard.Length), heard.Length-sound.In)
	}
	if seen := c.extentOf(picture); picture.Length == 0 && !seen.Still {
		picture.Length = max(seen.Length-picture.In, 0)
	} else if picture.Length == 0 {
		picture.Length = max(c.ShotLength(card.Shot)-picture.In, 0)
	}
	if sound.Length > picture.Length {
		picture.Length = sound.Length + pause
	}
	picture.Length = cmp.Or(picture.Length, DefaultLength)
	return Clips{picture, sound}
}

func (c Assembler) extentOf(clip timeline.Clip) timeline.Extent {
	extent, _ := c.Timelines.ExtentOf(clip, c.Media)
	return extent
}

// slate shows a card's words, over its id and its name.
func slate(card Card) *graphic.Title {
	const mostLetters = 280
	label := string(card.ID)
	if card.Name != "" && card.Text != "" {
		label += "  ·  " + card.Name
	}
	words := cmp.Or(card.Text, card.Name, "No picture yet")
	return &graphic.Title{Text: Truncate(words, mostLetters), Design: graphic.Design{Style: graphic.Slate, Subtitle: &label}}
}

// Truncate puts a text on one line of at most so many characters.
func Truncate(text string, most int) string {
	text = strings.Join(strings.Fields(text), " ")
	count := 0
	for letters := uniseg.NewGraphemes(text); letters.Next(); {
		if count += len(letters.Runes()); count > most {
			end, _ := letters.Positions()
			return text[:end] + "…"
		}
	}
	return text
}

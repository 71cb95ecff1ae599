package canvas

import (
	"fmt"

	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Append puts cards one after another at the end of a timeline, each with its sound under it.
func (c Assembler) Append(cards []Card, film timeline.Timeline) (warnings []string, err error) {
	plays := lists.Map(cards, c.Clips) // all before any is laid, since a card may show this very timeline
	rate := film.Format.Rate
	exact := c.Timelines.Duration(film.ID)
	track, err := c.Timelines.FreeTrack(film.ID, timeline.Video, 0, mediatime.Span(exact, timeline.MaxLength))
	for i := 0; i < len(cards) && err == nil; i++ {
		picture, sound := plays[i].Picture, plays[i].Sound
		start, seen := rate.Snap(exact), c.extentOf(picture)
		// The unrounded time is carried on, except past a clip that its media must fill to the frame.
		if exact += picture.Length; !seen.Still || sound.Asset != "" {
			exact = start + picture.Length.Round(rate.Frame())
		}
		exact = max(exact, start+rate.Frame())
		picture.Track, picture.Length = track.ID, rate.Snap(exact)-start
		name := c.Timelines.Add(picture, start)
		if sound.Asset != "" {
			err = c.placeLinkedSound(sound, name, start)
		}
		warnings = append(warnings, holdWarnings(cards[i], picture, c.Timelines.SwapMedia(name, picture, seen))...)
	}
	return warnings, err
}

// placeSound puts a card's sound on its own track if that is free, or else on the first that is.
func (c Assembler) placeSound(sound timeline.Clip, name id.Timeline, start mediatime.Ticks) (timeline.Placed, error) {
	film, _ := c.Timelines.All.Get(name)
	frame := film.Format.Rate.Frame()
	sound.Length, sound.Link, sound.Sync = max(sound.Length.Round(frame), frame), "", 0
	sound.SoundFade = sound.SoundFade.FittedTo(sound.Length)
	if span := mediatime.Span(start, sound.Length); sound.Track == "" || len(c.Timelines.ClipsIn(sound.Track, span)) > 0 {
		track, err := c.Timelines.FreeTrack(name, timeline.Audio, 0, span)
		if sound.Track = track.ID; err != nil {
			return timeline.Placed{}, err
		}
	}
	return c.Timelines.FindClip(c.Timelines.Add(sound, start))
}

// placeLinkedSound places a sound, and links it to a clip of its card's picture.
func (c Assembler) placeLinkedSound(sound timeline.Clip, under id.Clip, start mediatime.Ticks) error {
	picture, _ := c.Timelines.Clip(under)
	placed, err := c.placeSound(sound, c.Timelines.TimelineOf(picture.Track).ID, start)
	if linked := c.Timelines.Linked(picture); err == nil && timeline.CheckNoLinkedOn(linked, c.Timelines.TrackOf(placed.Clip)) == nil {
		return c.Timelines.Link(append(linked, placed))
	}
	return err
}

func holdWarnings(card Card, picture timeline.Clip, held mediatime.Ticks) []string {
	if held == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s is too short for %s, so its last frame is held for %s; pick a longer take, or cut the hold out.",
		picture.SourceName(), card.ID, held.Round(mediatime.Millisecond))}
}

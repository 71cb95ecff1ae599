package canvas

import (
	"fmt"

	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Append puts cards one after another at the end of a timeline, each with its sound under it.
func (a Assembler) Append(cards []Card, target timeline.Timeline) (warnings []string, err error) {
	clips := lists.Map(cards, a.Clips) // all before any is laid, since a card may show this very timeline
	rate := target.Format.Rate
	exact := a.Timelines.Duration(target.ID)
	track, err := a.Timelines.FreeTrack(target.ID, timeline.Video, 0, mediatime.Span(exact, timeline.MaxLength))
	for i := 0; i < len(cards) && err == nil; i++ {
		picture, sound := clips[i].Picture, clips[i].Sound
		start, extent := rate.Snap(exact), a.extentOf(picture)
		// The unrounded time is carried on, except past a clip that its media must fill to the frame.
		exact += picture.Length
		if !extent.Still || sound.Asset != "" {
			exact = start + picture.Length.Round(rate.Frame())
		}
		exact = max(exact, start+rate.Frame())
		picture.Track, picture.Length = track.ID, rate.Snap(exact)-start
		name := a.Timelines.Add(picture, start)
		if sound.Asset != "" {
			err = a.placeLinkedSound(sound, name, start)
		}
		warnings = append(warnings, holdWarnings(cards[i], picture, a.Timelines.SwapMedia(name, picture, extent))...)
	}
	return warnings, err
}

// placeSound puts a card's sound on its own track if that is free, or else on the first that is.
func (a Assembler) placeSound(sound timeline.Clip, name id.Timeline, start mediatime.Ticks) (timeline.Placed, error) {
	target, _ := a.Timelines.All.Get(name)
	frame := target.Format.Rate.Frame()
	sound.Length, sound.Link, sound.Sync = max(sound.Length.Round(frame), frame), "", 0
	sound.SoundFade = sound.SoundFade.FittedTo(sound.Length)
	if span := mediatime.Span(start, sound.Length); sound.Track == "" || len(a.Timelines.ClipsIn(sound.Track, span)) > 0 {
		track, err := a.Timelines.FreeTrack(name, timeline.Audio, 0, span)
		if err != nil {
			return timeline.Placed{}, err
		}
		sound.Track = track.ID
	}
	return a.Timelines.FindClip(a.Timelines.Add(sound, start))
}

// placeLinkedSound places a sound, and links it to a clip of its card's picture.
func (a Assembler) placeLinkedSound(sound timeline.Clip, under id.Clip, start mediatime.Ticks) error {
	picture, _ := a.Timelines.Clip(under)
	placed, err := a.placeSound(sound, a.Timelines.TimelineOf(picture.Track).ID, start)
	if err != nil {
		return err
	}
	linked := a.Timelines.Linked(picture)
	if timeline.CheckNoLinkedOn(linked, a.Timelines.TrackOf(placed.Clip)) != nil {
		return nil // the sound stays, unlinked
	}
	return a.Timelines.Link(append(linked, placed))
}

func holdWarnings(card Card, picture timeline.Clip, held mediatime.Ticks) []string {
	if held == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s is too short for %s, so its last frame is held for %s; pick a longer take, or cut the hold out.",
		picture.SourceName(), card.ID, held.Round(mediatime.Millisecond))}
}

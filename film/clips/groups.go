package clips

import (
	"cmp"
	"strings"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/timeline"
)

// Link makes clips move together.
func Link(e *edit.Edit, set edit.ClipsArg) error {
	clips, err := e.ClipsOf(set)
	if err != nil {
		return err
	}
	return e.Timelines.Link(clips)
}

// Unlink frees clips from their links.
func Unlink(e *edit.Edit, set edit.ClipsArg) error {
	clips, err := e.ClipsOf(set)
	e.Timelines.Unlink(clips)
	return err
}

// DetachSound puts clips' sound on an audio track.
func DetachSound(e *edit.Edit, set edit.ClipsArg, to timeline.TrackRef) error {
	clips, err := e.ClipsOf(set)
	if err != nil {
		return err
	}
	e.OverlapHint = "name another audio track, or none"
	onTrack, sounds := map[id.Track][]timeline.Placed{}, map[id.Clip]id.Clip{}
	for _, clip := range clips {
		if !e.Has(clip, effect.Picture) || !e.Has(clip, effect.Sound) || clip.Muted {
			return fault.Invalid("%s has no sound to detach: it is silent, muted, detached already, or not on a video track", clip.ID)
		}
		onTrack[clip.Track] = append(onTrack[clip.Track], clip)
	}
	for _, clip := range clips {
		if together := onTrack[clip.Track]; sounds[clip.ID] == "" {
			made, err := detachTogether(e, together, to)
			if err != nil {
				return err
			}
			for i, sound := range made {
				sounds[together[i].ID] = sound
			}
		}
		e.ReportID(string(sounds[clip.ID]), set.ClipIDs != nil)
	}
	return nil
}

func detachTogether(e *edit.Edit, clips []timeline.Placed, to timeline.TrackRef) ([]id.Clip, error) {
	if to == "" {
		return e.Timelines.DetachSound(clips, nil, e.Extent)
	}
	track, err := trackOrOwn(e.View, to, clips[0])
	if err != nil {
		return nil, err
	} else if track.Kind == timeline.Video {
		return nil, fault.Invalid("%s is a video track; name an audio track, or none", track.Name)
	}
	return e.Timelines.DetachSound(clips, &track, e.Extent)
}

// Nest folds clips, and those linked to them, into a new timeline.
func Nest(e *edit.Edit, set edit.ClipsArg, name string) error {
	clips, err := e.ClipsOf(set)
	if err != nil {
		return err
	}
	e.OverlapHint = "the nested clip takes the whole of their time on the lowest of their tracks, so name that clip too"
	nest, err := e.Timelines.Nest(e.Timelines.WithLinked(clips), cmp.Or(strings.TrimSpace(name), "Nest"), e.Extent)
	e.Report.ID = string(nest)
	return err
}

// Unnest unfolds a nested timeline.
func Unnest(e *edit.Edit, name id.Clip) error {
	clip, _, err := e.FindClip(name)
	if err != nil {
		return err
	}
	if err := e.Captions.Unnest(e.Timelines, clip); err != nil {
		return err
	}
	made, err := e.Timelines.Unnest(clip, e.Extent)
	for _, name := range made {
		e.ReportID(string(name), true)
	}
	return err
}

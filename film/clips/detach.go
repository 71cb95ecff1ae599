package clips

import (
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
	"caskfilm/timeline"
)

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
	}
	if track.Kind == timeline.Video {
		return nil, fault.Invalid("%s is a video track; name an audio track, or none", track.Name)
	}
	return e.Timelines.DetachSound(clips, &track, e.Extent)
}

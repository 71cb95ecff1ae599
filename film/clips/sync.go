package clips

import (
	"cmp"
	"context"

	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/analysis"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// SyncArg places a recording by its sound.
type SyncArg struct {
	SyncTo id.Clip `json:"sync_to,omitempty" doc:"A clip of the same event: line up with it by sound, and link. A microphone's sound replaces that clip's; a camera is muted."`
}

// placeInSync puts a recording beside a clip, for as much of that clip as it has.
func placeInSync(ctx context.Context, c edit.Call, p PlacementArg, with id.Clip, overwrite bool) (edit.Report, error) {
	if p.AssetID == "" || p.AssetIDs != nil || cmp.Or(p.At, p.In, p.Out, p.Duration) != nil || p.MusicOptions != (edit.MusicOptions{}) ||
		len(p.Values) > 0 {
		return edit.Report{}, fault.Invalid("with sync_to, give one asset_id and perhaps a track; the sound decides the times")
	}
	return c.EditAfterAnalysis(ctx, []any{p, with}, func(ctx context.Context, s edit.Analysis) (func(*edit.Edit) error, error) {
		lead, rate, err := s.FindClip(with)
		if err != nil {
			return nil, err
		}
		if lead.Asset == "" || lead.Reverse || !s.Has(lead, effect.Sound) {
			return nil, fault.Invalid("%s does not play a file's sound forwards, so nothing can be lined up with it", with)
		}
		reference, err := s.SourceOf(ctx, lead.Asset)
		if err != nil {
			return nil, err
		}
		other, err := s.SourceOf(ctx, p.AssetID)
		if err != nil {
			return nil, err
		}
		found, err := s.Sync(ctx, reference, other)
		if err != nil {
			return nil, err
		}
		if !found.Found {
			return nil, fault.New(fault.NotFound, "%s and %s have no sound in common that is distinct enough to line them up; place it with at and in", lead.Asset, p.AssetID)
		}
		clip, ok := lead.Synced(found.Offset, found.Drift, film.ExtentOf(other.Media), rate.Frame())
		if !ok {
			return nil, fault.New(fault.OutOfRange, "%s is of %s of %s, but %s plays %s",
				p.AssetID, mediatime.Span(found.Offset, other.Media.Duration), lead.Asset, with, lead.SourceRange())
		}
		clip.Asset = p.AssetID
		return func(e *edit.Edit) error {
			return addSynced(e, clip, lead, other.Media.Picture != nil, p, overwrite, found)
		}, nil
	})
}

func addSynced(e *edit.Edit, clip, lead timeline.Placed, camera bool, p PlacementArg, overwrite bool, found analysis.Sync) error {
	to := p.Track
	track, err := trackOrOwn(e.View, to, lead)
	if to == "" && camera {
		track, err = e.Timelines.FreeTrack(track.Timeline, timeline.Video, 0, clip.Span())
	} else if to == "" {
		track, err = e.Timelines.FreeTrack(track.Timeline, timeline.Audio, 0, clip.Span())
	}
	if err != nil {
		return err
	}
	if track.ID == lead.Track {
		return fault.Invalid("%s is on %s itself; name another track, or none", lead.ID, track.Name)
	}
	clip.Track, clip.Muted = track.ID, track.Kind == timeline.Video
	clip.Fit = p.fitFor(e.View, clip.Clip)
	put := e.Timelines.Add
	e.OverlapHint = "name another track, or none"
	if overwrite {
		put = e.Timelines.Overwrite
	}
	name := put(clip.Clip, clip.Start)
	if leadsPicture := e.Timelines.TrackOf(lead.Clip).Kind == timeline.Video; !clip.Muted && leadsPicture {
		e.Timelines.Change(lead.ID, func(c *timeline.Clip) { c.Muted = true })
		if clip.Length < lead.Length {
			e.Warn("%s covers only %s of %s, which is now muted throughout.", name, clip.Span(), lead.ID)
		}
	}
	if found.Doubtful() {
		e.Warn("Other offsets fit almost as well, so check the sync by eye.")
	}
	e.Report.ID = string(name)
	e.Note("Lined up at an offset of %s and a drift of %v ppm.", found.Offset, found.Drift)
	both, _ := e.FindClips([]id.Clip{lead.ID, name})
	return e.Timelines.Link(both)
}

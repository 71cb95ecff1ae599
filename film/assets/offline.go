package assets

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"

	"caskfilm/common/imports"
	"caskfilm/engine/jobs"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmeml"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Another editor's timeline knows a file only by its name and the times that it plays. These functions decide whether a file is that one.

// Requirements is what some clips need of their file.
type Requirements struct {
	NeedsPicture, NeedsSound bool
	// earliest and latest are the source times that the clips' windows begin at, and Reach is the last that they or their transitions play.
	earliest, latest, Reach mediatime.Ticks
}

// Add takes in what a clip plays during a span, on a kind of track.
func (r *Requirements) Add(clip timeline.Placed, shown mediatime.Range, kind timeline.TrackKind) {
	in, end := clip.In, clip.SourceOf(shown).End
	if clip.FreezeAt != nil {
		in, end = *clip.FreezeAt, *clip.FreezeAt+1
	}
	if !r.NeedsPicture && !r.NeedsSound {
		r.earliest, r.latest = in, in
	}
	r.earliest, r.latest, r.Reach = min(r.earliest, in), max(r.latest, in), max(r.Reach, end)
	r.NeedsPicture = r.NeedsPicture || kind == timeline.Video
	r.NeedsSound = r.NeedsSound || kind != timeline.Video || !clip.Muted && clip.FreezeAt == nil
}

// FitShift returns the first of some shifts that has every clip begin inside a file. One that ends outside it is shortened later.
func (r Requirements) FitShift(file library.Media, shifts []mediatime.Ticks) (mediatime.Ticks, bool) {
	const rounding = mediatime.Second / 20
	if r.NeedsPicture && file.Picture == nil || !r.NeedsPicture && file.Sound == nil {
		return 0, false
	}
	for _, shift := range shifts {
		if file.Kind == library.Image || r.earliest+shift > -rounding && r.latest+shift < file.Duration {
			return shift, true
		}
	}
	return 0, false
}

// match is a file, and what makes its clips' source times its own.
type match struct {
	imports.File
	Shift mediatime.Ticks
}

// Choose returns the one file among some of a name that has what the clips play. With no files at all it returns nothing.
func (r Requirements) Choose(anchor library.Anchor, files []probeResult) (chosen *match, doubt error) {
	for _, file := range files {
		shift, fits := r.FitShift(file.Media, anchor.CandidateShifts(file.Media))
		switch {
		case file.err != nil:
			doubt = file.err
		case !fits:
			doubt = fault.New(fault.BadMedia, "%s (%s, %s long, from timecode %s) does not have what the clips play, which starts %s after timecode 0",
				file.Path, file.Media.Kind, file.Media.Duration, cmp.Or(file.Media.Timecode, "0"), anchor.Start+r.earliest)
		case chosen == nil:
			chosen = &match{File: file.File, Shift: shift}
		case !chosen.Fingerprint.SameContent(file.Fingerprint):
			return nil, fault.Invalid("both %s and %s could be it; give asset_relink the asset_id and the right path", chosen.Path, file.Path)
		}
	}
	if chosen != nil {
		return chosen, nil
	}
	return nil, doubt
}

// requirementsOf is what an asset's clips need. Without clips, any file of its kind will do.
func requirementsOf(v edit.View, asset library.Asset, clips []id.Clip) (r Requirements, anchor library.Anchor) {
	if len(clips) == 0 {
		return Requirements{NeedsPicture: asset.Media.Picture != nil}, library.Anchor{HasStart: true}
	}
	placed, _ := v.FindClips(clips)
	for _, clip := range placed {
		r.Add(clip, clip.Span(), v.Timelines.TrackOf(clip.Clip).Kind)
	}
	return r, *asset.Offline
}

// findOffline looks under a folder for the files of those assets that have never been seen,
// and says why any of the right name was not taken.
func findOffline(
	ctx context.Context, c edit.Call, v edit.View, root string, assets []library.Asset,
) (found map[id.Asset]match, doubts []string) {
	nameOf := func(asset library.Asset) string { return naming.Key(filepath.Base(asset.Path)) }
	assets = slices.DeleteFunc(slices.Clone(assets), func(asset library.Asset) bool { return asset.Offline == nil })
	if len(assets) == 0 {
		return nil, nil
	}
	names := map[string]bool{}
	for _, asset := range assets {
		names[nameOf(asset)] = true
	}
	// A file that was not reached may have the same name as one that was.
	unfinished := func(cause error) []string {
		return []string{fmt.Sprintf("The search by name did not finish (%v); name a folder nearer the files.", cause)}
	}
	named, err := library.FindByName(ctx, root, names)
	if err != nil {
		return nil, unfinished(err)
	}
	probed, err := ProbeAll(ctx, c, slices.Concat(slices.Collect(maps.Values(named))...), func(jobs.Progress) {})
	if err != nil {
		return nil, unfinished(err)
	}
	found, uses := map[id.Asset]match{}, v.Timelines.Uses()
	for _, asset := range assets {
		needed, anchor := requirementsOf(v, asset, uses[asset.ID])
		if chosen, doubt := needed.Choose(anchor, probed.Of(named[nameOf(asset)])); chosen != nil {
			found[asset.ID] = *chosen
		} else if doubt != nil && len(doubts) < 10 {
			doubts = append(doubts, fmt.Sprintf("%s was not relinked: %v.", ListNames([]library.Asset{asset}), doubt))
		}
	}
	return found, doubts
}

// relinkOffline takes the user's word for which file it is. With replace, a copy that has lost its timecode is taken to start on the hour.
func relinkOffline(
	ctx context.Context, c edit.Call, v edit.View, asset library.Asset, file imports.File, replace bool,
) (edit.Report, error) {
	needed, anchor := requirementsOf(v, asset, v.Timelines.Uses()[asset.ID])
	chosen, doubt := needed.Choose(anchor, []probeResult{{File: file}})
	if rate := cmp.Or(anchor.CountRate, file.Media.TimecodeRate()); chosen == nil && replace && rate.Nominal() > 0 {
		hour := rate.Time(3600 * rate.Nominal())
		if shift, fits := needed.FitShift(file.Media, []mediatime.Ticks{-needed.earliest.Floor(hour)}); fits {
			chosen = &match{File: file, Shift: shift}
		}
	}
	if chosen == nil {
		return edit.Report{}, fmt.Errorf("%w; with replace, a file is taken to start at the whole hour before that", doubt)
	}
	return updateAssets(ctx, c, v, []id.Asset{asset.ID}, func(e *edit.Edit, asset *library.Asset) error {
		bringOnline(e, asset, *chosen)
		return nil
	})
}

// bringOnline gives an offline asset its file, and its clips that file's own times.
func bringOnline(e *edit.Edit, asset *library.Asset, file match) {
	if asset.Offline == nil { // another call has just done so
		return
	}
	stated := *asset
	warnOfOtherRate(e, stated, file.Media)
	*asset = file.ApplyTo(*asset, e.Dir)
	asset.Offline = nil
	asset.Modifiers = asset.Modifiers.Retimed(func(t mediatime.Ticks) mediatime.Ticks { return t + file.Shift })
	extent := film.ExtentOf(file.Media)
	clips, _ := e.FindClips(e.Timelines.Uses()[asset.ID])
	for _, clip := range clips {
		format := e.Timelines.TimelineOf(clip.Track).Format
		if picture := stated.Media.Picture; picture != nil && stated.Offline.IgnoresRotation {
			if upright, differs := xmeml.UndoFlagRotationLater(clip, image.Pt(picture.Width, picture.Height), file.Media, format); differs {
				others := clip.Modifiers.Keep(func(m effect.Modifier) bool { return !m.PlacesOnly() })
				clip.Modifiers = append(others, upright.WithNewIDs(e.IDs)...)
			}
		}
		fitted := extent.Conform(model.ShiftSource(clip, file.Shift), format.Rate)
		if fitted.Link != "" {
			fitted.Sync += file.Shift
		}
		switch {
		case fitted.Length <= 0 || !extent.Sound && e.Timelines.TrackOf(clip.Clip).Kind != timeline.Video:
			e.Warn("%s was removed, since %s has nothing of what it played.", clip.ID, asset.Name)
			e.Timelines.Delete([]timeline.Placed{clip})
		case fitted.Span() != clip.Span():
			e.Warn("%s was shortened to what %s has.", clip.ID, asset.Name)
			e.Timelines.Delete([]timeline.Placed{clip})
			e.Timelines.Add(fitted.Clip, fitted.Start)
		default:
			e.Timelines.Change(clip.ID, func(c *timeline.Clip) { *c = fitted.Clip })
		}
	}
}

// warnOfOtherRate tells of footage that an EDL was perhaps counted in. Its clips cannot be counted again, since they may have been edited.
func warnOfOtherRate(e *edit.Edit, stated library.Asset, found library.Media) {
	counted, own := stated.Offline.CountRate, found.TimecodeRate()
	if found.Kind == library.Video && counted.Num != 0 && own.Num*counted.Den%(counted.Num*own.Den) != 0 {
		e.Warn("%s is at %s fps, and its EDL was read at %s. If the EDL is at the footage's rate, its cuts are out: import it again with fps.",
			stated.Name, own, counted)
	}
}

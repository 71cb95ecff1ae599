package assets

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"caskfilm/common/imports"
	"caskfilm/engine/jobs"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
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
	// countRate is the rate at which those times were counted, if they come from an EDL.
	countRate mediatime.Rate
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
			chosen = &match{File: file.File, Shift: shift, countRate: anchor.CountRate}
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

// nameSearch is what was found for the assets that have never been seen.
type nameSearch struct {
	found map[id.Asset]match
	// misfits are the files of an asset's name, where none was taken.
	misfits map[id.Asset]misfit
	// unfinished is why the search stopped. A file that was not reached may have the same name as one that was.
	unfinished error
}

type misfit struct {
	asset library.Asset
	files []probeResult
	cause error
}

// doubts says why files of the right name were not taken.
func (s nameSearch) doubts() (doubts []string) {
	if s.unfinished != nil {
		return []string{fmt.Sprintf("The search by name did not finish (%v); name a folder nearer the files.", s.unfinished)}
	}
	for _, name := range slices.SortedFunc(maps.Keys(s.misfits), id.Compare)[:min(len(s.misfits), 10)] {
		doubt := s.misfits[name]
		doubts = append(doubts, fmt.Sprintf("%s was not relinked: %v.", ListNames([]library.Asset{doubt.asset}), doubt.cause))
	}
	return doubts
}

// retryMisfits is for when the files that were found are online, which may have changed the rate at which an EDL is counted.
func (s nameSearch) retryMisfits(e *edit.Edit) {
	uses := e.Timelines.Uses()
	for _, name := range slices.SortedFunc(maps.Keys(s.misfits), id.Compare) {
		asset, _ := e.Assets.Get(name)
		if asset.Offline == nil {
			continue
		}
		needed, anchor := requirementsOf(e.View, asset, uses[name])
		if chosen, _ := needed.Choose(anchor, s.misfits[name].files); chosen != nil {
			bringOnline(e, &asset, *chosen)
			e.Assets.Put(name, asset)
			s.found[name] = *chosen
			delete(s.misfits, name)
		}
	}
}

// findOffline looks under a folder for the files of those assets that have never been seen.
func findOffline(ctx context.Context, c edit.Call, v edit.View, root string, assets []library.Asset) nameSearch {
	nameOf := func(asset library.Asset) string { return naming.Key(filepath.Base(asset.Path)) }
	assets = slices.DeleteFunc(slices.Clone(assets), func(asset library.Asset) bool { return asset.Offline == nil })
	if len(assets) == 0 {
		return nameSearch{}
	}
	names := map[string]bool{}
	for _, asset := range assets {
		names[nameOf(asset)] = true
	}
	named, err := library.FindByName(ctx, root, names)
	if err != nil {
		return nameSearch{unfinished: err}
	}
	probed, err := ProbeAll(ctx, c, slices.Concat(slices.Collect(maps.Values(named))...), func(jobs.Progress) {})
	if err != nil {
		return nameSearch{unfinished: err}
	}
	search, uses := nameSearch{found: map[id.Asset]match{}, misfits: map[id.Asset]misfit{}}, v.Timelines.Uses()
	for _, asset := range assets {
		needed, anchor := requirementsOf(v, asset, uses[asset.ID])
		files := probed.Of(named[nameOf(asset)])
		if chosen, doubt := needed.Choose(anchor, files); chosen != nil {
			search.found[asset.ID] = *chosen
		} else if doubt != nil {
			search.misfits[asset.ID] = misfit{asset: asset, files: files, cause: doubt}
		}
	}
	return search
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
			chosen = &match{File: file, Shift: shift, countRate: anchor.CountRate}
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

package assets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/film/flowlink"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// Relink points an asset at a file, or finds offline and overwritten assets anywhere under a folder by their contents.
// Those that came with an imported timeline, and have never been seen, are found by name.
func Relink(ctx context.Context, c edit.Call, name id.Asset, path string, replace bool) (edit.Report, error) {
	v, err := c.WritableView(ctx)
	if err != nil {
		return edit.Report{}, err
	}
	wanted := slices.DeleteFunc(slices.Collect(v.Assets.Values()), func(asset library.Asset) bool {
		_, presence := asset.Find(v.Dir)
		return presence == library.Present
	})
	if name != "" {
		if wanted, err = v.FindAssets([]id.Asset{name}); err != nil {
			return edit.Report{}, err
		}
	}
	info, err := os.Stat(path)
	if err != nil {
		return edit.Report{}, fault.New(fault.NotFound, "there is no file or folder at %s", path)
	}
	if isProject := library.FileOf(path) != path; name != "" && (!info.IsDir() || isProject && (replace || wanted[0].Media.Linked != nil)) {
		return relinkFile(ctx, c, v, wanted[0], path, replace)
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return edit.Report{}, err
	}
	searching, cancel := context.WithTimeout(ctx, c.MaxWait)
	defer cancel()
	found, unsure, err := library.FindMoved(searching, path, wanted)
	projects, twins := flowlink.FindMoved(searching, path, wanted)
	maps.Copy(found, projects)
	unsure = append(unsure, twins...)
	byName := findOffline(searching, c, v, path, wanted)
	for name, file := range byName.found {
		found[name] = library.Moved{Path: file.Path}
	}
	var doubts []string
	for _, doubt := range unsure[:min(len(unsure), 10)] {
		doubts = append(doubts, filmapp.Remedies.Explain(doubt).Error()+".")
	}
	if errors.Is(err, context.DeadlineExceeded) && len(found)+len(unsure) == 0 {
		return edit.Report{}, fault.New(fault.Timeout, "%s is too large to search in one call; name a folder nearer the files", path)
	}
	missing := slices.DeleteFunc(slices.Clone(wanted), func(asset library.Asset) bool { return found[asset.ID].Path != "" })
	if doubts := append(byName.doubts(), doubts...); len(found) == 0 && len(doubts) > 0 {
		return edit.Report{}, fault.New(fault.NotFound, "%s", strings.Join(doubts, " "))
	}
	if len(found) == 0 && len(missing) > 0 {
		return edit.Report{}, fault.New(fault.NotFound, "nothing under %s has the contents of %s; for a file that has changed, give asset_id, its path and replace",
			path, ListNames(missing))
	}
	c.Expected = v.Dir
	report, err := c.Edit(ctx, func(e *edit.Edit) error {
		// An imported timeline's assets are numbered in the order of their first use, and its first video sets its format.
		for _, name := range slices.SortedFunc(maps.Keys(found), id.Compare) {
			asset, err := e.Assets.Find(name)
			if err != nil {
				return err
			}
			if file, ok := byName.found[name]; ok {
				bringOnline(e, &asset, file)
			} else {
				asset = asset.Relinked(found[name].Path, found[name].Fingerprint, e.Dir)
			}
			e.Assets.Put(name, asset)
		}
		byName.retryMisfits(e)
		return nil
	})
	report.Warnings = slices.Concat(report.Warnings, byName.doubts(), doubts)
	missing = slices.DeleteFunc(missing, func(asset library.Asset) bool { return byName.found[asset.ID].Path != "" })
	if len(missing) > 0 {
		report.Warnings = append(report.Warnings, "Still not found: "+ListNames(missing)+".")
	}
	return report, err
}

func relinkFile(ctx context.Context, c edit.Call, v edit.View, asset library.Asset, path string, replace bool) (edit.Report, error) {
	source, err := c.Prober.Probe(ctx, path, asset.Interpretation)
	if err != nil {
		return edit.Report{}, filmapp.Remedies.Explain(err)
	}
	file, err := NewProbedFile(source)
	if err != nil {
		return edit.Report{}, err
	}
	if asset.Offline != nil {
		return relinkOffline(ctx, c, v, asset, file, replace)
	}
	same, err := file.Holds(ctx, asset, c.MaxWait)
	if err != nil {
		return edit.Report{}, err
	}
	if !same && !replace && cmp.Or(file.Media.Linked, asset.Media.Linked) != nil {
		return edit.Report{}, errOtherProject(path, asset)
	}
	if !same && !replace {
		return edit.Report{}, fault.New(fault.BadMedia, "%s does not have the contents of %s (it has %d bytes, and the original had %d); "+
			"set replace to use it all the same, as for a better copy of the same shot",
			path, ListNames([]library.Asset{asset}), source.Fingerprint.Size, asset.Fingerprint.Size)
	}
	return updateAssets(ctx, c, v, []id.Asset{asset.ID}, func(e *edit.Edit, asset *library.Asset) error {
		if same {
			*asset = asset.Relinked(file.Path, file.Fingerprint, e.Dir)
			return nil
		}
		if _, transcribed := e.Captions.TranscriptOf(asset.ID); transcribed {
			keepTranscriptIfSameLength(e, *asset, file.Media)
		}
		asset.Location, asset.Fingerprint, asset.Media = library.LocationOf(file.Path, e.Dir), file.Fingerprint, file.Media
		return filmapp.Remedies.Explain(asset.CheckReplaceable(e.Assets))
	})
}

// keepTranscriptIfSameLength takes a file of the same length for a better copy, in which the same is said.
func keepTranscriptIfSameLength(e *edit.Edit, asset library.Asset, now library.Media) {
	const padding = mediatime.Second / 4
	if now.Sound != nil && max(now.Duration-asset.Media.Duration, asset.Media.Duration-now.Duration) <= padding {
		e.Warn("%s keeps its transcript, since the new file is as long. If other words are said in it, transcribe it again.", asset.ID)
		return
	}
	e.Captions.Detach(asset.ID)
	e.Warn("The transcript of %s was of other footage, and has been removed.", asset.ID)
}

// ListNames names some assets for a message, by id and name.
func ListNames(assets []library.Asset) string {
	return fault.List(assets, 20, func(asset library.Asset) string { return fmt.Sprintf("%s (%s)", asset.ID, asset.Name) })
}

package exports

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/common/imports"
	"caskfilm/engine/jobs"
	"caskfilm/engine/projectdir"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/interchange"
	"caskfilm/film/interchange/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// mediaRef is one that an imported timeline plays.
type mediaRef struct {
	*model.Media
	assets.Requirements
	// rate is that of the first sequence that plays it.
	rate mediatime.Rate
	// probed is the file, if it was found, and mismatch says why one of its name was not taken.
	probed   *imports.File
	mismatch error

	asset id.Asset
	shift mediatime.Ticks
}

// statedPath is where the timeline says that the file is. Another system's path, or a server's, stands for the timeline's own folder.
func (f *mediaRef) statedPath(folder string) string {
	switch path := filepath.FromSlash(f.Path); {
	case strings.HasPrefix(f.Path, "//") || strings.Contains(f.Path, "://") || strings.HasSuffix(f.Path, "/") || f.Path == "":
	case filepath.IsAbs(path):
		return naming.OnDisk(filepath.Clean(path))
	case !strings.Contains(f.Path, ":/") && !strings.HasPrefix(f.Path, "/"):
		return naming.OnDisk(filepath.Join(folder, path))
	}
	return filepath.Join(folder, f.Name())
}

// findMedia looks for each file where the timeline says, then beside the timeline, and then among the library's, by name.
func (im *importer) findMedia(ctx context.Context, s edit.Analysis) error {
	if len(im.files) > library.MaxImport {
		return fault.New(fault.OutOfRange, "%s uses %d files; the most for one import is %d", im.path, len(im.files), library.MaxImport)
	}
	var err error
	if im.unpacked, err = im.Unpack(ctx, projectdir.Media(s.Dir)); err != nil {
		return err
	}
	folder, beside, inLibrary := im.Folder, map[string][]string{}, map[string][]string{}
	index := func(named map[string][]string, path string) {
		for _, name := range library.LookupNames(path) {
			named[name] = append(named[name], path)
		}
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if _, err := interchange.FormatOf(entry.Name()); err != nil {
			index(beside, filepath.Join(folder, entry.Name()))
		}
	}
	for asset := range s.Assets.Values() {
		if path, found := asset.Locate(s.Dir); found {
			index(inLibrary, path)
		}
	}
	places, paths := map[*mediaRef][][]string{}, []string{}
	for _, file := range im.files {
		name := naming.Key(file.Name())
		stated := file.statedPath(folder)
		places[file] = [][]string{{stated}}
		if !assets.IsFile(stated) {
			places[file] = [][]string{beside[name], inLibrary[name]}
		}
		paths = append(paths, slices.Concat(places[file]...)...)
	}
	probed, err := assets.ProbeAll(ctx, s.Call, paths, func(p jobs.Progress) { s.Progress(p.Fraction) })
	for _, file := range im.files {
		for _, candidates := range places[file] {
			if found, err := file.Choose(file.Anchor, probed.Of(candidates)); err != nil {
				file.mismatch = cmp.Or(file.mismatch, err)
			} else if found != nil && file.probed == nil {
				file.probed, file.shift, file.Found = &found.File, found.Shift, &found.Media
			}
		}
	}
	if err == nil && im.ResolveWithMedia() {
		*im = *newImporter(im.Document, im.path)
		return im.findMedia(ctx, s)
	}
	return err
}

// discardUnpacked is for an import that is refused, and so must leave nothing.
func (im *importer) discardUnpacked() {
	if im.unpacked != "" {
		os.RemoveAll(im.unpacked)
	}
}

// assignAssets gives each file its asset.
func (im *importer) assignAssets(e *edit.Edit) {
	var found, elsewhere []*mediaRef
	var probed []imports.File
	known := map[string][]library.Asset{}
	for asset := range e.Assets.Values() {
		known[asset.Path] = append(known[asset.Path], asset)
	}
	for _, file := range im.files {
		stated := file.statedPath(im.Folder)
		if file.probed != nil {
			found, probed = append(found, file), append(probed, *file.probed)
			if !assets.IsFile(stated) {
				elsewhere = append(elsewhere, file)
			}
			continue
		}
		if file.mismatch != nil {
			e.Warn("%s is left offline: %v.", file.Name(), file.mismatch)
		}
		asset := file.offlineAsset(e, stated, known[stated])
		file.asset = asset.ID
		if !slices.Contains(im.offline, asset.ID) {
			im.offline = append(im.offline, asset.ID)
		}
	}
	assets.AddFiles(e, probed)
	for i, file := range found {
		file.asset = id.Asset(e.Report.IDs[i])
	}
	e.Report.IDs = nil
	if len(elsewhere) > 0 {
		paths := fault.List(elsewhere, 10, func(f *mediaRef) string { return f.probed.Path })
		e.Note("These were not where the timeline says, and were matched by name: %s.", paths)
	}
}

// offlineAsset returns the one that the library has for a missing file's path, or else a new one made of what the timeline says.
func (f *mediaRef) offlineAsset(e *edit.Edit, path string, known []library.Asset) library.Asset {
	asset := library.Asset{Name: cleanText(f.Name(), "", 255), Location: library.LocationOf(path, e.Dir), Offline: &f.Anchor}
	for _, other := range known {
		if other.Offline != nil && *other.Offline == f.Anchor {
			asset, _ = e.Assets.Get(other.ID)
			continue
		}
		shift, fits := f.FitShift(other.Media, f.CandidateShifts(other.Media))
		if fits && other.Offline == nil && !assets.IsFile(path) {
			f.shift = shift
			return other
		}
	}
	media := &asset.Media
	if media.Picture == nil && (f.NeedsPicture || f.HasPicture) {
		side := func(stated, fallback int) int { return cmp.Or(min(max(stated, 0), library.MaxSide), fallback) }
		media.Picture = &library.Picture{
			Width:  side(f.Width, mediatime.DefaultFormat.Width),
			Height: side(f.Height, mediatime.DefaultFormat.Height),
			Rate:   cmp.Or(f.Rate, f.rate),
		}
	}
	if media.Sound == nil && !(f.Still && f.NeedsPicture) && (f.NeedsSound || f.Channels > 0) {
		media.Sound = &library.Sound{SampleRate: 48000, Channels: cmp.Or(min(f.Channels, 64), 2)}
	}
	media.Kind = library.Video
	media.Duration = min(max(media.Duration, f.Length, f.Reach), library.MaxDuration)
	if media.Picture == nil {
		media.Kind = library.Audio
	} else if f.Still && media.Sound == nil {
		media.Kind, media.Duration = library.Image, 0
		media.Picture = &library.Picture{Width: media.Picture.Width, Height: media.Picture.Height}
	} else if rate := media.TimecodeRate(); f.Start > 0 {
		media.Timecode = mediatime.Timecode{Frame: rate.Count(f.Start), Rate: rate}.String()
	}
	if asset.ID == "" {
		asset.ID = id.Next[id.Asset](e.IDs)
	}
	e.Assets.Put(asset.ID, asset)
	return asset
}

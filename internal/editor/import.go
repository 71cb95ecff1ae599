package editor

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/jobs"
	"caskfilm/internal/project"
	"caskfilm/library"
)

// Imported is the answer to an import.
type Imported struct {
	Report
	Refused []Refused `json:"refused,omitempty"`
	Pending
}

// Refused is a file that was not imported.
type Refused struct {
	Path string `json:"path"`
	*fault.Error
}

// mostRefusals bounds the answer when a folder is full of other things.
const mostRefusals = 40

// Import adds files, and the files in folders, to the library.
func (c Call) Import(paths []string) (Imported, error) {
	open, err := c.project()
	if err != nil {
		return Imported{}, err
	}
	if len(paths) == 0 {
		return Imported{}, fault.New(fault.InvalidArgument, "paths is empty; give at least one file or folder")
	}
	if err := open.Acquire(c.Ctx); err != nil {
		return Imported{}, err
	}
	label := fmt.Sprintf("Import %s (%.8s)", filepath.Base(paths[0]), cache.KeyOf(open.Dir, paths))
	imported, job, err := jobs.Promptly(c.Ctx, c.Jobs, c.Patience, jobs.Kind{Name: "import"}, label,
		func(ctx context.Context, report func(jobs.Progress)) (imported Imported, err error) {
			findings, err := c.renderer.Examiner.Gather(ctx, paths, func(done, of int) {
				report(jobs.Progress{Fraction: float64(done) / float64(of), Stage: "examining"})
			})
			if err != nil {
				return imported, err
			}
			arrivals, err := imported.sift(findings)
			if err != nil {
				return imported, err
			}
			output := delivery{Origin: c.Origin, Arrivals: arrivals}
			imported.Report, err = c.commit(open, open.Commit, output.apply)
			if err != nil && c.Ctx.Err() != nil { // the call is over, so this has become a job or been cancelled
				imported.Report, err = c.deliver(ctx, open, output)
			}
			if more := len(imported.Refused) - mostRefusals; more > 0 {
				imported.Refused = imported.Refused[:mostRefusals]
				imported.Warnings = append(imported.Warnings, fmt.Sprintf("%d more files were refused.", more))
			}
			return imported, err
		})
	if job != "" {
		imported.JobID, imported.Revision = job, open.Snapshot().Revision
	}
	return imported, err
}

// arrival is a file that has been examined, and is ready to join the library.
type arrival struct {
	Path        string              `json:"path"`
	Fingerprint library.Fingerprint `json:"fingerprint"`
	Media       library.Media       `json:"media"`
	Notes       []string            `json:"notes,omitempty"`
}

// arrivalOf resolves links in the file's folder, as they are in the project's, so that a relative path leads from one to the other.
func arrivalOf(source *library.Source) (arrival, error) {
	folder, err := filepath.EvalSymlinks(filepath.Dir(source.Path))
	path := filepath.Join(folder, filepath.Base(source.Path))
	if err == nil && !utf8.ValidString(path) {
		err = fault.New(fault.InvalidArgument, "%q has a name that is not valid Unicode; rename it", path)
	}
	return arrival{path, source.Fingerprint, source.Media, source.Notes}, err
}

// sift sets the refusals aside. With nothing left to import, they are the error.
func (i *Imported) sift(findings []library.Finding) (arrivals []arrival, err error) {
	var causes []string
	for _, finding := range findings {
		var arrived arrival
		if finding.Refusal == nil {
			arrived, finding.Refusal = arrivalOf(finding.Source)
		}
		if finding.Refusal == nil {
			arrivals = append(arrivals, arrived)
			continue
		}
		i.Refused = append(i.Refused, Refused{finding.Path, fault.From(finding.Refusal)})
		causes = append(causes, finding.Refusal.Error())
	}
	if len(arrivals) == 0 {
		return nil, fault.New(i.Refused[0].Code, "nothing was imported: %s", strings.Join(causes[:min(len(causes), mostRefusals)], ". "))
	}
	return arrivals, nil
}

// admit adds files to the library. One that is already there keeps its id, and is read anew if it has changed.
func (e *Edit) admit(arrivals []arrival) {
	known := map[string][]id.Asset{}
	for asset := range e.Assets.Values() {
		for _, path := range asset.Places(e.dir) {
			known[path] = append(known[path], asset.ID)
		}
	}
	for _, arrived := range arrivals {
		asset, exists := e.recognise(arrived, known[arrived.Path])
		if !exists {
			asset = arrived.into(library.Asset{ID: id.Next[id.Asset](e.IDs), Name: filepath.Base(arrived.Path)}, e.dir)
			e.Assets.Put(asset.ID, asset)
			known[arrived.Path] = append(known[arrived.Path], asset.ID)
		} else if !asset.Fingerprint.SameContent(arrived.Fingerprint) {
			arrived.Notes = append(arrived.Notes, e.refresh(asset, arrived))
		}
		e.report.IDs = append(e.report.IDs, string(asset.ID))
		for _, note := range arrived.Notes {
			e.report.Warnings = append(e.report.Warnings, fmt.Sprintf("%s (%s): %s.", asset.Name, asset.ID, note))
		}
	}
	e.pairLivePhotos()
}

// recognise finds the asset that a file is, among those that have had its path. Other contents at a path where an asset
// only used to be are another file: cameras give the same names again on every card.
func (e *Edit) recognise(arrived arrival, candidates []id.Asset) (library.Asset, bool) {
	assets, _ := e.findAssets(candidates)
	i := slices.IndexFunc(assets, func(asset library.Asset) bool { return asset.Fingerprint.SameContent(arrived.Fingerprint) })
	if i < 0 {
		i = slices.IndexFunc(assets, func(asset library.Asset) bool {
			now, _ := asset.Locate(e.dir)
			return now == arrived.Path
		})
	}
	if i < 0 {
		return library.Asset{}, false
	}
	return assets[i], true
}

func (a arrival) into(asset library.Asset, projectDir string) library.Asset {
	asset.Location, asset.Fingerprint, asset.Media, asset.Reading = library.LocationOf(a.Path, projectDir), a.Fingerprint, a.Media, library.Reading{}
	return asset
}

// refresh reads an asset anew from its changed file, unless its clips would then not fit or it has redactions. It returns what to tell the caller.
func (e *Edit) refresh(asset library.Asset, arrived arrival) string {
	if err := asset.CheckReplaceable(e.Assets); err != nil {
		return fmt.Sprintf("the file has changed, and was not read anew: %v", err)
	}
	clips, _ := e.findClips(e.Cut.Uses()[asset.ID])
	for _, clip := range clips {
		track, _ := e.Cut.Tracks.Get(clip.Track)
		if err := project.ExtentOf(arrived.Media).Admits(clip.Clip, track, e.Cut.TimelineOf(track.ID).Format.Rate); err != nil {
			return fmt.Sprintf("the file has been replaced by one that does not fit %s (%v), so it was not read anew; trim or delete that clip first", clip.ID, err)
		}
	}
	e.Assets.Put(asset.ID, arrived.into(asset, e.dir))
	return fmt.Sprintf("the file has changed and was read anew, without any corrections from asset_interpret; its %d clips play the new contents", len(clips))
}

// pairLivePhotos joins stills and videos to their other halves.
func (e *Edit) pairLivePhotos() {
	videos := map[string]library.Asset{}
	for asset := range e.Assets.Values() {
		if asset.Media.Kind == library.Video && asset.Pair == "" {
			videos[library.Stem(asset.Path)] = asset
		}
	}
	for _, still := range slices.Collect(e.Assets.Values()) {
		if video, ok := videos[library.Stem(still.Path)]; ok && still.Pair == "" && still.PairsWith(video) {
			still.Pair, video.Pair = video.ID, still.ID
			e.Assets.Put(still.ID, still)
			e.Assets.Put(video.ID, video)
			delete(videos, library.Stem(still.Path))
		}
	}
}

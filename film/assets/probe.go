package assets

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"caskfilm/engine/jobs"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/decode"
)

// ProbedFile is a file that has been probed, and is ready to join the library.
type ProbedFile struct {
	Path        string              `json:"path"`
	Fingerprint library.Fingerprint `json:"fingerprint"`
	Media       library.Media       `json:"media"`
	Notes       []string            `json:"notes,omitempty"`
	Encoding    string              `json:"encoding,omitempty"`
}

// NewProbedFile resolves links in the file's folder, as they are in the project's, so that a relative path leads from one to the other.
func NewProbedFile(source *decode.Source) (ProbedFile, error) {
	folder, err := filepath.EvalSymlinks(filepath.Dir(source.Path))
	path := filepath.Join(folder, filepath.Base(source.Path))
	if err == nil && !utf8.ValidString(path) {
		err = fault.Invalid("%q has a name that is not valid Unicode; rename it", path)
	}
	var notes []string
	for _, note := range source.Notes {
		notes = append(notes, filmapp.Remedies.Text(note))
	}
	return ProbedFile{Path: path, Fingerprint: source.Fingerprint, Media: source.Media, Notes: notes, Encoding: source.Encoding}, err
}

// ApplyTo returns an asset with this as its file, and with no corrections but the encoding.
func (f ProbedFile) ApplyTo(asset library.Asset, projectDir string) library.Asset {
	asset.Location = library.LocationOf(f.Path, projectDir)
	asset.Fingerprint = f.Fingerprint
	asset.Media = f.Media
	asset.Interpretation = library.Interpretation{Encoding: f.Encoding}
	return asset
}

type probeResult struct {
	ProbedFile
	err error
}

// probeResults are by path.
type probeResults map[string]probeResult

// Of returns the results for those of some paths that have one.
func (all probeResults) Of(paths []string) (files []probeResult) {
	for _, path := range paths {
		if file, ok := all[path]; ok {
			files = append(files, file)
		}
	}
	return files
}

// ProbeAll probes those of some paths that are files.
func ProbeAll(ctx context.Context, c edit.Call, paths []string, report func(jobs.Progress)) (probeResults, error) {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool { return !IsFile(path) })
	results, err := c.Prober.ProbeAll(ctx, paths, library.Interpretation{}, func(done, of int) {
		report(jobs.Progress{Fraction: float64(done) / float64(of)})
	})
	all := probeResults{}
	for _, result := range results {
		if file := (probeResult{err: result.Err}); file.err != nil {
			all[result.Path] = file
		} else if result.Source != nil {
			file.ProbedFile, file.err = NewProbedFile(result.Source)
			all[result.Path] = file
		}
	}
	return all, err
}

// IsFile reports whether there is an ordinary file at a path.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

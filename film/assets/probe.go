package assets

import (
	"context"
	"os"
	"slices"

	"caskfilm/common/imports"
	"caskfilm/engine/jobs"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/library"
	"caskfilm/library/decode"
)

// NewProbedFile readies a file that has been probed to join the library.
func NewProbedFile(source *decode.Source) (imports.File, error) {
	return imports.NewFile(source, filmapp.Remedies)
}

type probeResult struct {
	imports.File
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
			file.File, file.err = NewProbedFile(result.Source)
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

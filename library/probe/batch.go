package probe

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/library/decode"
)

// Result is what came of probing one file: a source or an error.
type Result struct {
	Path   string
	Source *decode.Source
	Err    error
}

// ProbeAll probes files, and the files inside folders, side by side. Results keep the order
// of the paths; a folder's files come in natural order, so that shot 2 is before shot 10.
func (p *Prober) ProbeAll(
	ctx context.Context, paths []string, interp library.Interpretation, progress func(done, of int),
) ([]Result, error) {
	var list fileList
	for _, path := range paths {
		if err := list.add(path); err != nil {
			return nil, err
		}
	}
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(process.Cores() + 1)
	for i := range list {
		if result := &list[i]; result.Err == nil {
			group.Go(func() error {
				result.Source, result.Err = p.Probe(ctx, result.Path, interp)
				progress(int(done.Add(1)), len(list))
				if fault.Is(result.Err, fault.NoFFmpeg) {
					return result.Err
				}
				return ctx.Err()
			})
		}
	}
	return list, group.Wait()
}

type fileList []Result

func (l *fileList) add(path string) error {
	if len(*l) >= library.MaxImport {
		return fault.New(fault.OutOfRange, "that is more than %d files, the most for one import; import a few folders at a time", library.MaxImport)
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = errNotFound(path)
	case err == nil && info.IsDir() && !isLinkable(path):
		before := len(*l)
		if err := l.addFolder(path); err != nil || len(*l) > before {
			return err
		}
		err = fault.New(fault.NotFound, "the folder %s holds no media", path)
	}
	*l = append(*l, Result{Path: path, Err: err})
	return nil
}

func (l *fileList) addFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		*l = append(*l, Result{Path: dir, Err: err})
		return nil
	}
	natural := library.NaturalOrder()
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return natural(a.Name(), b.Name()) })
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case library.Ignored(entry.Name()):
		case isLinkable(path):
			err = l.add(path)
		case entry.IsDir():
			err = l.addFolder(path)
		case !isFolder(path): // a link to a folder could lead in a circle
			err = l.add(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isLinkable reports whether a path is the folder of a project that counts as one piece of media.
func isLinkable(path string) bool { return library.FileOf(path) != path }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func errNotFound(path string) error {
	entries, _ := os.ReadDir(filepath.Dir(path))
	nearest, ok := fault.Nearest(filepath.Base(path), func(yield func(string) bool) {
		for _, entry := range entries[:min(len(entries), library.MaxImport)] {
			if !yield(entry.Name()) {
				return
			}
		}
	})
	if !ok {
		return fault.New(fault.NotFound, "there is no file or folder at %s", path)
	}
	return fault.New(fault.NotFound, "there is no file or folder at %s; the nearest name there is %q", path, nearest)
}

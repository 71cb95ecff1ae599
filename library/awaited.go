package library

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"slices"

	"caskfilm/internal/naming"
	"caskfilm/media/mediatime"
)

// Anchor says how the source times in another editor's timeline relate to a file.
type Anchor struct {
	// Stated means that the timeline gives the timecode of the file's first frame. That is Start, and source times count from it.
	// Otherwise source times are timecodes.
	Stated bool            `json:"stated,omitempty"`
	Start  mediatime.Ticks `json:"start,omitempty"`
	// Counting is the rate at which timecodes were turned into times, if that is not the file's own.
	Counting mediatime.Rate `json:"counting,omitzero"`
}

// Shifts lists what may have to be added to source times to make them a file's own, likeliest first.
func (a Anchor) Shifts(file Media) []mediatime.Ticks {
	byTimecode := a.Start - file.StartAt(cmp.Or(a.Counting, file.TimecodeRate()))
	if a.Stated {
		return []mediatime.Ticks{0, byTimecode}
	}
	return []mediatime.Ticks{byTimecode, 0}
}

// NamesOf lists the names that a timeline may call a file by: its own, and that without its ending. Each is a [naming.Key].
func NamesOf(path string) []string {
	name := naming.Key(filepath.Base(path))
	if Ignored(name) {
		return nil
	}
	return slices.Compact([]string{name, Stem(name)})
}

// FindNamed looks in a folder and all below it for the files that answer to some names, each a [naming.Key].
func FindNamed(ctx context.Context, root string, names map[string]bool) (map[string][]string, error) {
	found := map[string][]string{}
	return found, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			for _, name := range NamesOf(path) {
				if names[name] {
					found[name] = append(found[name], path)
				}
			}
		}
		return ctx.Err()
	})
}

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
	// HasStart means that the timeline gives the timecode of the file's first frame. That is Start, and source times count from it.
	// Otherwise source times are timecodes.
	HasStart bool            `json:"stated,omitempty"`
	Start    mediatime.Ticks `json:"start,omitempty"`
	// CountRate is the rate at which timecodes were turned into times, if that is not the file's own.
	CountRate mediatime.Rate `json:"counting,omitzero"`
}

// CandidateShifts lists what may have to be added to source times to make them a file's own, likeliest first.
func (a Anchor) CandidateShifts(file Media) []mediatime.Ticks {
	byTimecode := a.Start - file.StartTime(cmp.Or(a.CountRate, file.TimecodeRate()))
	if a.HasStart {
		return []mediatime.Ticks{0, byTimecode}
	}
	return []mediatime.Ticks{byTimecode, 0}
}

// LookupNames lists the names that a timeline may call a file by: its own, and that without its extension. Each is a [naming.Key].
func LookupNames(path string) []string {
	name := naming.Key(filepath.Base(path))
	if Ignored(name) {
		return nil
	}
	return slices.Compact([]string{name, Stem(name)})
}

// FindByName looks in a folder and all below it for the files that answer to some names, each a [naming.Key].
func FindByName(ctx context.Context, root string, names map[string]bool) (map[string][]string, error) {
	found := map[string][]string{}
	return found, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			for _, name := range LookupNames(path) {
				if names[name] {
					found[name] = append(found[name], path)
				}
			}
		}
		return ctx.Err()
	})
}

package library

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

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

// TimecodeRate is the rate that the media's timecode counts in. Stills and sound have none.
func (m Media) TimecodeRate() mediatime.Rate {
	switch picture := m.Picture; {
	case picture == nil || picture.Rate.Num == 0:
		return mediatime.Rate{}
	case picture.Variable || !picture.Rate.Exact():
		return picture.Rate.Standard()
	}
	return m.Picture.Rate
}

// StartAt is the timecode of the first frame as a time, for a reader who counts at some rate. Without a timecode it is zero.
func (m Media) StartAt(counting mediatime.Rate) mediatime.Ticks {
	return StartOf(m.Timecode, cmp.Or(m.TimecodeRate(), counting), counting)
}

// StartOf is StartAt for a timecode at a rate. Its hours, minutes and seconds read the same at both rates.
func StartOf(timecode string, own, counting mediatime.Rate) mediatime.Ticks {
	if counting.Num == 0 {
		return 0
	}
	code, err := mediatime.ParseTimecode(timecode, own)
	if err != nil {
		return 0
	} else if own == counting {
		return own.Time(code.Frame)
	}
	last := strings.LastIndexAny(timecode, ":;")
	frames, _ := strconv.ParseInt(timecode[last+1:], 10, 64) // it has been parsed once
	if second, err := mediatime.ParseTimecode(timecode[:last+1]+"00", counting); err == nil {
		return counting.Time(second.Frame) + own.Time(frames)
	}
	code, _ = mediatime.ParseTimecode(strings.ReplaceAll(timecode, ";", ":"), own)
	return counting.Time(code.Frame/own.Nominal()*counting.Nominal()) + own.Time(frames)
}

// NamesOf lists the names that a timeline may call a file by: its own, and that without its ending. Each is a [naming.Key].
func NamesOf(path string) []string {
	name := naming.Key(filepath.Base(path))
	if passedOver(name) {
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

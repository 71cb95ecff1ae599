// Package subtitle reads and writes subtitle files, through go-astisub where that loses nothing.
//
// Its readers stop at the first bad cue, without always saying where, and take a bare < for a tag. So files are divided into cues here,
// each is given to it alone, and markup is taken out here. It does not know TTML's inherited times, so that format has its own reader.
package subtitle

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/asticode/go-astisub"
	"golang.org/x/text/unicode/norm"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/mediatime"
)

// Limits on a file.
const (
	maxBytes = 32 << 20
	// maxText is the most characters in a cue.
	maxText = 2000
	maxTime = 24 * mediatime.Hour
)

// Cue is plain text with its time.
type Cue struct {
	Span    mediatime.Range
	Text    string
	Speaker string
	Top     bool
	// Parts divide the text where the file gives a word its own time or another voice. Most cues have none.
	Parts []Part
	// highlightAt is the number of the first letter that is marked out, or 0.
	highlightAt int
}

// Part is a stretch of a cue's running text, with the spaces around it.
type Part struct {
	Start   mediatime.Ticks
	Text    string
	Speaker string
}

// ReadOptions says what a file does not say of itself.
type ReadOptions struct {
	Encoding string
	// Rate is that of times which count frames.
	Rate mediatime.Rate
}

// File is the cues of a file, and what was wrong with those that had to be left out.
type File struct {
	Cues     []Cue
	Language string
	Skipped  []string
	// clockWraps is set for a piece of a live stream, whose times run on while the 33-bit clock of its video goes round.
	clockWraps mediatime.Ticks
	rate       mediatime.Rate
	// countsFrames is set once a time has been read at that rate.
	countsFrames bool
}

type format struct {
	read  func(text string, into *File) error
	write func([]Cue, string) ([]byte, error)
}

var formats = map[string]format{
	".srt": {readSRT, writeSRT}, ".vtt": {readWebVTT, writeWebVTT}, ".ass": {readASS, writeASS}, ".ssa": {readASS, nil},
	".ttml": {readTTML, writeTTML}, ".xml": {readTTML, nil}, ".dfxp": {readTTML, nil}, stl: {readSTL, nil},
}

// stl is the one format that is not text.
const stl = ".stl"

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Read reads a file whose ending says its format.
func Read(path string, how ReadOptions) (file File, err error) {
	file.rate = how.Rate
	kind, known := formats[extension(path)]
	if !known {
		return file, fault.Invalid("%s does not end as a subtitle file does, in one of %v", path, slices.Sorted(maps.Keys(formats)))
	}
	data, err := textfile.Bytes(path, maxBytes)
	if err != nil {
		return file, err
	}
	text := string(data)
	if extension(path) != stl {
		if text, err = textfile.Decode(data, how.Encoding); err != nil {
			return file, fmt.Errorf("%s: %w", path, err)
		}
		text = strings.ReplaceAll(textfile.WithLineFeeds(text), "\x00", "\ufffd")
	}
	if err := kind.read(text, &file); err != nil {
		return file, fault.New(fault.BadMedia, "%s cannot be read: %v", path, err)
	}
	if len(file.Cues) == 0 {
		reasons := strings.TrimSuffix(": "+fault.List(file.Skipped, 5, strings.Clone), ": ")
		return file, fault.New(fault.BadMedia, "%s has no cues that can be read%s", path, reasons)
	}
	// Text that only grows is left for captions to show as it does, since that is also a style.
	if cues, scrolls := unroll(file.Cues); scrolls {
		file.Cues = cues
		file.Skipped = slices.DeleteFunc(file.Skipped, func(why string) bool { return strings.HasSuffix(why, noText) })
	}
	return file, nil
}

const noText = "has no text"

func (f *File) skip(line int, problem string, args ...any) {
	f.Skipped = append(f.Skipped, fmt.Sprintf("line %d ", line)+fmt.Sprintf(problem, args...))
}

// add tidies a cue, and keeps it if it can be shown.
func (f *File) add(line int, cue Cue) {
	var lines []string
	for text := range strings.Lines(strings.ReplaceAll(cue.Text, wordJoiner, "")) {
		if strings.TrimSpace(text) != "" {
			words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) && r != '\u00a0' || unicode.IsControl(r) })
			lines = append(lines, strings.TrimSpace(strings.Join(words, " ")))
		}
	}
	cue.Speaker = norm.NFC.String(cue.Speaker)
	cue.Parts = tidyParts(cue.Parts, cue.Span)
	cue.Text = norm.NFC.String(strings.Join(lines, "\n"))
	cue.Span.Start = max(cue.Span.Start, 0)
	switch {
	case cue.Span.End <= 0:
		f.skip(line, "ends before the film starts")
	case cue.Span.Empty():
		f.skip(line, "ends at %s, which is not after its start at %s", cue.Span.End, cue.Span.Start)
	case cue.Span.End > maxTime:
		f.skip(line, "ends at %s, after the 24 hours that a film can last", cue.Span.End)
	case cue.Text == "":
		f.skip(line, noText)
	case utf8.RuneCountInString(cue.Text) > maxText:
		f.skip(line, "has over %d characters", maxText)
	default:
		f.Cues = append(f.Cues, cue)
	}
}

func spanOf(item *astisub.Item) mediatime.Range {
	ticks := func(d time.Duration) mediatime.Ticks {
		return mediatime.Ticks(d.Milliseconds()) * mediatime.Millisecond
	}
	return mediatime.Range{Start: ticks(item.StartAt), End: ticks(item.EndAt)}
}

func textOf(item *astisub.Item, between string) string {
	var text strings.Builder
	for _, line := range item.Lines {
		for _, part := range line.Items {
			text.WriteString(part.Text + between)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

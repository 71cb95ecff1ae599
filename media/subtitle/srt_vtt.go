package subtitle

import (
	"errors"
	"fmt"
	"html"
	"regexp"
	"strings"

	"caskfilm/media/mediatime"

	"github.com/asticode/go-astisub"
)

// SRT and WebVTT are both blocks of a timing line and some text.

const timestamp = `\s*(-?)((?:\d{1,4}:)?\d{1,2}:\d{1,3}(?:[.,:;]\d{1,3})?)`

var (
	timingLine = regexp.MustCompile(`^` + timestamp + `\s*-->` + timestamp + `(\s.*)?$`)
	// looseTimingLine tells a timing line with a slip in it from text that has an arrow.
	looseTimingLine = regexp.MustCompile(`^\s*(-?\d+:\S*)?\s*-->\s*(-?\d+:.*)?$|^\s*-?\d+:\d.*-->|-->\s*-?\d+:\d`)
	cueNumber       = regexp.MustCompile(`^\s*\d+\s*$`)
	vttSignature    = regexp.MustCompile(`^\s*WEBVTT(\s|$)`)
	vttLanguage     = regexp.MustCompile(`(?m)^Language: *(\S+)`)
	notACue         = regexp.MustCompile(`^\s*(WEBVTT|NOTE|STYLE|REGION|Region:)(\s|$)`)
)

func readSRT(text string, into *File) error {
	readBlocks(text, false, into)
	return nil
}

func readWebVTT(text string, into *File) error {
	if !vttSignature.MatchString(text) {
		return errors.New("line 1 is not WEBVTT, which a WebVTT file starts with")
	}
	header, _, _ := strings.Cut(text, "-->")
	if found := vttLanguage.FindStringSubmatch(header); found != nil {
		into.Language = found[1]
	}
	if strings.Contains(header, "X-TIMESTAMP-MAP") {
		into.clockWraps = mediatime.PerSecond(90_000).Time(1 << 33).Round(mediatime.Millisecond)
	}
	readBlocks(text, true, into)
	return nil
}

func readBlocks(text string, vtt bool, into *File) {
	lines := strings.Split(text, "\n")
	blank := func(i int) bool { return i < 0 || i >= len(lines) || strings.TrimSpace(lines[i]) == "" }
	opens := func(i int) bool {
		return i < len(lines) && (looseTimingLine.MatchString(lines[i]) || vtt && blank(i-1) && strings.Contains(lines[i], "-->"))
	}
	// A name or a number on the line before a timing is the cue's, not text of the last.
	names := func(i int) bool {
		return !opens(i) && opens(i+1) && (blank(i-1) && vtt || !vtt && cueNumber.MatchString(lines[i]))
	}
	for i, styling := 0, false; i < len(lines); {
		first := i
		styling = styling || strings.TrimSpace(lines[first]) == "STYLE"
		for i++; !blank(first) && !names(first) && i < len(lines) && !opens(i) && !names(i); i++ {
			// An empty line ends a block, except that people leave them inside the text of an SRT cue.
			// YouTube puts a line of one space straight after the times.
			if i == first+2 && opens(first) && !notACue.MatchString(lines[i]) {
				continue
			}
			if blank(i-1) && !blank(i) && (vtt || !opens(first) || cueNumber.MatchString(lines[i])) {
				break
			}
		}
		switch {
		case blank(first), names(first), vtt && notACue.MatchString(lines[first]):
		case vtt && !opens(first) && styling && into.Cues == nil: // the rest of a style sheet that has an empty line
		case opens(first):
			into.readCue(first+1, lines[first], strings.Join(lines[first+1:i], "\n"))
		default:
			into.skip(first+1, "starts a cue that has no times: %.40q", strings.TrimSpace(lines[first]))
		}
	}
}

func (f *File) readCue(line int, times, text string) {
	parts := timingLine.FindStringSubmatch(times)
	span, err := f.spanIn(parts)
	if err != nil {
		f.skip(line, "%v: %.60q", err, strings.TrimSpace(times))
		return
	}
	cue := Cue{Span: span, Text: stripMarkup(text), Top: topPosition.MatchString(parts[5] + "\n" + text)}
	cue.Parts = partsOf(text, span.Start)
	cue.highlightAt = highlightStart(text)
	if f.clockWraps > 0 {
		cue = cue.shifted(span.Start%f.clockWraps - span.Start)
	}
	if voice := voiceTag.FindStringSubmatch(text); voice != nil {
		cue.Speaker = stripMarkup(strings.TrimSpace(voice[1]))
	}
	f.add(line, cue)
}

// timecode ends in a count of frames. Three digits in that place are milliseconds.
var timecode = regexp.MustCompile(`^\d+:\d+:\d+[:;]\d\d?$`)

// spanIn reads what timingLine matched.
func (f *File) spanIn(parts []string) (span mediatime.Range, err error) {
	unreadable := errors.New("does not have two times like 00:01:02,500")
	switch {
	case parts == nil:
		return span, unreadable
	case timecode.MatchString(parts[2]) || timecode.MatchString(parts[4]):
		if f.rate == (mediatime.Rate{}) {
			return span, errors.New("counts frames, so it needs the file's fps")
		}
		var codes [2]mediatime.Timecode
		for i, text := range []string{parts[2], parts[4]} {
			if codes[i], err = mediatime.ParseTimecode(text, f.rate); err != nil {
				return span, fmt.Errorf("cannot be read, since %w", err)
			}
		}
		span = mediatime.Range{Start: f.rate.Time(codes[0].Frame), End: f.rate.Time(codes[1].Frame)}
		f.countsFrames = true
	default:
		read, _ := astisub.ReadFromSRT(strings.NewReader(withComma(parts[2]) + " --> " + withComma(parts[4])))
		if read == nil || len(read.Items) != 1 {
			return span, unreadable
		}
		span = spanOf(read.Items[0])
	}
	if parts[1] != "" {
		span.Start = -span.Start
	}
	if parts[3] != "" {
		span.End = -span.End
	}
	return span, nil
}

func withComma(time string) string {
	if at := strings.LastIndex(time, ":"); strings.Count(time, ":") == 3 {
		return time[:at] + "," + time[at+1:]
	}
	return strings.Replace(time, ".", ",", 1)
}

var (
	// markup is only what these formats define, so that "a<b" and "<name>" stay text. Ruby annotations go whole.
	markup = regexp.MustCompile(`(?is)<rt(\.[^\s<>]*)?>.*?(</rt>|</ruby>|$)|</?(b|i|u|s|c|rt|ruby)(\.[^\s<>]*)?>|` +
		`</?(v|lang|font)([\s.][^<>]*)?>|<[\d:]+\.\d+>|\{\\[^{}]*\}`)
	entity = regexp.MustCompile(`&#?\w+;`)

	lineBreak   = regexp.MustCompile(`(?i)<br\s*/?>`)
	voiceTag    = regexp.MustCompile(`<v(?:\.\S*)?\s+([^<>]+)>`)
	topPosition = regexp.MustCompile(`\{(\\[^{}]*)?\\an[789]|^[^\n]*\sline:(\d|[12]?\d(\.\d+)?%)([\s,]|$)`)
)

func stripMarkup(text string) string {
	return entity.ReplaceAllStringFunc(markup.ReplaceAllString(lineBreak.ReplaceAllString(text, "\n"), ""), html.UnescapeString)
}

package subtitle

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/asticode/go-astisub"

	"caskfilm/media/mediatime"
)

// Escaped braces are hidden from astisub as characters that no text has.
var (
	hideBraces  = strings.NewReplacer(`\{`, "\ufdd0", `\}`, "\ufdd1")
	showBraces  = strings.NewReplacer("\ufdd0", "{", "\ufdd1", "}", `\h`, "\u00a0")
	assBreaks   = strings.NewReplacer(`\N`, "\n", `\n`, "\n")
	assOverride = regexp.MustCompile(`\{[^{}]*\}`)
	assPlacing  = regexp.MustCompile(`\{[^{}]*\\(an?\d|pos|move)`)
	assDrawing  = regexp.MustCompile(`\{[^{}]*\\p[1-9][^{}]*\}.*?(\{[^{}]*\\p0[^{}]*\}|$)`)
)

// topAlignments are those that put a style's text at the top, in each version's section of styles.
var topAlignments = map[string][]string{"[v4+ styles]": {"7", "8", "9"}, "[v4 styles]": {"5", "6", "7"}}

func readASS(text string, into *File) error {
	const events = "[events]"
	fields, topStyles := map[string][]string{}, map[string]bool{}
	section, number := "", 0
	for line := range strings.Lines(text) {
		number++
		key, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		key = strings.ToLower(strings.TrimSpace(key))
		switch {
		case strings.HasPrefix(key, "["):
			section = key
		case key == "format":
			fields[section] = strings.Split(strings.ToLower(strings.Join(strings.Fields(rest), "")), ",")
		case key == "style":
			style := valuesOf(fields[section], rest)
			topStyles[style["name"]] = slices.Contains(topAlignments[section], style["alignment"])
		case section == events && key == "dialogue":
			into.readEvent(number, fields[events], rest, topStyles)
		}
	}
	if fields[events] == nil {
		return errors.New("it has no [Events] section with a Format line")
	}
	return nil
}

func valuesOf(fields []string, line string) map[string]string {
	values := map[string]string{}
	for i, value := range strings.SplitN(line, ",", len(fields)) {
		values[fields[i]] = strings.TrimSpace(value)
	}
	return values
}

// readEvent passes on only the fields that matter, since a slip in a margin is no reason to lose a cue.
func (f *File) readEvent(line int, fields []string, event string, topStyles map[string]bool) {
	values := valuesOf(fields, event)
	times := timingLine.FindStringSubmatch(values["start"] + " --> " + values["end"])
	var read *astisub.Subtitles
	if times != nil && times[1]+times[3]+times[5] == "" {
		dotted := func(time string) string { return strings.Replace(withComma(time), ",", ".", 1) }
		text := assOverride.ReplaceAllString(assDrawing.ReplaceAllString(hideBraces.Replace(values["text"]), ""), "")
		script := fmt.Sprintf("[Events]\nFormat: Start, End, Text\nDialogue: %s,%s,%.*s", dotted(times[2]), dotted(times[4]), 2*maxText, text)
		read, _ = astisub.ReadFromSSA(strings.NewReader(script))
	}
	if read == nil || len(read.Items) != 1 {
		f.skip(line, "does not have two times like 0:01:02.50: %.60q", strings.TrimSpace(event))
		return
	}
	cue := Cue{Span: spanOf(read.Items[0]), Text: showBraces.Replace(textOf(read.Items[0], "")), Speaker: values["name"]}
	cue.Top = topPosition.MatchString("\n"+values["text"]) || topStyles[values["style"]] && !assPlacing.MatchString(values["text"])
	cue.Parts = syllablesOf(values["text"], cue)
	f.add(line, cue)
}

// assSyllable opens a piece of karaoke, and gives its length in hundredths of a second.
var assSyllable = regexp.MustCompile(`\{[^{}]*\\(?:k[fo]?|K)(\d{1,6})[^{}]*\}`)

func syllablesOf(text string, cue Cue) (parts []Part) {
	text = assDrawing.ReplaceAllString(hideBraces.Replace(text), "")
	tags, start := assSyllable.FindAllStringSubmatch(text, -1), cue.Span.Start
	for i, piece := range assSyllable.Split(text, -1) {
		syllable := showBraces.Replace(assBreaks.Replace(assOverride.ReplaceAllString(piece, "")))
		parts = append(parts, Part{Start: start, Text: syllable, Speaker: cue.Speaker})
		if i > 0 {
			hundredths, _ := strconv.Atoi(tags[i-1][1]) // the pattern admits only a few digits
			start += mediatime.Ticks(hundredths) * mediatime.Second / 100
		}
	}
	return parts
}

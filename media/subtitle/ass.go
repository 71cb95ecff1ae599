package subtitle

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/asticode/go-astisub"
)

// Escaped braces are hidden from astisub as characters that no text has.
var (
	hideBraces  = strings.NewReplacer(`\{`, "\ufdd0", `\}`, "\ufdd1")
	showBraces  = strings.NewReplacer("\ufdd0", "{", "\ufdd1", "}", `\h`, "\u00a0")
	assOverride = regexp.MustCompile(`\{[^{}]*\}`)
	assDrawing  = regexp.MustCompile(`\{[^{}]*\\p[1-9][^{}]*\}.*?(\{[^{}]*\\p0[^{}]*\}|$)`)
)

func readASS(text string, into *File) error {
	var fields []string
	events, number := false, 0
	for line := range strings.Lines(text) {
		number++
		key, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch key = strings.ToLower(strings.TrimSpace(key)); {
		case strings.HasPrefix(key, "["):
			events = key == "[events]"
		case events && key == "format":
			fields = strings.Split(strings.ToLower(strings.Join(strings.Fields(rest), "")), ",")
		case events && key == "dialogue":
			into.readEvent(number, fields, rest)
		}
	}
	if fields == nil {
		return errors.New("it has no [Events] section with a Format line")
	}
	return nil
}

// readEvent passes on only the fields that matter, since a slip in a margin is no reason to lose a cue.
func (f *File) readEvent(line int, fields []string, event string) {
	values := map[string]string{}
	for i, value := range strings.SplitN(event, ",", len(fields)) {
		values[fields[i]] = strings.TrimSpace(value)
	}
	times := timing.FindStringSubmatch(values["start"] + " --> " + values["end"])
	var read *astisub.Subtitles
	if times != nil && times[1]+times[3]+times[5] == "" {
		dotted := func(time string) string { return strings.Replace(withComma(time), ",", ".", 1) }
		text := assOverride.ReplaceAllString(assDrawing.ReplaceAllString(hideBraces.Replace(values["text"]), ""), "")
		read, _ = astisub.ReadFromSSA(strings.NewReader(fmt.Sprintf("[Events]\nFormat: Start, End, Text\nDialogue: %s,%s,%.*s", dotted(times[2]), dotted(times[4]), 2*MaxText, text)))
	}
	if read == nil || len(read.Items) != 1 {
		f.skip(line, "does not have two times like 0:01:02.50: %.60q", strings.TrimSpace(event))
		return
	}
	f.add(line, Cue{spanOf(read.Items[0]), showBraces.Replace(textOf(read.Items[0], "")), values["name"], atTheTop.MatchString("\n" + values["text"])})
}

package subtitle

import (
	"regexp"
	"strings"

	"caskfilm/media/speech"
)

// Passage is some text of a script, which has no times.
type Passage struct {
	Speaker string
	Text    string
	// Line counts from 1.
	Line int
	// An Aside may or may not be read aloud: a heading, or something in parentheses. Only the sound can tell.
	Aside bool
}

var (
	// unspoken matches notes in square or curly brackets, tags, and a time with what follows it in a subtitle file.
	unspoken = regexp.MustCompile(`\[(?:[^\[\]\n]*\n){0,3}[^\[\]\n]*\]|\{[^{}\n]*\}|【[^【】\n]*】|</?[a-zA-Z][^<>\n]*>|(?m:^.*\d ?--> ?\d.*$)`)
	// timeMark matches a time that opens a line, or is in parentheses.
	timeMark = regexp.MustCompile(`^` + clock + `(?:\s+-)?(?:\s+|$)|\s*\(` + clock + `\)`)
	// nameAndTime is how meeting services head each turn.
	nameAndTime    = regexp.MustCompile(`^(.{1,60}?)\s+` + clock + `$`)
	markdownLink   = regexp.MustCompile(`\[([^\[\]\n]+)\]\([^()\s]+\)`)
	bracketLabel   = regexp.MustCompile(`(?m)^\[([^\[\]\n]{1,60})\]:`)
	terminalColour = regexp.MustCompile(`\x1b\[[\d;]*m`)
	bullet         = regexp.MustCompile(`^(?:[#>*•–—-]+\s+)+`)
	emphasis       = strings.NewReplacer("**", "", "__", "", "*", "", "\u00ad", "", "\ufeff", "")
	// parenthesis also matches a direction between asterisks, and the number of an item.
	parenthesis = regexp.MustCompile(`\([^()]*\)|（[^（）]*）|\*[^*]+\*|^\d{1,3}[.)]\s`)
)

const clock = `\d{1,2}:\d\d(?::\d\d)?(?:[.,:]\d{1,3})?`

// ParseScript divides a plain-text script into passages. It takes out speakers' labels, times, Markdown, and notes in square brackets.
// The text has line feeds only.
func ParseScript(text string) (passages []Passage) {
	lines := scriptLines(text)
	cues := make([]Cue, 0, len(lines))
	alone := map[string]int{}
	for _, line := range lines {
		if line != "" {
			cues = append(cues, Cue{Text: line})
			alone[nameAlone(line)]++
		}
	}
	speakers, speaker := speakersIn(cues), ""
	mixedCase := text != strings.ToUpper(text)
	for i, line := range lines {
		add := func(text string, aside bool) {
			if text = strings.TrimSpace(emphasis.Replace(text)); text != "" {
				passages = append(passages, Passage{Speaker: speaker, Text: text, Line: i + 1, Aside: aside})
			}
		}
		if name := nameAlone(line); name != "" && (alone[name] > 1 || nameAndTime.MatchString(line) && len(alone) > 2) {
			speaker = name
			continue
		}
		heading := strings.HasPrefix(line, "#") || mixedCase && line == strings.ToUpper(line) && line != strings.ToLower(line)
		line = bullet.ReplaceAllString(line, "")
		if label, name := labelOf(line); speakers[name] && name != "" {
			speaker, line, heading = aside.ReplaceAllString(name, ""), line[len(label):], false
		} else if looksLikeName(name) && !heading {
			add(label, true)
			line = line[len(label):]
		}
		isTitle := len(passages) == 0 && len(cues) > 1 && !(speech.Token{Text: line}).EndsSentence() && i+1 < len(lines) && lines[i+1] == ""
		if heading || isTitle || nameAlone(line) != "" || strings.Trim(line, "0123456789") == "" {
			add(line, true)
			continue
		}
		from := 0
		for _, at := range parenthesis.FindAllStringIndex(line, -1) {
			add(line[from:at[0]], false)
			add(line[at[0]:at[1]], true)
			from = at[1]
		}
		add(line[from:], false)
	}
	return passages
}

// scriptLines returns a script's lines, without what is never spoken.
func scriptLines(text string) []string {
	text = markdownLink.ReplaceAllString(speech.NormaliseSpaces(text), "$1")
	text = terminalColour.ReplaceAllString(text, "")
	text = bracketLabel.ReplaceAllString(text, "$1:")
	text = unspoken.ReplaceAllStringFunc(text, func(note string) string { return strings.Repeat("\n", strings.Count(note, "\n")) })
	lines := strings.Split(strings.ReplaceAll(text, "**", ""), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(timeMark.ReplaceAllString(strings.Join(strings.FieldsFunc(line, isBlank), " "), ""))
	}
	return lines
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' }

// nameAlone returns the name on a line that may say only who speaks next: "ADA (V.O.)", "Ada:" or "Ada Lovelace 0:03".
func nameAlone(line string) string {
	name, marked := strings.CutSuffix(line, ":")
	if found := nameAndTime.FindStringSubmatch(name); found != nil {
		name, marked = found[1], true
	}
	name = strings.TrimSpace(aside.ReplaceAllString(name, ""))
	capitals := name == strings.ToUpper(name) && name != strings.ToLower(name) && !strings.ContainsAny(line, "!?,:")
	if (marked || capitals) && looksLikeName(name) && !(speech.Token{Text: name}).EndsSentence() {
		return name
	}
	return ""
}

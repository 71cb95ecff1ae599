package subtitle

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// Spoken returns the cues as a record of speech: in order, with each word once, and with speakers' names taken out of the text.
func (f File) Spoken() []Cue {
	cues := slices.Clone(f.Cues)
	for i, cue := range cues {
		cues[i].Text = speech.NormaliseSpaces(cue.Text)
		cues[i].Parts = slices.Clone(cue.Parts)
		for j, part := range cue.Parts {
			cues[i].Parts[j].Text = speech.NormaliseSpaces(part.Text)
		}
	}
	slices.SortStableFunc(cues, func(a, b Cue) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	cues, _ = unroll(mergeHighlights(cues))
	cues = extractSpeakers(cues)
	// A cue may stay on screen under the next, but nobody says two things at once.
	latest := map[string]int{}
	for i, cue := range cues {
		if j, spoke := latest[cue.Speaker]; spoke && cue.Span.Start > cues[j].allParts()[len(cues[j].allParts())-1].Start {
			cues[j].Span.End = min(cues[j].Span.End, cue.Span.Start)
		}
		latest[cue.Speaker] = i
	}
	return cues
}

var (
	// speakerLabel opens a line with "Ada: " as Zoom writes it, "[SPEAKER_00]: " as WhisperX does, or "(speaker 0)" as whisper.cpp does.
	speakerLabel = regexp.MustCompile(`^(?:>>+ ?|- ?)?(?:\[([^\[\]\n]{1,60})\]: ?|[(\[]((?i:speaker)[ _]?[\w?]+)[)\]] ?|` +
		`([^\s:：][^:：\n!?"]{0,59})(?::\s|：))`)
	// newVoice is how broadcast captions mark a speaker who has no name.
	newVoice     = regexp.MustCompile(`^>>+ ?`)
	numberedName = regexp.MustCompile(`(?i)^(speaker|spk|sprecher|locuteur|hablante|guest|participant|interviewer|person|s)[ _]?\d+$`)
	aside        = regexp.MustCompile(`\s*[(\[|,].*`)
	particles    = strings.Fields("al bin da de del der di dos du el la le van von")
)

func labelOf(text string) (whole, name string) {
	if found := speakerLabel.FindStringSubmatch(text); found != nil && len(found[0]) < len(text) {
		name = strings.TrimSpace(found[1] + found[2] + found[3])
		if strings.HasPrefix(name, "(") {
			name = strings.Trim(name, "()")
		}
		return found[0], name
	}
	return "", ""
}

// looksLikeName tells "Ada de Lis (she/her)" from "He said" and "Step 1".
func looksLikeName(name string) bool {
	const maxWords = 5
	words := strings.Fields(aside.ReplaceAllString(name, ""))
	unlike := func(word string) bool {
		first := []rune(word)[0]
		return !slices.Contains(particles, word) && (unicode.IsLower(first) || !unicode.IsLetter(first))
	}
	return numberedName.MatchString(name) || len(words) > 0 && len(words) <= maxWords && !slices.ContainsFunc(words, unlike)
}

// speakersIn decides which labels are names. It takes the whole file to tell, since a sentence too can start "Warning: ".
func speakersIn(cues []Cue) map[string]bool {
	counts := map[string]int{}
	var labelled, recurring, bare int
	for _, cue := range cues {
		if _, name := labelOf(cue.Text); name != "" && cue.Speaker == "" {
			counts[name]++
		} else {
			bare++
		}
	}
	for name, count := range counts {
		if count > 1 || looksLikeName(name) {
			labelled += count
		}
		if count > 1 && looksLikeName(name) {
			recurring++
		}
	}
	mostly := labelled > 1 && 2*labelled > len(cues)
	speakers := map[string]bool{}
	for name, count := range counts {
		cased := strings.ToLower(name) != name
		switch {
		case mostly: // where every cue has one, as in a meeting's record, so has a guest who speaks once
			speakers[name] = count > 1 || looksLikeName(name) || bare == 0
		case looksLikeName(name):
			fullName := len(cues) == 1 && strings.Contains(name, " ")
			telling := name == strings.ToUpper(name) || fullName || count > 1 && recurring > 1
			speakers[name] = numberedName.MatchString(name) || cased && telling
		}
	}
	return speakers
}

// extractSpeakers moves names from the text into Speaker. Where a file opens with one, each holds until the next.
func extractSpeakers(written []Cue) (cues []Cue) {
	for _, cue := range written {
		cues = append(cues, cue.splitTurns()...)
	}
	speakers, current, holds := speakersIn(cues), "", false
	for i, cue := range cues {
		if whole, name := labelOf(cue.Text); cue.Speaker == "" && speakers[name] {
			cue = cue.dropLetters(countLetters(whole))
			current = name
			holds = holds || i == 0
		} else if mark := newVoice.FindString(cue.Text); mark != "" {
			cue = cue.dropLetters(countLetters(mark))
			current = ""
		} else if !holds {
			current = ""
		}
		cue.Speaker = cmp.Or(cue.Speaker, current)
		cue.Parts = slices.Clone(cue.Parts)
		for j := range cue.Parts {
			cue.Parts[j].Speaker = cmp.Or(cue.Parts[j].Speaker, current)
		}
		cues[i] = cue
	}
	return cues
}

// splitTurns divides a cue whose lines each open with a label, and shares out its time by their lengths.
func (c Cue) splitTurns() (turns []Cue) {
	lines := strings.Split(c.Text, "\n")
	if c.Parts != nil || len(lines) == 1 || slices.ContainsFunc(lines, func(line string) bool { return !speakerLabel.MatchString(line) }) {
		return []Cue{c}
	}
	passed, total := 0, mediatime.Ticks(countLetters(c.Text))
	for _, line := range lines {
		turn := c
		turn.Text = line
		turn.Span.Start = c.Span.Start + c.Span.Length().Scaled(mediatime.Ticks(passed), total)
		passed += countLetters(line)
		turn.Span.End = c.Span.Start + c.Span.Length().Scaled(mediatime.Ticks(passed), total)
		turns = append(turns, turn)
	}
	return turns
}

package transcripts

import (
	"fmt"
	"slices"
	"strings"

	"caskfilm/captions"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Script is a page of what a timeline says.
type Script struct {
	Lines []ScriptLine `json:"lines"`
	session.Paging
	Notes []string `json:"notes,omitempty"`
}

// ScriptLine is about a sentence, and is what transcript_fix_line corrects. Clip and Speaker are given only where they change.
type ScriptLine struct {
	At      edit.Seconds `json:"at"`
	Clip    id.Clip      `json:"clip_id,omitempty"`
	Speaker string       `json:"speaker,omitempty"`
	// Text has a word's number, as #120, before every fifth word and wherever the numbers do not run on.
	Text string `json:"text"`
}

// ReadScript reads the lines that reach into a part of a timeline.
func ReadScript(c edit.Call, part edit.RangeArg, page session.Page) (script Script, err error) {
	subject, span, err := c.FindOpenRange(part)
	if err != nil {
		return script, err
	}
	v := edit.ViewOfSubject(subject)
	all := v.Reader().Speech(subject.Timeline.ID)
	lines := slices.DeleteFunc(captions.ScriptLines(all), func(line []captions.TimelineWord) bool {
		return line[len(line)-1].Span.End < span.Start || line[0].Span.Start >= span.End
	})
	several := slices.ContainsFunc(all, func(s captions.TimelineWord) bool { return !s.SameSpeaker(all[0]) })
	var last ScriptLine
	script.Lines, script.Paging = session.PageOf(lines, page, func(words []captions.TimelineWord) ScriptLine {
		line := ScriptLine{
			At:      edit.Seconds(words[0].Span.Start.Round(10 * mediatime.Millisecond)),
			Clip:    words[0].Clip,
			Speaker: words[0].Line.Speaker,
			Text:    numberedText(words),
		}
		if asset, _ := v.Assets.Get(words[0].Line.Asset); line.Speaker == "" && several {
			line.Speaker = library.Stem(asset.Name)
		}
		shown := line
		if line.Clip == last.Clip {
			shown.Clip = ""
		}
		if line.Speaker == last.Speaker {
			shown.Speaker = ""
		}
		last = line
		return shown
	})
	script.Notes = transcriptNotes(v, subject.Timeline.ID)
	return script, nil
}

func numberedText(words []captions.TimelineWord) string {
	const every = 5
	var text strings.Builder
	for i, word := range words {
		if i > 0 && !word.NoSpaceBefore {
			text.WriteByte(' ')
		}
		if number := word.ID.Number(); i == 0 || number%every == 0 || number != words[i-1].ID.Number()+1 {
			fmt.Fprintf(&text, "#%d ", number)
		}
		text.WriteString(word.Text)
	}
	return text.String()
}

// transcriptNotes says which of a timeline's sounds have no words yet.
func transcriptNotes(v edit.View, film id.Timeline) (notes []string) {
	var untranscribed []id.Asset
	seen := map[string]bool{}
	for films := []id.Timeline{film}; len(films) > 0; films = films[1:] {
		for _, track := range v.Timelines.TracksOf(films[0]) {
			for _, clip := range v.Timelines.ClipsIn(track.ID, timeline.Always) {
				audible := track.Kind != timeline.Music && clip.Outputs(effect.Sound, track)
				if !audible || seen[clip.SourceName()] || !v.Has(clip, effect.Sound) {
					continue
				}
				seen[clip.SourceName()] = true
				if _, has := v.Captions.TranscriptOf(clip.Asset); clip.Nested != "" {
					films = append(films, clip.Nested)
				} else if !has {
					untranscribed = append(untranscribed, clip.Asset)
				}
			}
		}
	}
	if untranscribed != nil {
		names := fault.List(untranscribed, 20, func(name id.Asset) string { return string(name) })
		notes = append(notes, "These have sound but no transcript; clip_transcribe those with speech: "+names+".")
	}
	return notes
}

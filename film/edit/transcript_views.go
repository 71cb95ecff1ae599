package edit

import (
	"caskfilm/captions"
	"caskfilm/internal/id"
	"caskfilm/media/speech"
)

// Line is a line of a transcript, in source time.
type Line struct {
	ID      id.Line `json:"id"`
	In      Seconds `json:"in"`
	Out     Seconds `json:"out"`
	Speaker string  `json:"speaker,omitempty"`
	Text    string  `json:"text"`
	Words   []Word  `json:"words,omitempty"`
}

// Word is a word of a line.
type Word struct {
	ID   id.Word `json:"id"`
	Text string  `json:"text"`
	In   Seconds `json:"in"`
	Out  Seconds `json:"out"`
	// Confidence is left out where it is certain, or not known.
	Confidence *float64 `json:"confidence,omitempty"`
}

// ShowLine describes a line with its words.
func ShowLine(line captions.Line) Line {
	shown := Line{
		ID:      line.ID,
		In:      ToMillis(line.Words[0].Start),
		Out:     ToMillis(line.Words[len(line.Words)-1].End),
		Speaker: line.Speaker,
		Text:    speech.Join(line.Words),
	}
	for _, word := range line.Words {
		one := Word{ID: word.ID, Text: word.Text, In: ToMillis(word.Start), Out: ToMillis(word.End)}
		if word.Uncertainty > 0 {
			one.Confidence = new(float64(100-word.Uncertainty) / 100)
		}
		shown.Words = append(shown.Words, one)
	}
	return shown
}

// WithoutWords leaves only the text.
func (l Line) WithoutWords() Line {
	l.Words = nil
	return l
}

// TranscriptSummary describes an asset's words.
type TranscriptSummary struct {
	Asset    id.Asset        `json:"asset_id"`
	Language speech.Language `json:"language,omitempty"`
	Source   string          `json:"source"`
	Caveat   string          `json:"caveat,omitempty"`
	Words    int             `json:"words"`
}

// SummarizeTranscript describes a transcript without its lines.
func SummarizeTranscript(t captions.Transcript, lines []captions.Line) TranscriptSummary {
	summary := TranscriptSummary{Asset: t.Asset, Language: t.Language, Source: t.Source, Caveat: t.Caveat}
	for _, line := range lines {
		summary.Words += len(line.Words)
	}
	return summary
}

package transcripts

import (
	"cmp"
	"strings"

	"caskfilm/captions"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// FixLineArgs is a line as it should read.
type FixLineArgs struct {
	LineID  id.Line `json:"line_id,omitempty"`
	WordID  id.Word `json:"word_id,omitempty" doc:"Instead: any word of a line of script_get."`
	Text    *string `json:"text,omitempty" max:"2000" doc:"The whole line. Empty removes it."`
	Speaker *string `json:"speaker,omitempty" max:"60"`
	edit.TimelineArg
}

// FixLine corrects a line's words, or says who speaks it.
func FixLine(e *edit.Edit, c FixLineArgs) error {
	if (c.LineID == "") == (c.WordID == "") || c.Text == nil && c.Speaker == nil {
		return fault.Invalid("give line_id or word_id, and text or speaker")
	}
	var meant []captions.WordRef
	if c.WordID != "" {
		subject, err := e.Subject(c.TimelineID)
		if err != nil {
			return err
		}
		reader := e.Reader()
		word, err := reader.FindWord(c.WordID)
		if err != nil {
			return err
		}
		c.LineID = word.Line.ID
		if c.Text != nil {
			meant = reader.WordsToCorrect(subject.Timeline.ID, word, *c.Text)
		}
	}
	if c.Text != nil && strings.TrimSpace(*c.Text) == "" && len(edit.SkipDeleted(e, []id.Line{c.LineID}, e.Captions.Lines.Get)) == 0 {
		return nil
	}
	line, err := e.Captions.Lines.Find(c.LineID)
	if err != nil {
		return err
	}
	line.Speaker = strings.TrimSpace(*cmp.Or(c.Speaker, &line.Speaker))
	e.Captions.Lines.Put(line.ID, line)
	if meant == nil {
		meant = line.Refs()
	}
	if c.Text != nil {
		e.Captions.Rewrite(meant, *c.Text)
	}
	return nil
}

// ReplaceWords corrects a phrase wherever it is said, in one asset or in all.
func ReplaceWords(e *edit.Edit, only id.Asset, phrase, with string) error {
	assets, err := transcribedAssets(e.View, only)
	if err != nil {
		return err
	}
	count, reader := 0, e.Reader()
	for _, asset := range assets {
		count += e.Captions.Replace(reader.Words(asset), strings.TrimSpace(phrase), strings.TrimSpace(with))
	}
	e.Note("Changed in %d places.", count)
	return nil
}

package fault

import (
	"errors"
	"fmt"
	"strings"
)

// Remedy names a way out of a failure. Code that the apps share gives only this, since each app has its own tools for it.
type Remedy string

const (
	ListStreams       Remedy = "list streams"
	PickSoundStream   Remedy = "pick a sound stream"
	PickChannel       Remedy = "pick a channel"
	ResetReading      Remedy = "reset how a file is read"
	RelinkByPath      Remedy = "relink by path"
	UseRedactedCopy   Remedy = "use the redacted copy"
	SuspendRedactions Remedy = "suspend the redactions"
	RenderShotAgain   Remedy = "render the shot again"
	SaveStillAgain    Remedy = "save the still again"
	AnimateWholeModel Remedy = "animate the whole model"
	ListParameters    Remedy = "list the parameters"
	CopyProject       Remedy = "copy the project"
	Transcribe        Remedy = "transcribe"
)

// Hint is a remedy, with the id that it acts on if its wording needs one.
type Hint struct {
	Remedy  Remedy
	Subject string
}

// New returns an error with a formatted message and this hint.
func (h Hint) New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...), hint: h}
}

// Note is a remark on something that did not fail. It may have a hint.
type Note struct {
	Text string
	Hint Hint
}

// Notef returns a note with a formatted text and no hint.
func Notef(format string, args ...any) Note { return Note{Text: fmt.Sprintf(format, args...)} }

// Remedies is one app's wording of each remedy, in which {subject} stands for the hint's subject.
type Remedies map[Remedy]string

// Text returns a note followed by its remedy, if the app has one.
func (r Remedies) Text(note Note) string {
	wording, ok := r[note.Hint.Remedy]
	if !ok {
		return note.Text
	}
	return note.Text + "; " + strings.ReplaceAll(wording, "{subject}", note.Hint.Subject)
}

// Explain ends an error's message with its remedy. An error with no hint, or nil, is returned as it is.
// An app calls this as soon as shared code returns the error, before its message can be printed into another.
func (r Remedies) Explain(err error) error {
	coded, ok := errors.AsType[*Error](err)
	if !ok || coded.hint == (Hint{}) {
		return err
	}
	return &Error{Code: coded.Code, Message: r.Text(Note{Text: err.Error(), Hint: coded.hint})}
}

// Missing is something that an engine lacks, and how to get it.
type Missing struct {
	What string `json:"what"`
	How  string `json:"how"`
}

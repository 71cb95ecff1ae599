// Package transcripts is the words of a film: transcribing, cutting by the script, and captions.
package transcripts

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/captions"
	"caskfilm/captions/recognise"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
	"caskfilm/timeline"
)

func nameSpeaker(lines []captions.Line, speaker string) {
	for i := range lines {
		lines[i].Speaker = cmp.Or(strings.TrimSpace(speaker), lines[i].Speaker)
	}
}

// speechAsset returns the asset that is named, or that is heard for a clip: its own, or if it is muted that of a linked microphone.
func speechAsset(v edit.View, name id.Clip, asset id.Asset) (library.Asset, error) {
	if (name == "") == (asset == "") {
		return library.Asset{}, fault.Invalid("give either clip_id or asset_id")
	} else if name != "" {
		clip, _, err := v.FindClip(name)
		if err != nil {
			return library.Asset{}, err
		}
		linked := v.Timelines.Linked(clip)
		clip = linked[max(slices.IndexFunc(linked, func(c timeline.Placed) bool { return !c.Muted && v.Has(c, effect.Sound) }), 0)]
		if asset = clip.Asset; asset == "" {
			return library.Asset{}, fault.Invalid("%s plays %s, not a file; name a clip or an asset that has the speech", name, clip.SourceName())
		}
	}
	found, err := v.Assets.Find(asset)
	if err == nil && found.Media.Sound == nil {
		err = fault.Invalid("%s (%s) has no sound", found.ID, found.Name)
	}
	return found, err
}

// attach overwrites no correction: a transcript that came meanwhile stays, unless it was to be replaced.
func attach(e *edit.Edit, t pendingTranscript) error {
	if _, has := e.Captions.TranscriptOf(t.Asset); has && !t.Replace {
		return nil
	} else if _, err := e.Assets.Find(t.Asset); err != nil {
		return err
	}
	return e.Captions.Attach(t.Transcript, t.Lines)
}

// ImportArgs is a transcript that was made elsewhere.
type ImportArgs struct {
	AssetID  id.Asset `json:"asset_id"`
	Language string   `json:"language,omitempty"`
	Speaker  string   `json:"speaker,omitempty" max:"60" doc:"Whose microphone this is."`
	SubtitleFormatArg
}

// SubtitleFormatArg is what a subtitle file may not say of itself.
type SubtitleFormatArg struct {
	EncodingArg
	FPS string `json:"fps,omitempty" doc:"The file's, if its times count frames, like 00:00:02:12."`
}

func (s SubtitleFormatArg) parse() (how subtitle.ReadOptions, err error) {
	if how.Encoding = s.Encoding; s.FPS != "" {
		how.Rate, err = edit.ParseFPS(s.FPS)
	}
	return how, err
}

// EncodingArg is for a text file that is not UTF-8.
type EncodingArg struct {
	Encoding string `json:"encoding,omitempty" doc:"Like windows-1252, if it is neither UTF-8 nor marked."`
}

// Import gives an asset the words of a subtitle file or of Whisper's JSON, in place of any that it had.
func Import(ctx context.Context, c edit.Call, path string, f ImportArgs) (edit.Report, error) {
	v, err := c.View()
	if err != nil {
		return edit.Report{}, err
	}
	asset, err := speechAsset(v, "", f.AssetID)
	if err != nil {
		return edit.Report{}, err
	}
	language, err := speech.ParseLanguage(f.Language)
	if err != nil {
		return edit.Report{}, err
	}
	how, err := f.parse()
	if err != nil {
		return edit.Report{}, err
	}
	heard, err := recognise.ReadFile(path, how, asset.Media)
	if err != nil {
		return edit.Report{}, err
	}
	nameSpeaker(heard.Lines, f.Speaker)
	return c.Edit(ctx, func(e *edit.Edit) error {
		asset, err := speechAsset(e.View, "", f.AssetID)
		if err != nil {
			return err
		}
		noteRebased(e, heard.Offset)
		lines := slices.DeleteFunc(slices.Clone(heard.Lines), func(line captions.Line) bool { return line.Words[0].Start >= asset.Media.Duration })
		if late := len(heard.Lines) - len(lines); len(lines) == 0 {
			return fault.New(fault.OutOfRange, "all of %s comes after %s ends, at %s; its times must be the file's own", path, asset.ID, asset.Media.Duration)
		} else if late > 0 {
			e.Warn("%d lines come after %s ends, at %s, and were left out.", late, asset.ID, asset.Media.Duration)
		}
		warnOfSkipped(e, heard.Skipped)
		transcript := captions.Transcript{
			Asset: asset.ID, Language: cmp.Or(language, heard.Language), Source: filepath.Base(path), Caveat: heard.Caveat,
		}
		return e.Captions.Attach(transcript, lines)
	})
}

func noteRebased(e *edit.Edit, by mediatime.Ticks) {
	if by > 0 {
		e.Note("The file's times count from %s, so they were moved back by that.", by)
	}
}

func warnOfSkipped(e *edit.Edit, skipped []string) {
	if len(skipped) > 0 {
		e.Warn("%d cues were left out: %s.", len(skipped), fault.List(skipped, 20, lists.Identity))
	}
}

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
		if c.LineID = word.Line.ID; c.Text != nil {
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
	count, reader := 0, e.Reader()
	for _, asset := range assets {
		count += e.Captions.Replace(reader.Words(asset), strings.TrimSpace(phrase), strings.TrimSpace(with))
	}
	e.Note("Changed in %d places.", count)
	return err
}

// transcribedAssets returns the one that is named, which must have a transcript, or all that have.
func transcribedAssets(v edit.View, only id.Asset) (assets []id.Asset, err error) {
	for transcript := range v.Captions.Transcripts.Values() {
		if cmp.Or(only, transcript.Asset) == transcript.Asset {
			assets = append(assets, transcript.Asset)
		}
	}
	if _, err := v.Assets.Find(only); only != "" && err != nil {
		return nil, err
	} else if assets == nil {
		return nil, fault.New(fault.NothingToDo, "%s has no transcript; clip_transcribe makes one, and transcript_import takes one made elsewhere", cmp.Or(string(only), "the project"))
	}
	return assets, nil
}

// Package transcripts is the words of a film: transcribing, cutting by the script, and captions.
package transcripts

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/captions"
	"caskfilm/captions/align"
	"caskfilm/captions/recognise"
	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/speech"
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
	}
	if name != "" {
		clip, _, err := v.FindClip(name)
		if err != nil {
			return library.Asset{}, err
		}
		linked := v.Timelines.Linked(clip)
		clip = linked[max(slices.IndexFunc(linked, func(c timeline.Placed) bool { return !c.Muted && v.Has(c, effect.Sound) }), 0)]
		asset = clip.Asset
		if asset == "" {
			return library.Asset{}, fault.Invalid("%s plays %s, not a file; name a clip or an asset that has the speech", name, clip.SourceName())
		}
	}
	found, err := v.Assets.Find(asset)
	if err == nil && found.Media.Sound == nil {
		err = fault.Invalid("%s (%s) has no sound", found.ID, found.Name)
	}
	return found, err
}

// ImportArgs is a transcript that was made elsewhere.
type ImportArgs struct {
	AssetID  id.Asset `json:"asset_id"`
	Language string   `json:"language,omitempty"`
	Speaker  string   `json:"speaker,omitempty" max:"60" doc:"Whose microphone this is."`
	SubtitleFormatArg
}

// Import gives an asset the words of a script, a subtitle file or Whisper's JSON, in place of any that it had.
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
	if align.IsScript(path) {
		return importScript(ctx, c, v, asset, path, language, f)
	}
	options, err := f.parse()
	if err != nil {
		return edit.Report{}, err
	}
	heard, err := recognise.ReadFile(path, options, asset.Media)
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
		isLate := func(line captions.Line) bool { return line.Words[0].Start >= asset.Media.Duration }
		lines := slices.DeleteFunc(slices.Clone(heard.Lines), isLate)
		if len(lines) == 0 {
			return fault.New(fault.OutOfRange, "all of %s comes after %s ends, at %s; its times must be the file's own", path, asset.ID, asset.Media.Duration)
		}
		if late := len(heard.Lines) - len(lines); late > 0 {
			e.Warn("%d lines come after %s ends, at %s, and were left out.", late, asset.ID, asset.Media.Duration)
		}
		warnOfSkipped(e, heard.Skipped)
		transcript := captions.Transcript{
			Asset: asset.ID, Language: cmp.Or(language, heard.Language), Source: filepath.Base(path), Caveat: heard.Caveat,
		}
		return e.Captions.Attach(transcript, lines)
	})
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
	}
	if assets == nil {
		return nil, fault.New(fault.NothingToDo, "%s has no transcript; clip_transcribe makes one, and transcript_import takes one made elsewhere", cmp.Or(string(only), "the project"))
	}
	return assets, nil
}

// Transcript is a page of an asset's lines.
type Transcript struct {
	edit.TranscriptSummary
	Lines []edit.Line `json:"lines"`
	session.Paging
}

// Read reads the lines in a part of a file.
func Read(c edit.Call, x assets.ExcerptArg, brief bool) (page Transcript, err error) {
	v, err := c.View()
	if err != nil {
		return page, err
	}
	asset, err := v.Assets.Find(x.AssetID)
	if err != nil {
		return page, err
	}
	if _, err := transcribedAssets(v, asset.ID); err != nil {
		return page, err
	}
	span, err := x.Of(asset)
	if err != nil {
		return page, err
	}
	transcript, _ := v.Captions.TranscriptOf(asset.ID)
	lines := v.Captions.LinesOf(asset.ID)
	page.TranscriptSummary = edit.SummarizeTranscript(transcript, lines)
	page.Caveat = "" // it came with the transcript
	lines = slices.DeleteFunc(lines, func(l captions.Line) bool {
		return l.Words[0].Start >= span.End || l.Words[len(l.Words)-1].End < span.Start
	})
	page.Lines, page.Paging = session.PageOf(lines, x.Page, func(line captions.Line) edit.Line {
		if brief {
			return edit.ShowLine(line).WithoutWords()
		}
		return edit.ShowLine(line)
	})
	return page, nil
}

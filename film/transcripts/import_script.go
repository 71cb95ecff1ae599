package transcripts

import (
	"context"
	"fmt"
	"path/filepath"

	"caskfilm/captions"
	"caskfilm/captions/align"
	"caskfilm/film/edit"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// importScript gives an asset the words of a text that has no times, where they are heard.
func importScript(
	ctx context.Context, c edit.Call, v edit.View, asset library.Asset, path string, language speech.Language, args ImportArgs,
) (edit.Report, error) {
	const listeningShare = 0.4 // of the progress
	script, err := align.ReadScript(path, args.Encoding)
	if err != nil {
		return edit.Report{}, err
	}
	query := cache.KeyOf(path, args, speech.Join(script))
	return c.EditAsJob(ctx, v, query, func(ctx context.Context, a edit.Analysis) (edit.Report, error) {
		source, err := a.SourceOf(ctx, asset.ID)
		if err != nil {
			return edit.Report{}, err
		}
		recording, err := align.Listen(ctx, a.Part(0, listeningShare), source)
		if err != nil {
			return edit.Report{}, err
		}
		aligned, err := recording.Align(ctx, script, language, a.Part(listeningShare, 1).Progress)
		if err != nil {
			return edit.Report{}, fmt.Errorf("%s cannot be aligned to %s (%s): %w", path, asset.ID, asset.Name, err)
		}
		nameSpeaker(aligned.Lines, args.Speaker)
		return a.Call.Edit(ctx, func(e *edit.Edit) error {
			if _, err := e.Assets.Find(asset.ID); err != nil {
				return err
			}
			warnOfMismatches(e, aligned, len(script))
			transcript := captions.Transcript{Asset: asset.ID, Language: aligned.Language, Source: filepath.Base(path)}
			return e.Captions.Attach(transcript, aligned.Lines)
		})
	})
}

func warnOfMismatches(e *edit.Edit, aligned align.Aligned, words int) {
	const listed = 20
	unsaid := 0
	for _, run := range aligned.Unsaid {
		unsaid += len(run)
	}
	if unsaid > 0 {
		describe := func(run align.Script) string { return fmt.Sprintf("%s (line %d)", quoteEnds(run), run[0].Passage.Line) }
		e.Warn("%d of the script's %d words are not heard, and were left out: %s.", unsaid, words, fault.List(aligned.Unsaid, listed, describe))
	}
	if len(aligned.Unscripted) > 0 {
		describe := func(span mediatime.Range) string {
			return edit.FormatTime(span.Start) + " to " + edit.FormatTime(span.End)
		}
		e.Warn("The file has speech or music that is not in the script, and has no words there: %s.", fault.List(aligned.Unscripted, listed, describe))
	}
}

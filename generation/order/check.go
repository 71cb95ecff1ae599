package order

import (
	"cmp"
	"context"
	"strings"

	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

var mediaKinds = map[generation.Kind]library.Kind{
	generation.Image: library.Image, generation.Video: library.Video, generation.Speech: library.Audio, generation.Sound: library.Audio,
}

// checkResult makes sure that the result is what was asked for and plays to its end. For speech, it settles the words' times.
func (r run) checkResult(ctx context.Context) error {
	source, err := r.Prober.Probe(ctx, r.ResultPath(), library.Interpretation{})
	if fault.Is(err, fault.BadMedia) || fault.Is(err, fault.OutOfRange) {
		return fault.New(fault.BadMedia, "%s", strings.Replace(err.Error(), r.ResultPath(), "the result", 1))
	}
	if err != nil {
		return err
	}
	if wanted := mediaKinds[r.Task.Request.Kind]; source.Media.Kind != wanted {
		return fault.New(fault.BadMedia, "the result is %s, not %s", source.Media.Kind, wanted)
	}
	r.Extension = extensionOf(source.Media)
	if r.Task.Request.Kind == generation.Speech {
		return r.timeWords(ctx, source) // which plays it
	}
	complaints, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: source.Input().To("-", ffmpeg.Options{"f": "null"})})
	if fault.Is(err, fault.RenderFailed) || err == nil && complaints.Summary != "" {
		return fault.New(fault.BadMedia, "the result is damaged: %s", cmp.Or(complaints.Summary, "it cannot be decoded"))
	}
	return err
}

func extensionOf(media library.Media) string {
	name := media.Demuxer
	switch {
	case media.Converter != "" && media.Kind == library.Image:
		name = string(media.Converter)
	case media.Kind == library.Image:
		name = media.Picture.Codec
	case media.Kind == library.Audio && name == "mov":
		name = "m4a"
	}
	return "." + cmp.Or(map[string]string{"mjpeg": "jpg", "mov": "mp4", "matroska": "mkv"}[name], name)
}

func (r run) timeWords(ctx context.Context, source *decode.Source) error {
	silences, err := analysis.Run{Cache: r.Cache, Progress: func(float64) {}}.Silences(ctx, source, analysis.LevelStep, nil)
	if fault.Is(err, fault.RenderFailed) {
		return fault.New(fault.BadMedia, "the result is damaged: %v", err)
	}
	if err != nil {
		return err
	}
	whole := mediatime.Span(0, source.Media.Duration)
	var pauses []mediatime.Range
	for _, silence := range silences.Spans {
		if silence.Length() >= generation.MinPause || silence.Start == whole.Start || silence.End == whole.End {
			pauses = append(pauses, silence)
		}
	}
	audible := whole.Without(pauses)
	if len(audible) == 0 {
		return fault.New(fault.BadMedia, "the result is silent")
	}
	if r.Words == nil {
		r.Words = generation.EstimateWords(speech.Tokenise(r.Task.Model.Spoken(r.Task.Request.Prompt)), audible)
		r.Estimated = true
	}
	earliest := whole.Start
	for i := range r.Words {
		word := &r.Words[i]
		word.Start = min(max(word.Start, earliest), whole.End)
		word.End = min(max(word.End, word.Start), whole.End)
		earliest = word.End
	}
	return nil
}

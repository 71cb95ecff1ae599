// Package align fits words to the sound of a recording: a whole script that has no times, or the words beside a cut.
package align

import (
	"context"

	"caskfilm/captions/recognise"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
	"caskfilm/media/phonetic"
)

// espeakProgram says how words are pronounced.
var espeakProgram = library.Helper{
	Program:      "espeak-ng",
	For:          "Scripts without times",
	HowToInstall: "`sudo apt-get install espeak-ng` or `brew install espeak-ng`",
}

// version changes whenever the same sound would give other frames.
const version = 1

// Recording is a file's sound, as it is listened to. It takes 11 MB for each hour.
type Recording struct {
	recognise.Fitter
	frames []phonetic.Frame
}

// Listen analyses a file's sound, or finds that in the cache.
func Listen(ctx context.Context, run analysis.Run, source *decode.Source) (Recording, error) {
	const levelsShare = 0.3 // of the progress
	fitter, err := recognise.NewFitter(ctx, run.Part(0, levelsShare), source)
	if err != nil {
		return Recording{}, err
	}
	analyse := func() ([]byte, error) {
		analyser := phonetic.NewAnalyser()
		add := func(left, right float32) { analyser.Add((left + right) / 2) }
		if err := run.Part(levelsShare, 1).EachSample(ctx, source, phonetic.SampleRate, add); err != nil {
			return nil, err
		}
		return phonetic.Pack(analyser.Frames), nil
	}
	packed, err := cache.Memo(run.Cache, cache.KeyOf("speech frames", version, source.ID), func() ([]byte, error) {
		return ffmpeg.RetryOnStall(analyse)
	})
	return Recording{Fitter: fitter, frames: phonetic.Unpack(packed)}, err
}

func (r Recording) whole() mediatime.Range {
	return mediatime.Span(0, mediatime.Ticks(len(r.frames))*phonetic.Step)
}

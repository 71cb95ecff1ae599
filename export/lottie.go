package export

import (
	"archive/zip"
	"bytes"
	"context"

	"caskfilm/export/destination"
	"caskfilm/export/preset"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// writeLottie puts a request's Lottie file at its destination.
func writeLottie(ctx context.Context, request Request) (Result, error) {
	contents, err := request.lottieFile()
	if err != nil {
		return Result{}, err
	}
	if limit := request.Preset.MaxBytes; limit > 0 && int64(len(contents)) > limit {
		return Result{}, errCannotSqueeze(request.Preset, int64(len(contents)))
	}
	out, err := request.Begin()
	if err != nil {
		return Result{}, err
	}
	defer out.Discard()
	if _, err := out.Write(contents); err != nil {
		return Result{}, err
	}
	size, err := destination.SyncDraft(out)
	if err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if err := request.CheckAgain(); err != nil {
		return Result{}, err
	}
	result := Result{
		Path: request.Path, Preset: preset.Lottie, Duration: mediatime.Seconds(request.Span.Length()),
		FrameCounts: request.allEncoded(), Bytes: size, Warnings: request.Warnings,
	}
	return result, request.Publish(out)
}

// previewLottie knows the size exactly, since the file has been made.
func previewLottie(request Request) (Preview, error) {
	contents, err := request.lottieFile()
	return Preview{
		Preset: preset.Lottie, Duration: mediatime.Seconds(request.Span.Length()), FrameCounts: request.allEncoded(),
		Stretches: []Stretch{}, EstimatedBytes: int64(len(contents)), EstimatedSeconds: 1, Warnings: request.Warnings,
	}, err
}

func (c Composition) allEncoded() FrameCounts {
	frames := int(c.Format.Rate.Count(c.Span.Length()))
	return FrameCounts{Frames: frames, Encoded: frames}
}

// lottieFile returns the JSON, or where the path asks for it, a dotLottie archive of version 1, which all its players read.
func (r Request) lottieFile() ([]byte, error) {
	if library.Ext(r.Path) != preset.DotLottieEnding {
		return r.Lottie, nil
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, entry := range []struct {
		name     string
		contents []byte
	}{
		{name: "manifest.json", contents: []byte(`{"version":"1.0","generator":"caskflow","animations":[{"id":"film"}]}`)},
		{name: "animations/film.json", contents: r.Lottie},
	} {
		file, err := archive.Create(entry.name)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(entry.contents); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

package probe

import (
	"bytes"
	"context"
	"image"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/still"
)

// convertColour gives a still that has a profile, or whose alpha is multiplied in, a plain sRGB copy in the cache to be read in its place.
func (e *Prober) convertColour(ctx context.Context, source *decode.Source, premultiplied bool) error {
	picture := source.Media.Picture
	if picture == nil || (picture.Profile == "" && !premultiplied) {
		return nil
	}
	pixels := still.Pixels{
		Size: image.Pt(picture.Width, picture.Height), Deep: ffmpeg.IsHighBitDepth(picture.PixelFormat),
		Alpha: picture.Alpha, Premultiplied: premultiplied,
	}
	key := cache.KeyOf("developed", probeVersion, source.FileKey, picture.Profile, picture.Colour)
	path, err := e.cache.File(key, "developed.pam", func(to string) error { return writeConverted(source, ctx, to, pixels) })
	if err != nil {
		return err
	}
	picture = new(*picture)
	picture.PixelFormat, picture.Colour.Matrix, picture.Colour.FullRange = rgbFormat(pixels.Deep, pixels.Alpha), library.RGB, true
	source.DecodePath, source.ColourConverted, source.Media.Picture = path, true, picture
	return nil
}

func rgbFormat(deep, alpha bool) string {
	switch {
	case deep && alpha:
		return "rgba64be"
	case deep:
		return "rgb48be"
	case alpha:
		return "rgba"
	}
	return "rgb24"
}

func writeConverted(s *decode.Source, ctx context.Context, path string, pixels still.Pixels) error {
	facts, err := readStillMetadata(s.Path)
	if err != nil {
		return err
	}
	var colour still.Colour
	if picture := s.Media.Picture; picture.Profile != "" {
		if colour, err = facts.Colour(isGrey(picture.PixelFormat)); err != nil {
			return err
		}
	}
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	defer out.Close()

	if pixels.CMYK = facts.CMYK; pixels.CMYK {
		pixels.Premultiplied = facts.Premultiplied
	}
	samples, sink := io.Pipe()
	var decoding errgroup.Group
	decoding.Go(func() error {
		defer sink.Close()
		if facts.CMYK {
			return decodeInks(*s, ctx, sink, facts, pixels, filepath.Dir(path))
		}
		return decodeSamples(s, ctx, sink, pixels)
	})
	err = still.ConvertToSRGB(out, samples, pixels, colour.Profile)
	io.Copy(io.Discard, samples)
	switch cause := decoding.Wait(); {
	case fault.Is(cause, fault.RenderFailed), cause == nil && (err == io.EOF || err == io.ErrUnexpectedEOF):
		return fault.New(fault.BadMedia, "its samples cannot be decoded")
	case cause != nil:
		return cause
	case err != nil:
		return err
	}
	return out.Close()
}

// decodeSamples writes four to a pixel.
func decodeSamples(s *decode.Source, ctx context.Context, to io.Writer, pixels still.Pixels) error {
	convert := ffmpeg.Chain("scale=iw:ih"+decode.ScaleOptions(s.Media.Picture.Colour), ffmpeg.F("format=%v", rgbFormat(pixels.Deep, true)))
	return decodeStill(s, ctx, to, convert)
}

func decodeStill(s *decode.Source, ctx context.Context, to io.Writer, convert string) error {
	output := ffmpeg.Options{"vf": convert, "frames:v": "1", "f": "rawvideo"}
	input := s.Input().With(ffmpeg.Options{"noautorotate": ""})
	_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: input.To(ffmpeg.Stdout, output), Stdout: to})
	return err
}

func decodeInks(s decode.Source, ctx context.Context, to io.Writer, facts still.Metadata, pixels still.Pixels, scratch string) error {
	file, err := os.ReadFile(s.Path)
	if err != nil {
		return err
	}
	facts.PatchCMYK(file)
	s.DecodePath = filepath.Join(scratch, "inks")
	if err := os.WriteFile(s.DecodePath, file, 0o600); err != nil {
		return err
	}
	defer os.Remove(s.DecodePath)
	var stored bytes.Buffer
	var inks []byte
	switch {
	case s.Media.Picture.Codec != "tiff":
		err = decodeStill(&s, ctx, &stored, "scale=iw:ih:flags=bilinear+accurate_rnd:in_range=pc:out_range=pc,format=yuva444p")
		inks = facts.JPEGToCMYK(stored.Bytes())
	case facts.ExtraSamples:
		err = decodeStill(&s, ctx, &stored, "format=gray")
		inks = facts.TIFFToCMYK(stored.Bytes(), pixels.Size.X)
	default:
		return decodeSamples(&s, ctx, to, pixels)
	}
	if err == nil {
		_, err = to.Write(inks)
	}
	return err
}

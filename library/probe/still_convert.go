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
func (p *Prober) convertColour(ctx context.Context, source *decode.Source, premultiplied bool) error {
	picture := source.Media.Picture
	if picture == nil || (picture.Profile == "" && !premultiplied) {
		return nil
	}
	pixels := still.Pixels{
		Size: image.Pt(picture.Width, picture.Height), Deep: ffmpeg.IsHighBitDepth(picture.PixelFormat),
		Alpha: picture.Alpha, Premultiplied: premultiplied,
	}
	key := cache.KeyOf("developed", probeVersion, source.FileKey, picture.Profile, picture.Colour)
	path, err := p.cache.File(key, "developed.pam", func(to string) error { return writeConverted(ctx, source, to, pixels) })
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

// writeConverted decodes a still and writes its sRGB copy.
func writeConverted(ctx context.Context, s *decode.Source, path string, pixels still.Pixels) error {
	meta, err := readStillMetadata(s.Path)
	if err != nil {
		return err
	}
	var colour still.Colour
	if picture := s.Media.Picture; picture.Profile != "" {
		if colour, err = meta.Colour(isGrey(picture.PixelFormat)); err != nil {
			return err
		}
	}
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	defer out.Close()

	pixels.CMYK = meta.CMYK
	if pixels.CMYK {
		pixels.Premultiplied = meta.Premultiplied
	}
	samples, sink := io.Pipe()
	var decoding errgroup.Group
	decoding.Go(func() error {
		defer sink.Close()
		if meta.CMYK {
			return decodeCMYK(ctx, *s, sink, meta, pixels, filepath.Dir(path))
		}
		return decodeSamples(ctx, s, sink, pixels)
	})
	err = still.ConvertToSRGB(out, samples, pixels, colour.Profile)
	io.Copy(io.Discard, samples)
	cause := decoding.Wait()
	switch {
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
func decodeSamples(ctx context.Context, s *decode.Source, to io.Writer, pixels still.Pixels) error {
	convert := ffmpeg.Chain("scale=iw:ih"+decode.ScaleOptions(s.Media.Picture.Colour), ffmpeg.F("format=%v", rgbFormat(pixels.Deep, true)))
	return decodeStill(ctx, s, to, convert)
}

func decodeStill(ctx context.Context, s *decode.Source, to io.Writer, convert string) error {
	output := ffmpeg.Options{"vf": convert, "frames:v": "1", "f": "rawvideo"}
	input := s.Input().With(ffmpeg.Options{"noautorotate": ""})
	_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: input.To(ffmpeg.Stdout, output), Stdout: to})
	return err
}

// decodeCMYK writes the inks as they are stored, from a patched copy of the file in a scratch folder.
func decodeCMYK(ctx context.Context, s decode.Source, to io.Writer, meta still.Metadata, pixels still.Pixels, scratch string) error {
	file, err := os.ReadFile(s.Path)
	if err != nil {
		return err
	}
	meta.PatchCMYK(file)
	s.DecodePath = filepath.Join(scratch, "inks")
	if err := os.WriteFile(s.DecodePath, file, 0o600); err != nil {
		return err
	}
	defer os.Remove(s.DecodePath)
	var stored bytes.Buffer
	var inks []byte
	switch {
	case s.Media.Picture.Codec != "tiff":
		err = decodeStill(ctx, &s, &stored, "scale=iw:ih:flags=bilinear+accurate_rnd:in_range=pc:out_range=pc,format=yuva444p")
		inks = meta.JPEGToCMYK(stored.Bytes())
	case meta.ExtraSamples:
		err = decodeStill(ctx, &s, &stored, "format=gray")
		inks = meta.TIFFToCMYK(stored.Bytes(), pixels.Size.X)
	default:
		return decodeSamples(ctx, &s, to, pixels)
	}
	if err == nil {
		_, err = to.Write(inks)
	}
	return err
}

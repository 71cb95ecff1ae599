package probe

import (
	"bytes"
	"context"
	"os"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/still"
)

func readStillMetadata(path string) (still.Metadata, error) {
	file, err := os.Open(path)
	if err != nil {
		return still.Metadata{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return still.Metadata{}, err
	}
	return still.Read(file, info.Size()), nil
}

func untileTo(to, path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var png bytes.Buffer
	if err := still.Untile(&png, file, library.MaxPixels); err != nil {
		return fault.New(fault.BadMedia, "it is a tiled TIFF that cannot be read (%v); save it again without tiles, or as a PNG", err)
	}
	return os.WriteFile(to, png.Bytes(), 0o666)
}

const truncatedNote = "it is cut off, as by a download or a copy that did not finish"

// explainStill gives the real cause where a picture that could not be read is cut off, or of a kind that ffmpeg does not decode.
func explainStill(path string, cause error) error {
	meta, err := readStillMetadata(path)
	switch {
	case err != nil || !fault.Is(cause, fault.BadMedia):
	case meta.Truncated:
		return fault.New(fault.BadMedia, "it is damaged: %s; get it again", truncatedNote)
	case meta.CMYK && meta.HalvedOneWay:
		return fault.New(fault.BadMedia, "it is a CMYK JPEG with 4:2:2 or similar subsampling, which ffmpeg cannot decode; save it again in RGB, or without subsampling")
	}
	return cause
}

// describeStill puts what a still's own file says in place of what ffprobe said of it, or of what its converter made.
func (p *Prober) describeStill(ctx context.Context, source decode.Source, found *description) error {
	meta, err := readStillMetadata(source.Path)
	if err != nil {
		return err
	}
	picture := found.Media.Picture
	if meta.Known || found.Media.Converter != "" { // a converter has turned it, and may have left the EXIF in
		picture.Orientation = exifOrientations[meta.Orientation]
	}
	if meta.Truncated {
		found.Notes = append(found.Notes, fault.Note{Text: truncatedNote + ", so a part of the picture may be missing"})
	}
	if meta.CMYK {
		picture.Alpha = meta.ExtraSamples // ffmpeg gives the plane that held the black as alpha
	} else {
		found.Premultiplied = meta.Premultiplied && picture.Alpha && found.Media.Converter == "" // a PNG's alpha is straight
	}

	colour, problem := meta.Colour(isGrey(picture.PixelFormat))
	if meta.Known || colour.Gamut != library.Gamut709 {
		picture.Colour.Transfer, picture.Colour.Gamut = colour.Transfer, colour.Gamut
		picture.Colour.Photo = colour.Gamut == library.GamutP3 || colour.Gamut == library.GamutAdobe
	}
	if colour.Profile != nil {
		picture.Profile = colour.Profile.Name
		source.Media = found.Media
		problem = p.convertColour(ctx, &source, found.Premultiplied)
		if problem != nil && !fault.Is(problem, fault.BadMedia) {
			return problem
		}
	}
	if problem != nil {
		picture.Profile = ""
		found.Notes = append(found.Notes, fault.Notef("its colour profile cannot be used (%v), so its colours may be off", problem))
	}
	return nil
}

func (p *fileProber) describeStill(ctx context.Context, media *library.Media) error {
	if len(p.report.Streams) == 0 || !decodable(p.report.Streams[0]) {
		return fault.New(fault.BadMedia, "it looks like a picture but cannot be decoded: it is damaged, an animated WebP, or over the limit of %d megapixels",
			library.MaxPixels/1_000_000)
	}
	stream := p.report.Streams[0]
	stream.PixelAspect = ffmpeg.Ratio{} // it comes from a density, which is for printing, and which no viewer heeds
	media.Kind, media.Picture = library.Image, describePicture(stream)
	if err := media.CheckLimits(); err != nil {
		return err
	}
	frame, err := p.firstFrame(ctx, stream)
	media.Picture.Orientation, media.Picture.Fields = stillOrientation(frame), ""
	const maxFramesInPhoto = 8
	if len(p.report.Frames) > maxFramesInPhoto {
		return errNoTimestamps
	}
	return err
}

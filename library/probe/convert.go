package probe

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
)

const (
	// heif pictures are often tiles, of which ffmpeg shows one, and keep their alpha and rotation apart from the pixels.
	heif library.Converter = "heif"
	// rasterise draws an SVG.
	rasterise library.Converter = "svg"
	// untile joins the tiles of a TIFF.
	untile library.Converter = "untile"
	// remux gives a broadcast whose clock jumps one that runs on.
	remux library.Converter = "rejoin"
	// dropUndecodable leaves out the streams that ffprobe stumbles on.
	dropUndecodable library.Converter = "sift"
)

var (
	heifHelper = library.Helper{
		Program:      "heif-convert",
		For:          "HEIC and AVIF pictures",
		HowToInstall: "`sudo apt-get install libheif-examples` or `brew install libheif`",
	}
	// Helpers lists the programs that converters need.
	Helpers = []library.Helper{heifHelper, svgHelper}
)

var (
	heifSignature = regexp.MustCompile(`(?s)^.{4}ftyp(heic|heix|heim|heis|mif1|avif)`)
	tiffSignature = regexp.MustCompile(`^(II\*\x00|MM\x00\*)`)
)

func converterFor(path string, head []byte) library.Converter {
	switch {
	case heifSignature.Match(head):
		return heif
	case isSVG(path, head):
		return rasterise
	case tiffSignature.Match(head):
		if meta, _ := readStillMetadata(path); meta.Tiled { // a file that cannot be read is for the probe to report
			return untile
		}
	}
	return ""
}

// describeMedia probes video, sound or a still, through a converter if it needs one.
func (p *Prober) describeMedia(
	ctx context.Context, source decode.Source, head []byte, choice streamChoice,
) (found description, err error) {
	converter := converterFor(source.Path, head)
	if converter == "" {
		found, err = probeFile(ctx, source.Path, choice)
		if errors.Is(err, errDiscontinuity) {
			converter, choice.remuxed = remux, true
		} else if err == errUnreadable && readHeader(source.Path).streamCount() > 0 {
			converter = dropUndecodable
		}
	}
	if converter != "" {
		source.DecodePath, err = p.convert(ctx, &source, converter)
		if err == nil {
			found, err = probeFile(ctx, source.DecodePath, choice)
		}
	}
	if converter == rasterise && err == nil {
		found.Notes = append(found.Notes, p.notesOnSVG(source.Path)...)
	}
	if converter == dropUndecodable {
		found.Notes = append(found.Notes, fault.Note{Text: "one of its streams cannot be decoded by this ffmpeg, and is left out; " + newerFFmpeg})
	}
	if err != nil && (converter == heif || !isMovie(head)) {
		return found, explainStill(source.Path, err)
	}
	found.Media.Converter = converter
	if err == nil && found.Media.Kind == library.Image {
		found.Media.Captured = cmp.Or(exifCaptureTime(head), found.Media.Captured)
		err = p.describeStill(ctx, source, &found)
	}
	return found, err
}

func isMovie(head []byte) bool { return len(head) > 8 && string(head[4:8]) == "ftyp" }

func (p *Prober) convert(ctx context.Context, source *decode.Source, converter library.Converter) (string, error) {
	name := "converted.png"
	if converter == remux || converter == dropUndecodable {
		name = "converted"
	}
	return p.cache.File(cache.KeyOf("converted", probeVersion, converter, source.FileKey), name, func(to string) error {
		switch converter {
		case heif:
			return convertHEIF(ctx, source.Path, to)
		case untile:
			return untileTo(to, source.Path)
		case dropUndecodable:
			return copyDecodableStreams(ctx, source.Path, to)
		case rasterise:
			return p.rasteriseSVG(ctx, source.Path, to)
		}
		return remuxBroadcast(ctx, source.Path, to)
	})
}

func convertHEIF(ctx context.Context, from, to string) error {
	if err := runHelper(ctx, heifHelper, nil, from, to); err != nil {
		return err
	}
	if _, err := os.Stat(to); err != nil { // a file with several pictures gives numbered ones
		return os.Rename(library.Stem(to)+"-1.png", to)
	}
	return nil
}

// remuxBroadcast relies on ffmpeg closing a clock's jumps whenever it is not told to keep the timestamps.
func remuxBroadcast(ctx context.Context, from, to string) error {
	input := ffmpeg.Input{URL: ffmpeg.FileURL(from), Options: ffmpeg.Options{
		"protocol_whitelist": "file", "format_whitelist": strings.Join(decode.BroadcastDemuxers, ","), "fflags": "+genpts",
	}}
	output := ffmpeg.Options{"map": "0", "sn": "", "dn": "", "ignore_unknown": "", "c": "copy", "f": "mpegts"}
	_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: input.To(ffmpeg.FileURL(to), output)})
	return err
}

func runHelper(ctx context.Context, h library.Helper, stdin io.Reader, args ...string) error {
	program, err := h.Locate(ctx)
	if err != nil {
		return err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stderr = stdin, &stderr
	err = process.RunBound(cmd)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fault.New(fault.BadMedia, "%s could not read it (%v): %.300s", h.Program, err, strings.TrimSpace(stderr.String()))
	}
	return nil
}

package ffmpeg

import (
	"maps"
	"strconv"

	builder "github.com/u2takey/ffmpeg-go"

	"caskfilm/media/mediatime"
)

// Options are ffmpeg's options by name, without the dash. An empty value makes a flag.
type Options map[string]string

// Input is something for ffmpeg to read.
type Input struct {
	URL     string
	Options Options
}

// Stdin is the input that a command's Stdin feeds.
func Stdin(options Options) Input { return Input{URL: "pipe:0", Options: options} }

// StdinFloats is Stdin for stereo 32-bit little-endian floats.
func StdinFloats(rate int) Input {
	return Stdin(Options{"f": "f32le", "ar": strconv.Itoa(rate), "ac": "2"})
}

// Stdout is the output that goes to a command's Stdout.
const Stdout = "pipe:1"

// FileURL keeps an absolute path from being read as an option or a protocol.
func FileURL(path string) string { return "file:" + path }

// File opens a local file with the demuxer that was found for it, and lets it open nothing else.
func File(path, demuxer string) Input {
	options := Options{"f": demuxer, "protocol_whitelist": "file"}
	if demuxer == "image2" {
		options["pattern_type"] = "none" // else a name with %d is a sequence
	}
	return Input{URL: FileURL(path), Options: options}
}

// With returns the input with more options.
func (in Input) With(more Options) Input {
	in.Options = in.Options.With(more)
	return in
}

// With returns a copy of the options with more.
func (o Options) With(more Options) Options {
	all := Options{}
	maps.Copy(all, o)
	maps.Copy(all, more)
	return all
}

// From starts reading at or before a time on the file's own clock, and drops nothing. With -copyts,
// filters then choose frames and samples by their timestamps, which is exact where seeking alone is not.
func (in Input) From(at mediatime.Ticks) Input {
	return in.With(Options{"ss": at.Decimal(), "seek_timestamp": "1", "noaccurate_seek": ""})
}

// To returns the arguments that turn this one input into one output.
func (in Input) To(url string, options Options) []string {
	return builder.Input(in.URL, in.Options.keywords()).Output(url, options.keywords()).GetArgs()
}

func (in Input) args() []string { return append(in.Options.Args(), "-i", in.URL) }

// Args returns the options as arguments, sorted by name.
func (o Options) Args() []string { return builder.ConvertKwargsToCmdLineArgs(o.keywords()) }

func (o Options) keywords() builder.KwArgs {
	keywords := builder.KwArgs{}
	for name, value := range o {
		keywords[name] = value
	}
	return keywords
}

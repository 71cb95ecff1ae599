package ffmpeg

import (
	"context"
	"encoding/json"
	"io"
	"strconv"
	"strings"
)

// allowedDemuxers are the containers that may be opened. Playlists such as HLS and concat are
// left out, because they make ffmpeg open other files and the network.
var allowedDemuxers = strings.Fields(`mov matroska mpegts mpeg avi flv asf mxf ogg nut dv gif apng ivf yuv4mpegpipe mpegvideo
	wav w64 aiff caf flac mp3 aac ac3 eac3 dts amr au wv ape
	image2 png_pipe jpeg_pipe webp_pipe bmp_pipe tiff_pipe exr_pipe dpx_pipe j2k_pipe psd_pipe ppm_pipe pgm_pipe qoi_pipe jpegxl_pipe`)

// MaxPixels is the largest picture that is decoded. It keeps a file that claims a huge size from taking all the memory.
const MaxPixels = 220_000_000

// Query says what to learn of a file beyond its streams.
type Query struct {
	// OnPacket is given every packet, in the order of the file.
	OnPacket func(Packet)
	// FirstFrames decodes the start of the file. It cannot be combined with OnPacket.
	FirstFrames bool
	// HeaderOnly decodes nothing, so that streams have only what the container says of them.
	HeaderOnly bool
}

// Probe describes a local file.
func Probe(ctx context.Context, path string, query Query) (Report, error) {
	entries := "format:stream"
	options := Options{
		"v": "error", "of": "json=compact=1", "protocol_whitelist": "file",
		"format_whitelist": strings.Join(allowedDemuxers, ","), "pattern_type": "none", "max_pixels": strconv.Itoa(MaxPixels),
	}
	switch {
	case query.OnPacket != nil:
		entries += ":packet=stream_index,pts,dts,duration,flags,size,pos"
	case query.FirstFrames:
		entries += ":frame"
		options["read_intervals"] = "%+#64"
	}
	options["show_entries"] = entries
	if query.HeaderOnly {
		options["nofind_stream_info"] = ""
	}

	output, sink := io.Pipe()
	ran := make(chan error, 1)
	go func() {
		_, err := ffprobe.run(ctx, Command{Args: Input{FileURL(path), options}.args(), Stdout: sink})
		sink.Close()
		ran <- err
	}()
	report, err := readReport(json.NewDecoder(output), query.OnPacket)
	io.Copy(io.Discard, output)
	if failure := <-ran; failure != nil {
		return Report{}, failure
	}
	return report, err
}

// readReport streams the packets, since a long file has millions.
func readReport(decoder *json.Decoder, onPacket func(Packet)) (report Report, err error) {
	sections := map[json.Token]any{"streams": &report.Streams, "format": &report.Format, "frames": &report.Frames}
	if _, err := decoder.Token(); err != nil {
		return report, err
	}
	for err == nil && decoder.More() {
		var name json.Token
		if name, err = decoder.Token(); err != nil {
			break
		}
		switch section, wanted := sections[name]; {
		case name == "packets":
			err = readPackets(decoder, onPacket)
		case wanted:
			err = decoder.Decode(section)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	return report, err
}

func readPackets(decoder *json.Decoder, onPacket func(Packet)) error {
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		var packet Packet
		if err := decoder.Decode(&packet); err != nil {
			return err
		}
		onPacket(packet)
	}
	_, err := decoder.Token()
	return err
}

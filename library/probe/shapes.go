package probe

import (
	"bytes"
	"cmp"
	"image"
	"os"
	"slices"

	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"
	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h265"

	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/demux"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/nal"
)

// findFraming finds a video's crop and its changes of shape.
func (p *fileProber) findFraming(found *description, stream ffmpeg.Stream, keys []decode.Packet) {
	h := readHeader(p.path)
	h.applyCrop(found.Media.Picture, p.report.Streams)
	found.Framing = decode.Framing{
		Shapes:    p.findShapes(found.Media, h, keys),
		Unaligned: true,
		Uncropped: slices.ContainsFunc(stream.SideData, func(side ffmpeg.SideData) bool { return side.Type == "Frame Cropping" }),
	}
}

// shape is what a sequence header says.
type shape struct {
	size   image.Point
	aspect library.PixelAspect
}

// shapeReader returns the shape that a key frame states, if it states one.
type shapeReader func(key decode.Packet) (shape, bool)

// resizableCodecs are the codecs whose frames can change size without a new stream.
var resizableCodecs = []string{"h264", "hevc", "vp8", "vp9", "av1", "mpeg4", "mjpeg", "flv1", "h263"}

// findShapes reads the headers of key frames.
func (p *fileProber) findShapes(media library.Media, h header, keys []decode.Packet) (found decode.Shapes) {
	picture, container := media.Picture, demux.Container(media.Demuxer)
	file, err := os.Open(p.path)
	if err != nil || len(keys) == 0 {
		return decode.Shapes{MayChange: true}
	}
	defer file.Close()
	var read shapeReader
	switch {
	case picture.Codec == "mpeg2video":
		read = mpeg2Shapes(file)
	case decode.NALCodecs[picture.Codec] != nil && slices.Contains(demux.Containers, container):
		read = nalShapes(picture.Codec, &demux.Reader{File: file, Container: container})
	default:
		return decode.Shapes{MayChange: slices.Contains(resizableCodecs, picture.Codec)}
	}
	found.MayChange = picture.Stream < len(h.mp4) && h.mp4[picture.Stream].Entries > 1
	if container == demux.MP4 && !hasInBandHeaders(read, keys) {
		return found
	}
	var last shape
	for _, key := range keys {
		now, stated := read(key)
		if !stated || now == last {
			continue
		}
		found.Change = found.Change || now.size != image.Pt(picture.Width, picture.Height)
		if last.size.X == 0 || now.aspect != last.aspect {
			width := now.aspect.Ratio() / picture.PixelAspect.Ratio()
			found.AspectChanges = append(found.AspectChanges, decode.AspectChange{From: key.Time, Width: width})
		}
		last = now
	}
	if len(found.AspectChanges) < 2 { // the container may well overrule the one shape
		found.AspectChanges = nil
	}
	found.Change = found.Change || found.AspectChanges != nil
	return found
}

// hasInBandHeaders spares a camera's file, which has its one header apart from its frames, from being read all along.
func hasInBandHeaders(read shapeReader, keys []decode.Packet) bool {
	return slices.ContainsFunc([]decode.Packet{keys[0], keys[len(keys)/2], keys[len(keys)-1]}, func(key decode.Packet) bool {
		_, stated := read(key)
		return stated
	})
}

func nalShapes(name string, frames *demux.Reader) shapeReader {
	codec := decode.NALCodecs[name]
	return func(key decode.Packet) (shape, bool) {
		units, _ := frames.LeadingUnits(codec, key.Offset, key.Size) // a damaged frame states nothing
		i := slices.IndexFunc(units, func(unit []byte) bool { return codec.Kind(unit) == nal.SPS })
		if i < 0 {
			return shape{}, false
		}
		return sequenceShape(name, units[i])
	}
}

func sequenceShape(codec string, unit []byte) (shape, bool) {
	if codec == "hevc" {
		var sps h265.SPS
		if sps.Unmarshal(unit) != nil {
			return shape{}, false
		}
		vui := cmp.Or(sps.VUI, &h265.SPS_VUI{})
		return shape{size: image.Pt(sps.Width(), sps.Height()), aspect: codedAspect(vui.AspectRatioIdc, vui.SarWidth, vui.SarHeight)}, true
	}
	var sps h264.SPS
	if sps.Unmarshal(unit) != nil {
		return shape{}, false
	}
	vui := cmp.Or(sps.VUI, &h264.SPS_VUI{})
	return shape{size: image.Pt(sps.Width(), sps.Height()), aspect: codedAspect(vui.AspectRatioIdc, vui.SarWidth, vui.SarHeight)}, true
}

// codedAspects is table E-1 of both H.264 and H.265.
var codedAspects = [][2]int{
	2: {12, 11}, {10, 11}, {16, 11}, {40, 33}, {24, 11}, {20, 11}, {32, 11}, {80, 33}, {18, 11}, {15, 11}, {64, 33}, {160, 99},
	{4, 3}, {3, 2}, {2, 1},
}

func codedAspect(code uint8, width, height uint16) library.PixelAspect {
	if int(code) < len(codedAspects) {
		return library.NewPixelAspect(codedAspects[code][0], codedAspects[code][1])
	}
	return library.NewPixelAspect(int(width), int(height))
}

// mpeg2Displays is table 6-3 of H.262. With any other code the pixels are square.
var mpeg2Displays = map[byte]image.Point{2: {4, 3}, 3: {16, 9}, 4: {221, 100}}

// mpeg2Shapes needs no demuxing, since a sequence header follows close on the start of its packet in every container.
func mpeg2Shapes(file *os.File) shapeReader {
	start := make([]byte, 2048)
	return func(key decode.Packet) (shape, bool) {
		n, _ := file.ReadAt(start, key.Offset)
		_, fields, _ := bytes.Cut(start[:n], []byte{0, 0, 1, 0xb3})
		if len(fields) < 4 {
			return shape{}, false
		}
		size := image.Pt(int(fields[0])<<4|int(fields[1]>>4), int(fields[1]&15)<<8|int(fields[2]))
		return shape{size: size, aspect: aspectToShow(size, mpeg2Displays[fields[3]>>4])}, true
	}
}

package library

import (
	"bytes"
	"cmp"
	"image"
	"os"
	"slices"

	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"
	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h265"

	"caskfilm/media/avc"
	"caskfilm/media/demux"
	"caskfilm/media/hevc"
	"caskfilm/media/mediatime"
	"caskfilm/media/nal"
)

// Shapes says how a stream's pictures change along it, as they do where a phone is turned in a call, or a broadcast goes to 4:3.
type Shapes struct {
	// Change means that they do, and MayChange that there is no telling without decoding them all.
	Change, MayChange bool
	// Squeezes are in order, and are listed only if the pixels' own shape changes.
	// Frames cannot be asked, since ffmpeg gives them all the first one's.
	Squeezes []Squeeze
}

// Squeeze says how many times as wide as the [Picture]'s the pixels are, from a time on the stream's clock.
type Squeeze struct {
	From  mediatime.Ticks
	Width float64
}

// shape is what a sequence header says.
type shape struct {
	size   image.Point
	aspect PixelAspect
}

// shapeReader returns the shape that a key frame states, if it states one.
type shapeReader func(key Packet) (shape, bool)

// resizable are the codecs whose frames can change size without a new stream.
var resizable = []string{"h264", "hevc", "vp8", "vp9", "av1", "mpeg4", "mjpeg", "flv1", "h263"}

// NALCodecs are H.264 and H.265, by ffmpeg's names for them.
var NALCodecs = map[string]nal.Codec{"h264": avc.Codec{}, "hevc": hevc.Codec{}}

// findShapes reads the headers of key frames.
func (p *prober) findShapes(media Media, h header, keys []Packet) (found Shapes) {
	picture, container := media.Picture, demux.Container(media.Demuxer)
	file, err := os.Open(p.path)
	if err != nil || len(keys) == 0 {
		return Shapes{MayChange: true}
	}
	defer file.Close()
	var read shapeReader
	switch {
	case picture.Codec == "mpeg2video":
		read = mpeg2Shapes(file)
	case NALCodecs[picture.Codec] != nil && slices.Contains(demux.Containers, container):
		read = nalShapes(picture.Codec, &demux.Reader{File: file, Container: container})
	default:
		return Shapes{MayChange: slices.Contains(resizable, picture.Codec)}
	}
	found.MayChange = picture.Stream < len(h.mp4) && h.mp4[picture.Stream].Entries > 1
	if container == demux.MP4 && !statesShapes(read, keys) {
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
			found.Squeezes = append(found.Squeezes, Squeeze{From: key.Time, Width: now.aspect.Ratio() / picture.PixelAspect.Ratio()})
		}
		last = now
	}
	if len(found.Squeezes) < 2 { // the container may well overrule the one shape
		found.Squeezes = nil
	}
	found.Change = found.Change || found.Squeezes != nil
	return found
}

// statesShapes spares a camera's file, which has its one header apart from its frames, from being read all along.
func statesShapes(read shapeReader, keys []Packet) bool {
	return slices.ContainsFunc([]Packet{keys[0], keys[len(keys)/2], keys[len(keys)-1]}, func(key Packet) bool {
		_, stated := read(key)
		return stated
	})
}

func nalShapes(name string, frames *demux.Reader) shapeReader {
	codec := NALCodecs[name]
	return func(key Packet) (shape, bool) {
		units, _ := frames.Opening(codec, key.Offset, key.Size) // a damaged frame states nothing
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

func codedAspect(code uint8, width, height uint16) PixelAspect {
	if int(code) < len(codedAspects) {
		return NewPixelAspect(codedAspects[code][0], codedAspects[code][1])
	}
	return NewPixelAspect(int(width), int(height))
}

// mpeg2Displays is table 6-3 of H.262. With any other code the pixels are square.
var mpeg2Displays = map[byte]image.Point{2: {4, 3}, 3: {16, 9}, 4: {221, 100}}

// mpeg2Shapes needs no demuxing, since a sequence header follows close on the start of its packet in every container.
func mpeg2Shapes(file *os.File) shapeReader {
	start := make([]byte, 2048)
	return func(key Packet) (shape, bool) {
		n, _ := file.ReadAt(start, key.Offset)
		_, fields, _ := bytes.Cut(start[:n], []byte{0, 0, 1, 0xb3})
		if len(fields) < 4 {
			return shape{}, false
		}
		size := image.Pt(int(fields[0])<<4|int(fields[1]>>4), int(fields[1]&15)<<8|int(fields[2]))
		return shape{size: size, aspect: stretching(size, mpeg2Displays[fields[3]>>4])}, true
	}
}

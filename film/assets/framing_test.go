package assets_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	made "caskfilm/media/still/stilltest"
)

// framed is four colours within a magenta border, which is 32 pixels at the left, 20 at the top and 16 elsewhere.
func framed(t *testing.T, name, options string) string {
	const border = "-loop 1 -i $ -vf pad=240:144:32:20:magenta,scale=out_color_matrix=bt709,format=yuv420p -frames:v 8 -colorspace bt709 "
	return testenv.Made(t, name, border+options, quarters(t, bars...))
}

// withAperture adds a clap box to a file whose index is at its end.
func withAperture(t *testing.T, path string) string {
	file, clap := contentsOf(t, path), made.Box("clap", []int32{192, 1, 108, 1, 16, 2, 4, 2})
	at := bytes.LastIndex(file, []byte("avcC")) - 4
	for _, parent := range []string{"moov", "trak", "mdia", "minf", "stbl", "stsd", "avc1"} {
		size := file[bytes.LastIndex(file[:at], []byte(parent))-4:]
		binary.BigEndian.PutUint32(size, binary.BigEndian.Uint32(size)+uint32(len(clap)))
	}
	return saved(t, "aperture.mov", slices.Concat(file[:at], clap, file[at:]))
}

// withPixelCrop writes over the track's colour, and pads what is left of that.
func withPixelCrop(t *testing.T, path string) string {
	file, crop := contentsOf(t, path), "\x54\xcc\x81\x20\x54\xbb\x81\x14\x54\xdd\x81\x10\x54\xaa\x81\x10"
	colour := file[bytes.Index(file, []byte("\x55\xb0")):]
	copy(colour, made.Pack(crop, []byte{0xec, 0x80 | (3 + colour[2]&0x7f - byte(len(crop)) - 2)}))
	return saved(t, "cropped.mkv", file)
}

func TestCropsAreAppliedWhoeverStatesThem(t *testing.T) {
	const x264, sides = "-c:v libx264 -qp 10 ", "_metadata=crop_left=32:crop_top=20:crop_right=16:crop_bottom=16"
	for name, file := range map[string]func(*testing.T) string{
		"H.264": func(t *testing.T) string { return framed(t, "a.mp4", x264+"-bsf:v h264"+sides) },
		"HEVC": func(t *testing.T) string {
			return framed(t, "a.ts", "-c:v libx265 -x265-params qp=10:log-level=none -bsf:v hevc"+sides)
		},
		"clap": func(t *testing.T) string { return withAperture(t, framed(t, "a.mov", x264)) },
		"Matroska": func(t *testing.T) string {
			const tags = "-vf pad=240:144:32:20:magenta,scale=out_color_matrix=bt709,format=yuv420p," +
				"setparams=range=tv:color_primaries=bt709:color_trc=bt709 -color_primaries bt709 -color_trc bt709 "
			return withPixelCrop(t, framed(t, "a.mkv", x264+tags+"-chroma_sample_location left -write_crc32 0"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.New(t)
			r.Start(nil, file(t))
			r.Do("clip_add", args{"asset_id": "asset_1"})
			film := r.Export("film.mp4", args{"preset": "original"})
			frame := testenv.Frame(t, film.Path, 2, frameSize)
			for i, want := range bars {
				if got := testenv.At(frame, 0.02+0.96*float64(i%2), 0.03+0.94*float64(i/2)); got.From(want) > 12 || film.Copied > 0 {
					t.Errorf("corner %d is %v, want %v; %d frames were copied", i+1, got, want, film.Copied)
				}
			}
		})
	}
}

func TestAPictureThatChangesShapeIsFitted(t *testing.T) {
	const x264, mpeg2 = h264 + "-bf 0", " -c:v mpeg2video -q:v 2"
	pillarboxed := image.Rect(24, 0, 168, 108)
	for name, c := range map[string]struct {
		codec, later string
		want         image.Rectangle
	}{
		"turned.ts":     {x264, "s=108x192", image.Rect(66, 0, 126, 108)},
		"turned.mp4":    {x264, "s=108x192", image.Rect(66, 0, 126, 108)},
		"wider.mkv":     {" -c:v libx265 -x265-params bframes=0:log-level=none", "s=384x108", image.Rect(0, 27, 192, 81)},
		"squeezed.mp4":  {x264, "s=192x108,setsar=3/4", pillarboxed},
		"same shape.ts": {x264, "s=144x108,setsar=4/3", image.Rectangle{Max: frameSize}},
		"4:3.ts":        {mpeg2, "s=192x108,setdar=4/3", pillarboxed},
		"interlaced.ts": {mpeg2 + " -flags +ilme+ildct", "s=288x216", pillarboxed},
		"call.webm":     {" -c:v libvpx", "s=144x108", pillarboxed},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			path := reshaping(t, name, c.codec, c.later)
			r := filmtest.New(t)
			r.Start(format, path)
			r.Do("clip_add", args{"asset_id": "asset_1", "in": 5.5, "out": 6.5})
			frames := testenv.Frames(t, r.Export("film.mp4", nil).Path, frameSize)
			for n, want := range map[int]image.Rectangle{0: {Max: frameSize}, 13: {Max: frameSize}, 17: c.want, 29: c.want} {
				if got := testenv.Ink(frames[n]); !got.In(want.Inset(-1)) || !want.Inset(1).In(got) {
					t.Errorf("frame %d fills %v, want %v", n, got, want)
				}
			}
		})
	}
}

// reshaping is six seconds of white in the frame's shape, and one more in another.
func reshaping(t *testing.T, name, codec, later string) string {
	part := "part.ts"
	if codec == " -c:v libvpx" {
		part = "part.webm"
	}
	first := testenv.Made(t, part, "-f lavfi -i color=white:r=30:d=6:s=192x108"+codec)
	second := testenv.Made(t, part, "-f lavfi -i color=white:r=30:d=1:"+later+codec)
	list := saved(t, "list", fmt.Appendf(nil, "file '%s'\nfile '%s'\n", first, second))
	return testenv.Made(t, name, "-f concat -safe 0 -i $ -c copy", list)
}

func TestASoundThatCannotBeDecodedDoesNotCostThePicture(t *testing.T) {
	testkit.Case(t)
	file := contentsOf(t, numberedVideo(t, 1))
	// The decoder's configuration follows its tag and length. Object type 12 is one that no ffmpeg has.
	config := file[bytes.LastIndex(file, []byte("\x05\x80\x80\x80"))+5:]
	config[0] = 12<<3 | config[0]&7
	r := filmtest.New(t)
	r.Start(format)
	r.Contains(r.JSON("library_import", args{"paths": saved(t, "reel.mp4", file)}), "cannot be decoded")
	r.Do("clip_add", args{"asset_id": "asset_1"})
	testenv.Shows(t, r.Export("film.mp4", nil).Path, testmedia.Run(1, 0, 30))
}

package assets_test

import (
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/film/assets"
)

var (
	red, green, blue, white = testenv.RGB{255, 0, 0}, testenv.RGB{0, 255, 0}, testenv.RGB{0, 0, 255}, testenv.RGB{255, 255, 255}
	black                   = testenv.RGB{}
)

// quarters is a wide picture in four colours, from the top left in reading order.
func quarters(t *testing.T, colours ...testenv.RGB) string {
	pixels := "P6 2 2 255 "
	for _, c := range colours {
		pixels += string([]byte{byte(c[0]), byte(c[1]), byte(c[2])})
	}
	tiny := testenv.Shared(t, "tiny.ppm", colours, func(path string) error { return os.WriteFile(path, []byte(pixels), 0o666) })
	return testenv.Made(t, "quarters.png", "-i $ -vf scale=192:108:flags=neighbor+full_chroma_inp+full_chroma_int,setsar=1", tiny)
}

// looksLike imports a file and holds both a look at it and its export, in a frame of its own shape, to four colours.
func looksLike(t *testing.T, path string, corrections args, within int, want ...testenv.RGB) assets.Detail {
	t.Helper()
	r := filmtest.New(t)
	r.Start(args{"name": "Look"}, path)
	if corrections != nil {
		corrections["asset_id"] = "asset_1"
		r.Do("asset_interpret", corrections)
	}
	asset := testenv.Ask[assets.Detail](r.Client, "asset_get", args{"asset_id": "asset_1"})
	size := image.Pt(192, 108)
	if asset.Height > asset.Width {
		size = image.Pt(108, 192)
	}
	if r.Start(args{"width": size.X, "height": size.Y}, path); corrections != nil {
		r.Do("asset_interpret", corrections)
	}
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 1.0 / 30})
	for name, picture := range map[string]image.Image{
		"look":   r.Look("asset_render_frame", args{"asset_id": "asset_1", "format": "png", "width": 100}),
		"export": testenv.Frame(t, r.Export("film.mp4", args{"preset": "lossless"}).Path, 0, size),
	} {
		for i, colour := range want {
			if got := testenv.At(picture, 0.1+0.8*float64(i%2), 0.1+0.8*float64(i/2)); got.From(colour) > within {
				t.Errorf("in the %s, quarter %d is %v, want %v", name, i+1, got, colour)
			}
		}
	}
	return asset
}

// stored is how each EXIF orientation keeps an upright picture.
var stored = []string{
	1: "null",
	"hflip",
	"hflip,vflip",
	"vflip",
	"transpose=cclock_flip",
	"transpose=cclock",
	"transpose=clock_flip",
	"transpose=clock",
}

// withSegment puts an application segment into a JPEG.
func withSegment(t *testing.T, jpeg string, marker byte, contents string) string {
	return testenv.Shared(t, "photo.jpg", []any{jpeg, contents}, func(path string) error {
		file := testkit.Must(os.ReadFile(jpeg))(t)
		header := binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(contents)+2))
		return os.WriteFile(path, slices.Concat(file[:2], header, []byte(contents), file[2:]), 0o666)
	})
}

func TestAllEightOrientationsComeOutUpright(t *testing.T) {
	testkit.Slow(t)
	// The display matrix of each, as its a, b, c and d.
	matrices := [][4]int32{
		1: {1, 0, 0, 1}, {-1, 0, 0, 1}, {-1, 0, 0, -1}, {1, 0, 0, -1}, {0, 1, 1, 0}, {0, 1, -1, 0}, {0, -1, -1, 0}, {0, -1, 1, 0},
	}
	for orientation := 1; orientation <= 8; orientation++ {
		t.Run(fmt.Sprint(orientation), func(t *testing.T) {
			testkit.Case(t)
			upright := quarters(t, red, green, blue, white)
			exif := "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" +
				string(rune(orientation)) + "\x00\x00\x00\x00\x00\x00"
			photo := withSegment(t, testenv.Made(t, "stored.jpg", "-i $ -vf "+stored[orientation], upright), 0xe1, exif)

			file := testkit.Must(os.ReadFile(testenv.Made(t, "stored.mp4", "-i $ -vf "+stored[orientation]+h264, upright)))(t)
			matrix := file[strings.LastIndex(string(file), "tkhd")+44:]
			for i, at := range []int{0, 4, 12, 16} {
				binary.BigEndian.PutUint32(matrix[at:], uint32(matrices[orientation][i]<<16))
			}
			video := testkit.Write(t, t.TempDir()+"/turned.mp4", string(file))
			for _, path := range []string{photo, video} {
				if asset := looksLike(t, path, nil, 12, red, green, blue, white); asset.Width != 192 || asset.Height != 108 {
					t.Errorf("%s is said to be %dx%d", path, asset.Width, asset.Height)
				}
			}
		})
	}
}

var bars = []testenv.RGB{{191, 0, 0}, {0, 191, 191}, {40, 160, 60}, {200, 150, 120}}

func TestColoursSurviveWhateverTheyAreStoredAs(t *testing.T) {
	testkit.Slow(t)
	const exactly = "-i $ -vf scale=flags=accurate_rnd+full_chroma_int+full_chroma_inp:"
	const x264 = " -c:v libx264 -preset ultrafast -qp 0 "
	for name, command := range map[string]string{
		"709.mp4":          exactly + "out_color_matrix=bt709,format=yuv420p" + x264 + "-colorspace bt709",
		"709 full.mp4":     exactly + "out_color_matrix=bt709:out_range=pc,format=yuvj420p" + x264 + "-colorspace bt709",
		"601.mp4":          exactly + "out_color_matrix=bt601,format=yuv420p" + x264 + "-colorspace smpte170m",
		"601 full.mp4":     exactly + "out_color_matrix=bt601:out_range=pc,format=yuvj420p" + x264 + "-colorspace smpte170m",
		"untagged SD.mp4":  exactly + "out_color_matrix=bt601,format=yuv420p" + x264,
		"untagged HD.mp4":  exactly + "w=1280:h=720:out_color_matrix=bt709,format=yuv420p" + x264,
		"10-bit 4:2:2.mov": exactly + "out_color_matrix=bt709,format=yuv422p10le,setparams=colorspace=bt709 -c:v prores -colorspace bt709",
		"RGB.mkv":          "-i $ -c:v ffv1",
		"photo.jpg":        exactly + "out_color_matrix=bt601:out_range=pc,format=yuvj444p -q:v 1",
		"16-bit.png":       "-i $ -pix_fmt rgb48be",
		"lossless.webp":    "-i $ -lossless 1 -pix_fmt bgra",
		"scan.tiff":        "-i $",
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			looksLike(t, testenv.Made(t, name, command, quarters(t, bars...)), nil, 3, bars...)
		})
	}
}

func TestHDRIsMappedToBT709(t *testing.T) {
	testkit.Slow(t)
	hdr := func(transfer string, levels ...testenv.RGB) string {
		return testenv.Made(t, "hdr.mp4", "-i $ -vf scale=out_color_matrix=bt2020:flags=accurate_rnd+full_chroma_int,format=yuv420p10le -c:v libx264 -qp 0 "+
			"-colorspace bt2020nc -color_primaries bt2020 -color_trc "+transfer, quarters(t, levels...))
	}
	grey := func(level int) testenv.RGB { return testenv.RGB{level, level, level} }
	// BT.2408 gives the signals of an 18% grey card and of white paper.
	// The third is 1,000 nits, and the tan was worked out from the formulas.
	t.Run("HLG", func(t *testing.T) {
		t.Parallel()
		looksLike(t, hdr("arib-std-b67", grey(97), grey(191), white, black), nil, 4, grey(108), grey(228), white, black)
	})
	t.Run("PQ", func(t *testing.T) {
		t.Parallel()
		pq := hdr("smpte2084", grey(97), grey(148), grey(192), testenv.RGB{114, 104, 90})
		looksLike(t, pq, nil, 4, grey(108), grey(228), white, testenv.RGB{160, 120, 90})
	})
}

func TestTransparencyShowsWhatIsUnder(t *testing.T) {
	testkit.Slow(t)
	const half = "-i $ -vf format=rgba,geq=r=r(X\\,Y):g=g(X\\,Y):b=b(X\\,Y):a=255*lt(X\\,W/2)"
	for name, options := range map[string]string{
		"logo.png": "", "VP9.webm": " -c:v libvpx-vp9 -pix_fmt yuva420p", "ProRes 4444.mov": " -c:v prores_ks -pix_fmt yuva444p10le",
		"sticker.gif": ",split[a][b];[a]palettegen[p];[b][p]paletteuse",
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			looksLike(t, testenv.Made(t, name, half+options, quarters(t, red, green, white, blue)), nil, 8, red, black, white, black)
		})
	}
	t.Run("logo.svg", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		testenv.Copy(t, quarters(t, green, green, green, green), dir+"/private.png")
		drawing := `<?xml version="1.0"?><!-- a logo --><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9">
			<image href="private.png" width="16" height="9"/><rect width="8" height="9" fill="red"/><rect x="8" width="8" height="4" fill="white" opacity="0.5"/></svg>`
		asset := looksLike(t, testkit.Write(t, dir+"/logo.svg", drawing), nil, 3, red, testenv.RGB{128, 128, 128}, red, black)
		if asset.Width != 3840 {
			t.Errorf("it was drawn %d wide", asset.Width)
		}
	})
}

func TestHEICComesOutWhole(t *testing.T) {
	t.Parallel()
	looksLike(t, testenv.Shared(t, "photo.heic", nil, func(path string) error {
		return exec.Command("heif-enc", "-q", "90", "-o", path, quarters(t, bars...)).Run()
	}), nil, 5, bars...)
}

func TestInterlacedFootageIsNotCombed(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	// An edge moves 8 pixels from field to field. Woven, the lines beside it take turns being white and black.
	r.Start(nil, testenv.Made(t, "tape.mpg", "-f lavfi -i color=s=192x108:r=50:d=0.4,format=gray,geq=255*lt(X\\,8*N),interlace=lowpass=0,format=yuv420p "+
		"-c:v mpeg2video -q:v 2 -flags +ilme+ildct"))
	r.Contains(r.JSON("clip_add", args{"asset_id": "asset_1"}), "at 25 fps")
	combing := func() int {
		frame := r.Look("timeline_render_frame", args{"at": 0.2, "format": "png"})
		return testenv.At(frame, 84.0/192, 50.5/108).From(testenv.At(frame, 84.0/192, 51.5/108))
	}
	if got := combing(); got > 40 {
		t.Errorf("neighbouring lines differ by %d", got)
	}
	r.Do("asset_interpret", args{"asset_id": "asset_1", "field_order": "progressive"})
	if got := combing(); got < 200 {
		t.Errorf("read as progressive, neighbouring lines differ by only %d", got)
	}
}

func TestCorrections(t *testing.T) {
	testkit.Slow(t)
	video := func(t *testing.T, options string, colours ...testenv.RGB) string {
		return testenv.Made(t, "wrong.mp4", "-i $ -c:v libx264 -qp 0 -pix_fmt yuv420p "+options, quarters(t, colours...))
	}
	for name, c := range map[string]struct {
		options     string
		corrections args
		want        []testenv.RGB
	}{
		"turned":   {"", args{"rotation": 90}, []testenv.RGB{bars[2], bars[0], bars[3], bars[1]}},
		"mirrored": {"", args{"rotation": -90, "mirrored": true}, []testenv.RGB{bars[3], bars[1], bars[2], bars[0]}},
		"squeezed": {"-vf scale=96:108,setsar=1", args{"pixel_aspect": "2:1"}, bars},
		"mistagged": {"-colorspace bt2020nc -color_primaries bt2020 -color_trc smpte2084 -color_range pc",
			args{"matrix": "bt601", "transfer": "sdr", "gamut": "bt709", "full_range": false}, bars},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			looksLike(t, video(t, c.options, bars...), c.corrections, 4, c.want...)
		})
	}
}

func TestEveryRealSampleImportsAndExports(t *testing.T) {
	for _, path := range testkit.Samples(t, "video/*/*.m*", "video/*/*/*.m*", "video/*/*/*/*.m*", "images/*/*") {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			r := filmtest.New(t)
			r.Start(format, path)
			r.Do("clip_add", args{"asset_id": "asset_1"})
			r.Export("film.mp4", nil)
		})
	}
}

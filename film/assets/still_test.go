package assets_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
	made "caskfilm/media/still/stilltest"
)

var frameSize = image.Pt(192, 108)

func contentsOf(t *testing.T, path string) []byte { return testkit.Must(os.ReadFile(path))(t) }

func saved(t *testing.T, name string, file []byte) string {
	return testkit.Write(t, t.TempDir()+"/"+name, string(file))
}

// samplesOf fills the quarters of a frame with four pixels.
func samplesOf(pixels ...[]byte) (samples []byte) {
	for y := range frameSize.Y {
		for x := range frameSize.X {
			samples = append(samples, pixels[2*x/frameSize.X+2*(2*y/frameSize.Y)]...)
		}
	}
	return samples
}

// The same four colours, by Little CMS.
var (
	inSRGB     = []testenv.RGB{{200, 60, 50}, {70, 160, 80}, {60, 90, 180}, {128, 128, 128}}
	inProPhoto = []testenv.RGB{{137, 70, 44}, {92, 134, 76}, {79, 74, 155}, {109, 109, 109}}
	inP3       = []testenv.RGB{{185, 71, 58}, {94, 158, 89}, {67, 89, 174}, {128, 128, 128}}
)

// sideways is four colours, stored as EXIF's sixth orientation has them.
func sideways(t *testing.T, name, options string, colours []testenv.RGB) []byte {
	return contentsOf(t, testenv.Made(t, name, "-i $ -vf "+stored[6]+" "+options, quarters(t, colours...)))
}

func TestAStillIsShownAsItsFileSays(t *testing.T) {
	for name, file := range map[string]func(*testing.T) []byte{
		"ProPhoto.jpg": func(t *testing.T) []byte {
			segments := append(made.Segment(0xe1, "Exif\x00\x00", made.EXIF(6)), made.ProfileSegments(made.ProPhoto)...)
			return made.InJPEG(sideways(t, "a.jpg", "-q:v 1 -pix_fmt yuvj444p", inProPhoto), segments)
		},
		"screenshot.png": func(t *testing.T) []byte {
			return made.InPNG(sideways(t, "a.png", "-pix_fmt rgba", inP3),
				made.ProfileChunk(made.DisplayP3), made.Chunk("eXIf", made.EXIF(6)))
		},
		"deep.png": func(t *testing.T) []byte {
			return made.InPNG(sideways(t, "a.png", "-pix_fmt rgba64be", inProPhoto),
				made.ProfileChunk(made.ProPhoto), made.Chunk("eXIf", made.EXIF(6)))
		},
		"coded.png": func(t *testing.T) []byte {
			return made.InPNG(contentsOf(t, quarters(t, inP3...)), made.Chunk("cICP", []byte{12, 13, 0, 1}))
		},
		"ProPhoto.webp": func(t *testing.T) []byte {
			return made.InWebP(sideways(t, "a.webp", "-lossless 1 -pix_fmt bgra", inProPhoto),
				image.Pt(108, 192), made.ProPhoto, made.EXIF(6))
		},
		"upside down.tif": func(t *testing.T) []byte {
			samples := samplesOf([]byte{109, 109, 109}, []byte{79, 74, 155}, []byte{92, 134, 76}, []byte{137, 70, 44})
			return made.TIFF(frameSize, samples, made.ProPhoto, map[uint16]int{made.Orientation: 3})
		},
		"tiled.tif": func(t *testing.T) []byte {
			samples := samplesOf([]byte{109, 109, 109}, []byte{79, 74, 155}, []byte{92, 134, 76}, []byte{137, 70, 44})
			tags := map[uint16]int{made.Orientation: 3, made.TileWidth: frameSize.X, made.TileHeight: frameSize.Y}
			return made.TIFF(frameSize, samples, made.ProPhoto, tags)
		},
		"ProPhoto.heic": func(t *testing.T) []byte {
			png := saved(t, "a.png", made.InPNG(contentsOf(t, quarters(t, inProPhoto...)), made.ProfileChunk(made.ProPhoto)))
			testkit.Must(exec.Command("heif-enc", "-q", "95", "-o", png+".heic", png).Output())(t)
			return contentsOf(t, png+".heic")
		},
		"density.jpg": func(t *testing.T) []byte {
			return contentsOf(t, testenv.Made(t, "a.jpg", "-i $ -vf setsar=72/1:100 -q:v 1 -pix_fmt yuvj444p", quarters(t, inSRGB...)))
		},
		"palette.png": func(t *testing.T) []byte {
			return contentsOf(t, testenv.Made(t, "a.png", "-i $ -vf split[a][b];[a]palettegen[p];[b][p]paletteuse", quarters(t, inSRGB...)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			if asset := looksLike(t, saved(t, name, file(t)), nil, 6, inSRGB...); image.Pt(asset.Width, asset.Height) != frameSize {
				t.Errorf("it is said to be %dx%d", asset.Width, asset.Height)
			}
		})
	}
}

func TestInksThatCannotBeDecodedAreNotCalledDamaged(t *testing.T) {
	t.Parallel()
	file := made.CMYKJPEG(frameSize, made.Inking{Blocks: [4]int{2, 1, 1, 1}}, func(int, int) [4]byte { return [4]byte{} })
	file = bytes.Replace(file, []byte("C\x22"), []byte("C\x21"), 1)
	r := filmtest.New(t)
	r.Start(nil)
	r.Refuses("library_import", args{"paths": saved(t, "poster.jpg", file)}, fault.BadMedia, "CMYK JPEG with 4:2:2")
}

func TestInksGoThroughTheirProfile(t *testing.T) {
	inks := [][]byte{{255, 0, 128, 0}, {0, 0, 0, 255}, {0, 128, 0, 0}, {0, 0, 0, 0}}
	jpeg := func(how made.Inking) []byte {
		file := made.CMYKJPEG(frameSize, how, func(x, y int) [4]byte { return [4]byte(inks[2*x/frameSize.X+2*(2*y/frameSize.Y)]) })
		return made.InJPEG(file, made.ProfileSegments(made.Inks))
	}
	opaque := func(i int) []byte { return append(slices.Clone(inks[i]), 255) }
	withAlpha := samplesOf(opaque(0), opaque(1), opaque(2), opaque(3))
	whole := jpeg(made.Inking{Blocks: [4]int{1, 1, 1, 1}})
	for name, file := range map[string][]byte{
		"poster.jpg":       whole,
		"cut off.jpg":      whole[:len(whole)-20],
		"coarse.jpg":       jpeg(made.Inking{Blocks: [4]int{2, 1, 1, 2}}),
		"coarse black.jpg": jpeg(made.Inking{YCCK: true, Blocks: [4]int{2, 1, 1, 1}}),
		"logo.tif":         made.TIFF(frameSize, withAlpha, made.Inks, map[uint16]int{made.Photometric: 5, made.ExtraSamples: 2}),
		"poster.tif":       made.TIFF(frameSize, samplesOf(inks...), made.Inks, map[uint16]int{made.Photometric: 5}),
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			looksLike(t, saved(t, name, file), nil, 3,
				testenv.RGB{0, 255, 187}, testenv.RGB{137, 137, 137}, testenv.RGB{255, 187, 255}, white)
		})
	}
}

func TestACorrectedGamutOverrulesAProfile(t *testing.T) {
	testkit.Case(t)
	file := made.InPNG(contentsOf(t, quarters(t, inSRGB...)), made.ProfileChunk(made.ProPhoto))
	looksLike(t, saved(t, "mistagged.png", file), args{"gamut": "bt709"}, 3, inSRGB...)
}

func TestAnOverlayHasNoFringe(t *testing.T) {
	// A disc of one colour, among clear pixels of another.
	disc := func(name, size, options string) func(*testing.T) string {
		const inside = "lt(hypot(X-W/2\\,Y-H/2)\\,H/3)"
		command := fmt.Sprintf("-f lavfi -i color=s=%s:d=0.1,format=rgba,geq=r=200*%[2]s:g=255-135*%[2]s:b=60:a=255*%[2]s ", size, inside)
		return func(t *testing.T) string { return testenv.Made(t, name, command+options) }
	}
	halfClear := []byte{100, 60, 30, 128}
	for name, file := range map[string]func(*testing.T) string{
		"reduced":  disc("logo.png", "300x300", "-frames:v 1"),
		"enlarged": disc("logo.png", "30x30", "-frames:v 1"),
		"as it is": disc("logo.png", "192x108", "-frames:v 1"),
		"video":    disc("logo.mov", "300x300", "-c:v qtrle"),
		"sticker":  disc("logo.mov", "30x30", "-c:v qtrle"),
		"premultiplied": func(t *testing.T) string {
			samples := samplesOf(halfClear, halfClear, halfClear, halfClear)
			return saved(t, "logo.tif", made.TIFF(frameSize, samples, nil, map[uint16]int{made.ExtraSamples: 1}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.New(t)
			r.Start(format, file(t))
			r.Do("shape_add", args{"kind": "fill", "at": 0, "duration": 0.2, "colour": "#c8783c", "track": "V1",
				"entrance": "none", "exit": "none"})
			r.Do("track_add", args{"kind": "video"})
			bare := r.Look("timeline_render_frame", args{"at": 0, "format": "png"})
			r.Do("clip_add", args{"asset_id": "asset_1", "track": "V2", "at": 0})
			if off := testenv.Difference(bare, r.Look("timeline_render_frame", args{"at": 0, "format": "png"})); off > 4 {
				t.Errorf("on its own colour it shows by %d levels", off)
			}
		})
	}
}

func TestAPanoramaIsLimitedOnlyByItsArea(t *testing.T) {
	testkit.Case(t)
	r := filmtest.New(t)
	r.Start(format, testenv.Made(t, "panorama.png", "-f lavfi -i color=red:s=40000x120,format=rgb24 -frames:v 1"))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("clip_set_fit", args{"clip_ids": "clip_1", "fit": "cover"})
	if got := testenv.At(r.Look("timeline_render_frame", args{"at": 0, "format": "png"}), 0.1, 0.1); got.From(red) > 4 {
		t.Errorf("it is %v", got)
	}
}

func TestDamageToAStillIsSaid(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format)
	jpeg, png := contentsOf(t, still(t)), contentsOf(t, quarters(t, bars...))
	r.Contains(r.JSON("library_import", args{"paths": saved(t, "half.jpg", jpeg[:len(jpeg)*2/3])}), "cut off")
	r.Refuses("library_import", args{"paths": saved(t, "half.png", png[:50])}, fault.BadMedia, "cut off")
	spoilt := made.InPNG(png, made.ProfileChunk(made.ProPhoto[:300]))
	r.Contains(r.JSON("library_import", args{"paths": saved(t, "spoilt.png", spoilt)}), "colour profile cannot be used")
}

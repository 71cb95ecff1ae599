package still_test

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"testing"

	"golang.org/x/image/bmp"

	"caskfilm/media/colourspace"
	"caskfilm/media/still"
	made "caskfilm/media/still/stilltest"
)

func read(file []byte) still.Metadata { return still.Read(bytes.NewReader(file), int64(len(file))) }

func encoded(encode func(io.Writer, image.Image) error) []byte {
	var file bytes.Buffer
	encode(&file, image.NewGray(image.Rect(0, 0, 16, 16)))
	return file.Bytes()
}

var (
	one      = image.Pt(1, 1)
	plainPNG = encoded(png.Encode)
	plainJPG = encoded(func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) })
	plainGIF = encoded(func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) })
)

// heif has two pictures, of which the second is the primary one. The first is in PQ.
func heif(colour ...any) []byte {
	properties := made.Box("ipco", made.Box("colr", "nclx", []uint16{9, 16, 9}), made.Box("colr", colour...))
	owners := made.Box("ipma", uint32(0), uint32(2), uint16(1), []byte{1, 1}, uint16(2), []byte{1, 0x82})
	meta := made.Box("meta", uint32(0), made.Box("pitm", uint32(0), uint16(2)), made.Box("iprp", properties, owners))
	return made.Pack(made.Box("ftyp", "heic"), meta, made.Box("mdat", make([]byte, 99)))
}

func withProfileBMP(profile []byte) []byte {
	file := make([]byte, 14+124)
	copy(file, "BM")
	copy(file[14+56:], "DEBM")
	file[14], file[14+112], file[14+116], file[14+117] = 124, 124, byte(len(profile)), byte(len(profile)>>8)
	return append(file, profile...)
}

func withProfileGIF(profile []byte) []byte {
	blocks := []byte("!\xff\x0bICCRGBG1012")
	for part := range slices.Chunk(profile, 255) {
		blocks = made.Pack(blocks, byte(len(part)), part)
	}
	const afterPalette = 13 + 3*256
	return made.Pack(plainGIF[:afterPalette], blocks, byte(0), plainGIF[afterPalette:])
}

// everyFormat has a profile, and where the format can say so, is on its side.
func everyFormat(profile []byte) map[string][]byte {
	return map[string][]byte{
		"JPEG":  made.InJPEG(plainJPG, append(made.Segment(0xe1, "Exif\x00\x00", made.EXIF(6)), made.ProfileSegments(profile)...)),
		"PNG":   made.InPNG(plainPNG, made.Chunk("gAMA", uint32(100_000)), made.ProfileChunk(profile), made.Chunk("eXIf", made.EXIF(6))),
		"WebP":  made.InWebP(make([]byte, 12), one, profile, made.EXIF(6)),
		"TIFF":  made.TIFF(one, []byte{0, 0, 0}, profile, map[uint16]int{made.Orientation: 6}),
		"HEIF":  heif("prof", profile),
		"BMP":   withProfileBMP(profile),
		"GIF":   withProfileGIF(profile),
		"other": made.Pack("8BPS and so on", profile),
	}
}

func TestEveryFormatGivesItsProfileAndOrientation(t *testing.T) {
	for name, file := range everyFormat(made.ProPhoto) {
		meta := read(file)
		if colour, err := meta.Colour(false); err != nil || colour.Profile == nil || colour.Profile.Name != "ProPhoto" || meta.Truncated {
			t.Errorf("%s: %+v, %v, cut off: %v", name, colour, err, meta.Truncated)
		}
		if turned := slices.Contains([]string{"JPEG", "PNG", "WebP", "TIFF"}, name); turned != (meta.Orientation == 6) {
			t.Errorf("%s has orientation %d", name, meta.Orientation)
		}
	}
}

func TestTheUsualSpacesNeedNoProfile(t *testing.T) {
	camera := made.Pack("MM\x00*", uint32(8), []uint16{1, 34665, 4}, []uint32{1, 22}, []uint16{1, 40965, 4}, []uint32{1, 36},
		[]uint16{1, 1, 2}, uint32(4), "R03\x00")
	sdr := func(gamut colourspace.Gamut) still.Colour {
		return still.Colour{Transfer: colourspace.SDR, Gamut: gamut}
	}
	for name, c := range map[string]struct {
		file []byte
		want still.Colour
	}{
		"nothing":          {plainPNG, sdr(colourspace.Gamut709)},
		"sRGB":             {heif("prof", made.SRGB), sdr(colourspace.Gamut709)},
		"P3":               {heif("prof", made.DisplayP3), sdr(colourspace.GamutP3)},
		"Adobe":            {heif("prof", made.AdobeRGB), sdr(colourspace.GamutAdobe)},
		"a camera's Adobe": {made.InJPEG(plainJPG, made.Segment(0xe1, "Exif\x00\x00", camera)), sdr(colourspace.GamutAdobe)},
		"coded P3":         {heif("nclx", []uint16{12, 13, 6}), sdr(colourspace.GamutP3)},
		"codes first": {
			made.InPNG(plainPNG, made.ProfileChunk(made.ProPhoto), made.Chunk("cICP", []byte{9, 18, 0, 1})),
			still.Colour{Transfer: colourspace.HLG, Gamut: colourspace.Gamut2020},
		},
		"gamma 2.2": {made.InPNG(plainPNG, made.Chunk("gAMA", uint32(45455))), sdr(colourspace.Gamut709)},
		"sRGB over gamma": {
			made.InPNG(plainPNG, made.Chunk("sRGB", byte(0)), made.Chunk("gAMA", uint32(100_000))), sdr(colourspace.Gamut709),
		},
		"inks left behind": {heif("prof", made.Inks), sdr(colourspace.Gamut709)},
	} {
		if got, err := read(c.file).Colour(false); err != nil || got != c.want {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func develop(t testing.TB, file []byte, grey bool, pixel []byte) []byte {
	colour, _ := read(file).Colour(grey)
	var out bytes.Buffer
	if err := still.ConvertToSRGB(&out, bytes.NewReader(pixel), still.Pixels{Size: one}, colour.Profile); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()[out.Len()-3:]
}

// The right values are Little CMS's, or for the tables and the chunks, worked out from their formulas.
func TestSamplesAreBroughtToSRGB(t *testing.T) {
	inks := made.TIFF(one, make([]byte, 4), made.Inks, map[uint16]int{made.Photometric: 5})
	romm := made.Chunk("cHRM", []uint32{34570, 35850, 73470, 26530, 15960, 84040, 3660, 10})
	for name, c := range map[string]struct{ file, pixel, want []byte }{
		"matrix":         {heif("prof", made.ProPhoto), []byte{137, 70, 44, 0}, []byte{200, 60, 50}},
		"out of gamut":   {heif("prof", made.ProPhoto), []byte{0, 255, 0, 0}, []byte{0, 255, 0}},
		"grey":           {heif("prof", made.Grey), []byte{128, 128, 128, 0}, []byte{146, 146, 146}},
		"table":          {heif("prof", made.Swapped), []byte{255, 128, 0, 0}, []byte{0, 188, 255}},
		"inks":           {inks, []byte{255, 0, 128, 0}, []byte{0, 255, 187}},
		"black ink":      {inks, []byte{0, 0, 0, 255}, []byte{137, 137, 137}},
		"linear":         {made.InPNG(plainPNG, made.Chunk("gAMA", uint32(100_000))), []byte{128, 13, 0, 0}, []byte{188, 64, 0}},
		"coded linear":   {heif("nclx", []uint16{1, 8, 0}), []byte{128, 13, 0, 0}, []byte{188, 64, 0}},
		"chromaticities": {made.InPNG(plainPNG, made.Chunk("gAMA", uint32(55556)), romm), []byte{137, 70, 44, 0}, []byte{200, 60, 50}},
	} {
		got := develop(t, c.file, name == "grey", c.pixel)
		if !slices.EqualFunc(got, c.want, func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }) {
			t.Errorf("%s gives %v, want %v", name, got, c.want)
		}
	}
}

func TestADamagedProfileIsAnError(t *testing.T) {
	countless := slices.Concat(made.ProPhoto[:128], []byte{0xff, 0xff, 0xff, 0xff}, made.ProPhoto[132:])
	endless := bytes.ReplaceAll(made.ProPhoto, []byte("curv\x00\x00\x00\x00\x00"), []byte("curv\x00\x00\x00\x00\xff"))
	for _, file := range [][]byte{
		heif("prof", endless),
		heif("prof", made.ProPhoto[:300]), heif("prof", countless), made.InPNG(plainPNG, made.Chunk("iCCP", "name\x00\x00not zlib")),
		made.InPNG(plainPNG, made.Chunk("cHRM", make([]byte, 32))),
	} {
		if colour, err := read(file).Colour(false); err == nil || colour.Profile != nil {
			t.Errorf("%.60q gave %+v", file, colour)
		}
	}
}

func TestAFileThatIsCutOffAnywhereSaysSo(t *testing.T) {
	files := everyFormat(made.SRGB)
	delete(files, "other")
	files["BMP"] = encoded(bmp.Encode)
	files["JPEG with a thumbnail"] = made.InJPEG(plainJPG, made.Segment(0xe1, "Exif\x00\x00", plainJPG))
	for name, file := range files {
		for _, length := range []int{len(file) / 2, len(file) - 20} {
			if !read(file[:length]).Truncated {
				t.Errorf("%d bytes of the %s's %d seem whole", length, name, len(file))
			}
		}
		if read(append(slices.Clip(file), "a motion photo's film"...)).Truncated {
			t.Errorf("the %s seems cut off", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range everyFormat(made.ProPhoto) {
		f.Add(file)
	}
	f.Add(heif("prof", made.Swapped))
	f.Add(heif("prof", made.Grey))
	f.Add(made.TIFF(one, make([]byte, 4), made.Inks, map[uint16]int{made.Photometric: 5}))
	f.Fuzz(func(t *testing.T, file []byte) {
		meta := read(file)
		if meta.Orientation < 0 || meta.Orientation > 8 {
			t.Errorf("the orientation is %d", meta.Orientation)
		}
		if colour, err := meta.Colour(true); err != nil && colour.Profile != nil {
			t.Errorf("%+v came with %v", colour, err)
		}
		meta.PatchCMYK(slices.Clone(file))
	})
}

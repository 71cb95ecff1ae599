//go:build unix

package assets_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/assets"
	"caskfilm/film/clips"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/library/lut"
	"caskfilm/media/colourspace"
)

func assetNames(r *filmtest.Env, tool string, arguments args) string {
	var names []string
	for _, asset := range testenv.Ask[assets.Listing](r.Client, tool, arguments).Assets {
		names = append(names, asset.Name)
	}
	return strings.Join(names, ", ")
}

func still(t *testing.T) string {
	return testenv.Made(t, "still.jpg", "-f lavfi -i testsrc=s=64x48 -frames:v 1")
}

const identity = "TITLE \"Identity\"\nLUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n"

func TestAFolderImportsInNaturalOrder(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	for _, name := range []string{
		"Shot 10.jpg", "shot 2.JPG", "shot 2_b.jpg", "day 2/a%d.jpg", ".hidden.jpg", "._shot 2.JPG", ".trash/old.jpg", "really a jpeg.png",
	} {
		testkit.Write(t, r.Path("card/"+name), string(testkit.Must(os.ReadFile(still(t)))(t))+name) // the same content would be one asset
	}
	for name, contents := range map[string]string{
		"shot 2.xmp": "<x/>", "Thumbs.db": "x", "notes.docx": "PK", "look.cube": identity, "title.ttf": string(gomono.TTF),
	} {
		testkit.Write(t, r.Path("card/"+name), contents)
	}
	os.Symlink(r.Path("card"), r.Path("card/loop"))
	r.Start(nil)
	imported := testenv.Ask[assets.Imported](r.Client, "library_import", args{"paths": []string{"card/shot 2.JPG", "card"}})
	if got := assetNames(r, "library_list", nil); got != "shot 2.JPG, a%d.jpg, look.cube, really a jpeg.png, shot 2_b.jpg, Shot 10.jpg, title.ttf" {
		t.Errorf("got %s", got)
	}
	if fmt.Sprint(imported.IDs) != "[asset_1 asset_2 asset_3 asset_4 asset_1 asset_5 asset_6 asset_7]" || len(imported.Refused) != 1 {
		t.Errorf("the ids are %v, and these were refused: %v", imported.IDs, imported.Refused)
	}
	r.Contains(r.JSON("asset_get", args{"asset_id": "asset_7"}), `"kind":"font"`, `"font_families":["Go Mono"]`)
	r.Contains(r.JSON("asset_get", args{"asset_id": "asset_3"}), `"kind":"lut"`, `"lut_points":2`)
	r.Refuses("clip_add", args{"asset_id": "asset_3"}, fault.InvalidArgument, "neither picture nor sound")
	r.Look("asset_render_sheet", args{"asset_ids": imported.IDs})
}

func TestEachRefusalNamesItsRealCause(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a playlist reached the network") }))
	defer server.Close()
	read := func(path string) string { return string(testkit.Must(os.ReadFile(path))(t)) }
	fastStart, indexLast := read(testenv.Made(t, "fast.mp4", "-i $ -c copy -movflags faststart", plainVideo(t))), read(plainVideo(t))
	testenv.Copy(t, plainVideo(t), r.Path("real.mp4"))
	for name, c := range map[string][2]string{
		"empty.mp4":      {"", "it is empty"},
		"text.mov":       {"Dear diary", "it is not an MP4 at all"},
		"letter.doc":     {strings.Repeat("Dear diary. ", 999), "not video, sound or a picture"},
		"download.mp4":   {fastStart[:len(fastStart)/2], "it is truncated"},
		"nearly.mp4":     {fastStart[:len(fastStart)-4000], "it is truncated"},
		"unfinished.mp4": {indexLast[:len(indexLast)/2], "its recording never finished"},
		"stream.m3u8":    {"#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6,\n" + server.URL + "/0.ts\n#EXT-X-ENDLIST\n", "playlist"},
		"list.mp4":       {"ffconcat version 1.0\nfile real.mp4\n", "playlist"},
		"talk.srt":       {"1\n00:00:01,000 --> 00:00:02,000\nHello\n", "subtitle file"},
		"broken.srt":     {"1\n00:00:01,000 -->\nHello\n", "not video, sound or a picture"},
		"broken.jpg":     {read(still(t))[:100], "damaged"},
		"broken.heic":    {"\x00\x00\x00\x18ftypheic" + strings.Repeat("\x00", 99), "heif-convert could not read it"},
		"broken.svg":     {"<svg <", "not well-formed XML at line 1"},
		"web.woff2":      {"wOF2" + strings.Repeat("\x00", 99), "a font that cannot be read"},
		"short.cube":     {identity[:len(identity)-6], "7 rows of colours, but its size calls for 8"},
		"commas.cube":    {strings.Replace(identity, "1 0 0", "1,0 0,0 0,0", 1), `line 4, "1,0 0,0 0,0"`},
		"huge.ppm":       {"P6 60000 60000 255 abc", "megapixels"},
	} {
		err := r.Try("library_import", args{"paths": testkit.Write(t, r.Path(name), c[0])})
		if !fault.Is(err, fault.BadMedia) || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: %v", name, err)
		}
	}
	syscall.Mkfifo(r.Path("pipe.mp4"), 0o600)
	r.Refuses("library_import", args{"paths": "pipe.mp4"}, fault.BadMedia, "not an ordinary file")
	tooWide := testenv.Made(t, "wide.png", "-f lavfi -i color=s=66000x2 -frames:v 1")
	r.Refuses("library_import", args{"paths": tooWide}, fault.OutOfRange, "65536 pixels")
	tooLong := testenv.Made(t, "long.mkv", "-f lavfi -i color=s=16x16:r=1/3600 -frames:v 26")
	r.Refuses("library_import", args{"paths": tooLong}, fault.OutOfRange, "24 hours")
	for i := range library.MaxImport + 1 {
		testkit.Write(t, r.Path(fmt.Sprintf("many/%d.mp4", i)), "")
	}
	r.Refuses("library_import", args{"paths": "many"}, fault.OutOfRange, "more than 5000 files")
	r.Contains(r.JSON("observe", nil), `"revision":0`)
}

func TestATruncatedRecordingGivesWhatItHoldsAndSaysSo(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format)
	whole := testkit.Must(os.ReadFile(testenv.Made(t, "whole.mkv", "-i $ -c:a copy"+h264+"-bf 0", plainVideo(t))))(t)
	truncated := testkit.Write(t, r.Path("half.mkv"), string(whole[:len(whole)/2]))
	r.Contains(r.JSON("library_import", args{"paths": truncated}), "header claims", "truncated")
	clip := testenv.Ask[clips.Detail](r.Client, "clip_get", args{"clip_id": r.Do("clip_add", args{"asset_id": "asset_1"}).ID})
	if testenv.Shows(t, r.Export("film.mp4", nil).Path, testmedia.Run(1, 0, int(clip.Frames))); clip.Frames < 60 || clip.Frames > 120 {
		t.Errorf("half of 180 frames came to %d", clip.Frames)
	}
}

func TestStreamsAreChosenAsAPlayerWouldAndCanBeChanged(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	other := testenv.Marked(t, testmedia.Footage{Source: 2, Frames: 90, Width: 192, Height: 108})
	file := testkit.Must(os.ReadFile(testenv.Made(t, "many.mov", "-i $ -i $ -map 1:a -map 1:v -map 0:v -map 0:a -c copy -timecode 10:00:00:00 "+
		"-disposition:1 0 -disposition:2 default -disposition:0 default -disposition:3 0", plainVideo(t), other)))(t)
	// The default sound becomes a codec with no decoder, as an iPhone's spatial audio is.
	spatial := strings.Replace(strings.Replace(string(file), "esds", "free", 1), "mp4a", "apac", 3)
	r.Start(format, testkit.Write(t, r.Path("many.mov"), spatial))
	asset := testenv.Ask[assets.Detail](r.Client, "asset_get", args{"asset_id": "asset_1"})
	if asset.Picture.Stream != 2 || asset.Sound.Stream != 3 || asset.Timecode != "10:00:00:00" || len(asset.Streams) < 5 {
		t.Fatalf("got %+v and %+v of %+v", asset.Picture, asset.Sound, asset)
	}
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 1, "out": 2})
	r.Refuses("asset_interpret", args{"asset_id": "asset_1", "sound_stream": 0}, fault.InvalidArgument, "stream 0")
	r.Refuses("asset_interpret", args{"asset_id": "asset_1", "channel": 3}, fault.OutOfRange, "1 to 2")
	r.Do("asset_interpret", args{"asset_id": "asset_1", "picture_stream": 1})
	r.Do("asset_interpret", args{"asset_id": "asset_1", "channel": 1})
	testenv.Shows(t, r.Export("film.mp4", nil).Path, testmedia.Run(2, 30, 30))
	r.Do("asset_interpret", args{"asset_id": "asset_1", "reset": true})
	testenv.Shows(t, r.Export("film.mp4", nil).Path, testmedia.Run(1, 30, 30))
}

func TestLivePhotosLabelsAndCaptureTimes(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	taken := func(text string) string { return withSegment(t, still(t), 0xef, text) }
	testenv.Copy(t, taken("2031:05:01 09:00:00\x002030:05:01 13:30:00\x00+02:00\x00"), r.Path("day/IMG_1.JPG"))
	testenv.Copy(t, testenv.Made(t, "live.mov", "-i $ -t 2 -c copy -metadata creation_time=2030-05-01T11:29:59Z", plainVideo(t)), r.Path("day/IMG_1.MOV"))
	testenv.Copy(t, taken("2030:05:01 08:00:00\x00-04:00\x00"), r.Path("day/IMG_0.JPG"))
	testenv.Copy(t, testenv.Made(t, "long.mov", "-i $ -c copy -metadata creation_time=2030-05-01T06:00:00Z", plainVideo(t)), r.Path("day/IMG_0.MOV"))
	r.Start(nil, r.Path("day"))
	listed := r.JSON("library_list", nil)
	if strings.Count(listed, "paired_with") != 2 || !strings.Contains(listed, `"paired_with":"asset_4"`) {
		t.Errorf("got %s", listed)
	}
	r.Do("asset_label", args{"asset_ids": []string{"asset_2", "asset_4"}, "tags": []string{"B-roll", " b-ROLL", "café"}})
	r.Do("asset_label", args{"asset_id": "asset_1", "name": "Zoë waves", "note": "outside the cafe"})
	r.Do("clip_add", args{"asset_id": "asset_4"})
	for want, got := range map[string]string{
		"IMG_0.MOV, IMG_1.MOV, IMG_1.JPG, Zoë waves": assetNames(r, "library_list", args{"sort": "captured"}),
		"IMG_0.MOV, IMG_1.JPG, IMG_1.MOV, Zoë waves": assetNames(r, "library_list", args{"sort": "name"}),
		"IMG_0.MOV":                       assetNames(r, "library_list", args{"tag": "b-roll", "unused": true}),
		"Zoë waves, IMG_1.JPG":            assetNames(r, "library_list", args{"kind": "image"}),
		"IMG_0.MOV, IMG_1.MOV, Zoë waves": assetNames(r, "library_search", args{"query": "CAFE"}),
		"Zoë waves":                       assetNames(r, "library_search", args{"query": "zoe café img_0"}),
		"":                                assetNames(r, "library_search", args{"query": `" OR *`}),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	r.Contains(r.JSON("asset_list_uses", args{"asset_id": "asset_4"}), `"id":"clip_1"`, `"timeline_id":"timeline_1"`)
	r.Refuses("asset_remove", args{"asset_ids": []string{"asset_3", "asset_4"}}, fault.InUse, "clip_1")
	r.Do("asset_remove", args{"asset_id": "asset_3"})
	if kept, _ := filepath.Glob(r.Path("day/*")); len(kept) != 4 || strings.Contains(r.JSON("library_list", nil), "paired_with") {
		t.Errorf("after a removal the files are %v and the library %s", kept, r.JSON("library_list", nil))
	}
}

func TestALUTReadsTheSameHoweverItWasSaved(t *testing.T) {
	read := func(text string) (*colourspace.LUT, error) {
		return lut.Read(testkit.Write(t, filepath.Join(t.TempDir(), "look.cube"), text), "")
	}
	want := testkit.Must(read(identity))(t)
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(identity, "\n", "\r\n"), strings.ReplaceAll(identity, "\n", "\r"),
		strings.ReplaceAll(identity, " ", " \t\u00a0"),
		"# Made with é\n\n" + strings.TrimSpace(strings.ToLower(identity)), strings.ReplaceAll(identity, "1", "1.000E+00"),
	} {
		if got, err := read(text); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func TestALUTInAnotherEncodingIsReadInTheOneNamed(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, still(t))
	path := testkit.Write(t, r.Path("look.cube"), "# \xa9 Caf\xe9\n"+identity)
	r.Refuses("library_import", args{"paths": path}, fault.BadMedia, "encoding")
	r.Do("library_import", args{"paths": path, "encoding": "windows-1252"})
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "lut", "params": args{"asset_id": "asset_2"}})
	r.Look("timeline_render_frame", args{"at": 0})
}

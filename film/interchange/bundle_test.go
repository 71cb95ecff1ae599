package interchange_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testkit"
	"caskfilm/film/interchange"
	"caskfilm/film/interchange/model"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// zipOf takes names and contents in turn.
func zipOf(t testing.TB, entries ...string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for entry := range slices.Chunk(entries, 2) {
		testkit.Must(archive.CreateHeader(&zip.FileHeader{Name: entry[0]}))(t).Write([]byte(entry[1]))
	}
	archive.Close()
	return file.String()
}

func otioOf(targets ...string) string {
	for i, target := range targets {
		targets[i] = strings.Replace(otioClip(0, 10, 25), "shot.mp4", target, 1)
	}
	return otioTimeline(targets...)
}

func filesUnder(dir string) (names []string) {
	filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, entry.Name())
		}
		return nil
	})
	return names
}

func TestABundleBringsItsMediaIntoTheProject(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	media := filepath.Join(r.Start(nil).Path, "media")
	footage := func(source int) string {
		return string(testkit.Must(os.ReadFile(cameraFootage(t, source, mediatime.PerSecond(25), "")))(t))
	}
	film := otioOf("media/a%20b.mp4", "media/day2/a b.mp4", "/Volumes/Old/Cafe\u0301.mp4", "media/gone.mp4")
	bundle := testkit.Write(t, r.Path("cut.otioz"), zipOf(t, "cut/version.txt", "1.0.0", "cut/content.otio", film,
		"cut/media/a b.mp4", footage(1), "cut/media/day2/a b.mp4", footage(2),
		"cut/media/Café.mp4", footage(3), "cut/media/unused.sh", "x"))
	for range 2 {
		taken := importTimeline(r, bundle)
		checkOutline(t, r, taken.ID,
			"V1 0-10 a b.mp4 muted", "V1 10-20 a b 2.mp4 muted", "V1 20-30 Café.mp4 muted", "V1 30-40 gone.mp4 muted")
		if files := filesUnder(media); len(taken.Offline) != 1 || fmt.Sprint(files) != "[Café.mp4 a b 2.mp4 a b.mp4]" {
			t.Fatalf("%v are offline, and the project has %v", taken.Offline, files)
		}
		os.Remove(testkit.Must(filepath.Glob(media + "/*/a b.mp4"))(t)[0])
	}

	testkit.Write(t, r.Path("cut.otiod/content.otio"), otioOf("media/b.mp4"))
	testkit.Write(t, r.Path("cut.otiod/media/b.mp4"), footage(4))
	if taken := importTimeline(r, "cut.otiod"); len(taken.Offline) > 0 {
		t.Errorf("a folder's media is offline: %+v", taken)
	}
	r.Refuses("export_interchange", args{"path": "out.otioz"}, fault.InvalidArgument, "must end in")
}

func TestABadBundleLeavesNothing(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	media := filepath.Join(r.Start(nil).Path, "media")
	film := otioOf("media/a.mp4", "media/b.mp4")
	whole := zipOf(t, "content.otio", film, "media/a.mp4", "first", "media/b.mp4", "second")
	claiming := func(name string, size uint64) string {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		testkit.Must(archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size}))(t)
		archive.Close()
		return file.String()
	}
	for _, c := range []struct {
		file string
		code fault.Code
		says string
	}{
		{film, fault.InvalidArgument, "not a whole zip"},
		{whole[:len(whole)-30], fault.InvalidArgument, "not a whole zip"},
		{strings.Replace(whole, "second", "sekond", 1), fault.InvalidArgument, "checksum"},
		{zipOf(t, "cut.otio", film), fault.InvalidArgument, "no content.otio"},
		{zipOf(t, "content.otio", film, `media\..\..\a.mp4`, "x"), fault.InvalidArgument, "leads out"},
		{claiming("media/a.mp4", 1<<40), fault.OutOfRange, "would unpack into over 256 MB"},
		{claiming("content.otio", 100<<20), fault.OutOfRange, "the limit is 64"},
		{zipOf(t, slices.Repeat([]string{"a", ""}, 20_001)...), fault.OutOfRange, "the limit is 20000"},
	} {
		r.Refuses("timeline_import", args{"path": testkit.Write(t, r.Path("a.otioz"), c.file)}, c.code, c.says)
		if files := filesUnder(media); len(files) > 0 {
			t.Fatalf("%q left %v", c.says, files)
		}
	}
}

// FuzzBundle has a target and an entry's name of its own, since a changed byte in a zip seldom gets past its checksum.
func FuzzBundle(f *testing.F) {
	f.Add("media/a.mp4", "media/a.mp4", "")
	f.Add("../../a.mp4", "/a.mp4", "")
	f.Add("", "", zipOf(f, "content.otio", otioOf("media/a.mp4"), "media/a.mp4", "x"))
	f.Fuzz(func(t *testing.T, target, name, file string) {
		if file == "" {
			file = zipOf(t, "content.otio", otioOf(target), name[:min(len(name), 1000)], "x")
		}
		dir := t.TempDir()
		into := filepath.Join(dir, "a", "b", "media")
		document, err := interchange.Open(testkit.Write(t, filepath.Join(dir, "a.otioz"), file), "", model.Rates{})
		if err == nil {
			_, err = document.Unpack(t.Context(), into)
		}
		if fault.Is(err, fault.Internal) || len(filesUnder(dir)) != 1+len(filesUnder(into)) {
			t.Fatalf("%v; there are %v", err, filesUnder(dir))
		}
	})
}

package assets_test

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
	"caskfilm/library"
)

// twinSizes are those of a file that is hashed at once, and of one that is not.
var twinSizes = map[string]int64{"small": 4 << 20, "huge": 65 << 20}

// writeTwin writes a WAV of noise. Twins have one size and date, and differ in a stretch that no sample falls on.
func writeTwin(t *testing.T, path string, size int64, silenced bool) string {
	t.Helper()
	const rate, quiet = 48000, 200 << 10
	data := make([]byte, size)
	rand.NewChaCha8([32]byte{}).Read(data)
	format := []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2}
	header := testkit.Must(binary.Append([]byte("RIFF\xff\xff\xff\xffWAVEfmt "), binary.LittleEndian, format))(t)
	copy(data, binary.LittleEndian.AppendUint32(append(header, "data"...), uint32(size-44)))
	if silenced {
		clear(data[quiet : 2*quiet])
	}
	os.MkdirAll(filepath.Dir(path), 0o777)
	testkit.Write(t, path, string(data))
	if err := os.Chtimes(path, time.Time{}, time.Unix(1_700_000_000, 0)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTwinsAreToldApart(t *testing.T) {
	for name, size := range twinSizes {
		t.Run(name, func(t *testing.T) {
			if name == "huge" {
				testkit.Slow(t)
			}
			t.Parallel()
			r := filmtest.New(t)
			raw, clean := writeTwin(t, r.Path("archive/take.wav"), size, false), writeTwin(t, r.Path("take.wav"), size, true)
			if a, b := testkit.Must(library.FingerprintOf(raw))(t), testkit.Must(library.FingerprintOf(clean))(t); a != b {
				t.Fatalf("their samples differ: %v and %v", a, b)
			}
			r.Start(nil, clean, raw)
			r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2"}, "in": 2.5, "out": 3.5})
			film := testkit.Must(os.ReadFile(r.Export("film.wav", args{"preset": "audio"}).Path))(t)
			if quiet, loud := [8]byte(film[len(film)/4:]), [8]byte(film[len(film)*3/4:]); quiet != [8]byte{} || loud == [8]byte{} {
				t.Errorf("the silenced file plays %v, and the raw one %v", quiet, loud)
			}

			testkit.Must(library.IdentifyWhole(t.Context(), clean))(t)
			os.Rename(clean, r.Path("aside.wav"))
			r.Refuses("asset_relink", args{"path": "archive"}, fault.NotFound, "asset_1")
			r.Refuses("asset_relink", args{"asset_id": "asset_1", "path": raw}, fault.BadMedia, "replace")
			os.Rename(r.Path("aside.wav"), r.Path("archive/z.wav"))
			r.Do("asset_relink", args{"path": "archive"})
			r.Contains(r.JSON("asset_get", args{"asset_id": "asset_1"}), "archive/z.wav")

			testkit.Must(library.IdentifyWhole(t.Context(), writeTwin(t, r.Path("archive/z.wav"), size, false)))(t)
			r.Contains(r.JSON("project_check", nil), `"kind":"changed_media"`)
		})
	}
}

func TestAnExportNoticesAHugeTwinWithTheOldDate(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := t.TempDir()
	path := writeTwin(t, filepath.Join(dir, "take.wav"), twinSizes["huge"], true)
	asset := library.Asset{Location: library.Location{Path: path}, Fingerprint: testkit.Must(library.IdentifyWhole(t.Context(), path))(t)}
	writeTwin(t, path, twinSizes["huge"], false)
	testkit.Must(0, asset.VerifyContent(t.Context(), path))(t)
	if _, presence := asset.Find(dir); presence != library.Changed {
		t.Errorf("it is %v", presence)
	}
}

func TestAMovedAssetKeepsWhatIsKnownOfItsContent(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	clean := writeTwin(t, filepath.Join(dir, "take.wav"), twinSizes["small"], true)
	asset := library.Asset{Location: library.Location{Path: clean}, Fingerprint: testkit.Must(library.FingerprintOf(clean))(t)}
	testkit.Must(library.Identify(clean))(t)
	raw := writeTwin(t, filepath.Join(dir, "raw.wav"), twinSizes["small"], false)
	if _, presence := asset.Relinked(raw, testkit.Must(library.FingerprintOf(raw))(t), dir).Find(dir); presence != library.Changed {
		t.Errorf("taken by its samples for its twin, it is %v", presence)
	}
}

func TestAnAssetThatWasNeverHashedIsNotRelinkedByAGuess(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	raw := writeTwin(t, filepath.Join(dir, "take.wav"), twinSizes["small"], false)
	sampled := testkit.Must(library.FingerprintOf(raw))(t)
	assets := []library.Asset{{ID: "asset_1", Location: library.Location{Path: "/gone/take.wav"}, Fingerprint: sampled}}
	testenv.Copy(t, raw, filepath.Join(dir, "copy.wav"))
	if found, doubts, err := library.FindMoved(t.Context(), dir, assets); err != nil || doubts != nil || found["asset_1"].Path != raw {
		t.Errorf("among copies: %v, %v, %v", found, doubts, err)
	}
	writeTwin(t, filepath.Join(dir, "clean.wav"), twinSizes["small"], true)
	if found, doubts, err := library.FindMoved(t.Context(), dir, assets); err != nil || len(doubts) != 1 || len(found) > 0 {
		t.Errorf("among twins: %v, %v, %v", found, doubts, err)
	}
}

func TestAnAssetStoredWithOnlySamplesLearnsItsContent(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := writeTwin(t, filepath.Join(dir, "take.wav"), twinSizes["small"], true)
	asset := library.Asset{Location: library.Location{Path: path}, Fingerprint: testkit.Must(library.FingerprintOf(path))(t)}
	testkit.Must(library.Identify(path))(t)
	if _, presence := asset.Find(dir); presence != library.Present {
		t.Errorf("as it was, it is %v", presence)
	}
	writeTwin(t, path, twinSizes["small"], false)
	if _, presence := asset.Find(dir); presence != library.Changed {
		t.Errorf("with its twin copied over it, it is %v", presence)
	}
}

var corner = args{"x": 0, "y": 0, "width": 0.5, "height": 0.5}

func TestOneRecordingIsOneAssetAndStaysRedacted(t *testing.T) {
	t.Parallel()
	r := twoShotProject(t)
	r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": corner})
	os.Symlink(r.Path("job/a/take.mp4"), r.Path("link.mp4"))
	testenv.Copy(t, numberedVideo(t, 1), r.Path("copy.mov"))
	r.Contains(r.JSON("library_import", args{"paths": []string{"link.mp4", "copy.mov"}}), `"ids":["asset_1","asset_1"]`, "same contents")
	os.Rename(r.Path("job/a/take.mp4"), r.Path("moved.mp4"))
	r.Contains(r.JSON("library_import", args{"paths": "moved.mp4"}), `"ids":["asset_1"]`, "was found at")

	r.Do("asset_relink", args{"asset_id": "asset_2", "path": "copy.mov", "replace": true})
	r.Contains(r.JSON("project_check", nil), `"kind":"unredacted_copy"`)
	r.Refuses("export_frame", args{"at": 1.5, "path": "frame.png"}, fault.InUse, "asset_2 is the same recording as asset_1")
	r.Refuses("export_plan", nil, fault.InUse, "asset_2 is the same recording as asset_1")
}

func TestOtherFootageDoesNotKeepTheWords(t *testing.T) {
	t.Parallel()
	r := twoShotProject(t)
	testkit.Write(t, r.Path("words.srt"), "1\n00:00:00,100 --> 00:00:00,900\nOld words\n")
	for _, asset := range []string{"asset_1", "asset_2"} {
		r.Do("transcript_import", args{"asset_id": asset, "path": "words.srt"})
	}
	testenv.Copy(t, numberedVideo(t, 3), r.Path("job/a/take.mp4"))
	r.Contains(r.JSON("library_import", args{"paths": "job/a"}), "without the old transcript")
	r.Refuses("transcript_get", args{"asset_id": "asset_1"}, fault.NothingToDo)
	r.Contains(r.JSON("asset_relink", args{"asset_id": "asset_2", "path": numberedVideo(t, 4), "replace": true}), "keeps its transcript")
	r.Contains(r.JSON("asset_relink", args{"asset_id": "asset_2", "path": plainVideo(t), "replace": true}), "has been removed")
}

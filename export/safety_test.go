package export_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/export"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/media/mp4"
)

func TestAnExportNeverCostsAFile(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	own := testenv.Copy(t, source(t, 1), r.Path("own.mp4"))
	os.Symlink(own, r.Path("link.mp4"))
	os.Mkdir(r.Path("folder.mp4"), 0o777)
	testkit.Write(t, r.Path("taken.mp4"), "precious")
	r.Start(nil, own)
	r.Refuses("export_start", args{"path": "film.mp4"}, fault.NothingToDo, "empty")
	cut(r, thirty, 1, 0, 30)
	r.Refuses("export_start", args{"path": "taken.mp4"}, fault.Exists, "overwrite")
	r.Refuses("export_start", args{"path": "own.mp4", "overwrite": true}, fault.InvalidArgument, "asset_1")
	r.Refuses("export_start", args{"path": "link.mp4", "overwrite": true}, fault.InvalidArgument, "asset_1")
	r.Refuses("export_start", args{"path": "folder.mp4", "overwrite": true}, fault.Exists, "folder")
	r.Refuses("export_start", args{"path": "film.avi"}, fault.InvalidArgument, ".mp4")
	r.Refuses("export_start", args{"path": "film.mp4", "end": 2}, fault.OutOfRange, "0 to 1 s")
	if kept, _ := os.ReadFile(r.Path("taken.mp4")); string(kept) != "precious" {
		t.Error("a file was overwritten")
	}

	// The second of two exports to one name finds it taken only when its turn comes.
	first := testenv.Ask[jobs.Status](r.Client, "export_start", args{"path": "new/-a: 100%d.mp4"})
	again := args{"path": "new/-a: 100%d.mp4"}
	if _, err := client.Run[export.Result](t.Context(), r.Call, "export_start", again); !fault.Is(err, fault.Exists) {
		t.Errorf("the second export ended with %v", err)
	}
	r.Contains(r.JSON("job_status", args{"job_id": first.ID}), `"state":"done"`, `"frames_copied":30`)
	if left, _ := os.ReadDir(r.Path("new")); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAnExportIsTaggedFastStartAndCarriesNothingOfItsSources(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	const secret = "+48.8584+002.2945/"
	r.Start(nil, testenv.Made(t, "tagged.mov", "-i $ -c copy -metadata location="+secret+" -metadata title="+secret+
		" -bsf:v h264_metadata=sei_user_data=086f3693-b7b3-4f2c-9653-21492feee5b8+"+secret, source(t, 1)))
	cut(r, thirty, 1, 0, 70)
	result := r.Export("film.mp4", nil)
	file := testkit.Must(os.ReadFile(result.Path))(t)
	if result.Copied < 60 || bytes.Contains(file, []byte(secret)) || bytes.Contains(file, []byte("x264")) {
		t.Errorf("%d frames were copied, and the secret is at byte %d", result.Copied, bytes.Index(file, []byte(secret)))
	}
	if bytes.Index(file, []byte("moov")) > bytes.Index(file, []byte("mdat")) {
		t.Error("the index comes after the media")
	}
	streams := testkit.Must(exec.Command("ffprobe", "-v", "error", "-show_streams", result.Path).Output())(t)
	r.Contains(string(streams), "codec_tag_string=avc1", "pix_fmt=yuv420p", "color_range=tv", "color_space=bt709", "color_transfer=bt709",
		"r_frame_rate=30/1", "codec_name=aac", "sample_rate=48000", "channels=2", "duration_ts=112000\n", "duration_ts=70000\n")
}

func TestACopyThatFailsVerificationIsEncoded(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	// The third GOP gets a stray parameter set, which the rest of the file then depends on.
	file := testkit.Must(os.ReadFile(source(t, 1)))(t)
	first := testenv.Made(t, "first.ts", "-i $ -an -c copy -frames:v 60", source(t, 1))
	rest := testenv.Made(t, "rest.ts", "-ss 2 -i $ -an "+strings.Replace(testmedia.Encoding, "-crf 20", "-crf 30", 1), source(t, 1))
	list := testkit.Write(t, r.Path("list.txt"), "file '"+first+"'\nfile '"+rest+"'\n")
	joined := testenv.Made(t, "joined.mp4", "-f concat -safe 0 -i $ -c copy", list)
	r.Start(nil, joined)
	want := cut(r, thirty, 1, 0, 90)
	if plan := testenv.Ask[export.Preview](r.Client, "export_plan", nil); plan.Copied != 90 {
		t.Fatalf("the file was meant to look fit for copying: %+v", plan)
	}
	result := r.Export("film.mp4", nil)
	testenv.Shows(t, result.Path, want)
	if result.Copied != 0 || len(result.Warnings) != 1 {
		t.Errorf("got %+v", result)
	}

	// Here the structure is sound and only decoding shows the damage.
	samples := testkit.Must(testkit.Must(mp4.Read(bytes.NewReader(file)))(t)[0].Samples())(t)
	for i := range int64(200) {
		file[samples[30].Offset+16+i] = 0xff
	}
	r.Start(args{"name": "Damaged"}, testkit.Write(t, r.Path("damaged.mp4"), string(file)))
	cut(r, thirty, 1, 30, 60)
	result = r.Export("film.mp4", nil)
	if got := testkit.Must(testmedia.Read(result.Path))(t); result.Copied != 0 || len(got) != 60 {
		t.Errorf("got %d frames from %+v", len(got), result)
	}
}

func TestAFileReplacedOnTheDiskIsNeverServedStale(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	path := testenv.Copy(t, source(t, 1), r.Path("shot.mp4"))
	r.Start(nil, path)
	cut(r, thirty, 1, 100, 15)
	r.Export("film.mp4", nil)
	before := r.Look("timeline_render_frame", args{"at": 0})

	testenv.Copy(t, source(t, 2), path)
	result := r.Export("film.mp4", nil)
	testenv.Shows(t, result.Path, testmedia.Run(2, 100, 15))
	if testenv.Difference(before, r.Look("timeline_render_frame", args{"at": 0})) < 100 || len(result.Warnings) != 1 {
		t.Errorf("the look is stale, or the export does not say that the file changed: %v", result.Warnings)
	}

	testenv.Copy(t, testenv.Marked(t, testmedia.Footage{Source: 3, Frames: 60}), path)
	if _, err := client.Run[export.Result](t.Context(), r.Call, "export_start", args{"path": "short.mp4"}); !fault.Is(err, fault.BadMedia) {
		t.Errorf("with a file too short for its clip: %v", err)
	}
	os.Remove(path)
	r.Refuses("export_start", args{"path": "gone.mp4"}, fault.Offline, path, "asset_1")
	r.Contains(r.JSON("export_plan", nil), `"problems":["media is offline`)
}

func TestDamagedCacheEntriesAreMadeAgain(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil, source(t, 1))
	want := cut(r, thirty, 1, 20, 50)
	r.Export("film.mp4", nil)
	for _, entry := range testkit.Must(filepath.Glob(filepath.Join(r.Editor.Home.Cache, "entries", "*", "*")))(t) {
		contents := testkit.Must(os.ReadFile(entry))(t)
		contents[len(contents)/2] ^= 0x55
		testkit.Write(t, entry, string(contents))
	}
	result := r.Export("film.mp4", nil)
	testenv.Shows(t, result.Path, want)
	testenv.InSync(t, result.Path, want, thirty, 5)
	if result.Encoded < 10 || result.Reused != 0 {
		t.Errorf("got %+v", result.FrameCounts)
	}
}

func TestACacheSmallerThanTheFilmStillExportsIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testkit.Write(t, filepath.Join(dir, "home", "settings.json"), `{"cache_gb": 0.00001}`)
	r := filmtest.In(t, dir, session.Options{})
	r.Start(nil, source(t, 1))
	want := slices.Concat(cut(r, thirty, 1, 20, 50), cut(r, thirty, 1, 110, 50))
	testenv.Shows(t, r.Export("film.mp4", nil).Path, want)
	if usage := testkit.Must(session.OpenCache(r.Editor.Home))(t).Usage(); usage.Bytes > 10_000 {
		t.Errorf("afterwards the cache holds %d bytes", usage.Bytes)
	}
}

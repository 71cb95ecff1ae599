package export_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/export/destination"
	"caskfilm/export/preset"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
)

func TestNoWayOfWritingReplacesMediaThatAnyProjectNeeds(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	still := testenv.Made(t, "still.png", "-f lavfi -i color=red:s=32x18 -frames:v 1")
	other := r.Start(args{"name": "Other"}).Path
	collected := testenv.Copy(t, still, filepath.Join(other, "media", "shots", "frame-000001.png"))
	testkit.Must(0, os.Symlink(filepath.Dir(collected), r.Path("link")))(t)

	removed, stranger := testenv.Copy(t, still, r.Path("removed.png")), testenv.Copy(t, still, r.Path("media/stranger.png"))
	r.Start(tiny, source(t, 1), removed)
	cut(r, thirty, 1, 0, 2)
	r.Do("asset_remove", args{"asset_id": "asset_2"})
	for _, path := range []string{collected, r.Path("link/frame-000001.png"), removed} {
		r.Refuses("export_frame", args{"at": 0, "path": path, "overwrite": true}, fault.InvalidArgument, "never overwritten")
	}
	overFolder := args{"preset": "frames", "path": filepath.Dir(collected), "overwrite": true}
	r.Refuses("export_start", overFolder, fault.InvalidArgument, "never overwritten")
	r.JSON("export_frame", args{"at": 0, "path": stranger, "overwrite": true})

	// Once the file is another, no undo could bring the asset back.
	testkit.Write(t, removed, "something else")
	r.JSON("export_frame", args{"at": 0, "path": removed, "overwrite": true})
}

func TestSubtitlesReplaceOnlyWhatAnExportWrote(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(tiny, source(t, 1))
	cut(r, thirty, 1, 0, 30)
	r.Do("captions_import", args{"language": "de", "delivery": "sidecar", "cues": args{"start": 0, "end": 1, "text": "Guten Tag"}})
	subtitles := r.Export("film.mp4", nil).Sidecars[0]
	r.Export("film.mp4", args{"end": 0.5})
	own := strings.Replace(string(testkit.Must(os.ReadFile(subtitles))(t)), "Tag", "Abend", 1)
	testkit.Write(t, subtitles, own)
	r.Refuses("export_start", args{"path": "film.mp4", "overwrite": true}, fault.Exists, "film.de.srt", "no export made")
	if now := string(testkit.Must(os.ReadFile(subtitles))(t)); now != own {
		t.Errorf("the person's subtitles are now %q", now)
	}
}

func TestAFileImportedDuringAnExportIsNotReplaced(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	shot, still := source(t, 2), testenv.Made(t, "still.png", "-f lavfi -i color=red:s=32x18 -frames:v 1")
	r.Start(tiny, source(t, 1))
	cut(r, thirty, 1, 0, 2)
	for _, c := range []struct {
		preset         preset.Name
		path, file, of string
	}{{"web", "film.mp4", "film.mp4", shot}, {"frames", "frames", "frames/frame-000001.png", still}} {
		file := testenv.Copy(t, c.of, r.Path(c.file))
		request, exporter := compiled(t, r, preset.Encoding{Preset: c.preset}), exporterIn(r.Dir)
		to := destination.Destination{Path: r.Path(c.path), Overwrite: true}
		request.Destination = testkit.Must(edit.Guard.ProtectDir(r.Editor.Current().Dir, to))(t)
		testkit.Must(0, request.Check())(t)
		r.Do("library_import", args{"paths": file})
		if _, err := exporter.Export(t.Context(), request, func(jobs.Progress) {}); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("the export to %s ended with %v", c.path, err)
		}
		if !bytes.Equal(testkit.Must(os.ReadFile(file))(t), testkit.Must(os.ReadFile(c.of))(t)) {
			t.Errorf("%s was replaced", c.file)
		}
	}
}

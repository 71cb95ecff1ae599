package assets_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/assets"
	"caskfilm/film/projects"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/media/ffmpeg"
)

func numberedVideo(t *testing.T, number int) string {
	return testenv.Marked(t, testmedia.Footage{Source: number, Frames: 30, Width: 192, Height: 108})
}

var twoShots = slices.Concat(testmedia.Run(1, 0, 30), testmedia.Run(2, 0, 30))

// twoShotProject is a folder with a project and, beside it, two files of the same name.
func twoShotProject(t *testing.T) *filmtest.Env {
	r := filmtest.New(t)
	first := testenv.Copy(t, numberedVideo(t, 1), r.Path("job/a/take.mp4"))
	second := testenv.Copy(t, numberedVideo(t, 2), r.Path("job/b/take.mp4"))
	r.Start(args{"path": "job"}, first, second)
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2"}})
	return r
}

func TestAMovedProjectFindsItsMedia(t *testing.T) {
	t.Parallel()
	r := twoShotProject(t)
	for _, move := range [][2]string{{"job/Film.cask", "Alone.cask"}, {"Alone.cask", "job/Film.cask"}, {"job", "archive"}} {
		r.Do("project_close", nil)
		os.Rename(r.Path(move[0]), r.Path(move[1]))
		r.Do("project_open", args{"path": strings.Replace(move[1], "archive", "archive/Film.cask", 1)})
		testenv.Shows(t, r.Export("film.mp4", nil).Path, twoShots)
	}
	r.Contains(r.JSON("library_import", args{"paths": "archive/b"}), `"ids":["asset_2"],"unchanged":true`)
}

func TestOfflineMediaShowsASlateUntilItIsRelinked(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := twoShotProject(t)
	testenv.Copy(t, numberedVideo(t, 3), r.Path("drive/decoy/take.mp4"))
	os.Rename(r.Path("job/a/take.mp4"), r.Path("drive/renamed.mov"))
	os.Rename(r.Path("job/b"), r.Path("elsewhere"))

	for tool, arguments := range map[string]args{"timeline_render_frame": {"at": 0}, "asset_render_frame": {"asset_id": "asset_1"}} {
		if colour := testenv.At(r.Look(tool, arguments), 0.05, 0.1); colour.From(testenv.RGB{150, 24, 32}) > 8 {
			t.Errorf("%s shows %v", tool, colour)
		}
		r.Contains(r.JSON(tool, arguments), "media is offline", "asset_relink")
	}
	r.Refuses("export_start", args{"path": "film.mp4"}, fault.Offline, r.Path("job/a/take.mp4"), r.Path("job/b/take.mp4"))
	r.Refuses("asset_save_frame", args{"at": 0}, fault.Offline)
	r.Refuses("project_collect_media", nil, fault.Offline)
	r.Refuses("asset_relink", args{"path": "drive/decoy"}, fault.NotFound, "asset_1", "asset_2")
	r.Contains(r.JSON("asset_relink", args{"path": "drive"}), "Still not found: asset_2")
	r.Contains(r.JSON("project_check", nil), `"kind":"offline_media"`, `"asset_id":"asset_2"`, `"total":1`)

	r.Refuses("asset_relink", args{"asset_id": "asset_2", "path": "drive/decoy/take.mp4"}, fault.BadMedia, "replace")
	r.Do("asset_relink", args{"asset_id": "asset_2", "path": "drive/decoy/take.mp4", "replace": true})
	testenv.Shows(t, r.Export("film.mp4", nil).Path, slices.Concat(testmedia.Run(1, 0, 30), testmedia.Run(3, 0, 30)))
	r.Do("history_undo", nil)
	r.Do("asset_relink", args{"asset_id": "asset_2", "path": "elsewhere/take.mp4"})
	testenv.Shows(t, r.Export("film.mp4", nil).Path, twoShots)
}

func TestCollectingMakesTheFolderSelfContained(t *testing.T) {
	t.Parallel()
	r := twoShotProject(t)
	collect := func() assets.Collection {
		return testkit.Must(client.Run[assets.Collection](t.Context(), r.Call, "project_collect_media", nil))(t)
	}
	if first := collect(); first.Files != 2 || first.Revision != 3 {
		t.Errorf("got %+v", first)
	}
	r.Do("history_undo", nil)
	if again := collect(); again.Files != 0 || len(again.Changed) != 2 {
		t.Errorf("after undo, the copies were not used again: %+v", again)
	}
	r.Refuses("export_start", args{"path": "job/a/take.mp4", "overwrite": true}, fault.InvalidArgument, "asset_1")
	r.Contains(r.JSON("asset_get", args{"asset_id": "asset_2"}), "media/take 2.mp4", `"copied_from":"`+r.Path("job/b/take.mp4"))
	r.Do("project_close", nil)
	os.Rename(r.Path("job/Film.cask"), r.Path("Film.cask"))
	os.RemoveAll(r.Path("job"))
	r.Do("project_open", args{"path": "Film.cask"})
	testenv.Shows(t, r.Export("film.mp4", nil).Path, twoShots)
}

func TestASavedFrameIsThatFrame(t *testing.T) {
	t.Parallel()
	r := twoShotProject(t)
	r.Do("clip_add", args{"asset_id": r.Do("asset_save_frame", args{"asset_id": "asset_1", "time": 0.49}).ID, "duration": 1.0 / 30})
	r.Do("clip_add", args{"asset_id": r.Do("asset_save_frame", args{"at": 1.1, "name": "Poster"}).ID, "duration": 1.0 / 30})
	testenv.Shows(t, r.Export("film.mp4", nil).Path, slices.Concat(twoShots, testmedia.Run(1, 15, 1), testmedia.Run(2, 3, 1)))
	described := r.JSON("asset_get", args{"asset_id": "asset_3"})
	r.Contains(described, "media/take at 0.5.png", `"provenance":{"frame_of_asset":"asset_1","time":0.5}`)
	r.Do("history_undo", args{"steps": 4})
	if files, _ := os.ReadDir(r.Path("job/Film.cask/media")); len(files) != 2 {
		t.Errorf("undo left %v", files)
	}
}

func TestCheckFindsEachProblemAndOnlyThose(t *testing.T) {
	t.Parallel()
	r := twoShotProject(t)
	findings := func(arguments args) string {
		var found []string
		for _, f := range testenv.Ask[projects.CheckResult](r.Client, "project_check", arguments).Findings {
			found = append(found, fmt.Sprint(f.Kind, " ", f.Clip))
			if f.TimeRange != nil {
				found[len(found)-1] += "@" + f.Start.Ticks().Decimal()
			}
		}
		return strings.Join(found, ", ")
	}
	r.Do("library_import", args{"paths": testenv.Made(t, "small.png", "-f lavfi -i testsrc=s=96x54 -frames:v 1")})
	r.Do("track_add", args{"kind": "video"})
	r.Do("track_add", args{"kind": "music"})
	r.Do("clip_add", args{"asset_id": "asset_1", "track": "M1", "at": 1.5})
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 1.0 / 30})
	if got := findings(args{"target_duration": 2}); got != "" {
		t.Errorf("a sound film has %s", got)
	}
	r.Do("clip_add", args{"asset_id": "asset_3", "track": "V2", "at": 0.5, "duration": 0.5 - 1.0/30})
	r.Do("clip_move", args{"clip_id": "clip_2", "at": 1.5})
	r.Do("clip_move", args{"clip_id": "clip_3", "at": 2.5})
	testenv.Copy(t, numberedVideo(t, 3), r.Path("job/b/take.mp4"))
	if got := findings(args{"target_duration": 2}); got != "changed_media , wrong_length , flash_frame clip_4@0.966667, gap @1, upscaled clip_5, music_past_end clip_3" {
		t.Errorf("got %s", got)
	}
}

// slowFFprobe makes every probe wait for a file to appear.
func slowFFprobe(t *testing.T) (release func()) {
	real, dir := testkit.Must(ffmpeg.Find(t.Context()))(t).Path, t.TempDir()
	os.Symlink(real, filepath.Join(dir, "ffmpeg"))
	script := fmt.Sprintf("#!/bin/sh\nuntil [ -e '%s/go' ]; do sleep 0.02; done\nexec '%s/ffprobe' \"$@\"\n", dir, filepath.Dir(real))
	os.WriteFile(filepath.Join(dir, "ffprobe"), []byte(script), 0o755)
	t.Setenv("CASKFILM_FFMPEG", dir)
	return func() { testkit.Write(t, filepath.Join(dir, "go"), "") }
}

func TestAJobThatOutlivesTheLeaseIsAddedWhenItReturns(t *testing.T) {
	release, dir := slowFFprobe(t), t.TempDir()
	r := filmtest.In(t, dir, session.Options{MaxWait: time.Millisecond})
	path := r.Start(nil).Path
	r.Do("project_set_brief", args{"brief": "to be redone"})
	r.Do("history_undo", nil)
	started := testenv.Ask[assets.Imported](r.Client, "library_import", args{"paths": numberedVideo(t, 1)})
	again := testenv.Ask[assets.Imported](r.Client, "library_import", args{"paths": numberedVideo(t, 1)})
	if started.JobID == "" || again.JobID != started.JobID {
		t.Fatalf("a slow import, asked for twice, gave %+v and %+v", started, again)
	}
	rival := testkit.Must(film.Format.Open(path))(t)
	rival.TakeLease(t.Context())
	release()
	result := testkit.Must(client.Await[assets.Imported](t.Context(), r.Call, started.JobID, 45, func(jobs.Status) {}))(t)
	if !result.Held {
		t.Fatalf("without the lease, the job gave %+v", result)
	}

	// The output outlives its engine too.
	r.Editor.Close()
	r = filmtest.In(t, dir, session.Options{})
	r.Do("project_open", args{"path": path})
	r.Contains(r.JSON("library_list", nil), `"total":0`)
	rival.Close()
	testkit.Eventually(t, "the output is added", func() bool { return strings.Contains(r.JSON("library_list", nil), "asset_1") })
	r.Contains(r.JSON("history_list", nil), `"undo_depth":1,"redo_depth":1`, `"tool":"library_import","who":"test"`)
	r.Do("history_redo", nil)
	r.Contains(r.JSON("observe", nil), "to be redone", `"assets":1`)
}

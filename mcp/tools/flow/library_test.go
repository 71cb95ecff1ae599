package flow_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/flow/assets"
	"caskfilm/internal/fault"
	"caskfilm/library"
)

func redImage(t *testing.T) string {
	return testenv.Made(t, "red.png", "-f lavfi -i color=red:s=32x18 -frames:v 1")
}

func blueImage(t *testing.T) string {
	return testenv.Made(t, "blue.jpg", "-f lavfi -i color=blue:s=48x18 -frames:v 1")
}

// warmProject is flowtest.New with the cache that the tests share, so that each file is probed and analysed once.
func warmProject(t *testing.T, more args) *flowtest.Env {
	e := flowtest.In(t, testenv.WarmFolder(t), session.Options{})
	e.Start(more)
	return e
}

func listAssets(e *flowtest.Env, filter args) []assets.Asset {
	e.T.Helper()
	return testenv.Ask[assets.Listing](e, "library_list", filter).Assets
}

func TestAnImportGivesIDsInOrderAndListsRefusals(t *testing.T) {
	t.Parallel()
	e := warmProject(t, nil)
	lut := testkit.Write(t, e.Path("look.cube"), "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n")
	paths := []string{redImage(t), lut, toneFile(t), "missing.png", redImage(t), "../../../flow/fonts/GeistMono.var.ttf"}
	paths[5] = testenv.Copy(t, paths[5], e.Path("Mono.ttf"))
	imported := testenv.Ask[assets.Imported](e, "library_import", args{"paths": paths})
	if want := []string{"asset_1", "asset_2", "asset_1", "asset_3"}; !slices.Equal(imported.IDs, want) || len(imported.Refused) != 2 {
		t.Fatalf("imported %v and refused %v", imported.IDs, imported.Refused)
	}
	e.Contains(imported.Refused[0].Message, "look.cube", "Flow takes images, video, Lottie, sound and fonts")
	if listed := listAssets(e, nil); listed[0].Width != 32 || listed[1].Kind != library.Audio || listed[2].Families[0] != "Geist Mono" {
		t.Errorf("the library is %+v", listed)
	}
	if !e.Do("library_import", args{"paths": paths}).Unchanged {
		t.Error("importing again changed something")
	}
	e.Refuses("library_import", args{"paths": []string{"missing.png"}}, fault.NotFound, "nothing was imported", "missing.png")
}

func TestASlowImportBecomesAJob(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	e := flowtest.In(t, testenv.Folder(t), session.Options{MaxWait: time.Nanosecond})
	e.Start(nil)
	job := testenv.Ask[assets.Imported](e, "library_import", args{"paths": []string{redImage(t)}}).JobID
	if status := testenv.Ask[jobs.Status](e, "job_status", args{"job_id": job, "wait_seconds": 45}); status.State != jobs.Done {
		t.Fatalf("the job is %+v", status)
	}
	if len(listAssets(e, nil)) != 1 {
		t.Error("the job added nothing")
	}
}

func TestReplaceSwapsAFileWhereverItIsUsed(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	e := warmProject(t, nil)
	e.Do("library_import", args{"paths": []string{redImage(t)}})
	e.Add("image", args{"asset_id": "asset_1", "width": 160, "height": 90})
	e.Do("library_import", args{"paths": []string{blueImage(t)}, "replace": "asset_1"})
	if got := e.Frame(0).RGB(80, 45); got.From(testenv.RGB{0, 0, 255}) > 8 {
		t.Errorf("the node shows %v", got)
	}
	e.Refuses("library_import", args{"paths": []string{toneFile(t)}, "replace": "asset_1"}, fault.InvalidArgument, "node_1 needs an image")
	e.Refuses("library_import", args{"paths": []string{"a", "b"}, "replace": "asset_1"}, fault.InvalidArgument, "one file")
	e.Refuses("library_import", args{"paths": []string{redImage(t)}, "replace": "asset_9"}, fault.NotFound, "asset_9")
}

func TestAMovedFileIsRelinked(t *testing.T) {
	t.Parallel()
	e := warmProject(t, nil)
	at := testenv.Copy(t, redImage(t), e.Path("logo.png"))
	e.Do("library_import", args{"paths": []string{at}})
	for name, more := range map[string]string{"moved.png": "", "renamed.png": "asset_1"} {
		testkit.Must(0, os.Rename(at, e.Path(name)))(t)
		at = e.Path(name)
		if !listAssets(e, nil)[0].Offline {
			t.Fatal("it is not listed as offline")
		}
		e.Do("library_import", args{"paths": []string{at}, "replace": more})
		if listed := listAssets(e, nil); len(listed) != 1 || listed[0].Offline || listed[0].Path != at {
			t.Errorf("with replace %q, the library is %+v", more, listed)
		}
	}
}

func TestOnlyUnusedMediaIsRemoved(t *testing.T) {
	t.Parallel()
	e := warmProject(t, nil)
	e.Do("library_import", args{"paths": []string{redImage(t), toneFile(t)}})
	e.Do("audio_add", args{"asset_id": "asset_2", "gain_db": 0})
	if unused := listAssets(e, args{"unused": true}); len(unused) != 1 || unused[0].ID != "asset_1" {
		t.Errorf("the unused media are %+v", unused)
	}
	e.Refuses("asset_remove", args{"asset_ids": []string{"asset_1", "asset_2"}}, fault.InUse, "asset_2 is used by sound_1")
	e.Refuses("asset_remove", args{"asset_id": "asset_7"}, fault.NotFound)
	e.Do("asset_remove", args{"asset_id": "asset_1"})
	if !e.Do("asset_remove", args{"asset_id": "asset_1"}).Unchanged || len(listAssets(e, nil)) != 1 {
		t.Error("it was not removed once")
	}
	testkit.Must(os.Stat(redImage(t)))(t)
}

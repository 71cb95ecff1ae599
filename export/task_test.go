package export_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testkit"
	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/export/preset"
	"caskfilm/film/compile"
	"caskfilm/internal/cache"
	"caskfilm/library/probe"
	"caskfilm/media/draw"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

const taskVariable = "CASKFILM_TEST_TASK"

func exporterIn(dir string) *export.Exporter {
	return &export.Exporter{Cache: cache.New(filepath.Join(dir, "cache"), 1<<30), Fonts: &draw.Fonts{Index: filepath.Join(dir, "fonts")}}
}

// compiled returns the export of the open project's first timeline, with no destination.
func compiled(t *testing.T, r *filmtest.Env, encoding preset.Encoding) export.Request {
	project, exporter := r.Editor.Current(), exporterIn(r.Path("compiler"))
	subject := compile.Subject{State: project.Snapshot(), Dir: project.Dir}
	subject.Timeline, _ = subject.State.Timelines.All.Get("timeline_1")
	request := testkit.Must(compile.NewRequest(subject, mediatime.Span(0, subject.Duration()), encoding))(t)
	renderer := compile.Renderer{Exporter: exporter, Prober: probe.NewProber(exporter.Cache)}
	return testkit.Must(renderer.Compile(t.Context(), request))(t)
}

func TestATaskGivesTheSameFramesInAnotherProcess(t *testing.T) {
	if path := os.Getenv(taskVariable); path != "" {
		var task export.Task
		testkit.Must(0, json.Unmarshal(testkit.Must(os.ReadFile(path))(t), &task))(t)
		testkit.Must(0, exporterIn(os.Getenv("HOME")).RenderTask(t.Context(), task, 1, func(int) {}))(t)
		return
	}
	t.Parallel()
	r := filmtest.New(t)
	lut := testkit.Write(t, r.Path("swap.cube"), "LUT_3D_SIZE 2\n0 0 0\n0 1 0\n1 0 0\n1 1 0\n0 0 1\n0 1 1\n1 0 1\n1 1 1\n")
	r.Start(format, source(t, 1), lut)
	cut(r, thirty, 1, 10, 12)
	cut(r, thirty, 1, 70, 12)
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "wipe", "duration": 0.2})
	r.Do("modifier_add", args{"clip_ids": []string{"clip_1"}, "kind": "lut", "params": args{"asset_id": "asset_2"}})
	r.Do("modifier_apply_preset", args{"clip_ids": []string{"clip_2"}, "preset": "push_in"})
	r.Do("title_add", args{"text": "Far away", "at": 0.1, "duration": 0.5})
	r.Do("captions_import", args{"delivery": "burned", "preset": "social", "cues": args{"start": 0.2, "end": 0.7, "text": "two words"}})
	// Without loss, neither threads nor batches change what is decoded.
	here := r.Export("here.mp4", args{"preset": "lossless"})

	project, planner := r.Editor.Current(), exporterIn(r.Path("planner"))
	plan := testkit.Must(planner.Plan(t.Context(), compiled(t, r, preset.Encoding{Preset: "lossless"})))(t)
	var recipes []picture.Recipe
	for _, piece := range plan.Pieces {
		recipes = append(recipes, piece.Recipe)
	}
	task := testkit.Must(json.Marshal(plan.Task(testkit.Must(ffmpeg.Find(t.Context()))(t).Build, recipes)))(t)

	elsewhere := filmtest.New(t)
	worker := exec.Command(os.Args[0], "-test.run", t.Name())
	taskFile := testkit.Write(t, r.Path("task.json"), string(task))
	worker.Env = append(os.Environ(), taskVariable+"="+taskFile, "HOME="+filepath.Dir(elsewhere.Editor.Home.Cache))
	if out, err := worker.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	r.JSON("project_close", nil)
	elsewhere.JSON("project_open", args{"path": project.Dir})
	there := elsewhere.Export("there.mp4", args{"preset": "lossless"})
	if there.Encoded != 0 || !slices.Equal(checksums(t, there.Path), checksums(t, here.Path)) {
		t.Errorf("the frames that the other process made are not the same, or were not used: %+v", there.FrameCounts)
	}
}

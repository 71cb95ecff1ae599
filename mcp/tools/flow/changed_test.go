package flow_test

import (
	"os"
	"strings"
	"testing"

	"caskfilm/common/imports"
	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/projectdir"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/export/destination"
	"caskfilm/flow/assets"
	"caskfilm/flow/exports"
	"caskfilm/flow/projects"
	"caskfilm/internal/fault"
)

func choose(t *testing.T, e *flowtest.Env, side store.Side) project.Choice {
	t.Helper()
	return testkit.Must(e.Editor.DirectCall().Choose(t.Context(), side))(t)
}

func TestLooksAndExportsGoOnFromMemoryWhileTheFileIsUnreadable(t *testing.T) {
	t.Parallel()
	e := warmProject(t, args{"duration": 0.2})
	e.Add("container", args{"width": 160, "height": 90, "fill": "#ff0000"})
	dir := e.Editor.Current().Dir
	testkit.Write(t, projectdir.File(dir), "<<<<<<< HEAD\n")

	e.Refuses("node_add_container", nil, fault.ChangedOnDisk, "`caskflow reload ", "`caskflow keep ")
	e.Refuses("history_undo", nil, fault.ChangedOnDisk)
	can := testenv.Ask[projects.Capabilities](e, "meta_capabilities", nil)
	if can.Writable || can.ChangedOnDisk != store.Unreadable || !strings.Contains(can.Refusal, "caskflow keep") || can.Undo != 1 {
		t.Errorf("the capabilities are %+v", can)
	}
	e.Contains(e.JSON("project_open", args{"path": dir}), `"writable":false`)
	if got := e.Frame(0).RGB(80, 45); got != (testenv.RGB{255, 0, 0}) {
		t.Errorf("the look is %v", got)
	}
	film := testkit.Write(t, e.Path("film.mp4"), "an earlier export")
	if exported := e.Export(film, args{"overwrite": true}); exported.Frames != 2 {
		t.Errorf("the export is %+v", exported)
	}
}

func TestAPaidResultWaitsForThePersonsChoice(t *testing.T) {
	t.Parallel()
	s := newStudio(t)
	other := flowtest.In(t, testenv.Folder(t), session.Options{})
	other.JSON("project_open", args{"path": s.Editor.Current().Dir})
	request, _ := s.quoted(args{"kind": "image", "prompt": "A fox"})
	s.Let(testenv.InQueue)
	job := testenv.Ask[jobs.Status](s.Env, "generation_start", request).ID
	other.Add("container", nil)
	s.Let(testenv.Completed)
	await := args{"job_id": job, "wait_seconds": 30}
	s.Contains(s.JSON("job_status", await), `"held":true`, "caskflow reload")

	choose(t, s.Env, store.OnDisk)
	s.Contains(s.JSON("job_status", await), `"asset_id":"asset_1"`)
	if state := s.State(); state.Assets.Len() != 1 || state.Node("node_1") == nil || s.Taken() != 1 {
		t.Errorf("there are %d assets and %d nodes, from %d jobs", state.Assets.Len(), state.Nodes.Len(), s.Taken())
	}
}

func TestAMovedProjectIsOpenedWhereItNowIs(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Add("container", nil)
	old, moved := e.Editor.Current().Dir, e.Path("Moved.caskflow")
	testkit.Must(0, os.Rename(old, moved))(t)
	e.Refuses("node_add_container", nil, fault.ChangedOnDisk, "project_open it where it is now")
	e.JSON("project_open", args{"path": moved})
	e.Do("history_undo", nil)
	e.Refuses("project_open", args{"path": old}, fault.NotFound)
}

func TestAnotherProjectCanTakeTheOpenOnesPlace(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Add("container", nil)
	file := projectdir.File(e.Editor.Current().Dir)
	first, identity := testkit.Must(os.ReadFile(file))(t), e.Editor.Current().Identity
	testkit.Must(0, os.RemoveAll(e.Editor.Current().Dir))(t)
	e.Start(nil)
	if added := e.Add("text", args{"text": "New"}); added != "node_1" {
		t.Errorf("the new project's first node is %s", added)
	}

	testkit.Write(t, file, string(first))
	kept := choose(t, e, store.OnDisk).Checkpoint
	if e.Editor.Current().Identity != identity || e.State().Node("node_1").Kind != "container" {
		t.Errorf("after the reload, node_1 is %+v", e.State().Node("node_1"))
	}
	e.Contains(e.JSON("checkpoint_restore", args{"checkpoint_id": kept.ID}), "New")
}

func TestAnExportSparesAFileThatEitherVersionHasImportedMeanwhile(t *testing.T) {
	t.Parallel()
	e, other := warmProject(t, nil), flowtest.In(t, testenv.WarmFolder(t), session.Options{})
	other.JSON("project_open", args{"path": e.Editor.Current().Dir})
	to := testkit.Must(exports.Guard.Protect(e.Editor.Current(), destination.Destination{Overwrite: true}))(t)
	e.Do("library_import", args{"paths": []string{redImage(t)}})
	choose(t, other, store.InMemory)
	other.Do("library_import", args{"paths": []string{blueImage(t)}})
	for _, to.Path = range []string{redImage(t), blueImage(t)} {
		if err := testkit.Must(to.Refreshed())(t).Check(); err == nil || !strings.Contains(err.Error(), "asset_") {
			t.Errorf("writing over %s gave %v", to.Path, err)
		}
	}
}

func TestAnotherAppsFileInItsPlaceLosesNothing(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	box := e.Add("container", nil)
	path := projectdir.File(e.Editor.Current().Dir)
	file := testkit.Must(os.ReadFile(path))(t)
	const applicationID = 68 // its place in SQLite's header
	copy(file[applicationID:], "Else")
	if err := os.Rename(testkit.Write(t, e.Path("other.db"), string(file)), path); err != nil {
		t.Fatal(err)
	}
	e.Refuses("node_add_container", nil, fault.ChangedOnDisk)
	if choice := choose(t, e, store.InMemory); choice.SetAside == "" {
		t.Errorf("the choice is %+v", choice)
	}
	e.Do("node_delete", args{"node_ids": []any{box}})
}

func TestAHeldImportJoinsTheVersionThatIsChosen(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	other := flowtest.In(t, testenv.Folder(t), session.Options{})
	other.JSON("project_open", args{"path": e.Editor.Current().Dir})
	importFile(other, flatImage(t, "00ff00"))
	call := e.Editor.DirectCall()
	file, _, err := assets.ProbeFile(t.Context(), call, flatImage(t, "ff0000"))
	if err != nil {
		t.Fatal(err)
	}
	if err := call.Hold(e.Editor.Current(), &assets.ImportOutput{Files: []imports.File{file}}); err != nil {
		t.Fatal(err)
	}
	choose(t, e, store.OnDisk)
	testkit.Eventually(t, "the held file to join the other", func() bool { return e.State().Assets.Len() == 2 })
}

package flow_test

import (
	"os"
	"path/filepath"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/flow/projects"
	"caskfilm/internal/fault"
)

func TestProjectsAreCreatedListedAndOpened(t *testing.T) {
	t.Parallel()
	e := flowtest.Closed(t)
	e.Contains(e.JSON("project_create", args{"name": " Launch "}),
		`"name":"Launch"`, `Launch.caskflow"`, `"width":1920,"height":1080`, `"duration":10`, `"writable":true`)
	square := e.Start(args{"name": "Square", "path": "work", "width": 90, "fps": "29.97", "duration": "3.5"})
	if c := square.Composition; square.Path != e.Path("work/Square.caskflow") || c.Width != 90 || c.FPS.Num != 30000 {
		t.Errorf("it made %+v", square)
	}
	listed := testenv.Ask[session.ProjectList](e, "project_list", nil).Projects
	if len(listed) != 2 || !listed[0].Open || listed[1].Name != "Launch" {
		t.Errorf("the list is %+v", listed)
	}
	e.Contains(e.JSON("project_open", args{"name": "launch"}), `"width":1920`)
	e.Contains(e.JSON("project_open", args{"path": "work/Square.caskflow"}), `"duration":3.5`)
}

func TestAProjectThatCannotBeMadeLeavesNothing(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	e.Refuses("project_create", args{"name": "Piece"}, fault.Exists, "project_open")
	e.Refuses("project_create", args{"name": " "}, fault.InvalidArgument, "name")
	e.Refuses("project_create", args{"name": "New", "width": 101}, fault.OutOfRange, "even")
	e.Refuses("project_create", args{"name": "New", "fps": "fast"}, fault.InvalidArgument, "fps")
	e.Refuses("project_create", args{"name": "New", "duration": 0}, fault.OutOfRange, "one frame")
	e.Refuses("project_create", args{"name": "New", "from": "Gone.caskflow"}, fault.NotFound, "Gone.caskflow")
	open := e.Editor.Current().Dir
	e.Refuses("project_create", args{"name": "New", "from": open, "width": 101}, fault.OutOfRange, "even")
	e.Refuses("project_create", args{"name": "New", "from": open, "path": open + "/media"}, fault.InvalidArgument, "inside the project")
	e.Refuses("project_open", args{"name": "Peice"}, fault.NotFound, "Piece")
	if left := testkit.Must(os.ReadDir(filepath.Dir(open)))(t); len(left) != 1 || e.Editor.Current().Dir != open {
		t.Errorf("the projects folder has %v", left)
	}
}

func TestACopyHasItsOriginalsNodesAndHistory(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	box, original := e.Add("container", nil), e.Editor.Current().Dir
	copied := testenv.Ask[projects.OpenResult](e, "project_create", args{"name": "Tall", "from": original, "height": 200})
	if c := copied.Composition; copied.Name != "Tall" || c.Width != 160 || c.Height != 200 || e.State().Node(box) == nil {
		t.Fatalf("the copy is %+v", copied)
	}
	e.Do("node_delete", args{"node_ids": []any{box}})
	e.Contains(e.JSON("history_list", nil), "node_add_container")
	e.Contains(e.JSON("project_open", args{"path": original}), `"name":"Piece"`, `"height":90`)
	if e.State().Node(box) == nil {
		t.Error("an edit of the copy changed the original")
	}
}

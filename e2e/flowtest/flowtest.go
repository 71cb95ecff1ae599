// Package flowtest is for tests: all of Flow behind its tools, in the test's own process, with real ffmpeg and SQLite.
package flowtest

import (
	"image"
	"maps"
	"path/filepath"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/editor"
	"caskfilm/flow/projects"
	"caskfilm/internal/id"
	flowtools "caskfilm/mcp/tools/flow"
)

// Size is that of the project that [New] opens. It is 2 s long, at 10 fps.
var Size = image.Pt(160, 90)

// Person is who is signed in.
const Person = "Tester"

// Env is an editor with a home of its own, in which a person is signed in. Relative paths start in Dir.
type Env struct {
	testenv.Client
	Editor *edit.Editor
	Dir    string
}

// New returns an environment with a small, empty project open.
func New(t *testing.T) *Env {
	e := Closed(t)
	e.Start(nil)
	return e
}

// Closed returns one with no project open. Its cache is its own.
func Closed(t testing.TB) *Env { return In(t, testenv.Folder(t), session.Options{}) }

// In returns one with no project open that works in a folder, which others may share.
func In(t testing.TB, dir string, options session.Options) *Env {
	e := testkit.Must(editor.New(testenv.AtHome(t, dir, options)))(t)
	t.Cleanup(func() { e.Close() })
	testkit.Must(e.Own().SignIn(Person))(t)
	return &Env{Client: testenv.InProcess(t, flowtools.NewHost(e), dir), Editor: e, Dir: dir}
}

// Path returns a place in the environment's folder.
func (e *Env) Path(name string) string { return filepath.Join(e.Dir, name) }

// Start creates the project that [New] does, but for any arguments of project_create that are given.
func (e *Env) Start(more testenv.Args) projects.OpenResult {
	e.T.Helper()
	args := testenv.Args{"name": "Piece", "width": Size.X, "height": Size.Y, "fps": 10, "duration": 2}
	maps.Copy(args, more)
	return testenv.Ask[projects.OpenResult](e, "project_create", args)
}

// State returns the open project's latest state.
func (e *Env) State() *flow.State { return e.Editor.Current().Snapshot() }

// Do calls a tool that must succeed, and returns what it changed.
func (e *Env) Do(tool string, args testenv.Args) edit.Report {
	e.T.Helper()
	return testenv.Ask[edit.Report](e, tool, args)
}

// Add adds a node of a kind, such as "text", and returns its id.
func (e *Env) Add(kind string, properties testenv.Args) id.Node {
	e.T.Helper()
	return id.Node(e.Do("node_add_"+kind, properties).ID)
}

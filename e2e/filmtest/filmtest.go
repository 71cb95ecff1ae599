// Package filmtest is for tests: all of Film behind its tools, in the test's own process, with real ffmpeg and SQLite.
package filmtest

import (
	"path/filepath"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/editor"
	"caskfilm/film/projects"
	filmtools "caskfilm/mcp/tools/film"
)

// Client calls Film's tools.
type Client struct{ testenv.Client }

// Env is an editor with a home of its own. Relative paths start in Dir.
type Env struct {
	Client
	Editor *edit.Editor
	Dir    string
}

// New returns an environment with no project open.
func New(t *testing.T) *Env { return In(t, testenv.Folder(t), session.Options{}) }

// Warm is New in a [testenv.WarmFolder].
func Warm(t *testing.T) *Env { return In(t, testenv.WarmFolder(t), session.Options{}) }

// In returns an environment that works in a folder, which others may share.
func In(t *testing.T, dir string, options session.Options) *Env {
	e := testkit.Must(editor.New(testenv.AtHome(t, dir, options)))(t)
	t.Cleanup(func() { e.Close() })
	return &Env{Client: Client{testenv.InProcess(t, filmtools.NewHost(e), dir)}, Editor: e, Dir: dir}
}

// Path returns a place in the environment's folder.
func (e *Env) Path(name string) string { return filepath.Join(e.Dir, name) }

// Do calls a tool that must succeed, and returns what it changed.
func (c Client) Do(tool string, args testenv.Args) edit.Report {
	c.T.Helper()
	return testenv.Ask[edit.Report](c, tool, args)
}

// Start creates a project with a format, which may be nil, and imports some files as asset_1, asset_2 and so on.
func (c Client) Start(format testenv.Args, paths ...string) projects.OpenResult {
	c.T.Helper()
	args := testenv.Args{"name": "Film"}
	for name, value := range format {
		args[name] = value
	}
	opened := testenv.Ask[projects.OpenResult](c, "project_create", args)
	if len(paths) > 0 {
		if imported := testenv.Ask[assets.Imported](c, "library_import", testenv.Args{"paths": paths}); len(imported.Refused) > 0 {
			c.T.Fatalf("refused: %v", imported.Refused[0])
		}
	}
	return opened
}

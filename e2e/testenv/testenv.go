// Package testenv is for tests: the whole editor behind its tools, in the test's own process, with real ffmpeg and SQLite.
package testenv

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	_ "image/jpeg" // looks come in both formats
	_ "image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"

	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/export"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/editor"
	"caskfilm/film/projects"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/mcp/client"
	"caskfilm/mcp/engineclient"
	filmtools "caskfilm/mcp/tools/film"
)

// Args are a tool's arguments.
type Args = client.Args

// Client calls tools, and fails its test when an answer is not what was expected.
type Client struct {
	T    testkit.Failer
	Call client.Caller
}

// Env is an editor with a home of its own. Relative paths start in Dir.
type Env struct {
	Client
	Editor *edit.Editor
	Dir    string
}

// New returns an environment with no project open.
func New(t *testing.T) *Env {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	return In(t, dir, session.Options{})
}

// Warm is New with a cache that such environments share, so that a file is probed and decoded once for all of them.
func Warm(t *testing.T) *Env {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	shared := Shared(t, "cache", nil, func(path string) error { return os.Mkdir(path, 0o777) })
	if err := os.Mkdir(filepath.Join(dir, "home"), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(shared, filepath.Join(dir, "home", "cache")); err != nil {
		t.Fatal(err)
	}
	return In(t, dir, session.Options{})
}

// In returns an environment that works in a folder, which others may share.
func In(t *testing.T, dir string, options session.Options) *Env {
	options.Home, options.Log = home.At(filepath.Join(dir, "home")), zerolog.New(zerolog.NewTestWriter(t))
	e, err := editor.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	h := filmtools.NewHost(e)
	call := func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
		return h.Invoke(ctx, engineclient.Caller{Name: "test", Dir: dir}, tool, arguments, nil), nil
	}
	return &Env{Client: Client{T: t, Call: call}, Editor: e, Dir: dir}
}

// Path returns a place in the environment's folder.
func (e *Env) Path(name string) string { return filepath.Join(e.Dir, name) }

// Ask calls a tool that must succeed.
func Ask[Answer any](c Client, tool string, args Args) Answer {
	c.T.Helper()
	answer, err := client.Ask[Answer](context.Background(), c.Call, tool, args)
	if err != nil {
		c.T.Fatalf("%s %v: %v", tool, args, err)
	}
	return answer
}

// Do calls a tool that must succeed, and returns what it changed.
func (c Client) Do(tool string, args Args) edit.Report {
	c.T.Helper()
	return Ask[edit.Report](c, tool, args)
}

// JSON calls a tool that must succeed, and returns its answer as it was sent.
func (c Client) JSON(tool string, args Args) string {
	c.T.Helper()
	return string(Ask[json.RawMessage](c, tool, args))
}

// Try calls a tool that may be refused.
func (c Client) Try(tool string, args Args) error {
	_, err := client.Ask[json.RawMessage](context.Background(), c.Call, tool, args)
	return err
}

// Refuses calls a tool that must fail with a code, and a message that has some words.
func (c Client) Refuses(tool string, args Args, code fault.Code, says ...string) {
	c.T.Helper()
	err := c.Try(tool, args)
	if !fault.Is(err, code) {
		c.T.Fatalf("%s %v: got %v, want %s", tool, args, err, code)
	}
	c.Contains(err.Error(), says...)
}

// Contains fails unless a text has all the parts.
func (c Client) Contains(text string, parts ...string) {
	c.T.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.T.Fatalf("%q is missing from: %s", part, text)
		}
	}
}

// Start creates a project with a format, which may be nil, and imports some files as asset_1, asset_2 and so on.
func (c Client) Start(format Args, paths ...string) projects.OpenResult {
	c.T.Helper()
	args := Args{"name": "Film"}
	for name, value := range format {
		args[name] = value
	}
	opened := Ask[projects.OpenResult](c, "project_create", args)
	if len(paths) > 0 {
		if imported := Ask[assets.Imported](c, "library_import", Args{"paths": paths}); len(imported.Refused) > 0 {
			c.T.Fatalf("refused: %v", imported.Refused[0])
		}
	}
	return opened
}

// Export exports the film. The arguments may be nil.
func (c Client) Export(path string, more Args) export.Result {
	c.T.Helper()
	args := Args{"path": path, "overwrite": true}
	for name, value := range more {
		args[name] = value
	}
	result, err := client.Run[export.Result](context.Background(), c.Call, "export_start", args)
	if err != nil {
		c.T.Fatalf("export: %v", err)
	}
	return result
}

// Look calls a tool that must answer with a picture.
func (c Client) Look(tool string, args Args) image.Image {
	c.T.Helper()
	file, err := client.Look(context.Background(), c.Call, tool, args)
	if err != nil {
		c.T.Fatalf("%s %v: %v", tool, args, err)
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		c.T.Fatalf("%s: %v", tool, err)
	}
	return picture
}

package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rs/zerolog"

	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/internal/home"
)

// Folder returns a new folder for a test, by the name that a project in it would give.
func Folder(t testing.TB) string { return testkit.Must(filepath.EvalSymlinks(t.TempDir()))(t) }

// WarmFolder is a [Folder] whose home has a cache that such folders share, so that a file is probed and decoded once for all of them.
func WarmFolder(t *testing.T) string {
	dir := Folder(t)
	shared := Shared(t, "cache", nil, func(path string) error { return os.Mkdir(path, 0o777) })
	if err := os.Mkdir(filepath.Join(dir, "home"), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(shared, filepath.Join(dir, "home", "cache")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// AtHome gives a session the home in a folder, and the test's log.
func AtHome(t testing.TB, dir string, options session.Options) session.Options {
	options.Home = home.At(filepath.Join(dir, "home"))
	options.Log = zerolog.New(zerolog.NewTestWriter(t))
	return options
}

// Package testkit has the small helpers of all tests. It links nothing of the app, so a test that needs no more stays quick.
package testkit

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Write writes a file and the folders above it, and returns its path.
func Write(t Failer, path, contents string) string {
	t.Helper()
	os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, []byte(contents), 0o666); err != nil {
		t.Fatalf("%v", err)
	}
	return path
}

// Must returns a function that fails a test if there was an error, and otherwise gives the value.
func Must[T any](value T, err error) func(Failer) T {
	return func(t Failer) T {
		t.Helper()
		if err != nil {
			t.Fatalf("%v", err)
		}
		return value
	}
}

// Stress picks the size of a test: the long one under `make stress`.
func Stress(quick, long int) int {
	if os.Getenv("CASKFILM_STRESS") != "" {
		return long
	}
	return quick
}

// Case starts one of many like cases that each run ffmpeg several times.
// `make test` runs a third of them, always the same, and `make test-all` every one.
func Case(t *testing.T) {
	if testing.Short() && sha256.Sum256([]byte(t.Name()))[0]%3 != 0 {
		t.Skip("`make test-all` runs this")
	}
	t.Parallel()
}

// Slow leaves a test that runs ffmpeg many times to `make test-all`.
func Slow(t *testing.T) {
	if testing.Short() {
		t.Skip("`make test-all` runs this")
	}
}

// Samples returns the files that match a pattern in the folder of public samples that CASKFILM_SAMPLES names.
// Without one, it skips the test.
func Samples(t *testing.T, patterns ...string) (paths []string) {
	root := os.Getenv("CASKFILM_SAMPLES")
	for _, pattern := range patterns {
		found, _ := filepath.Glob(filepath.Join(root, pattern))
		paths = append(paths, found...)
	}
	if root == "" || len(paths) == 0 {
		t.Skip("CASKFILM_SAMPLES does not name a folder of real sample files")
	}
	return paths
}

// Failer is what a client needs of a test. Property tests have their own kind.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Eventually waits for something that must come to pass. How soon is for benchmarks to say.
func Eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(45 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

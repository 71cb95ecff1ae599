package testenv

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"testing"
)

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

package testenv

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
)

var (
	sharedDir string
	made      sync.Map
)

// Main runs a package's tests with a folder for the media that they share.
func Main(m *testing.M) {
	var err error
	if sharedDir, err = os.MkdirTemp("", "caskfilm-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(sharedDir)
	m.Run()
}

// Shared returns the path of a file that is made once for all of a package's tests. They must not change it.
func Shared(t testkit.Failer, name string, recipe any, build func(path string) error) string {
	t.Helper()
	dir := filepath.Join(sharedDir, fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, name, recipe))))
	path := filepath.Join(dir, name)
	once, _ := made.LoadOrStore(path, sync.OnceValue(func() error {
		if err := os.Mkdir(dir, 0o777); err != nil {
			return err
		}
		return build(path)
	}))
	if err := once.(func() error)(); err != nil {
		t.Fatalf("making %s: %v", name, err)
	}
	return path
}

// Marked returns a shared file of marked footage.
func Marked(t testkit.Failer, footage testmedia.Footage) string {
	t.Helper()
	return Shared(t, fmt.Sprintf("marked-%d.mp4", footage.Source), footage, footage.Make)
}

// Made returns a shared file that ffmpeg makes. The command is split at spaces, and each $ in it stands for the next input.
func Made(t testkit.Failer, name, command string, inputs ...string) string {
	t.Helper()
	args := strings.Fields(command)
	for _, input := range inputs {
		args[slices.Index(args, "$")] = "file:" + input
	}
	return Shared(t, name, args, func(path string) error {
		_, err := testmedia.FFmpeg(append(args, "file:"+path)...)
		return err
	})
}

// Copy copies a file, and returns the new path.
func Copy(t testkit.Failer, from, to string) string {
	t.Helper()
	return testkit.Write(t, to, string(testkit.Must(os.ReadFile(from))(t)))
}

package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"caskfilm/engine/store"
	"caskfilm/internal/app"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
)

// Rescues is a folder for the versions of [Unleased] projects that their files have lost, so that those outlast the process that has
// them in memory. It is outside the projects, where git sees nothing of it. If it is empty, none are kept.
type Rescues string

// RescuesOf returns a user's.
func RescuesOf(own home.Own) Rescues { return Rescues(own.Path("rescued")) }

// Folder is [Folder], but also finds a project of which only a rescue is left.
func (r Rescues) Folder(a app.App, path string) (string, error) {
	dir, err := Folder(a, path)
	if fault.Is(err, fault.NotFound) && len(r.list(FolderName(path), "")) > 0 {
		return FolderName(path), nil
	}
	return dir, err
}

func (r Rescues) of(projectDir string) string {
	return filepath.Join(string(r), string(cache.KeyOf(projectDir)))
}

// list returns the rescues from a project's folder, oldest first: those of one identity, or with none given, all.
func (r Rescues) list(projectDir, identity string) (paths []string) {
	if r == "" {
		return nil
	}
	files, _ := os.ReadDir(r.of(projectDir))
	for _, file := range files {
		if strings.HasSuffix(file.Name(), nameEnding(identity)) {
			paths = append(paths, filepath.Join(r.of(projectDir), file.Name()))
		}
	}
	return paths
}

// nameEnding does not put an identity in a path as it is, since it comes from a file.
func nameEnding(identity string) string {
	if identity == "" {
		return ".db"
	}
	return fmt.Sprintf("-%.16s.db", cache.KeyOf(identity))
}

// save writes a rescue of what a mirror has in memory.
func (r Rescues) save(projectDir string, m *store.Mirror) (*rescue, error) {
	if r == "" {
		return nil, nil
	}
	var name string
	err := m.Memory.Read(func(memory *store.Reader) error {
		name = fmt.Sprint(time.Now().UnixNano(), nameEnding(memory.Identity))
		return nil
	})
	if err != nil {
		return nil, err
	}
	dir := r.of(projectDir)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	atomicfile.Sweep(dir)
	saved := newRescue(filepath.Join(dir, name))
	if err := saved.write(m); err != nil {
		saved.remove()
		return nil, fmt.Errorf("the version of %s that was in memory could not be saved: %w", projectDir, err)
	}
	return saved, nil
}

// claimNewest returns the newest rescue from a project's folder that no process is using, or nil.
func (r Rescues) claimNewest(projectDir string) *rescue {
	for _, path := range slices.Backward(r.list(projectDir, "")) {
		if left := claimRescue(path); left != nil {
			return left
		}
	}
	return nil
}

// rescue is one version, as a whole project file. Whoever uses it has its lock, which the system frees if that process dies.
type rescue struct {
	path string
	lock *flock.Flock
	// at is when one that has been claimed was saved.
	at time.Time
}

func newRescue(path string) *rescue { return &rescue{path: path, lock: flock.New(path + ".lock")} }

// claimRescue returns nil for one that is in use, or gone.
func claimRescue(path string) *rescue {
	left := newRescue(path)
	if locked, _ := left.lock.TryLock(); !locked {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		left.release()
		return nil
	}
	left.at = info.ModTime().UTC().Truncate(time.Second)
	return left
}

func (r *rescue) write(m *store.Mirror) error {
	if err := r.lock.Lock(); err != nil {
		return err
	}
	draft, err := atomicfile.Begin(filepath.Dir(r.path), 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := m.SaveCopy(draft.Name()); err != nil {
		return err
	}
	return draft.Replace(r.path)
}

// release leaves the rescue, if there is one, for another process.
func (r *rescue) release() {
	if r != nil {
		r.lock.Close()
	}
}

// remove deletes the rescue, if there is one.
func (r *rescue) remove() {
	if r != nil {
		os.Remove(r.path)
		r.release()
		os.Remove(r.lock.Path())
	}
}

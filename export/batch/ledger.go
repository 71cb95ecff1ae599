package batch

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
)

// ledger is what runs have made in a folder. It is kept there, so that it goes wherever the films do.
//
// A film is rendered out of sight, written down, and only then given its name. Lines are only ever added.
// Wherever a run is killed, then, each file that it or an earlier one left can be told from a stranger's.
type ledger struct {
	folder string
	lock   *flock.Flock
	// made has the entries that name each file.
	made map[string][]entry
}

// entry is one film, with the subtitle files beside it. Names are relative to the folder.
type entry struct {
	Identity cache.Key           `json:"identity"`
	Files    map[string]checksum `json:"files"`
}

// checksum changes with the contents of a file or a folder. It is empty where there is none.
type checksum string

func (l *ledger) statePath(name string) string { return filepath.Join(l.folder, ".caskfilm", name) }

func (l *ledger) stagingDir() string { return l.statePath("stage") }

func (l *ledger) relativeName(path string) string {
	name, _ := filepath.Rel(l.folder, path)
	return filepath.ToSlash(name)
}

// readLedger writes nothing.
func readLedger(folder string) (*ledger, error) {
	l := &ledger{folder: folder}
	return l, l.read()
}

func (l *ledger) read() error {
	l.made = map[string][]entry{}
	lines, err := os.ReadFile(l.statePath("made.jsonl"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for line := range bytes.Lines(lines) {
		var e entry
		if json.Unmarshal(line, &e) == nil { // a run may have been killed half way through one
			l.index(e)
		}
	}
	return err
}

func (l *ledger) index(e entry) {
	for name := range e.Files {
		l.made[naming.Key(name)] = append(l.made[naming.Key(name)], e)
	}
}

// acquire keeps other runs out of the folder until release is called.
func (l *ledger) acquire() error {
	if err := os.MkdirAll(l.statePath(""), 0o777); err != nil {
		return err
	}
	l.lock = flock.New(l.statePath("lock"), flock.SetPermissions(0o666))
	taken, err := l.lock.TryLock()
	if err != nil {
		return err
	}
	if !taken {
		return fault.New(fault.Busy, "another run is exporting to %s; wait for it, or choose another folder", l.folder)
	}
	// Another run may have ended, or been killed, meanwhile.
	if err := os.RemoveAll(l.stagingDir()); err != nil {
		return errors.Join(err, l.lock.Close())
	}
	if err := l.read(); err != nil {
		return errors.Join(err, l.lock.Close())
	}
	return nil
}

func (l *ledger) release() error {
	err := os.RemoveAll(l.stagingDir())
	return errors.Join(err, l.lock.Close())
}

func (l *ledger) add(e entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(l.statePath("made.jsonl"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	l.index(e)
	defer file.Close()
	if _, err := fmt.Fprintf(file, "\n%s", line); err != nil { // the break comes first, to end a line that was cut short
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

// has reports whether a film is at a path, with all that goes beside it, just as it was made.
func (l *ledger) has(path string, identity cache.Key) bool {
	return slices.ContainsFunc(l.made[naming.Key(l.relativeName(path))], func(e entry) bool {
		if e.Identity != identity || e.Files[l.relativeName(path)] == "" {
			return false
		}
		for name, was := range e.Files {
			if now, _ := checksumOf(filepath.Join(l.folder, name)); now != was {
				return false
			}
		}
		return true
	})
}

// checkReplaceable refuses a file that no run made, or that has been changed since.
func (l *ledger) checkReplaceable(path string) error {
	now, err := checksumOf(path)
	if err != nil || now == "" {
		return err
	}
	entries := l.made[naming.Key(l.relativeName(path))]
	for _, e := range entries {
		for name, was := range e.Files {
			if was == now && naming.Key(name) == naming.Key(l.relativeName(path)) {
				return nil
			}
		}
	}
	why := "already exists, and no earlier run made it"
	if len(entries) > 0 {
		why = "has been changed since it was exported"
	}
	return fault.New(fault.Exists, "%s %s; move it, or set overwrite to replace it", path, why)
}

// checksumOf reads every byte. The sum guards against accidents, and is as quick as the disk.
func checksumOf(path string) (checksum, error) {
	sum, size, files := crc32.New(crc32.MakeTable(crc32.Castagnoli)), int64(0), 0
	err := filepath.WalkDir(path, func(inner string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		fmt.Fprint(sum, inner[len(path):])
		files++
		if !entry.Type().IsRegular() {
			return nil
		}
		file, err := os.Open(inner)
		if err != nil {
			return err
		}
		defer file.Close()
		n, err := io.Copy(sum, file)
		size += n
		return err
	})
	if errors.Is(err, fs.ErrNotExist) || err == nil && files == 0 {
		return "", nil
	}
	return checksum(fmt.Sprintf("%d-%x", size, sum.Sum(nil))), err
}

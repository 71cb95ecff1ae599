// Package atomicfile writes a file whole or not at all. Readers, and a crash, see all of the old contents or all of the new.
package atomicfile

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"caskfilm/internal/process"
)

// Draft is a file or a folder under a hidden name, in the folder where it will end up.
// The name says which process is writing it, so that one left by a killed process can be swept away.
type Draft struct{ *os.File }

const draftPrefix = ".caskfilm-partial-"

// IsDraft reports whether a name is a draft's.
func IsDraft(name string) bool { return strings.HasPrefix(name, draftPrefix) }

func ownPrefix() string {
	return fmt.Sprintf("%s%.4x-", draftPrefix, sha256.Sum256([]byte(process.Machine())))
}

func draftPath(dir string) string {
	return filepath.Join(dir, fmt.Sprintf("%s%d-%.8s", ownPrefix(), os.Getpid(), rand.Text()))
}

// Begin starts a file in a folder that exists. The mode is less the umask.
func Begin(dir string, mode fs.FileMode) (*Draft, error) {
	file, err := os.OpenFile(draftPath(dir), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	return &Draft{file}, err
}

// BeginFolder starts a folder in one that exists.
func BeginFolder(dir string) (*Draft, error) {
	path := draftPath(dir)
	if err := os.Mkdir(path, 0o777); err != nil {
		return nil, err
	}
	folder, err := os.Open(path)
	return &Draft{folder}, err
}

// Sweep removes the drafts in a folder whose processes, on this machine, have died.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	pattern := ownPrefix() + "%d-"
	for _, entry := range entries {
		var pid int
		if _, err := fmt.Sscanf(entry.Name(), pattern, &pid); err == nil && !process.Alive(pid) {
			os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// Discard removes the draft. It leaves one that has been given its name.
func (d *Draft) Discard() {
	d.Close()
	os.RemoveAll(d.Name())
}

// finish puts the file on the disk. It may be called again.
func (d *Draft) finish() error {
	syncErr := d.Sync()
	closeErr := d.Close() // whether or not it was synced
	if err := errors.Join(syncErr, closeErr); !errors.Is(err, fs.ErrClosed) {
		return err
	}
	return nil
}

// Replace gives a file its name, in place of any that has it.
func (d *Draft) Replace(path string) error {
	if err := d.finish(); err != nil {
		return err
	}
	if err := os.Rename(d.Name(), path); err != nil {
		return err
	}
	SyncFolder(filepath.Dir(path))
	return nil
}

// Claim gives a file its name. If that is taken it returns [fs.ErrExist], and another can be tried.
func (d *Draft) Claim(path string) error {
	if err := d.finish(); err != nil {
		return err
	}
	if os.Link(d.Name(), path) == nil {
		SyncFolder(filepath.Dir(path))
		return nil
	}
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	return d.Replace(path) // some disks have no links
}

// WriteFile replaces a file. The folders that it must make are private.
func WriteFile(path string, contents []byte, mode fs.FileMode) error {
	return Write(path, mode, func(file io.Writer) error {
		_, err := file.Write(contents)
		return err
	})
}

// Write is WriteFile for contents that a function writes. If that fails, nothing changes.
func Write(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := Begin(filepath.Dir(path), 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := write(draft); err != nil {
		return err
	}
	if err := draft.Chmod(mode); err != nil {
		return err
	}
	return draft.Replace(path)
}

// SyncFolder makes the names in a folder outlast a power cut, on the systems that can be asked to.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		folder.Sync()
		folder.Close()
	}
}

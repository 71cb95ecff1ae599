package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"caskfilm/internal/atomicfile"
)

// Side is one of the two versions that a [Difference] is between.
type Side int

const (
	OnDisk Side = iota
	InMemory
)

// Choose ends a difference in one transaction. Both then hold the chosen side, with its history, and the other as a checkpoint.
// The file is [Unreadable] if check refuses its entities as damaged.
func (m *Mirror) Choose(side Side, other Checkpoint, check func(disk *Reader) error) (Checkpoint, error) {
	file, err := m.connect()
	if err != nil {
		return other, err
	}
	defer file.Close()
	if err := file.prepare(m.format); err != nil {
		return other, asDifference(err)
	}
	err = m.transact(file, false, func(memory, disk *Reader) error {
		if err := check(disk); err != nil {
			return err
		}
		chosen, loser := &Writer{*memory}, disk
		if side == OnDisk {
			chosen, loser = &Writer{*disk}, memory
		}
		if other, err = chosen.graft(loser, other); err != nil {
			return err
		}
		return copyTables(loser, &chosen.Reader)
	})
	return other, asDifference(err)
}

// Adopt makes a checkpoint of a copy that [Mirror.SaveCopy] wrote, unless the project has all that is in it.
func (m *Mirror) Adopt(path string, as Checkpoint) (checkpoint *Checkpoint, err error) {
	saved, err := Open(path, m.format)
	if err != nil {
		return nil, err
	}
	defer saved.Close()
	err = m.Write(func(w *Writer) error {
		return saved.Read(func(other *Reader) error {
			if descends, err := w.descendsFrom(other); err != nil || descends {
				return err
			}
			grafted, err := w.graft(other, as)
			checkpoint = &grafted
			return err
		})
	})
	return checkpoint, err
}

// PutBack writes the copy in place of a file that is [Missing] or [Unreadable]. It returns where it has moved the latter.
func (m *Mirror) PutBack() (aside string, err error) {
	path := m.Memory.path
	atomicfile.Sweep(filepath.Dir(path))
	draft, err := atomicfile.Begin(filepath.Dir(path), 0o666)
	if err != nil {
		return "", err
	}
	defer draft.Discard()
	if err := m.SaveCopy(draft.Name()); err != nil {
		return "", err
	}
	aside = path + ".unreadable-" + time.Now().UTC().Format(timeInName)
	for _, suffix := range []string{"-journal", ""} { // SQLite would play a journal that was left behind into the new file
		if err := os.Rename(path+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	if _, err := os.Lstat(aside); err != nil {
		aside = ""
	}
	if err = draft.Claim(path); errors.Is(err, fs.ErrExist) {
		return aside, Apart
	}
	return aside, err
}

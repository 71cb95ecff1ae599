package home

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"caskfilm/internal/atomicfile"
	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
)

// Document is a small JSON file that several processes share. A missing file holds the zero value.
type Document[T any] struct{ Path string }

// Read returns what the file holds now.
func (d Document[T]) Read() (T, error) {
	var value T
	file, err := os.Open(d.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return value, nil
	}
	if err != nil {
		return value, err
	}
	defer file.Close()
	text, err := textfile.Read(file)
	if err == nil {
		err = json.Unmarshal([]byte(text), &value)
	}
	if err != nil {
		return value, fault.Invalid("%s is not valid JSON (%v); mend it or delete it", d.Path, err)
	}
	return value, nil
}

// Update changes the value while no other process can.
func (d Document[T]) Update(change func(*T)) error {
	return d.TryUpdate(func(value *T) error {
		change(value)
		return nil
	})
}

// TryUpdate is Update for a change that may be refused. The file then stays as it is.
func (d Document[T]) TryUpdate(change func(*T) error) error {
	if err := os.MkdirAll(filepath.Dir(d.Path), 0o700); err != nil {
		return err
	}
	lock := flock.New(d.Path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	value, err := d.Read()
	if err != nil {
		return err
	}
	if err := change(&value); err != nil {
		return err
	}
	return d.Write(value)
}

// Write replaces the file, which only its owner can read.
func (d Document[T]) Write(value T) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(d.Path, append(text, '\n'), 0o600)
}

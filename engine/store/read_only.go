package store

import (
	"database/sql"
	"fmt"
	"os"

	"caskfilm/engine/entity"
)

// ReadOnly is a project file in which nothing is changed, not even to migrate it.
type ReadOnly struct {
	store  *Store
	format Format
}

// OpenReadOnly opens a file that another process may be writing. That one waits only while rows are being read.
func OpenReadOnly(path string, format Format) (*ReadOnly, error) {
	if _, err := os.Stat(path + "-journal"); err == nil {
		// No reader gets past an edit that a crash left half made, until one that may write has rolled it back.
		// SQLite leaves alone an edit that is still being made.
		_ = Peek(path, func(*Reader) error { return nil }) // if this fails, so does what follows
	}
	s, err := connect(path, "ro")
	if err != nil {
		return nil, unreadable(path, err)
	}
	s.app = format.App
	return &ReadOnly{store: s, format: format}, nil
}

// Rows returns every entity of one revision, in the newest format.
func (f *ReadOnly) Rows() (head Head, rows []entity.Row, err error) {
	err = f.store.transact(true, func(tx *sql.Tx) error {
		if err := f.store.identify(tx, f.format.Version()); err != nil {
			return err
		}
		r, err := f.store.reader(tx)
		if err != nil {
			return err
		}
		head = r.Head
		rows, err = r.All()
		return err
	})
	if err != nil {
		return Head{}, nil, unreadable(f.store.path, err)
	}
	for _, migration := range f.format.Migrations[f.store.version-1:] {
		for i, row := range rows {
			if rows[i].Body, err = migration(row); err != nil {
				return Head{}, nil, f.Damaged(fmt.Errorf("%s: %w", row.ID, err))
			}
		}
	}
	return head, rows, nil
}

// CopyTo is [Store.CopyTo].
func (f *ReadOnly) CopyTo(path string) error { return f.store.CopyTo(path) }

// Damaged is [Store.Damaged].
func (f *ReadOnly) Damaged(cause error) error { return f.store.Damaged(cause) }

// Close closes the file.
func (f *ReadOnly) Close() error { return f.store.Close() }

package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"

	"caskfilm/internal/fault"
)

// Open opens a project file, migrating it if it is older. A newer or damaged file is refused untouched.
func Open(path string, format Format) (*Store, error) {
	s, err := connect(path, "rw")
	if err != nil {
		return nil, unreadable(path, err)
	}
	s.app = format.App
	if err := s.prepare(format); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// prepare checks the file, and brings it to the newest format.
func (s *Store) prepare(format Format) error {
	if err := s.inspect(format.Version()); err != nil || s.version == format.Version() {
		return err
	}
	return s.upgrade(format)
}

func (s *Store) inspect(newest int) error {
	err := s.transact(true, func(tx *sql.Tx) error {
		if err := s.identify(tx, newest); err != nil {
			return err
		}
		var integrity string
		if err := tx.QueryRow("PRAGMA quick_check(1)").Scan(&integrity); err != nil {
			return err
		}
		if integrity != "ok" {
			return s.Damaged(errors.New(integrity))
		}
		const everyTable = "SELECT 1 FROM head, lease WHERE NOT EXISTS (SELECT 1 FROM entities, journal, stamps, history, checkpoints WHERE 0)"
		if err := tx.QueryRow(everyTable).Scan(new(int)); err != nil {
			return s.Damaged(err)
		}
		return nil
	})
	return unreadable(s.path, err)
}

var errOtherApp = fault.Invalid("another app's file")

// identify reads the file's version, and refuses one that is not this app's or is too new.
func (s *Store) identify(tx *sql.Tx, newest int) error {
	var application int32
	if err := tx.QueryRow("SELECT * FROM pragma_application_id, pragma_user_version").Scan(&application, &s.version); err != nil {
		return err
	}
	switch {
	case application != s.app.FileID && application != 0:
		return fmt.Errorf("%s is %w, and not a %s project; it has been left as it is", s.path, errOtherApp, s.app.Program)
	case application != s.app.FileID || s.version < 1:
		return s.Damaged(fmt.Errorf("it is empty, or is not a %s project", s.app.Program))
	case s.version > newest:
		return s.tooNew(s.version, newest)
	}
	return nil
}

// unreadable rewords an error that is met before anything has been written.
func unreadable(path string, err error) error {
	if errors.Is(err, ErrUnwritable) {
		return fault.New(fault.Denied, "%s cannot be read: you lack permission, or it was left mid-edit on a disk that is now read-only; "+
			"copy the whole project folder somewhere of your own and open that", path)
	}
	return err
}

func (s *Store) tooNew(found, newest int) error {
	return fault.New(fault.TooNew, "%s was saved by a newer %s (format %d; this one reads up to %d) and has been left as it is; update %[2]s",
		s.path, s.app.Program, found, newest)
}

// Close closes the file.
func (s *Store) Close() error {
	err := s.db.Close()
	if s.scratch != "" {
		os.RemoveAll(s.scratch)
	}
	return err
}

// Peek reads a little of a file that is not open. It is not migrated, and the reader has no head.
func Peek(path string, body func(*Reader) error) error {
	s, err := connect(path, "rw") // so that an edit which a crash left half made can be rolled back
	if err != nil {
		return err
	}
	defer s.Close()
	return s.transact(true, func(tx *sql.Tx) error {
		var version int
		if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
			return err
		}
		if version < 1 {
			return s.Damaged(errors.New("it is empty, or is not a project"))
		}
		return body(&Reader{tx: tx})
	})
}

// CopyTo writes a consistent copy that is a project of its own: it has a new identity and no lease holder.
func (s *Store) CopyTo(path string) error {
	if err := s.backUp(path); err != nil {
		return err
	}
	copied, err := connect(path, "rw")
	if err != nil {
		return err
	}
	defer copied.Close()
	return copied.transact(false, func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE head SET identity = lower(hex(randomblob(16))); UPDATE lease SET holder = NULL")
		return err
	})
}

// backUp goes through SQLite, because opening the file any other way can drop SQLite's locks.
func (s *Store) backUp(path string) error {
	return s.connected(func(conn *sql.Conn) error {
		_, err := conn.ExecContext(context.Background(), "VACUUM INTO ?", path)
		return (&Store{path: path}).explain(err)
	})
}

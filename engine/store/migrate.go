package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"caskfilm/engine/entity"
	"caskfilm/internal/app"
)

// Migration rewrites an entity from one format version into the next. It is given every stored
// copy of every entity, so undo entries and checkpoints are converted along with the present.
type Migration func(entity.Row) ([]byte, error)

// Format is one app's kind of project file.
type Format struct {
	App app.App
	// Migrations lead from its first version to the current one.
	Migrations []Migration
}

// Version is the one that the migrations lead to.
func (f Format) Version() int { return len(f.Migrations) + 1 }

// timeInName dates the files that are left beside a project's.
const timeInName = "20060102-150405.000000"

// upgrade migrates the file after a backup. A file that cannot be written is migrated in a private copy.
func (s *Store) upgrade(format Format) error {
	backup := fmt.Sprintf("%s.v%d-%s.backup", s.path, s.version, time.Now().UTC().Format(timeInName))
	err := s.backUp(backup)
	if err == nil {
		err = s.migrate(format)
	}
	if err != nil {
		os.Remove(backup) // the file itself is unchanged
	}
	if !errors.Is(err, ErrUnwritable) {
		return err
	}
	if s.scratch, err = os.MkdirTemp("", s.app.Program+"-"); err != nil {
		return err
	}
	private := filepath.Join(s.scratch, filepath.Base(s.path))
	if err := s.backUp(private); err != nil {
		return err
	}
	copied, err := connect(private, "rw")
	if err != nil {
		return err
	}
	s.db.Close()
	s.db, s.file, s.place = copied.db, copied.file, copied.place
	return s.migrate(format)
}

func (s *Store) migrate(format Format) error {
	err := s.transact(false, func(tx *sql.Tx) error {
		var version int // read again under the write lock, in case another process has just migrated
		if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
			return err
		}
		for ; version < format.Version(); version++ {
			if err := convert(tx, format.Migrations[version-1]); err != nil {
				return fmt.Errorf("%s could not be converted from format %d and has been left as it is: %w", s.path, version, err)
			}
			// An older engine that holds the lease must not write old entities into the new format.
			if _, err := tx.Exec(fmt.Sprintf("PRAGMA user_version = %d; UPDATE lease SET generation = generation + 1, holder = NULL", version+1)); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		s.version = format.Version()
	}
	return err
}

// convert rewrites the journal before the present, on which its patches rest.
func convert(tx *sql.Tx, migration Migration) error {
	present, err := (&Reader{tx: tx}).All()
	if err != nil {
		return err
	}
	successors := map[name][]byte{}
	for i, row := range present {
		if present[i].Body, err = migration(row); err != nil {
			return fmt.Errorf("%s: %w", row.ID, err)
		}
		successors[nameOf(row)] = present[i].Body
	}
	err = rewind(tx, func(v version) (err error) {
		if v.Body != nil {
			if v.Body, err = migration(v.Row); err != nil {
				return fmt.Errorf("%s: %w", v.ID, err)
			}
			_, err = tx.Exec("UPDATE journal SET body = ? WHERE revision = ? AND kind = ? AND id = ?",
				journalForm(v.Body, successors[nameOf(v.Row)]), v.revision, v.Kind, v.ID)
		}
		successors[nameOf(v.Row)] = v.Body
		return err
	}, "true")
	if err != nil {
		return err
	}
	return (&Writer{Reader{tx: tx}}).Seed(present)
}

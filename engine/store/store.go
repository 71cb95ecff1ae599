// Package store is the project file: entities, their journal, the undo stack and the lease row, in SQLite.
// It knows no kind of entity.
//
// Every revision records what the entities that it changed held before. Undo, redo,
// checkpoints and diffs are all readings of that journal.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
)

const schema = `
CREATE TABLE head (
	identity TEXT NOT NULL, revision INTEGER NOT NULL, counters TEXT NOT NULL);
CREATE TABLE lease (
	generation INTEGER NOT NULL, holder TEXT);
CREATE TABLE entities (
	kind TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID;
CREATE TABLE journal (
	revision INTEGER NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, body TEXT, PRIMARY KEY (revision, kind, id)) WITHOUT ROWID;
CREATE TABLE stamps (
	revision INTEGER PRIMARY KEY, stamp INTEGER NOT NULL);
CREATE TABLE history (
	latest INTEGER PRIMARY KEY, undone INTEGER NOT NULL,
	revision INTEGER NOT NULL, label TEXT NOT NULL, tool TEXT NOT NULL, who TEXT NOT NULL, at INTEGER NOT NULL);
CREATE INDEX history_by_stack ON history (undone, latest);
CREATE TABLE checkpoints (
	id TEXT PRIMARY KEY, name TEXT NOT NULL, revision INTEGER NOT NULL, who TEXT NOT NULL, at INTEGER NOT NULL);
INSERT INTO head VALUES (lower(hex(randomblob(16))), 0, '{}');
INSERT INTO stamps VALUES (0, random());
INSERT INTO lease VALUES (0, NULL);`

func init() {
	// An ordinary POSIX lock is dropped when any part of the process closes the same file,
	// which would let a second writer in. Only Linux has the better kind.
	_, _ = sqlite.OFDLocking(true)
}

// Store is an open project file.
type Store struct {
	db      *sql.DB
	app     app.App
	path    string
	version int
	// file is the one that is open, and place where it must still be. A store in memory has neither.
	file  fs.FileInfo
	place string
	// scratch is the folder of a private copy, read in place of an older file that cannot be migrated where it is.
	scratch string
}

// connect uses the rollback journal rather than WAL, which does not work on network shares.
func connect(path, mode string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: url.Values{
		"mode":    {mode},
		"_txlock": {"immediate"},
		"_pragma": {fmt.Sprintf("busy_timeout(%d)", BusyTimeout.Milliseconds()), "synchronous(EXTRA)", "fullfsync(1)", "trusted_schema(0)"},
	}.Encode()}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	s := &Store{db: db, path: path, place: path}
	if err := db.Ping(); err != nil {
		return nil, errors.Join(s.explain(err), db.Close())
	}
	if s.file, err = os.Stat(path); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// CheckInPlace fails if the open file has been moved, deleted or replaced.
//
// Such a file must not be touched again, even to read. SQLite finds the journal by its path,
// and would play back into this file the journal of whichever project is there now.
func (s *Store) CheckInPlace() error {
	if s.file == nil {
		return nil
	}
	if now, err := os.Stat(s.place); err != nil || !os.SameFile(now, s.file) {
		return fault.New(fault.NoProject, "%s was moved, replaced or disconnected while open; nothing was changed, so open it again where it is now",
			filepath.Dir(s.path))
	}
	return nil
}

// Create makes an empty project file in the newest format.
func Create(path string, format Format) (*Store, error) {
	s, err := connect(path, "rwc")
	if err != nil {
		return nil, err
	}
	return s.initialize(format)
}

// createInMemory makes an empty store that stands for the file at a path.
func createInMemory(path string, format Format) (*Store, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // another connection would be another database
	return (&Store{db: db, path: path}).initialize(format)
}

// initialize makes the tables, or else closes the store.
func (s *Store) initialize(format Format) (*Store, error) {
	s.app, s.version = format.App, format.Version()
	err := s.transact(false, func(tx *sql.Tx) error {
		_, err := tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", s.app.FileID, s.version, schema))
		return err
	})
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// transact runs body in a transaction, which is rolled back if body fails or panics.
func (s *Store) transact(readOnly bool, body func(*sql.Tx) error) error {
	return s.connected(func(conn *sql.Conn) error {
		tx, err := conn.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: readOnly})
		if err != nil {
			return s.explain(err)
		}
		defer tx.Rollback()
		if err := body(tx); err != nil {
			return s.explain(err)
		}
		return s.explain(tx.Commit())
	})
}

// connected waits for the connection, and only then makes sure that the file is still in place.
func (s *Store) connected(use func(*sql.Conn) error) error {
	conn, err := s.db.Conn(context.Background())
	if err != nil {
		return s.explain(err)
	}
	defer conn.Close()
	if err := s.CheckInPlace(); err != nil {
		return err
	}
	return use(conn)
}

// ErrUnwritable means that the file or its folder cannot be written to.
var ErrUnwritable = fault.Hint{Remedy: fault.CopyProject}.New(fault.ReadOnly,
	"the project is on a read-only disk or in a folder that you cannot write to")

func (s *Store) explain(err error) error {
	if errors.Is(err, errBadPatch) {
		return s.Damaged(err)
	}
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	if moved := s.CheckInPlace(); failure.Code() == codes.SQLITE_READONLY_DBMOVED && moved != nil {
		return moved
	}
	switch failure.Code() & 0xff {
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED:
		return s.Busy()
	case codes.SQLITE_FULL:
		return fault.New(fault.DiskFull, "the disk that holds %s is full; nothing was changed, so free some space and try again", s.path)
	case codes.SQLITE_IOERR:
		return fault.New(fault.DiskFull, "the disk that holds %s is full, failing or no longer connected (%v); "+
			"free some space or connect it, and try again", s.path, err)
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN:
		return ErrUnwritable
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return s.Damaged(err)
	}
	return err
}

// BusyTimeout is how long a locked file is waited for.
const BusyTimeout = 5 * time.Second

// Busy reports that the file has been locked for longer than that.
func (s *Store) Busy() error {
	return fault.New(fault.Busy, "another program has kept %s locked for over %s; nothing was changed, so try again", s.path, BusyTimeout)
}

// Damaged reports that the file cannot be trusted.
func (s *Store) Damaged(cause error) error {
	return fault.New(fault.Damaged, "%s is damaged (%v); it has been left as it is, so restore it from a backup or a copy", s.path, cause)
}

// transaction is the part of [sql.Tx] that readers and writers use.
type transaction interface {
	Exec(query string, args ...any) (sql.Result, error)
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
	Prepare(query string) (*sql.Stmt, error)
}

// collect runs a query and scans each row into the fields that columns names.
func collect[T any](tx transaction, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found := []T{}
	for rows.Next() {
		var value T
		if err := rows.Scan(columns(&value)...); err != nil {
			return nil, err
		}
		found = append(found, value)
	}
	return found, rows.Err()
}

// text stores JSON as text, so that the file can be read with SQLite's own tools, and nil as NULL.
func text(body []byte) sql.NullString {
	return sql.NullString{String: string(body), Valid: body != nil}
}

package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Mirror is a whole copy of a project file in memory, history and all, for a file that other programs may replace or write over.
// Reads go to the copy. A write goes to both, and only while they agree. Only one goroutine at a time may call its methods.
//
// The file is opened afresh for each use. SQLite would go on trusting its cached pages of one that had been written over in place.
type Mirror struct {
	// Memory is for reading, from any goroutine.
	Memory *Store

	format Format
	// agreed is the file as it was when it last agreed with the copy.
	agreed fs.FileInfo
}

// OpenMirror copies a project file, or a saved copy of it, to stand for the file at a path.
func OpenMirror(source, path string, format Format) (*Mirror, error) {
	file, err := Open(source, format)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	memory, err := createInMemory(path, format)
	if err != nil {
		return nil, err
	}
	m := &Mirror{Memory: memory, format: format}
	if err := m.transact(file, true, copyTables); err != nil {
		return nil, errors.Join(err, memory.Close())
	}
	return m, nil
}

// Compare returns a [Difference], unless the file agrees with the copy. It writes nothing to the file.
func (m *Mirror) Compare() error {
	return m.ifAgreed(true, func(_, _ *Reader) error { return nil })
}

// Write runs body in a write transaction on both, unless there is a [Difference]. When it returns nil, the changes are on the disk.
func (m *Mirror) Write(body func(*Writer) error) error {
	return m.ifAgreed(false, func(memory, disk *Reader) error {
		return body(&Writer{Reader{tx: tee{transaction: memory.tx, second: disk.tx}, Head: memory.Head}})
	})
}

// SaveCopy writes the copy to a file that is new or empty.
func (m *Mirror) SaveCopy(path string) error { return m.Memory.backUp(path) }

func (m *Mirror) ifAgreed(readOnly bool, body func(memory, disk *Reader) error) error {
	file, err := m.connect()
	if err != nil {
		return err
	}
	defer file.Close()
	touched := !Untouched(m.agreed, file.file)
	if touched {
		if err := file.inspect(m.format.Version()); err != nil {
			return asDifference(err)
		}
	}
	if file.version != m.Memory.version {
		return Apart
	}
	var bodyErr error
	err = m.transact(file, readOnly, func(memory, disk *Reader) error {
		if err := agree(memory, disk, touched); err != nil {
			return err
		}
		bodyErr = body(memory, disk)
		return bodyErr
	})
	if bodyErr != nil && file.CheckInPlace() == nil { // the body's own failure says nothing of the file
		return err
	}
	return asDifference(err)
}

// connect opens the file, which is taken to be in the copy's format until it has been inspected.
func (m *Mirror) connect() (*Store, error) {
	if _, err := os.Stat(m.Memory.path); errors.Is(err, fs.ErrNotExist) {
		return nil, Missing
	}
	file, err := connect(m.Memory.path, "rw")
	if errors.Is(err, ErrUnwritable) { // SQLite opens a file that it may only read, so this one cannot even be read
		return nil, Unreadable
	}
	if err != nil {
		return nil, asDifference(err)
	}
	file.app, file.version = m.format.App, m.Memory.version
	return file, nil
}

// transact runs body in a transaction on each, after which they agree. The file's is committed first, since only that one can fail.
func (m *Mirror) transact(file *Store, readOnly bool, body func(memory, disk *Reader) error) error {
	err := m.Memory.transact(false, func(memoryTx *sql.Tx) error {
		return file.transact(readOnly, func(diskTx *sql.Tx) error {
			memory, err := m.Memory.reader(memoryTx)
			if err != nil {
				return err
			}
			disk, err := file.reader(diskTx)
			if err != nil {
				return err
			}
			return body(&memory, &disk)
		})
	})
	if err != nil {
		return err
	}
	m.agreed = file.file
	if !readOnly {
		m.agreed, _ = os.Stat(file.path) // without it, the next comparison is a full one
	}
	return nil
}

// tee makes each change in a second database too. So a statement that writes must not call for the time or a random number.
type tee struct {
	transaction
	second transaction
}

func (t tee) Exec(query string, args ...any) (sql.Result, error) {
	if _, err := t.second.Exec(query, args...); err != nil {
		return nil, err
	}
	return t.transaction.Exec(query, args...)
}

// copyTables makes one database hold what another does.
func copyTables(to, from *Reader) error {
	for _, table := range []string{"head", "entities", "journal", "stamps", "history", "checkpoints"} {
		if err := copyTable(to.tx, from.tx, table); err != nil {
			return err
		}
	}
	to.Head = from.Head
	return nil
}

func copyTable(to, from transaction, table string) error {
	if _, err := to.Exec("DELETE FROM " + table); err != nil {
		return err
	}
	rows, err := from.Query("SELECT * FROM " + table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	insert, err := to.Prepare(fmt.Sprintf("INSERT INTO %s VALUES (?%s)", table, strings.Repeat(", ?", len(columns)-1)))
	if err != nil {
		return err
	}
	defer insert.Close()
	values, places := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		places[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(places...); err != nil {
			return err
		}
		if _, err := insert.Exec(values...); err != nil {
			return err
		}
	}
	return rows.Err()
}

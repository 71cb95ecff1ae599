package store

import (
	"database/sql"
	"encoding/json"
	"math/rand/v2"

	"caskfilm/engine/entity"
	"caskfilm/internal/id"
)

// Revision counts the changes to a project, undos and redos included. It never goes back.
type Revision int64

// Head is where a project stands.
type Head struct {
	// Identity is the same wherever the project's folder is moved.
	Identity string
	Revision Revision
	Counters id.Counters
}

// Reader reads one consistent state of the file.
type Reader struct {
	tx transaction
	Head
}

// Writer makes changes that reach the disk together or not at all.
type Writer struct{ Reader }

// Read runs body in a read transaction. Keep it short: it holds up writers.
func (s *Store) Read(body func(*Reader) error) error {
	return s.transact(true, func(tx *sql.Tx) error {
		r, err := s.reader(tx)
		if err != nil {
			return err
		}
		return body(&r)
	})
}

// Write runs body in a write transaction if the lease is still at the generation, and otherwise returns [ErrLeaseLost].
// When it returns nil, the changes are on the disk.
func (s *Store) Write(generation Generation, body func(*Writer) error) error {
	return s.transact(false, func(tx *sql.Tx) error {
		r, err := s.reader(tx)
		if err != nil {
			return err
		}
		lease, err := r.Lease()
		if err != nil {
			return err
		}
		if lease.Generation != generation {
			return ErrLeaseLost
		}
		return body(&Writer{r})
	})
}

func (s *Store) reader(tx transaction) (Reader, error) {
	r := Reader{tx: tx}
	var version int
	var counters []byte
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return r, err
	}
	if version != s.version {
		return r, s.tooNew(version, s.version)
	}
	if err := tx.QueryRow("SELECT identity, revision, counters FROM head").Scan(&r.Identity, &r.Revision, &counters); err != nil {
		return r, err
	}
	if err := json.Unmarshal(counters, &r.Counters); err != nil {
		return r, s.Damaged(err)
	}
	return r, nil
}

func rowColumns(row *entity.Row) []any { return []any{&row.Kind, &row.ID, &row.Body} }

// Stamp is a random number that tells a revision from the one of the same number in a copy that has been edited apart.
type Stamp int64

// StampOf returns the stamp of a revision, or 0 if the file has no such revision.
func (r *Reader) StampOf(revision Revision) (stamp Stamp, err error) {
	err = r.tx.QueryRow("SELECT coalesce(max(stamp), 0) FROM stamps WHERE revision = ?", revision).Scan(&stamp)
	return stamp, err
}

// All returns every entity.
func (r *Reader) All() ([]entity.Row, error) {
	return collect(r.tx, rowColumns, "SELECT kind, id, body FROM entities")
}

// Bodies returns the entities of one kind.
func (r *Reader) Bodies(kind string) ([][]byte, error) {
	return collect(r.tx, func(body *[]byte) []any { return []any{body} }, "SELECT body FROM entities WHERE kind = ?", kind)
}

// ChangedSince returns, as they are now, the entities that changed after a revision.
func (r *Reader) ChangedSince(revision Revision) ([]entity.Row, error) {
	return collect(r.tx, rowColumns, `SELECT kind, id, entities.body
		FROM (SELECT DISTINCT kind, id FROM journal WHERE revision > ?) LEFT JOIN entities USING (kind, id)`, revision)
}

// Seed stores the entities that a project begins with, at revision 0.
func (w *Writer) Seed(rows []entity.Row) error {
	for _, row := range rows {
		if err := putRow(w.tx, row); err != nil {
			return err
		}
	}
	return nil
}

// SaveCounters stores the id counters, which undo never turns back.
func (w *Writer) SaveCounters(counters id.Counters) error {
	encoded, err := json.Marshal(counters)
	if err != nil {
		return err
	}
	w.Counters = counters
	_, err = w.tx.Exec("UPDATE head SET counters = ?", text(encoded))
	return err
}

// advance makes a new revision in which the entities hold these rows, and journals what they held before.
func (w *Writer) advance(rows []entity.Row) error {
	w.Revision++
	for _, row := range rows {
		if err := journal(w.tx, w.Revision, row); err != nil {
			return err
		}
		if err := putRow(w.tx, row); err != nil {
			return err
		}
	}
	_, err := w.tx.Exec("UPDATE head SET revision = ?1; INSERT INTO stamps VALUES (?1, ?2)", w.Revision, rand.Int64())
	return err
}

func putRow(tx transaction, row entity.Row) (err error) {
	if row.Body == nil {
		_, err = tx.Exec("DELETE FROM entities WHERE kind = ? AND id = ?", row.Kind, row.ID)
	} else {
		_, err = tx.Exec("INSERT OR REPLACE INTO entities VALUES (?, ?, ?)", row.Kind, row.ID, text(row.Body))
	}
	return err
}

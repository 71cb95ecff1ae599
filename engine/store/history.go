package store

import (
	"database/sql"
	"time"

	"caskfilm/engine/entity"
)

// Origin says what made a change.
type Origin struct {
	Label string `json:"label"`
	Tool  string `json:"tool"`
	Who   string `json:"who"`
}

// Entry is one step of the undo history.
type Entry struct {
	// Revision is the one that first made the change.
	Revision Revision `json:"revision"`
	Origin
	At     time.Time `json:"at"`
	Undone bool      `json:"undone,omitempty"`
	// latest is the revision that last made or took back the change. Reverting it flips the entry.
	latest Revision
}

// Stack is one of the two sides of the history.
type Stack bool

const (
	UndoStack Stack = false
	RedoStack Stack = true
)

// Verb is what taking an entry off the stack is called.
func (s Stack) Verb() string {
	if s == RedoStack {
		return "redo"
	}
	return "undo"
}

// Record stores changed entities as a new revision and one undo entry.
func (w *Writer) Record(origin Origin, rows []entity.Row) error {
	if err := w.advance(rows); err != nil {
		return err
	}
	_, err := w.tx.Exec("INSERT INTO history VALUES (?1, 0, ?1, ?2, ?3, ?4, ?5)",
		w.Revision, origin.Label, origin.Tool, origin.Who, time.Now().Unix())
	return err
}

// DropRedo forgets the entries that could be redone.
func (w *Writer) DropRedo() error {
	_, err := w.tx.Exec("DELETE FROM history WHERE undone = 1")
	return err
}

// DropRedoFrom forgets one of them, and those that could be redone only after it.
func (w *Writer) DropRedoFrom(entry Entry) error {
	_, err := w.tx.Exec("DELETE FROM history WHERE undone = 1 AND latest <= ?", entry.latest)
	return err
}

// Flip undoes an entry at the top of the undo stack, or redoes one at the top of the redo stack.
// It returns the entities that changed, as they now are.
func (w *Writer) Flip(entry Entry) ([]entity.Row, error) {
	rows, err := w.Flipped(entry)
	if err != nil {
		return nil, err
	}
	if err := w.advance(rows); err != nil {
		return nil, err
	}
	_, err = w.tx.Exec("UPDATE history SET latest = ?, undone = NOT undone WHERE latest = ?", w.Revision, entry.latest)
	return rows, err
}

// Entries lists part of a stack, from the top.
func (r *Reader) Entries(stack Stack, offset, limit int) ([]Entry, error) {
	columns := func(e *Entry) []any {
		return []any{&e.latest, &e.Undone, &e.Revision, &e.Label, &e.Tool, &e.Who, unixTime{&e.At}}
	}
	return collect(r.tx, columns, "SELECT * FROM history WHERE undone = ? ORDER BY latest DESC LIMIT ? OFFSET ?", bool(stack), limit, offset)
}

// Depth is how many steps can be undone and redone.
type Depth struct {
	Undo int `json:"undo_depth"`
	Redo int `json:"redo_depth"`
}

// Depth counts both stacks.
func (r *Reader) Depth() (depth Depth, err error) {
	err = r.tx.QueryRow("SELECT count(*) FILTER (WHERE NOT undone), count(*) FILTER (WHERE undone) FROM history").Scan(&depth.Undo, &depth.Redo)
	return depth, err
}

// unixTime scans a column of seconds since 1970.
type unixTime struct{ into *time.Time }

func (u unixTime) Scan(value any) error {
	var seconds sql.NullInt64
	err := seconds.Scan(value)
	*u.into = time.Unix(seconds.Int64, 0).UTC()
	return err
}

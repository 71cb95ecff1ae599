package store

import (
	"time"

	"caskfilm/internal/id"
)

// Checkpoint is a revision with a name. The journal keeps all that is needed to return to it.
type Checkpoint struct {
	ID       id.Checkpoint `json:"id"`
	Name     string        `json:"name"`
	Revision Revision      `json:"revision"`
	Who      string        `json:"who"`
	At       time.Time     `json:"at"`
}

// Checkpoints lists them, newest first.
func (r *Reader) Checkpoints() ([]Checkpoint, error) {
	columns := func(c *Checkpoint) []any { return []any{&c.ID, &c.Name, &c.Revision, &c.Who, unixTime{&c.At}} }
	return collect(r.tx, columns, "SELECT * FROM checkpoints ORDER BY length(id) DESC, id DESC")
}

// AddCheckpoint stores a checkpoint.
func (w *Writer) AddCheckpoint(c Checkpoint) error {
	_, err := w.tx.Exec("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)", c.ID, c.Name, c.Revision, c.Who, c.At.Unix())
	return err
}

// DeleteCheckpoint forgets a checkpoint.
func (w *Writer) DeleteCheckpoint(name id.Checkpoint) error {
	_, err := w.tx.Exec("DELETE FROM checkpoints WHERE id = ?", name)
	return err
}

package store

import (
	"database/sql"
	"errors"
)

// Generation goes up whenever the lease changes hands. Each write checks it inside its own transaction.
type Generation int64

// Lease is the row that says who may write. Holder is JSON, or nil when nobody does.
type Lease struct {
	Generation Generation
	Holder     []byte
}

// ErrLeaseLost means that the lease has changed hands since the writer took it.
var ErrLeaseLost = errors.New("the edit lease has passed to another holder")

// Lease returns the lease row.
func (r *Reader) Lease() (lease Lease, err error) {
	err = r.tx.QueryRow("SELECT generation, holder FROM lease").Scan(&lease.Generation, &lease.Holder)
	return lease, err
}

// SetHolder renews or, with nil, releases the writer's lease.
func (w *Writer) SetHolder(holder []byte) error {
	_, err := w.tx.Exec("UPDATE lease SET holder = ?", text(holder))
	return err
}

// ClaimLease starts a new generation for the holder that decide returns.
// Nobody else can write between decide's reading and the claim.
func (s *Store) ClaimLease(decide func(*Reader) (holder []byte, err error)) (generation Generation, err error) {
	if s.scratch != "" {
		return 0, ErrUnwritable
	}
	err = s.transact(false, func(tx *sql.Tx) error {
		r, err := s.reader(tx)
		if err != nil {
			return err
		}
		holder, err := decide(&r)
		if err != nil {
			return err
		}
		return tx.QueryRow("UPDATE lease SET generation = generation + 1, holder = ? RETURNING generation", text(holder)).Scan(&generation)
	})
	if err != nil {
		return 0, err
	}
	return generation, nil
}

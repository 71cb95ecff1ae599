package store

import (
	"database/sql"
	"errors"

	"caskfilm/engine/entity"
)

// The journal has a row for what each entity held before each revision that changed it. A long body is kept as a patch
// on the body that replaced it, so that a small change to a large entity, such as one more keyframe, takes little room.
const minPatchedBytes = 512

// version is an entity as it was before a revision.
type version struct {
	revision Revision
	entity.Row
}

// name tells an entity from all others.
type name struct{ kind, id string }

func nameOf(row entity.Row) name { return name{row.Kind, row.ID} }

// journalForm returns how a body is journalled, given the one that replaced it.
func journalForm(body, successor []byte) any {
	if len(body) >= minPatchedBytes && successor != nil {
		if patch := patchFrom(successor, body); len(patch) < len(body)/2 {
			return patch
		}
	}
	return text(body)
}

// journal notes what an entity holds, before a row takes its place.
func journal(tx transaction, revision Revision, row entity.Row) error {
	if len(row.Body) < minPatchedBytes { // which saves a query
		_, err := tx.Exec("INSERT INTO journal VALUES (?1, ?2, ?3, (SELECT body FROM entities WHERE kind = ?2 AND id = ?3))",
			revision, row.Kind, row.ID)
		return err
	}
	before, err := presentBody(tx, row)
	if err != nil {
		return err
	}
	_, err = tx.Exec("INSERT INTO journal VALUES (?, ?, ?, ?)", revision, row.Kind, row.ID, journalForm(before, row.Body))
	return err
}

func presentBody(tx transaction, row entity.Row) (body []byte, err error) {
	err = tx.QueryRow("SELECT body FROM entities WHERE kind = ? AND id = ?", row.Kind, row.ID).Scan(&body)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return body, err
}

// rewind visits the journal's rows, whole, from the newest back. The condition must take in all later rows of each entity that it selects.
func rewind(tx transaction, visit func(version) error, condition string, args ...any) error {
	versions, err := collect(tx, func(v *version) []any { return append([]any{&v.revision}, rowColumns(&v.Row)...) },
		"SELECT revision, kind, id, body FROM journal WHERE "+condition+" ORDER BY revision DESC", args...)
	if err != nil {
		return err
	}
	successors := map[name][]byte{}
	for _, v := range versions {
		if isPatch(v.Body) {
			successor, seen := successors[nameOf(v.Row)]
			if !seen {
				if successor, err = presentBody(tx, v.Row); err != nil {
					return err
				}
			}
			if v.Body, err = applyPatch(successor, v.Body); err != nil {
				return err
			}
		}
		successors[nameOf(v.Row)] = v.Body
		if err := visit(v); err != nil {
			return err
		}
	}
	return nil
}

// AsOf returns, as they were then, the entities that changed after a revision.
func (r *Reader) AsOf(revision Revision) ([]entity.Row, error) {
	rows, places := []entity.Row{}, map[name]int{}
	err := rewind(r.tx, func(v version) error {
		if place, seen := places[nameOf(v.Row)]; seen {
			rows[place] = v.Row
		} else {
			places[nameOf(v.Row)] = len(rows)
			rows = append(rows, v.Row)
		}
		return nil
	}, "revision > ?", revision)
	return rows, err
}

// Flipped returns the entities that flipping an entry would change, as they would be.
func (r *Reader) Flipped(entry Entry) ([]entity.Row, error) {
	rows, err := collect(r.tx, rowColumns, "SELECT kind, id, body FROM journal WHERE revision = ?", entry.latest)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		if !isPatch(row.Body) {
			continue
		}
		// At the top of a stack, all that came after the entry has been taken back, so its patches fit the present.
		present, err := presentBody(r.tx, row)
		if err != nil {
			return nil, err
		}
		if rows[i].Body, err = applyPatch(present, row.Body); err != nil {
			return r.rewoundTo(entry.latest)
		}
	}
	return rows, nil
}

// rewoundTo is Flipped for entities that have changed since.
func (r *Reader) rewoundTo(revision Revision) (rows []entity.Row, err error) {
	err = rewind(r.tx, func(v version) error {
		if v.revision == revision {
			rows = append(rows, v.Row)
		}
		return nil
	}, "revision >= ?", revision)
	return rows, err
}

// PastBodies returns every form that the entities of a kind have had, and no longer have.
func (r *Reader) PastBodies(kind string) (bodies [][]byte, err error) {
	seen := map[string]bool{}
	err = rewind(r.tx, func(v version) error {
		if v.Body != nil && !seen[string(v.Body)] {
			bodies = append(bodies, v.Body)
			seen[string(v.Body)] = true
		}
		return nil
	}, "kind = ?", kind)
	return bodies, err
}

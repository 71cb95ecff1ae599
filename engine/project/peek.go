package project

import (
	"encoding/json"

	"caskfilm/engine/projectdir"
	"caskfilm/engine/store"
	"caskfilm/internal/fault"
)

// Peek returns the name and brief of a project that is not open.
func Peek(dir string) (info Info, err error) {
	err = store.Peek(projectdir.File(dir), func(r *store.Reader) error {
		bodies, err := r.Bodies(infoID.Kind())
		if err != nil {
			return err
		}
		if len(bodies) == 0 {
			return fault.New(fault.Damaged, "%s has no name", dir)
		}
		return json.Unmarshal(bodies[0], &info)
	})
	return info, err
}

// PeekVersions returns every form that the entities of one kind have or have had in a project's file. It loads nothing else.
func PeekVersions[V any](dir, kind string) (present, past []V, err error) {
	err = store.Peek(projectdir.File(dir), func(r *store.Reader) error {
		bodies, err := r.Bodies(kind)
		if err != nil {
			return err
		}
		if present, err = decodeAll[V](bodies); err != nil {
			return err
		}
		if bodies, err = r.PastBodies(kind); err != nil {
			return err
		}
		past, err = decodeAll[V](bodies)
		return err
	})
	return present, past, err
}

func decodeAll[V any](bodies [][]byte) ([]V, error) {
	values := make([]V, len(bodies))
	for i, body := range bodies {
		if err := json.Unmarshal(body, &values[i]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

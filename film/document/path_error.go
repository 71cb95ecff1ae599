package document

import (
	"errors"
	"fmt"
	"strings"
)

// forEachAt stops at the first error, and says where that is.
func forEachAt[T any](name string, list []T, do func(T) error) error {
	for i, item := range list {
		if err := do(item); err != nil {
			return wrapPath(fmt.Sprintf(".%s[%d]", name, i), 0, err)
		}
	}
	return nil
}

// pathError is an error with the way to its place, like timelines[0].tracks[1].name.
type pathError struct {
	path   string
	offset int
	cause  error
}

func (e *pathError) Error() string { return strings.TrimPrefix(e.path, ".") + ": " + e.cause.Error() }

func (e *pathError) Unwrap() error { return e.cause }

// wrapPath puts one more step in front of the way to an error.
func wrapPath(step string, offset int, err error) error {
	if err == nil {
		return nil
	}
	if deeper, ok := errors.AsType[*pathError](err); ok {
		return &pathError{path: step + deeper.path, offset: deeper.offset, cause: deeper.cause}
	}
	return &pathError{path: step, offset: offset, cause: err}
}

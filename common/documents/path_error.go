package documents

import (
	"errors"
	"fmt"
	"strings"

	"caskfilm/internal/fault"
)

// ForEachAt stops at the first error, and says where that is.
func ForEachAt[T any](name string, list []T, do func(T) error) error {
	for i, item := range list {
		if err := do(item); err != nil {
			return WrapPath(fmt.Sprintf(".%s[%d]", name, i), 0, err)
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

// WrapPath puts one more step in front of the way to an error.
func WrapPath(step string, offset int, err error) error {
	if err == nil {
		return nil
	}
	if deeper, ok := errors.AsType[*pathError](err); ok {
		return &pathError{path: step + deeper.path, offset: deeper.offset, cause: deeper.cause}
	}
	return &pathError{path: step, offset: offset, cause: err}
}

// InvalidIf returns an error only if something is wrong.
func InvalidIf(wrong bool, format string, args ...any) error {
	if !wrong {
		return nil
	}
	return fault.Invalid(format, args...)
}

//go:build !unix

package process

import "os"

// Pipe returns a pipe for a child's frames.
func Pipe() (r, w *os.File, err error) { return os.Pipe() }

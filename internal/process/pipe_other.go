//go:build !unix

package process

import "os"

// Pipe returns a pipe for a child's frames.
func Pipe() (r, w *os.File, err error) { return os.Pipe() }

// Starved reports whether reading a file may block. This system cannot be asked.
func Starved(*os.File) bool { return true }

// Choked reports whether writing to it may.
func Choked(*os.File) bool { return true }

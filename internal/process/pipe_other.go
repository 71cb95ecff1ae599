//go:build !unix

package process

import "os"

// Pipe returns a pipe for a child's frames.
func Pipe() (r, w *os.File, err error) { return os.Pipe() }

// ReadWouldBlock reports whether reading a file may block. This system cannot be asked.
func ReadWouldBlock(*os.File) bool { return true }

// WriteWouldBlock reports whether writing to a file may block.
func WriteWouldBlock(*os.File) bool { return true }

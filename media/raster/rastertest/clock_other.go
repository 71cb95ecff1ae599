//go:build !unix

package rastertest

import "time"

var started = time.Now()

// threadTime has only the clock to go by.
func threadTime() time.Duration { return time.Since(started) }

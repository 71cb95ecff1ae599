//go:build !linux && !darwin

package library

import "io/fs"

func inodeOf(info fs.FileInfo) (number uint64, changed int64) { return 0, info.ModTime().UnixNano() }

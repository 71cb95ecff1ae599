package library

import (
	"io/fs"
	"syscall"
)

func inodeOf(info fs.FileInfo) (number uint64, changed int64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ino, stat.Ctim.Nano()
}

package library

import (
	"os"
	"time"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
)

// fileState is a file in its place, at one moment. Any write gives it another, even one that puts the old date back.
type fileState struct {
	Path  string
	Inode uint64
	Size  int64
	// Changed is the system's own record of the last write, which no program can set. Both are in nanoseconds since 1970.
	Modified, Changed int64
}

func statFile(path string) (fileState, error) {
	info, err := os.Stat(path)
	if err != nil {
		return fileState{}, err
	}
	if !info.Mode().IsRegular() { // opening a pipe or a device could wait for ever
		return fileState{}, fault.New(fault.BadMedia, "%s is not an ordinary file", path)
	}
	inode, changed := inodeOf(info)
	return fileState{Path: path, Inode: inode, Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: changed}, nil
}

// CheckRegularFile refuses a path that is missing, or is a folder, a pipe or a device.
func CheckRegularFile(path string) error {
	_, err := statFile(path)
	return err
}

func (s fileState) key() cache.Key { return cache.KeyOf("file", s) }

// settleDelay is for how much longer another write could get the same time, since a disk's clock moves in steps.
func (s fileState) settleDelay() time.Duration {
	step := 20 * time.Millisecond
	if s.Changed%int64(step/2) == 0 { // as on FAT and HFS+
		step = 2 * time.Second
	}
	return max(step-time.Since(time.Unix(0, s.Changed)).Abs(), 0)
}

package testmedia

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
)

// Turn has players show an MP4's first track a quarter turn clockwise, as a phone that is held upright does.
// It edits the file, since ffmpeg's option for this differs between its versions.
func Turn(path string) error {
	const matrixAt = 44 // from the type of a version 0 track header
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	movie := bytes.LastIndex(file, []byte("mvhd"))
	header := bytes.Index(file[max(movie, 0):], []byte("tkhd"))
	if movie < 0 || header < 0 {
		return errors.New(path + " has no track header")
	}
	if _, err := binary.Encode(file[movie+header+matrixAt:], binary.BigEndian, []int32{0, 1 << 16, 0, -1 << 16, 0}); err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o666)
}

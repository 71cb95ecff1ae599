package lottie

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"caskfilm/internal/fault"
)

// manifest is that of a dotLottie archive. Version 1 has ActiveAnimation, and version 2 has Initial.
type manifest struct {
	ActiveAnimation string `json:"activeAnimationId"`
	Initial         struct{ Animation string }
	Animations      []struct{ ID, DefaultTheme, InitialTheme string }
}

// openArchive returns the JSON of the animation that a player would start with.
func (f *File) openArchive(data []byte) (animation []byte, err error) {
	if f.archive, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
		return nil, notLottie("its archive is damaged: %v", err)
	}
	text, err := f.member("manifest.json")
	if err != nil {
		return nil, err
	}
	var contents manifest
	if err := decode(text, &contents); err != nil {
		return nil, fmt.Errorf("manifest.json: %w", err)
	}
	if len(contents.Animations) == 0 {
		return nil, notLottie("its manifest lists none")
	}
	chosen := cmp.Or(contents.Initial.Animation, contents.ActiveAnimation, contents.Animations[0].ID)
	for _, listed := range contents.Animations {
		if listed.ID != chosen {
			f.Unread = append(f.Unread, fmt.Sprintf("the archive's other animation %.80q", listed.ID))
		} else if theme := cmp.Or(listed.InitialTheme, listed.DefaultTheme); theme != "" {
			f.Unread = append(f.Unread, fmt.Sprintf("the archive's theme %.80q", theme))
		}
	}
	return f.member("a/"+chosen+".json", "animations/"+chosen+".json")
}

// member unzips the first of some files that the archive has.
func (f *File) member(names ...string) ([]byte, error) {
	for _, name := range names {
		file, err := f.archive.Open(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, fault.New(fault.BadMedia, "%.200q cannot be unzipped", name)
		}
		return f.unpack(name, file)
	}
	return nil, fault.New(fault.BadMedia, "the archive has no %.200q", names[0])
}

// unpack reads a file within what is left of MaxBytes, and closes it.
func (f *File) unpack(name string, file io.ReadCloser) ([]byte, error) {
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes-f.unpacked+1))
	if f.unpacked += int64(len(data)); f.unpacked > MaxBytes {
		return nil, fault.New(fault.OutOfRange, "with %.200q its contents are too large; the limit is %d MB", name, MaxBytes>>20)
	}
	if err != nil {
		return nil, fault.New(fault.BadMedia, "%.200q cannot be read: %v", name, err)
	}
	return data, nil
}

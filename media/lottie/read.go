package lottie

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
)

// Limits on a file.
const (
	// MaxBytes is for the file, and again for all that is unzipped or read from beside it.
	MaxBytes = 64 << 20
	// MaxNesting counts JSON's objects and lists. A group of shapes takes two.
	MaxNesting = 100
	MaxSide    = 100_000
	// MaxItems counts layers, shapes, effects and the like, and MaxValues keyframes and their numbers.
	MaxItems, MaxValues = 300_000, 4_000_000
	// MaxSeconds and MaxFrames bound its length.
	MaxSeconds = 3600
	MaxFrames  = 216_000
)

// Extensions are those of its files.
var Extensions = []string{".json", ".lottie", ".lot"}

// File is an animation, and where its images are.
type File struct {
	Animation
	// Unread names what else an archive holds.
	Unread []string

	archive *zip.Reader
	// folder is empty for a file that is in none.
	folder string
	// unpacked counts the bytes that were read besides the file's own.
	unpacked int64
}

// Open reads a .json or .lottie file.
func Open(path string) (*File, error) {
	data, err := textfile.Bytes(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	file, err := Read(data)
	if err != nil {
		return nil, err
	}
	file.folder = filepath.Dir(path)
	return file, nil
}

// Read takes JSON, or a dotLottie archive of either version.
func Read(data []byte) (file *File, err error) {
	file = &File{}
	if bytes.HasPrefix(data, []byte("PK")) {
		if data, err = file.openArchive(data); err != nil {
			return nil, err
		}
	}
	if err := decode(data, &file.Animation); err != nil {
		return nil, err
	}
	return file, file.check()
}

func decode(data []byte, into any) error {
	data, err := textfile.AsUTF8(data, "")
	if err != nil {
		return err
	}
	if data, err = prepare(data); err != nil {
		return err
	}
	err = json.Unmarshal(data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return notLottie("it has a JSON %s where that cannot be, at %q", wrong.Value, wrong.Field)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return notLottie("its JSON is broken on line %d: %v", 1+bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n")), err)
	}
	return err
}

// prepare returns a copy of JSON in which whole numbers have no point, since some programs write a type or an index as 4.0.
// It refuses JSON that is past a limit.
func prepare(data []byte) ([]byte, error) {
	data = bytes.Clone(data)
	var seen census
	quoted, opening := false, 0
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"' && quoted:
			quoted, seen.key = false, data[opening+1:i]
		case c == '"':
			quoted, opening = true, i
		case quoted:
		case c == '[' || c == '{' || c == ']' || c == '}' || c == ',':
			if err := seen.pass(c, i); err != nil {
				return nil, err
			}
		case c == '.' && i+2 < len(data) && data[i+1] == '0' && strings.IndexByte(",]} \t\r\n", data[i+2]) >= 0:
			copy(data[i:], "  ")
		}
	}
	return data, nil
}

func (a *Animation) check() error {
	frames := a.Out - a.In
	switch {
	case a.Layers == nil:
		return notLottie("it has no list of layers")
	case min(a.Width, a.Height) < 1 || max(a.Width, a.Height) > MaxSide:
		return fault.New(fault.OutOfRange, "its size (w and h) is %v by %v; each must be from 1 to %d", a.Width, a.Height, MaxSide)
	case a.FrameRate < 0.1 || a.FrameRate > 1000:
		return fault.New(fault.OutOfRange, "its frame rate (fr) is %v; it must be from 0.1 to 1000", a.FrameRate)
	case frames < 0.01:
		return fault.New(fault.OutOfRange, "its end (op), %v, is not after its start (ip), %v", a.Out, a.In)
	case max(frames, a.Out, -a.In) > MaxFrames || frames/a.FrameRate > MaxSeconds:
		return fault.New(fault.OutOfRange, "it runs from frame %v to %v; the limits are %d frames and %d s", a.In, a.Out, MaxFrames, MaxSeconds)
	}
	return nil
}

func notLottie(format string, args ...any) error {
	return fault.New(fault.BadMedia, "it is not a Lottie animation: "+format, args...)
}

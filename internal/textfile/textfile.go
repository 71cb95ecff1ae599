// Package textfile turns people's files into text.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"caskfilm/internal/fault"
)

// Read decodes text as its byte-order mark says, and otherwise as UTF-8. Anything else is an error.
func Read(r io.Reader) (string, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return "", err
	}
	text, err := decode(data, unicode.UTF8, "is not UTF-8")
	return string(text), err
}

// Decode is Read for a file whose encoding a user may have named, in an argument called encoding.
func Decode(data []byte, name string) (string, error) {
	text, err := AsUTF8(data, name)
	return string(text), err
}

// AsUTF8 is Decode for a file that is too large to copy for nothing. It may return the same bytes.
func AsUTF8(data []byte, name string) ([]byte, error) {
	if name == "" {
		return decode(data, unicode.UTF8, `is not UTF-8; give the file's encoding, such as "windows-1252", or save it again as UTF-8`)
	}
	named, err := htmlindex.Get(name)
	if err != nil {
		return nil, fault.Invalid(`%.40q is not an encoding; give one like "windows-1252", "shift_jis" or "gbk"`, name)
	}
	return decode(data, named, "is not "+name+"; give the file's own encoding")
}

var byteOrderMarks = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

func decode(data []byte, as encoding.Encoding, problem string) ([]byte, error) {
	for mark, marked := range byteOrderMarks {
		if rest, ok := bytes.CutPrefix(data, []byte(mark)); ok {
			data, as, problem = rest, marked, "is not the Unicode that the file's byte-order mark says; mend it, and save it again as UTF-8"
			break
		}
	}
	if as == unicode.UTF8 && utf8.Valid(data) {
		return data, nil
	}
	text, err := as.NewDecoder().Bytes(data)
	if err != nil || !bytes.Contains(text, []byte("\ufffd")) {
		return text, err
	}
	// Decoders put U+FFFD for bad bytes. Only one that was in the file encodes back to the same bytes.
	number := 0
	for line := range bytes.Lines(text) {
		number++
		again, err := as.NewEncoder().Bytes(line)
		if bytes.Contains(line, []byte("\ufffd")) && (err != nil || !bytes.HasPrefix(data, again)) {
			return nil, fault.New(fault.BadMedia, "line %d %s", number, problem)
		}
		data = data[min(len(again), len(data)):]
	}
	return text, nil
}

// Bytes reads a file that is not too large, and is not a folder or a pipe.
func Bytes(path string, maxBytes int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fault.New(fault.NotFound, "there is no file at %s", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fault.Invalid("%s is a folder or a device; name a file", path)
	case info.Size() > maxBytes:
		return nil, fault.New(fault.OutOfRange, "%s has %d MB; the limit is %d", path, info.Size()>>20, maxBytes>>20)
	}
	return os.ReadFile(path)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// WithLineFeeds gives a text one kind of line ending, whichever system it was written on.
func WithLineFeeds(text string) string { return lineEnds.Replace(text) }

// Package woff unpacks web fonts into the TrueType or OpenType fonts that they hold.
package woff

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/go-text/typesetting/font/opentype"
	webfont "github.com/tdewolff/font"

	"caskfilm/internal/fault"
)

// MaxBytes is the most that a web font may be, packed or unpacked. It is also the limit of the WOFF2 library.
const MaxBytes = 30 << 20

var (
	errTooLarge  = fmt.Errorf("it unpacks to over %d MB, which is the limit for a web font", MaxBytes>>20)
	errTruncated = errors.New("it is cut off")
)

// Is reports whether a file starts as a web font does.
func Is(head []byte) bool {
	return bytes.HasPrefix(head, []byte("wOFF")) || bytes.HasPrefix(head, []byte("wOF2"))
}

// Unpack returns the font in a WOFF or WOFF2 file. Any other file comes back as it is.
func Unpack(file []byte) (font []byte, err error) {
	const minBytes = 48
	switch {
	case !Is(file):
		return file, nil
	case len(file) < minBytes || int64(len(file)) < int64(binary.BigEndian.Uint32(file[8:])):
		return nil, errTruncated
	case len(file) > MaxBytes:
		return nil, errTooLarge
	}
	unpack := unpackWOFF
	if file[3] == '2' {
		unpack = unpackWOFF2
	}
	panicked := fault.Catch(func() error {
		font, err = unpack(file)
		return nil
	})
	if panicked != nil {
		return nil, errors.New("its tables contradict one another")
	}
	return font, err
}

func tableCount(file []byte) int { return int(binary.BigEndian.Uint16(file[12:])) }

// unpackWOFF uses the shaper's reader, which takes the wrong checksums that browsers do.
func unpackWOFF(file []byte) ([]byte, error) {
	const header, entry, packedLength, unpackedLength = 44, 20, 8, 12
	if len(file) < header+entry*tableCount(file) {
		return nil, errTruncated
	}
	var total int64
	for i := range tableCount(file) {
		table := file[header+i*entry:]
		total += int64(max(binary.BigEndian.Uint32(table[packedLength:]), binary.BigEndian.Uint32(table[unpackedLength:])))
	}
	if total > MaxBytes {
		return nil, errTooLarge
	}
	loader, err := opentype.NewLoader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	// The library's own writer does not align tables, as other readers need. None of them checks the sums.
	const fontHeader, record = 12, 16
	tags := loader.Tables()
	font := make([]byte, fontHeader+record*len(tags))
	copy(font, file[4:8]) // the kind of outlines
	binary.BigEndian.PutUint16(font[4:], uint16(len(tags)))
	for i, tag := range tags {
		table, err := loader.RawTable(tag)
		if err != nil {
			return nil, fmt.Errorf("its %s table: %w", tag, err)
		}
		for j, field := range []uint32{uint32(tag), 0, uint32(len(font)), uint32(len(table))} {
			binary.BigEndian.PutUint32(font[fontHeader+record*i+4*j:], field)
		}
		font = append(append(font, table...), make([]byte, -len(table)&3)...)
	}
	return font, nil
}

// unpackWOFF2 first measures what the file unpacks to, since the library believes what it says of that.
func unpackWOFF2(file []byte) ([]byte, error) {
	if size, _ := io.Copy(io.Discard, io.LimitReader(brotli.NewReader(packedTables(file)), MaxBytes+1)); size > MaxBytes {
		return nil, errTooLarge
	}
	return webfont.ParseWOFF2(file)
}

// packedTables skips a WOFF2 file's header and its directory, whose entries differ in length.
func packedTables(file []byte) io.Reader {
	const header, glyf, loca, spelledOut = 48, 10, 11, 63
	r := bytes.NewBuffer(file[header:])
	for range tableCount(file) {
		flags, _ := r.ReadByte() // the library reports a directory that is cut off
		tag, version := flags&spelledOut, flags>>6
		outlines := tag == glyf || tag == loca
		if tag == spelledOut {
			name := string(r.Next(4))
			outlines = name == "glyf" || name == "loca"
		}
		binary.ReadUvarint(r) // its bytes are in the other order, but end in the same way
		// A transformed table has a second length. Outlines are transformed in version 0, and the rest in any other.
		if outlines == (version == 0) {
			binary.ReadUvarint(r)
		}
	}
	return r
}

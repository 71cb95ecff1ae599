package still

import (
	"bytes"
	"compress/zlib"
	"io"
)

func (meta *Metadata) readPNG(f file) {
	const signature, framing, unit = 8, 12, 100_000
	at, sRGB := int64(signature), false
	defer func() {
		if sRGB {
			meta.gamma, meta.primaries = 0, nil
		}
	}()
	for range maxParts {
		length, kind := f.bigEndian(at, 4), f.text(at+4, 4)
		meta.Truncated = kind != "IEND" && !f.has(at, length+framing)
		if meta.Truncated || kind == "IEND" {
			return
		}
		chunk := f.part(at+8, length)
		fraction := func(n int64) float64 { return float64(chunk.bigEndian(4*n, 4)) / unit }
		point := func(n int64) chromaticity { return chromaticity{x: fraction(2 * n), y: fraction(2*n + 1)} }
		at += length + framing
		switch kind {
		case "eXIf":
			meta.readEXIF(chunk.bytes(0, length))
		case "cICP":
			meta.cicp = &cicp{primaries: int(chunk.bigEndian(0, 1)), transfer: int(chunk.bigEndian(1, 1))}
		case "iCCP":
			if meta.profile == nil {
				meta.profile = inflateProfile(chunk.bytes(0, length))
			}
		case "sRGB":
			sRGB = true
		case "gAMA":
			if encoding := fraction(0); encoding > 0 {
				meta.gamma = 1 / encoding
			}
		case "cHRM":
			meta.primaries = &primaries{white: point(0), red: point(1), green: point(2), blue: point(3)}
		}
	}
}

// inflateProfile returns as much as can be had, and never nil, so that a damaged profile is reported.
func inflateProfile(chunk []byte) []byte {
	_, compressed, _ := bytes.Cut(chunk, []byte{0, 0}) // the end of its name, and the method
	inflating, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return []byte{0}
	}
	profile, _ := io.ReadAll(io.LimitReader(inflating, MaxProfileBytes))
	return profile
}

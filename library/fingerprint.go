package library

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"

	"caskfilm/internal/fault"
)

// Fingerprint tells one state of a file from another without reading all of it.
type Fingerprint struct {
	Size int64 `json:"size"`
	// Sample is a hash of stretches from the start to the end.
	Sample string `json:"sample"`
	// Modified is in nanoseconds since 1970. It changes when a file is copied, so it only keys caches.
	Modified int64 `json:"modified"`
}

// SameContent reports whether two fingerprints are of the same media, wherever it has been copied.
func (f Fingerprint) SameContent(other Fingerprint) bool {
	return f.Size == other.Size && f.Sample == other.Sample
}

// FingerprintOf samples the file at a path.
func FingerprintOf(path string) (Fingerprint, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Fingerprint{}, err
	}
	if !info.Mode().IsRegular() { // opening a pipe or a device could wait for ever
		return Fingerprint{}, fault.New(fault.BadMedia, "%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return Fingerprint{}, err
	}
	defer file.Close()
	sample, blank, err := sampleOf(file, info.Size(), 8, 32<<10)
	if err == nil && blank > 1 { // stems of one length are mostly the same silence, so they need a closer look to tell apart
		sample, _, err = sampleOf(file, info.Size(), 2048, 8<<10)
	}
	return Fingerprint{info.Size(), sample, info.ModTime().UnixNano()}, err
}

// sampleOf hashes evenly spread stretches of a file, and counts those that are all one byte.
func sampleOf(file io.ReaderAt, size, stretches, length int64) (sample string, blank int, err error) {
	stretches = min(stretches, size/length+2)
	hash, buffer := sha256.New(), make([]byte, length)
	for i := range stretches {
		n, err := file.ReadAt(buffer, max(size-length, 0)*i/(stretches-1))
		if err != nil && err != io.EOF {
			return "", 0, err
		}
		if hash.Write(buffer[:n]); n > 0 && bytes.Count(buffer[:n], buffer[:1]) == n {
			blank++
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), blank, nil
}

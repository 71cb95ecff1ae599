package library

import (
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
	const stretches, stretch = 8, 32 << 10
	hash, buffer := sha256.New(), make([]byte, stretch)
	for i := range int64(stretches) {
		n, err := file.ReadAt(buffer, max(info.Size()-stretch, 0)*i/(stretches-1))
		if err != nil && err != io.EOF {
			return Fingerprint{}, err
		}
		hash.Write(buffer[:n])
	}
	return Fingerprint{info.Size(), hex.EncodeToString(hash.Sum(nil)[:16]), info.ModTime().UnixNano()}, nil
}

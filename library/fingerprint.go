package library

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"

	"caskfilm/internal/cache"
)

// Fingerprint says what a file holds.
type Fingerprint struct {
	Size int64 `json:"size" min:"0" max:"9223372036854775807"`
	// Sample is a hash of stretches from the start to the end. It tells most files apart without reading them.
	Sample string `json:"sample"`
	// Modified is in nanoseconds since 1970.
	Modified int64 `json:"modified" min:"-9223372036854775808" max:"9223372036854775807"`
	// Content is empty if the file had not been read through.
	Content Content `json:"content,omitempty"`
}

// SameContent reports whether two fingerprints are of the same media, as far as they go: by samples, unless both have their content.
func (f Fingerprint) SameContent(other Fingerprint) bool {
	return f.Size == other.Size && f.Sample == other.Sample && (f.Content == other.Content || f.Content == "" || other.Content == "")
}

// Unchanged reports whether a file has not been written between two fingerprints.
func (f Fingerprint) Unchanged(later Fingerprint) bool {
	return f.SameContent(later) && f.Modified == later.Modified
}

// isLarge reports whether reading the file through could keep someone waiting.
func (f Fingerprint) isLarge() bool { return f.Size > 64<<20 }

// FingerprintOf samples a file. It has the content only if that is remembered.
func FingerprintOf(path string) (Fingerprint, error) {
	state, err := statFile(path)
	if err != nil {
		return Fingerprint{}, err
	}
	return state.fingerprint()
}

// Identify is FingerprintOf with the content, unless the file is large. That is hashed in the background, for a later call to find.
func Identify(path string) (Fingerprint, error) {
	state, err := statFile(path)
	if err != nil {
		return Fingerprint{}, err
	}
	return state.identify()
}

// IdentifyWhole is FingerprintOf with the content, however long that takes.
func IdentifyWhole(ctx context.Context, path string) (Fingerprint, error) {
	state, err := statFile(path)
	if err != nil {
		return Fingerprint{}, err
	}
	found, err := state.identify()
	if err != nil || found.Content != "" {
		return found, err
	}
	return hashes.await(ctx, state, found)
}

// IdentifyWithKey is [Identify] and [KeyOf], both of the file at one moment.
func IdentifyWithKey(path string) (Fingerprint, cache.Key, error) {
	state, err := statFile(path)
	if err != nil {
		return Fingerprint{}, "", err
	}
	found, err := state.identify()
	return found, state.contentKey(found), err
}

// KeyOf stands for what a file holds now: its content, or its state in its place if it is large. It is empty for one that cannot be read.
func KeyOf(path string) cache.Key {
	_, key, _ := IdentifyWithKey(path)
	return key
}

// StateKeyOf changes whenever a file is written, replaced or removed. It reads none of the file.
func StateKeyOf(path string) cache.Key {
	state, err := statFile(path)
	if err != nil {
		return ""
	}
	return state.key()
}

// contentKey gives a large file the same key before and after it is hashed.
func (s fileState) contentKey(found Fingerprint) cache.Key {
	if found.isLarge() || IsProjectFile(s.Path) {
		return s.key()
	}
	return cache.Key(found.Content)
}

func (s fileState) fingerprint() (Fingerprint, error) {
	if IsProjectFile(s.Path) {
		return projectFingerprint(s), nil
	}
	if known, ok := hashes.lookup(s.key()); ok {
		return known, nil
	}
	file, err := os.Open(s.Path)
	if err != nil {
		return Fingerprint{}, err
	}
	defer file.Close()
	sample, blank, err := hashSamples(file, s.Size, 8, 32<<10)
	if err == nil && blank > 1 { // stems of one length are mostly the same silence, so they need a closer look to tell apart
		sample, _, err = hashSamples(file, s.Size, 2048, 8<<10)
	}
	return Fingerprint{Size: s.Size, Sample: sample, Modified: s.Modified}, err
}

func (s fileState) identify() (Fingerprint, error) {
	found, err := s.fingerprint()
	if err != nil || found.Content != "" {
		return found, err
	}
	if found.isLarge() {
		hashes.enqueue(s, found)
		return found, nil
	}
	return hashes.hash(s, found)
}

// hashSamples hashes evenly spread stretches of a file, and counts those that are all one byte.
func hashSamples(file io.ReaderAt, size, stretches, length int64) (sample string, blank int, err error) {
	stretches = min(stretches, size/length+2)
	hash, buffer := sha256.New(), make([]byte, length)
	for i := range stretches {
		n, err := file.ReadAt(buffer, max(size-length, 0)*i/(stretches-1))
		if err != nil && err != io.EOF {
			return "", 0, err
		}
		hash.Write(buffer[:n])
		if n > 0 && bytes.Count(buffer[:n], buffer[:1]) == n {
			blank++
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), blank, nil
}

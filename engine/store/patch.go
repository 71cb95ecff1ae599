package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
)

// A patch gives a body in terms of a base that is much like it. After its mark and the base's checksum, it is runs of
//
//	a count, so many new bytes, and the offset and length of a stretch of the base
//
// with the numbers as varints. No JSON starts with the mark.
const patchMark = 0

func isPatch(stored []byte) bool { return len(stored) > 0 && stored[0] == patchMark }

func headerFor(base []byte) []byte {
	return binary.BigEndian.AppendUint32([]byte{patchMark}, crc32.ChecksumIEEE(base))
}

// patchFrom returns the patch that makes a body of a base. It looks for matches only after commas, where JSON's values start.
func patchFrom(base, body []byte) []byte {
	// Many keyframes have the same time or value, and an edit keeps their order, so only the nearest few are tried.
	const nearest, minMatch = 4, 24
	patch, fresh, next := headerFor(base), 0, 0
	run := func(upTo, offset, length int) {
		patch = append(binary.AppendUvarint(patch, uint64(upTo-fresh)), body[fresh:upTo]...)
		patch = binary.AppendUvarint(binary.AppendUvarint(patch, uint64(offset)), uint64(length))
		fresh, next = upTo+length, offset+length
	}
	// Most edits change one place, and need no index.
	const onePlace = 128
	start := sharedStart(base, body)
	if end := sharedEnd(base[start:], body[start:]); len(body)-start-end <= onePlace {
		run(0, 0, start)
		run(len(body)-end, len(base)-end, end)
		return patch
	}
	places, at := map[string][]int{}, 0
	for field := range strings.SplitAfterSeq(string(base), ",") {
		places[field] = append(places[field], at)
		at += len(field)
	}
	for at = 0; at < len(body); {
		field := body[at:]
		if comma := bytes.IndexByte(field, ','); comma >= 0 {
			field = field[:comma+1]
		}
		candidates := places[string(field)]
		middle, _ := slices.BinarySearch(candidates, next)
		offset, length := 0, 0
		for _, place := range candidates[max(middle-nearest, 0):min(middle+nearest, len(candidates))] {
			if shared := sharedStart(base[place:], body[at:]); shared > length {
				offset, length = place, shared
			}
		}
		if length < minMatch {
			at += len(field)
			continue
		}
		run(at, offset, length)
		at = fresh
	}
	run(len(body), 0, 0)
	return patch
}

func sharedStart(a, b []byte) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func sharedEnd(a, b []byte) (n int) {
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

var errBadPatch = errors.New("a step of its history does not fit the next")

// applyPatch returns the body. It is never more than a thousand million bytes, which is all that SQLite stores.
func applyPatch(base, patch []byte) (body []byte, err error) {
	const maxBytes = 1e9
	patch, fits := bytes.CutPrefix(patch, headerFor(base))
	number := func(limit int) int {
		value, size := binary.Uvarint(patch)
		if size <= 0 || value > uint64(limit) {
			fits = false
			return 0
		}
		patch = patch[size:]
		return int(value)
	}
	for fits && len(patch) > 0 {
		count := number(len(patch))
		if count > len(patch) {
			return nil, errBadPatch
		}
		body, patch = append(body, patch[:count]...), patch[count:]
		offset := number(len(base))
		body = append(body, base[offset:][:number(len(base)-offset)]...)
		fits = fits && len(body) <= maxBytes
	}
	if !fits {
		return nil, errBadPatch
	}
	return body, nil
}

package mp4

import (
	"encoding/binary"
	"slices"

	boxes "github.com/abema/go-mp4"
)

// runs is a table of count and value pairs.
type runs []uint32

func (r *runs) add(value uint32) {
	if last := len(*r) - 1; last > 0 && (*r)[last] == value {
		(*r)[last-1]++
		return
	}
	*r = append(*r, 1, value)
}

func (t *OutputTrack) sampleTables(delay int64) [][]byte {
	var durations, offsets runs
	var sizes, syncs, chunks, perChunk []uint32
	var dts, end int64
	for i, sample := range t.samples {
		durations.add(sample.Duration)
		offsets.add(uint32(sample.PTS + delay - dts))
		dts += int64(sample.Duration)
		sizes = append(sizes, sample.Size)
		if sample.Sync {
			syncs = append(syncs, uint32(i+1))
		}
		if sample.Offset != end {
			chunks = append(chunks, uint32(sample.Offset>>32), uint32(sample.Offset))
			perChunk = append(perChunk, uint32(len(chunks)/2), 0, 1)
		}
		perChunk[len(perChunk)-2]++
		end = sample.Offset + int64(sample.Size)
	}
	count := uint32(len(t.samples))
	tables := [][]byte{box(&boxes.Stsd{EntryCount: 1}, t.Entry), tableBox("stts", 2, durations)}
	if delay > 0 {
		tables = append(tables, tableBox("ctts", 2, offsets))
	}
	if len(syncs) < len(t.samples) {
		tables = append(tables, tableBox("stss", 1, syncs))
	}
	tables = append(tables, tableBox("stsc", 3, perChunk), wordBox("stsz", []uint32{0, 0, count}, sizes), tableBox("co64", 2, chunks))
	if t.Priming > 0 {
		// Without a roll group, Apple's players assume their own encoder's priming on top of the edit list.
		roll := [4]byte([]byte("roll"))
		description := &boxes.Sgpd{
			FullBox: boxes.FullBox{Version: 1}, GroupingType: roll, DefaultLength: 2, EntryCount: 1, RollDistances: []int16{-1},
		}
		tables = append(tables, box(description), wordBox("sbgp", []uint32{0, binary.BigEndian.Uint32(roll[:]), 1, count, 1}))
	}
	return append(tables, t.syncGroups()...)
}

// syncGroups says which key frames open an open GOP (ISO/IEC 14496-15, 8.4.4).
// A player that seeks to one of such a GOP's leading pictures then knows to start from the key frame before.
func (t *OutputTrack) syncGroups() [][]byte {
	types := []byte{0} // group 0 is none
	var groups runs
	for _, sample := range t.samples {
		if !slices.Contains(types, sample.SyncType) {
			types = append(types, sample.SyncType)
		}
		groups.add(uint32(slices.Index(types, sample.SyncType)))
	}
	if len(types) == 1 {
		return nil
	}
	const version1, entryBytes = 1 << 24, 1
	sync := binary.BigEndian.Uint32([]byte("sync"))
	description := append(words([]uint32{version1, sync, entryBytes, uint32(len(types) - 1)}), types[1:]...)
	return [][]byte{rawBox("sgpd", description), wordBox("sbgp", []uint32{0, sync, uint32(len(groups) / 2)}, groups)}
}

// tableBox holds a count of entries, each of some words.
func tableBox(kind string, entryWords int, list []uint32) []byte {
	return wordBox(kind, []uint32{0, uint32(len(list) / entryWords)}, list)
}

func wordBox(kind string, lists ...[]uint32) []byte {
	return rawBox(kind, words(slices.Concat(lists...)))
}

func words(list []uint32) []byte {
	contents, _ := binary.Append(nil, binary.BigEndian, list) // numbers always encode
	return contents
}

func rawBox(kind string, contents []byte) []byte {
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(8+len(contents))), []byte(kind), contents)
}

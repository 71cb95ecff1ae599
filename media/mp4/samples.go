package mp4

import (
	"iter"
	"math"

	boxes "github.com/abema/go-mp4"

	"caskfilm/media/mediatime"
)

// Sample is one stored picture or block of sound. Times are in the track's timescale.
type Sample struct {
	Offset   int64
	PTS      int64
	Size     uint32
	Duration uint32
	// Sync means that the file says decoding can start here.
	Sync bool
	// SyncType is the type of such a sample's units in H.265. It is written, and not read.
	SyncType uint8
	// Hidden means that the edit list leaves it out.
	Hidden bool
}

// maxSamples is a day at 240 frames a second.
const maxSamples = 24 * 3600 * 240

// Samples lists the track's samples in decoding order.
func (t *Track) Samples() ([]Sample, error) {
	sizes := t.tables[boxes.BoxTypeStsz()]
	if sizes.len() < 3 || t.Timescale == 0 || t.movieTimescale == 0 {
		return nil, ErrNotPlain
	}
	uniform, count := sizes.at(1), int(sizes.at(2))
	// Samples of one size need no table, so only the file's length shows that their count is damaged.
	if count > maxSamples || int64(count) > t.fileSize || (uniform == 0 && sizes.len() < 3+count) {
		return nil, ErrNotPlain
	}
	samples := make([]Sample, count)
	for i := range samples {
		samples[i].Size = uniform
		if uniform == 0 {
			samples[i].Size = sizes.at(3 + i)
		}
	}
	if !t.setOffsets(samples) || !t.setTimes(samples) {
		return nil, ErrNotPlain
	}
	syncs, listed := t.tables[boxes.BoxTypeStss()]
	for i := range samples {
		samples[i].Sync = !listed
	}
	for i := 2; i < syncs.len(); i++ {
		if number := int(syncs.at(i)); 1 <= number && number <= count {
			samples[number-1].Sync = true
		}
	}
	return samples, nil
}

// setOffsets works out where each sample is from the chunks that hold them.
func (t *Track) setOffsets(samples []Sample) bool {
	runs, run, next := t.tables[boxes.BoxTypeStsc()], 2, 0
	if runs.len() < run+3 {
		return len(samples) == 0
	}
	for chunk, offset := range t.chunks() {
		for run+5 < runs.len() && int(runs.at(run+3)) <= chunk+1 {
			run += 3
		}
		for range min(int(runs.at(run+1)), len(samples)-next) {
			samples[next].Offset = offset
			offset += int64(samples[next].Size)
			next++
		}
	}
	return next == len(samples)
}

func (t *Track) setTimes(samples []Sample) bool {
	var dts int64
	timed := 0
	for i, duration := range t.tables[boxes.BoxTypeStts()].expand(len(samples)) {
		if duration > math.MaxInt32 {
			return false // a negative duration, which ffmpeg corrects in ways of its own
		}
		samples[i].PTS, samples[i].Duration = dts, duration
		dts += int64(duration)
		timed++
	}
	for i, offset := range t.tables[boxes.BoxTypeCtts()].expand(len(samples)) {
		samples[i].PTS += int64(int32(offset))
	}
	if t.editDuration > 0 {
		shown := mediatime.PerSecond(int64(t.movieTimescale)).Time(int64(t.editDuration))
		end := t.Skip + mediatime.PerSecond(int64(t.Timescale)).Count(shown)
		for i, sample := range samples {
			samples[i].Hidden = sample.PTS < t.Skip || sample.PTS >= end
		}
	}
	return timed == len(samples)
}

// expand yields up to limit values from a table of count and value pairs.
func (t table) expand(limit int) iter.Seq2[int, uint32] {
	return func(yield func(int, uint32) bool) {
		for pair, n := 2, 0; pair+1 < t.len(); pair += 2 {
			for range min(int(t.at(pair)), limit-n) {
				if !yield(n, t.at(pair+1)) {
					return
				}
				n++
			}
		}
	}
}

// chunks yields the offset of each chunk.
func (t *Track) chunks() iter.Seq2[int, int64] {
	offsets, wide := t.tables[boxes.BoxTypeCo64()]
	words := 2
	if !wide {
		offsets, words = t.tables[boxes.BoxTypeStco()], 1
	}
	return func(yield func(int, int64) bool) {
		for i := 2; i+words <= offsets.len(); i += words {
			offset := int64(offsets.at(i))
			if wide {
				offset = offset<<32 | int64(offsets.at(i+1))
			}
			if !yield((i-2)/words, offset) {
				return
			}
		}
	}
}

// LastChunk returns where the track's furthest chunk starts. A file no longer than that was cut off.
func (t *Track) LastChunk() (last int64) {
	for _, offset := range t.chunks() {
		last = max(last, offset)
	}
	return last
}

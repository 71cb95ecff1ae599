package mix

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"sort"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library/decode"
	"caskfilm/media/dsp"
)

// frameBytes is the size of one stereo sample as 32-bit floats.
const frameBytes = 4 * channels

// Spool is a scratch file with the decoded sound that a mix needs, and no more.
type Spool struct {
	file *os.File
	// windows are each source's stretches, in order and apart.
	windows map[decode.SourceID][]window
	// nests are the mixes that stand in as sources, the innermost first.
	nests []Region
	// err is the first error in reading the file. Streams cannot return one.
	err error
}

// window is a source's samples from start to end, kept in the spool from a sample on.
type window struct{ start, end, at int64 }

// minSeekGap is the gap in a source beyond which a seek, and so another ffmpeg, is quicker than decoding through.
const minSeekGap = 60 * SampleRate

// Decode decodes the sound of a mix. What a source lacks stays silent.
func Decode(
	ctx context.Context, path string, mix Mix, sources map[decode.SourceID]*decode.Source, onDamage func(*decode.Source),
) (*Spool, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	s := &Spool{file: file, windows: map[decode.SourceID][]window{}}
	s.reserve(mix)
	err = s.fill(ctx, sources, onDamage)
	for i := 0; i < len(s.nests) && err == nil; i++ {
		nest := s.nests[i]
		whole := s.windows[nest.Source][0]
		place := io.NewOffsetWriter(file, whole.at*frameBytes)
		err = fault.Catch(func() error {
			return s.Write(ctx, place, s.Play(*nest.Nested).Skip(nest.Nested.Lead), whole.end, func(int64) {})
		})
	}
	if err != nil {
		s.Close()
	}
	return s, err
}

// Err returns the first error in reading the file.
func (s *Spool) Err() error { return s.err }

// Close removes the file.
func (s *Spool) Close() {
	s.file.Close()
	os.Remove(s.file.Name())
}

func (s *Spool) reserve(mix Mix) {
	for _, bus := range mix.Buses {
		for _, region := range bus.Regions {
			if region.Nested != nil && s.windows[region.Source] == nil {
				s.reserve(*region.Nested)
				s.nests = append(s.nests, region)
			}
			start := max(region.From, 0)
			if region.Nested != nil {
				start = 0 // it is played from its start, whatever part is heard
			}
			if start < region.To {
				s.windows[region.Source] = append(s.windows[region.Source], window{start: start, end: region.To})
			}
		}
	}
}

func (s *Spool) fill(ctx context.Context, sources map[decode.SourceID]*decode.Source, onDamage func(*decode.Source)) error {
	var size int64
	for source, windows := range s.windows {
		windows = mergeWindows(windows)
		for i := range windows {
			windows[i].at = size
			size += windows[i].end - windows[i].start
		}
		s.windows[source] = windows
	}
	if err := s.file.Truncate(size * frameBytes); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(process.Workers())
	for name, windows := range s.windows {
		source := sources[name]
		for source != nil && len(windows) > 0 {
			n := 1
			for n < len(windows) && (!source.CanSeekSound() || windows[n].start-windows[n-1].end < minSeekGap) {
				n++
			}
			together := windows[:n]
			group.Go(func() error {
				damaged, err := s.decode(ctx, source, together)
				if damaged {
					onDamage(source)
				}
				return err
			})
			windows = windows[n:]
		}
	}
	return group.Wait()
}

func mergeWindows(windows []window) []window {
	slices.SortFunc(windows, func(a, b window) int { return cmp.Compare(a.start, b.start) })
	joined := windows[:1]
	for _, w := range windows[1:] {
		if last := &joined[len(joined)-1]; w.start <= last.end {
			last.end = max(last.end, w.end)
		} else {
			joined = append(joined, w)
		}
	}
	return joined
}

func (s *Spool) decode(ctx context.Context, source *decode.Source, windows []window) (damaged bool, err error) {
	start, end := windows[0].start, windows[len(windows)-1].end
	w := &windowWriter{file: s.file, windows: windows, position: start * frameBytes}
	return source.DecodeSound(ctx, decode.SampleRange{Rate: SampleRate, Start: start, End: end}, w)
}

// windowWriter writes the parts of a source's sound that lie in some windows to their places in the spool.
type windowWriter struct {
	file    *os.File
	windows []window
	// position is in bytes from the source's time zero.
	position int64
}

func (ww *windowWriter) Write(p []byte) (int, error) {
	from, to := ww.position, ww.position+int64(len(p))
	for ; len(ww.windows) > 0; ww.windows = ww.windows[1:] {
		w := ww.windows[0]
		if start, end := max(from, w.start*frameBytes), min(to, w.end*frameBytes); start < end {
			if _, err := ww.file.WriteAt(p[start-from:end-from], start+(w.at-w.start)*frameBytes); err != nil {
				return 0, err
			}
		}
		if w.end*frameBytes > to {
			break
		}
	}
	ww.position = to
	return len(p), nil
}

// reader returns a region's part of its source, backwards if it plays so. Outside that part there is silence.
func (s *Spool) reader(v Region) dsp.Stream {
	var data []byte
	read, windows := int64(0), s.windows[v.Source]
	return func(into []dsp.Sample) {
		clear(into)
		first := v.From + read
		read += int64(len(into))
		if v.Retime.Reverse {
			first = v.To - read
			defer slices.Reverse(into)
		}
		from, to := max(first, v.From, 0), min(first+int64(len(into)), v.To)
		if from >= to {
			return
		}
		w := windows[sort.Search(len(windows), func(i int) bool { return windows[i].end > from })]
		data = slices.Grow(data[:0], int(to-from)*frameBytes)[:(to-from)*frameBytes]
		if _, err := s.file.ReadAt(data, (w.at+from-w.start)*frameBytes); err != nil {
			s.err = cmp.Or(s.err, err)
		}
		for i := range to - from {
			into[from-first+i] = dsp.Sample{decode.ReadSample(data[i*frameBytes:]), decode.ReadSample(data[i*frameBytes+4:])}
		}
	}
}

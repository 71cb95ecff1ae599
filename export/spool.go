package export

import (
	"cmp"
	"context"
	"os"
	"slices"
	"sort"

	"golang.org/x/sync/errgroup"

	"caskfilm/library"
)

// frameBytes is the size of one stereo sample as 32-bit floats.
const frameBytes = 4 * channels

// spool is a scratch file with the decoded sound that a mix needs, and no more.
type spool struct {
	file *os.File
	// windows are each source's stretches, in order and apart.
	windows map[SourceID][]window
}

// window is a source's samples from start to end, kept in the spool from a sample on.
type window struct{ start, end, at int64 }

// worthSkipping is the gap in a source beyond which a seek, and so another ffmpeg, is quicker than decoding through.
const worthSkipping = 60 * sampleRate

// fillSpool decodes the sound of a mix. What a source lacks stays silent.
func fillSpool(ctx context.Context, file *os.File, mix Mix, sources Catalog, onDamage func(*Source)) (*spool, error) {
	s := &spool{file, map[SourceID][]window{}}
	for _, voice := range mix.Voices {
		s.windows[voice.Source] = append(s.windows[voice.Source],
			window{start: max(voice.Start, 0) - voice.Offset, end: min(voice.End, mix.Samples) - voice.Offset})
	}
	var size int64
	for source, windows := range s.windows {
		windows = joinWindows(windows)
		for i := range windows {
			windows[i].at, size = size, size+windows[i].end-windows[i].start
		}
		s.windows[source] = windows
	}
	if err := file.Truncate(size * frameBytes); err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers())
	for name, windows := range s.windows {
		source := sources[name]
		for len(windows) > 0 {
			n := 1
			for n < len(windows) && (!source.SeeksSound() || windows[n].start-windows[n-1].end < worthSkipping) {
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
	return s, group.Wait()
}

func joinWindows(windows []window) []window {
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

func (s *spool) decode(ctx context.Context, source *Source, windows []window) (damaged bool, err error) {
	start, end := windows[0].start, windows[len(windows)-1].end
	return source.DecodeSound(ctx, library.Listening{Rate: sampleRate, Start: start, End: end}, &sieve{s.file, windows, start * frameBytes})
}

// sieve writes the parts of a source's sound that lie in some windows to their places in the spool.
type sieve struct {
	file    *os.File
	windows []window
	// position is in bytes from the source's time zero.
	position int64
}

func (s *sieve) Write(p []byte) (int, error) {
	from, to := s.position, s.position+int64(len(p))
	for ; len(s.windows) > 0; s.windows = s.windows[1:] {
		w := s.windows[0]
		if start, end := max(from, w.start*frameBytes), min(to, w.end*frameBytes); start < end {
			if _, err := s.file.WriteAt(p[start-from:end-from], start+(w.at-w.start)*frameBytes); err != nil {
				return 0, err
			}
		}
		if w.end*frameBytes > to {
			break
		}
	}
	s.position = to
	return len(p), nil
}

// read fills a buffer from a sample of a source on. The stretch lies inside one voice.
func (s *spool) read(source SourceID, from int64, into []byte) error {
	windows := s.windows[source]
	w := windows[sort.Search(len(windows), func(i int) bool { return windows[i].end > from })]
	_, err := s.file.ReadAt(into, (w.at+from-w.start)*frameBytes)
	return err
}

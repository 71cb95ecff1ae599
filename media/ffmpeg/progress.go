package ffmpeg

import (
	"fmt"
	"sync/atomic"
)

// progressReader picks frame counts out of the key=value lines of -progress.
type progressReader struct {
	report  func(frames int)
	pending []byte
	frames  atomic.Int64
}

func (r *progressReader) Write(p []byte) (int, error) {
	r.pending = eachLine(append(r.pending, p...), func(line string) {
		var frames int
		if _, err := fmt.Sscanf(line, "frame=%d", &frames); err == nil {
			r.frames.Store(int64(frames))
			r.report(frames)
		}
	})
	return len(p), nil
}

package edit

import (
	"sync"

	"caskfilm/captions"
	"caskfilm/film"
	"caskfilm/film/compile"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// captionCache keeps the captions that were last paged through, since finding where a page starts takes wrapping all before it.
type captionCache struct {
	mu       sync.Mutex
	state    *film.State
	timeline id.Timeline
	track    id.Captions
	span     mediatime.Range
	shown    []captions.Caption
}

func (r *captionCache) Get(captioner compile.Captioner, track captions.Track, span mediatime.Range) ([]captions.Caption, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state != captioner.State || r.timeline != captioner.Timeline.ID || r.track != track.ID || r.span != span {
		shown, _, err := captioner.Shown(track, span)
		if err != nil {
			return nil, err
		}
		r.state, r.timeline, r.track, r.span, r.shown = captioner.State, captioner.Timeline.ID, track.ID, span, shown
	}
	return r.shown, nil
}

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

// Get returns a track's captions in a span, and wraps them only if they are not those of the last call.
func (c *captionCache) Get(captioner compile.Captioner, track captions.Track, span mediatime.Range) ([]captions.Caption, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state != captioner.State || c.timeline != captioner.Timeline.ID || c.track != track.ID || c.span != span {
		shown, _, err := captioner.Shown(track, span)
		if err != nil {
			return nil, err
		}
		c.state, c.timeline, c.track, c.span, c.shown = captioner.State, captioner.Timeline.ID, track.ID, span, shown
	}
	return c.shown, nil
}

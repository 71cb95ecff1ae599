package picture

import (
	"image"
	"sync"

	"caskfilm/internal/lru"
	"caskfilm/media/display"
)

// ImageCache keeps the stills that were last decoded for a painter. It is safe for many goroutines.
type ImageCache struct {
	stills lru.Cache[stillKey, *cachedStill]
}

type stillKey struct {
	image display.ImageID
	size  image.Point
}

type cachedStill struct {
	// mu is held while the still is decoded, so that others wait for it.
	mu     sync.Mutex
	pixels *image.RGBA
}

// The most that an ImageCache holds. The pixels take 512 MB.
const (
	maxCachedStills = 1024
	maxCachedPixels = 128 << 20
)

// NewImageCache returns an empty one.
func NewImageCache() *ImageCache {
	stills := lru.New[stillKey, *cachedStill](maxCachedStills)
	return &ImageCache{stills: stills}
}

// get returns a still, and decodes it if it is not here.
func (c *ImageCache) get(key stillKey, decode func() (*image.RGBA, error)) (_ *image.RGBA, err error) {
	entry, found := c.stills.Get(key)
	if !found {
		entry = new(cachedStill)
		if other, raced, _ := c.stills.PeekOrAdd(key, entry); raced {
			entry = other
		}
		c.trim()
	}
	entry.mu.Lock()
	defer entry.mu.Unlock()
	if entry.pixels == nil {
		entry.pixels, err = decode()
	}
	return entry.pixels, err
}

// trim drops the oldest stills until the rest fit.
func (c *ImageCache) trim() {
	keys, pixels := c.stills.Keys(), 0
	for i := len(keys) - 1; i >= 0; i-- {
		if pixels += keys[i].size.X * keys[i].size.Y; pixels > maxCachedPixels {
			c.stills.Remove(keys[i])
		}
	}
}

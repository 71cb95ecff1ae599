package export

import (
	"testing"

	"caskfilm/internal/cache"
)

func TestSegmentsInTheCacheStayReadable(t *testing.T) {
	type stored struct {
		Entry  []byte
		Frames []struct {
			Size, Late int
			Key        bool
		}
		Damaged []string
	}
	if cache.LayoutOf[segment]() != cache.LayoutOf[stored]() {
		t.Error("gob would read a segment's new field as zero from older entries; raise picture.Version, and describe the new layout here")
	}
}

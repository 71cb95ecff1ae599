package transcripts_test

import (
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/film/transcripts"
)

// Allocations stand for the work done, since they do not depend on the machine.
func TestAPageOfCaptionsCostsAPage(t *testing.T) {
	r := filmtest.New(t)
	r.Start(format, testenv.Made(t, "long.flac", "-f lavfi -i anullsrc=r=1000:cl=mono -t 1200 -frame_size 65535"))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("captions_add", nil)
	cost := func(repeats int) float64 {
		importWords(r, "asset_1", strings.Repeat(speech+" ", repeats), nil)
		offset := 0
		return testing.AllocsPerRun(3, func() {
			page := testenv.Ask[transcripts.CaptionList](r.Client, "captions_get", args{"offset": offset, "limit": 2})
			offset = page.NextOffset
			if page.Total != 3*repeats {
				t.Fatalf("%d captions for %d repeats", page.Total, repeats)
			}
		})
	}
	if short, long := cost(4), cost(100); long > 1.5*short {
		t.Errorf("a page takes %.0f allocations in a short talk, and %.0f in a long one", short, long)
	}
}

// Package faces finds the faces in a video or a still, and follows each through its shot. It never tells who they are.
package faces

import (
	"context"

	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// Find returns the faces that are in view during a span of source time, in the order in which they appear.
func Find(ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range) ([]Track, error) {
	return nil, nil
}

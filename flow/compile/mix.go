package compile

import (
	"caskfilm/export/mix"
	"caskfilm/flow"
	"caskfilm/internal/id"
	"caskfilm/library/decode"
	"caskfilm/media/mediatime"
)

// soundAssets lists the files that are heard in a span.
func soundAssets(*flow.State, mediatime.Range) []id.Asset { return nil }

// mixOf returns the sound of a span, given those files.
func mixOf(_ *flow.State, _ map[id.Asset]*decode.Source, span mediatime.Range) (mix.Mix, error) {
	return mix.Mix{Samples: mix.Samples.Count(span.Length())}, nil
}

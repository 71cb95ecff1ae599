package faces

import (
	"context"

	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/media/face"
	"caskfilm/media/mediatime"
)

// chunk is a run of a video's frames, by their numbers, from First up to but not including End.
type chunk struct{ First, End int }

// minChunk weighs what is done for each chunk against what is done beyond a short clip.
const minChunk = 8 * mediatime.Second

// chunksOf returns the chunks that show in a span. Each starts where decoding can, so that none decodes another's frames to reach its own.
func chunksOf(source *decode.Source, span mediatime.Range) (chunks []chunk) {
	index, zero := source.Index, source.Media.Picture.Zero
	first, last := index.FrameNumberAt(zero+span.Start), index.FrameNumberAt(zero+library.LastFrameTime(span))
	start := 0
	endAt := func(end int) {
		if start <= last && end > first {
			chunks = append(chunks, chunk{First: start, End: end})
		}
		start = end
	}
	for _, entry := range index.Entries {
		if entry.First-index.Times[start] >= minChunk && entry.First < index.Times[len(index.Times)-1] {
			endAt(index.FrameNumberAt(entry.First))
		}
	}
	endAt(len(index.Times))
	return chunks
}

// search is what findings are cached by.
type search struct {
	Chunk  chunk
	Effort face.Effort
}

// findings are what has been seen in some of a video.
type findings struct {
	Watched mediatime.Range
	Cuts    []mediatime.Ticks
	// Trails are the sightings of each face for as long as it could be followed, within one chunk.
	Trails [][]Sighting
}

// watchSpan returns the findings of all the chunks that show in a span.
func watchSpan(
	ctx context.Context, run analysis.Run, source *decode.Source, span mediatime.Range, effort face.Effort,
) (all findings, err error) {
	chunks, detector := chunksOf(source, span), face.NewDetector()
	for i, c := range chunks {
		progress := run.Part(float64(i)/float64(len(chunks)), float64(i+1)/float64(len(chunks))).Progress
		found, err := cached(run, source, search{Chunk: c, Effort: effort}, func() (findings, error) {
			return watch(ctx, source, c, detector, effort, progress)
		})
		if err != nil {
			return findings{}, err
		}
		if i == 0 {
			all.Watched.Start = found.Watched.Start
		}
		all.Watched.End = found.Watched.End
		all.Cuts = append(all.Cuts, found.Cuts...)
		all.Trails = append(all.Trails, found.Trails...)
	}
	return all, nil
}

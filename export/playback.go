package export

import (
	"context"
	"os"

	"caskfilm/engine/jobs"
	"caskfilm/export/preset"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/media/ffmpeg"
)

// Playback renders a composition as a fragmented MP4 of H.264 and FLAC that starts at 0, for a browser to join to the spans beside it.
// It is planned and cached as an export is.
func (e *Exporter) Playback(ctx context.Context, composition Composition) ([]byte, error) {
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := e.Plan(ctx, Request{Composition: composition, Preset: preset.Playback})
	if err != nil {
		return nil, err
	}
	key := cache.KeyOf("playback", plan.keys(tool.Build), plan.soundKey(tool.Build))
	if file, cached := e.Cache.Bytes(key); cached {
		return file, nil
	}
	work, err := e.Cache.Begin()
	if err != nil {
		return nil, err
	}
	defer work.Close()
	x := e.newRun(tool.Build, work, func(jobs.Progress) {})
	x.plan = plan
	file, err := ffmpeg.RetryOnStall(func() ([]byte, error) { return x.renderFragments(ctx) })
	if err == nil {
		_ = e.Cache.PutBytes(key, file) // a full cache is no reason not to watch
	}
	return file, err
}

func (x *exportRun) renderFragments(ctx context.Context) ([]byte, error) {
	joined, err := os.Create(x.work.Path("joined.mp4"))
	if err != nil {
		return nil, err
	}
	defer joined.Close()
	if _, err := x.joinPieces(ctx, &atomicfile.Draft{File: joined}); err != nil {
		return nil, err
	}
	// A delayed moov has the edit list that takes the B-frames' delay away. FLAC in MP4 is experimental before ffmpeg 6.
	path := x.work.Path("fragments.mp4")
	options := ffmpeg.Options{
		"c:v": "copy", "c:a": "flac", "strict": "experimental", "f": "mp4", "movflags": "frag_keyframe+delay_moov+default_base_moof",
	}
	if _, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: ffmpeg.File(joined.Name(), "mov").To(ffmpeg.FileURL(path), options)}); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

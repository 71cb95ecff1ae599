package export

import (
	"context"
	"os"

	"caskfilm/internal/cache"
	"caskfilm/internal/jobs"
	"caskfilm/media/effect"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// screening is how a film is encoded to be watched in the monitor. Its sound is lossless, since lossy sound would be padded, and click between spans.
var screening = Preset{
	Name: "screening", ShorterSide: 540, Picture: x264("superfast", "25").With(ffmpeg.Options{"g": "15"}),
	Files: mp4With(ffmpeg.Options{"c:a": "alac", "sample_fmt": "s16p"}),
}

// Screen renders a span as a fragmented MP4 of H.264 and FLAC that starts at 0, for a browser to join to the spans beside it.
// It is planned and cached as an export is, but as in a look, a slate stands in for a file that is missing.
func (r *Renderer) Screen(ctx context.Context, subject Subject, span mediatime.Range) ([]byte, error) {
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := r.planScreening(ctx, subject, span)
	if err != nil {
		return nil, err
	}
	key := cache.KeyOf("screening", plan.keys(tool.Build), plan.soundKey(tool.Build))
	if file, cached := r.Cache.Bytes(key); cached {
		return file, nil
	}
	work, err := r.Cache.Begin()
	if err != nil {
		return nil, err
	}
	defer work.Close()
	x := &run{Renderer: r, plan: plan, build: tool.Build, work: work, meter: &meter{report: func(jobs.Progress) {}}, made: map[cache.Key]bool{}}
	file, err := x.fragments(ctx)
	if err == nil {
		_ = r.Cache.PutBytes(key, file) // a full cache is no reason not to watch
	}
	return file, err
}

func (r *Renderer) planScreening(ctx context.Context, subject Subject, span mediatime.Range) (_ *Plan, err error) {
	if subject.Timeline.Format, err = (Encoding{}).sized(subject.Timeline.Format, screening.ShorterSide); err != nil {
		return nil, err
	}
	score := Score{span: span, file: screening.Files[0]}
	if score.Film, err = r.attach(ctx, subject, subject.castWithEarshot(span, effect.Picture, effect.Sound)); err != nil {
		return nil, err
	} else if err = r.standIn(score.Film); err != nil {
		return nil, err
	} else if score.shots, err = score.Film.shots(span); err != nil {
		return nil, err
	}
	score.mix, err = score.Film.mix(span)
	return NewPlan(score, screening), err
}

func (x *run) fragments(ctx context.Context) ([]byte, error) {
	joined, err := os.Create(x.work.Path("joined.mp4"))
	if err != nil {
		return nil, err
	}
	defer joined.Close()
	if _, err := x.splice(ctx, &draft{joined}); err != nil {
		return nil, err
	}
	// A delayed moov has the edit list that takes the B-frames' delay away. FLAC in MP4 is experimental before ffmpeg 6.
	path, options := x.work.Path("fragments.mp4"), ffmpeg.Options{
		"c:v": "copy", "c:a": "flac", "strict": "experimental", "f": "mp4", "movflags": "frag_keyframe+delay_moov+default_base_moof",
	}
	if _, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: ffmpeg.File(joined.Name(), "mov").To(ffmpeg.FileURL(path), options)}); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

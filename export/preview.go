package export

import (
	"context"
	"fmt"
	"math"

	"caskfilm/export/preset"
	"caskfilm/internal/process"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Preview says what an export would do.
type Preview struct {
	Preset   preset.Name       `json:"preset"`
	Duration mediatime.Seconds `json:"duration"`
	FrameCounts
	// Why gives the number of frames that cannot be copied for each reason.
	Why              map[string]int `json:"why_not_copied,omitempty"`
	Stretches        []Stretch      `json:"pieces"`
	MoreStretches    int            `json:"more_pieces,omitempty"`
	EstimatedBytes   int64          `json:"estimated_bytes"`
	EstimatedSeconds float64        `json:"estimated_seconds"`
	// Quicker suggests the original preset, where that would be far quicker.
	Quicker string `json:"quicker,omitempty"`
	// Problems would stop the export. Warnings would not.
	Problems []string `json:"problems,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// Stretch is neighbouring pieces that are made the same way for the same reason.
type Stretch struct {
	Start  mediatime.Seconds `json:"start"`
	End    mediatime.Seconds `json:"end"`
	Frames int               `json:"frames"`
	Method Method            `json:"method"`
	Reason string            `json:"reason,omitempty"`
}

const maxStretches = 150

// Preview plans an export without rendering anything.
func (e *Exporter) Preview(ctx context.Context, request Request) (Preview, error) {
	if request.Lottie != nil {
		return previewLottie(request)
	}
	preview := Preview{
		Preset:    request.Preset.Name,
		Duration:  mediatime.Seconds(request.Span.Length()),
		Why:       map[string]int{},
		Stretches: []Stretch{},
	}
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return preview, err
	}
	plan, err := e.Plan(ctx, request)
	if err != nil {
		return preview, err
	}
	preview.Frames, preview.Warnings = plan.Frames, plan.Warnings
	for i, key := range plan.keys(tool.Build) {
		preview.add(plan, plan.Pieces[i], plan.Preset.InPieces() && e.Cache.Has(key))
	}
	if extra := len(preview.Stretches) - maxStretches; extra > 0 {
		preview.Stretches, preview.MoreStretches = preview.Stretches[:maxStretches], extra
	}

	const soundBytesPerSample, overhead = 0.5, 0.5
	pixels := float64(plan.Format.Width * plan.Format.Height)
	preview.EstimatedBytes += plan.Preset.TypicalBytes(plan.Format, preview.Frames-preview.Copied)
	preview.EstimatedBytes += int64(float64(plan.Mix.Samples) * soundBytesPerSample)
	if limit := plan.Preset.MaxBytes; limit > 0 && preview.EstimatedBytes > limit {
		preview.Warnings = append(preview.Warnings, fmt.Sprintf("As planned here it would take about %s MB. "+
			"If it does come out over max_megabytes, every frame is encoded at a quality that fits.", megabytes(preview.EstimatedBytes)))
		preview.EstimatedBytes = limit
	}
	cost := float64(preview.Encoded) + muxCost*float64(plan.Frames)
	if !e.Cache.Has(plan.soundKey(tool.Build)) {
		cost += plan.soundCost(plan.Mix.Samples)
	}
	preview.EstimatedSeconds = math.Ceil(overhead + cost*pixels/pixelsPerSecond/float64(process.Cores()))
	preview.Quicker, err = e.suggestOriginal(ctx, request, preview.Encoded)
	return preview, err
}

// suggestOriginal compares the frames that a full-size MP4 must still encode with those that the original preset would.
func (e *Exporter) suggestOriginal(ctx context.Context, request Request, encoded int) (string, error) {
	const byFar = 3
	asked := request.Preset
	fullSizeMP4 := asked.Codec() != nil && asked.Picture["crf"] != "" && asked.ShorterSide <= 0
	if encoded == 0 || asked.Name == preset.Original || !fullSizeMP4 || asked.NoCopy != "" || asked.MaxBytes > 0 {
		return "", nil
	}
	request.Preset, _ = preset.Find(preset.Original)
	plan, err := e.Plan(ctx, request)
	if err != nil {
		return "", err
	}
	var counts FrameCounts
	for _, piece := range plan.Pieces {
		counts.count(piece, false)
	}
	if byFar*counts.Encoded > encoded {
		return "", nil
	}
	return fmt.Sprintf("The %s preset would copy %d of the %d frames and encode %d, not %d. It keeps the footage's own codec, HDR and size in bytes.",
		preset.Original, counts.Copied, plan.Frames, counts.Encoded, encoded), nil
}

func (p *Preview) add(plan *Plan, piece Piece, cached bool) {
	frames := piece.Recipe.Frames
	end := mediatime.Seconds(piece.Start + plan.Format.Rate.Time(int64(frames)))
	method := p.count(piece, cached)
	if method != Copied {
		p.Why[piece.Reason] += frames
	}
	for _, frame := range piece.Copy {
		p.EstimatedBytes += int64(frame.Size)
	}
	if last := len(p.Stretches) - 1; last >= 0 && p.Stretches[last].Method == method && p.Stretches[last].Reason == piece.Reason {
		p.Stretches[last].End = end
		p.Stretches[last].Frames += frames
		return
	}
	start := mediatime.Seconds(piece.Start)
	p.Stretches = append(p.Stretches, Stretch{Start: start, End: end, Frames: frames, Method: method, Reason: piece.Reason})
}

package timeline

import (
	"math"

	"caskfilm/media/mediatime"
)

// Synced returns a clip, as yet of no asset, that keeps in step with this one for as long as another recording lasts.
// That recording's time t is this one's offset + t × (1 + drift/1,000,000).
func (p Placed) Synced(offset mediatime.Ticks, drift float64, other Extent, frame mediatime.Ticks) (Placed, bool) {
	clip := Placed{Clip: Clip{Retime: p.Retime, Sampling: p.Sampling}}
	ratio := 1 + drift/1e6
	// A drift is corrected as by a tape's speed, which keeps every sample in its place. One that adds up to nothing is left.
	if math.Abs(ratio-1)*float64(p.SourceRange().Length()) > float64(mediatime.Millisecond) {
		clip.Speed = mediatime.SpeedNear(p.Speed.Factor()/ratio, frame)
		clip.Varispeed = p.TimeMap().Normal() || p.Varispeed
	}
	clip.Start = max(p.Start, p.TimeOf(offset).Ceil(frame))
	clip.Curve = p.Curve.From(clip.Start - p.Start)
	clip.In = max(mediatime.Ticks(math.Round(float64(p.SourceTime(clip.Start)-offset)/ratio)), 0)
	clip.Length = min(p.End()-clip.Start, other.MaxClipLength(clip.Clip, frame))
	return clip, clip.Length > 0
}

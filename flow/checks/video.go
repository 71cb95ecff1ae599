package checks

import (
	"fmt"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// videoOf returns the video that a node plays, or nil.
func (c *checker) videoOf(n *evaluate.Node) *library.Asset {
	if n.Model.Kind != property.ImageKind || n.Properties.Speed == 0 {
		return nil
	}
	if asset := c.scene.State.Assets.Shared(n.Properties.AssetID); asset != nil && asset.Media.Kind == library.Video {
		return asset
	}
	return nil
}

// playing returns when a node's video moves, which is never for any other node.
func (c *checker) playing(n *evaluate.Node) mediatime.Range {
	video, p := c.videoOf(n), n.Properties
	switch {
	case video == nil:
		return mediatime.Range{}
	case p.Loop && p.In < video.Media.Duration:
		return n.Animation().Shows()
	}
	length := min(float64(max(video.Media.Duration-p.In, 0))/p.Speed, float64(c.film.End))
	return mediatime.Span(n.Animation().Shows().Start, mediatime.Ticks(length))
}

// checkRunningOut finds a video that is still on the screen after its last frame.
func (s *shot) checkRunningOut(seen *sighting) {
	n := seen.node
	end := s.playing(n).End
	if s.videoOf(n) == nil || s.Start < end || !seen.solid {
		return
	}
	s.observe(conditionKey{subject: seen.subject, kind: "video_runs_out"}, 0, func() Finding {
		f := Finding{Severity: Warning, Asset: n.Properties.AssetID}
		f.Message = fmt.Sprintf("The video of %s runs out at %s, and its last frame stays frozen.", label(n), seconds(end))
		if end == n.Animation().Shows().Start {
			f.Remedy = remedies.Set(n.Model, remedies.Arguments{"in": 0})
		} else {
			f.Remedy = remedies.Set(n.Model, remedies.Arguments{"loop": true}).Or("give it end %s, or a lower speed", seconds(end))
		}
		return f
	})
}

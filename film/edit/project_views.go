package edit

import (
	"cmp"

	"caskfilm/common/projects"
	"caskfilm/film/compile"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// SummarizeProject describes the project in brief.
func (v View) SummarizeProject() projects.Summary { return projects.Summarize(&v.Base, v.Dir) }

// TimelineSummary is a timeline's format and length.
type TimelineSummary struct {
	ID       id.Timeline    `json:"id"`
	Name     string         `json:"name"`
	Width    int            `json:"width"`
	Height   int            `json:"height"`
	FPS      mediatime.Rate `json:"fps"`
	Duration Seconds        `json:"duration"`
	// Provisional means that the first video placed will set the size, the rate or both.
	Provisional  bool         `json:"format_provisional,omitempty"`
	Background   *draw.Colour `json:"background,omitempty"`
	Timecode     string       `json:"start_timecode,omitempty"`
	ReframedFrom id.Timeline  `json:"reframed_from,omitempty"`
	// Live means that it follows that timeline.
	Live bool `json:"live,omitempty"`
}

// SummarizeTimeline describes a timeline without its tracks.
func SummarizeTimeline(s compile.Subject) TimelineSummary {
	film := s.Timeline
	return TimelineSummary{
		ID:           film.ID,
		Name:         film.Name,
		Width:        film.Format.Width,
		Height:       film.Format.Height,
		FPS:          film.Format.Rate,
		Duration:     Seconds(s.Duration()),
		Provisional:  film.SizeUnset || film.RateUnset,
		Background:   film.Background,
		Timecode:     film.Timecode,
		ReframedFrom: cmp.Or(film.Reframing, &timeline.Reframing{}).From,
		Live:         film.IsLive(),
	}
}

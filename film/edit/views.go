package edit

import (
	"cmp"
	"time"

	"caskfilm/engine/store"
	"caskfilm/film/compile"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// These are the shapes in which reads and edits alike describe things. Defaults are left out.

// Seconds is a time on the wire.
type Seconds = mediatime.Seconds

// ProjectSummary names a project.
type ProjectSummary struct {
	Name     string         `json:"name"`
	Path     string         `json:"path"`
	Revision store.Revision `json:"revision"`
	Brief    string         `json:"brief,omitempty"`
}

func (v View) SummarizeProject() ProjectSummary {
	return ProjectSummary{Name: v.Info().Name, Path: v.Dir, Revision: v.Revision, Brief: v.Info().Brief}
}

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
}

func SummarizeTimeline(s compile.Subject) TimelineSummary {
	film := s.Timeline
	return TimelineSummary{
		ID: film.ID, Name: film.Name, Width: film.Format.Width, Height: film.Format.Height, FPS: film.Format.Rate, Duration: Seconds(s.Duration()),
		Provisional: film.SizeUnset || film.RateUnset, Background: film.Background, Timecode: film.Timecode, ReframedFrom: cmp.Or(film.Reframing, &timeline.Reframing{}).From,
	}
}

// Asset is what an agent needs to choose and place a file.
type Asset struct {
	ID       id.Asset       `json:"id"`
	Name     string         `json:"name"`
	Kind     library.Kind   `json:"kind"`
	Duration Seconds        `json:"duration,omitempty"`
	Width    int            `json:"width,omitempty"`
	Height   int            `json:"height,omitempty"`
	FPS      mediatime.Rate `json:"fps,omitzero"`
	// Size and Triangles are a model's, in its own metres.
	Size      *Vec3 `json:"size,omitempty"`
	Triangles int   `json:"triangles,omitempty"`
	// Silent is for a video with no sound stream.
	Silent   bool      `json:"silent,omitempty"`
	Offline  bool      `json:"offline,omitempty"`
	Captured time.Time `json:"captured,omitzero"`
	Tags     []string  `json:"tags,omitempty"`
	Note     string    `json:"note,omitempty"`
	// Pair is the other half of a Live Photo.
	Pair      id.Asset   `json:"paired_with,omitempty"`
	Modifiers []Modifier `json:"modifiers,omitempty"`
}

func (v View) ShowAsset(asset library.Asset) Asset {
	media := asset.Media
	shown := Asset{
		ID: asset.ID, Name: asset.Name, Kind: media.Kind, Duration: Seconds(media.Duration),
		Silent: media.Kind == library.Video && media.Sound == nil, Tags: asset.Tags, Note: asset.Note, Pair: asset.Pair,
		Modifiers: v.AssetOwner(asset).Show(maxKeysInList),
	}
	if media.Picture != nil {
		shown.Width, shown.Height = media.Picture.DisplaySize()
		shown.FPS = media.Picture.Rate
	}
	if media.Geometry != nil {
		shown.Size, shown.Triangles = new(Vec3(scenes.Rounded(media.Geometry.Size))), media.Geometry.Triangles
	}
	return shown
}

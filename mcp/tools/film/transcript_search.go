package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/id"
)

var transcriptSearchTools = []tool{
	read(spec{
		Name: "transcript_search", Title: "Find a phrase", Profile: cut,
		Description: "Each place where a phrase is said in the media, with the `from` and `to` that script_cut_words takes, and when the timeline plays it.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Query string   `json:"query"`
		Asset id.Asset `json:"asset_id,omitempty"`
		edit.TimelineArg
		session.Page
	}) (transcripts.HitList, error) {
		return transcripts.Search(c, in.Query, in.Asset, in.TimelineArg, in.Page)
	}),
}

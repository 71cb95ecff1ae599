package film

import (
	"context"

	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
)

var analysisTools = []tool{
	read(spec{
		Name: "asset_find_silences", Title: "Find the silences", Profile: cut,
		Description: "The pauses in a file, in source time. The threshold follows the recording's noise floor unless it is given." + mayAnswerWithJob,
	}, assets.FindSilences),

	read(spec{
		Name: "asset_find_beats", Title: "Find the tempo, beats and bars", Profile: cut,
		Description: "The tempo of a piece of music in `bpm`, a `confidence` from 0 to 1, `beats_per_bar`, and the source times of its `beats` and `downbeats`." + mayAnswerWithJob,
	}, assets.FindBeats),

	read(spec{
		Name: "asset_find_sync", Title: "Line up two recordings by their sound", Profile: all,
		Description: "For a second camera or a separate microphone. `offset` is the time in the reference at which the other starts, " +
			"negative if it starts first. Its time t is the reference's offset + t × (1 + `drift_ppm` / 1,000,000)." + mayAnswerWithJob,
	}, func(ctx context.Context, c edit.Call, in struct {
		Reference id.Asset `json:"asset_id" doc:"The reference."`
		Other     id.Asset `json:"other_asset_id"`
	}) (assets.SyncAnswer, error) {
		return assets.FindSync(ctx, c, in.Reference, in.Other)
	}),

	read(spec{
		Name: "asset_measure_loudness", Title: "Measure a media file's loudness", Profile: all,
		Description: "EBU R128 loudness, loudness range and true peak of a whole file." + mayAnswerWithJob,
	}, func(ctx context.Context, c edit.Call, in assetArg) (assets.LoudnessAnswer, error) {
		return assets.MeasureLoudness(ctx, c, in.ID)
	}),
}

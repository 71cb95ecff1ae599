package flow

import (
	"context"

	"caskfilm/flow/audio"
	"caskfilm/flow/edit"
	"caskfilm/internal/id"
	"caskfilm/mcp/host"
)

var audioTools = []tool{
	read(spec{
		Name: "audio_get", Title: "Read the sound", Profile: all,
		Description: "The tracks and the tempo, and between `start` and `end`: the times of the `beats` and `bars`, the `words` of generated speech, and the mix's `loudness`.",
	}, audio.Get),

	read(spec{
		Name: "audio_find_beats", Title: "Find the tempo and beats", Profile: all,
		Description: "The `bpm` of a piece of music, its `first_downbeat`, a `confidence` from 0 to 1, and each beat, in the file's own time. " +
			"audio_set_tempo does this for a track by itself. A long file may answer with a `job_id`.",
	}, audio.FindBeats),

	declare(host.Edit, spec{
		Name: "audio_add", Title: "Add a sound track", Profile: core,
		Description: "Adds a file or an asset as a track, and gives its `id`. Music and voices are levelled to -16 LUFS. " +
			"Music ducks under a voice, and fades out at the composition's end. Give speech the `role` voice. To cut to music, call audio_set_tempo next.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Path    host.Path `json:"path,omitempty"`
		AssetID id.Asset  `json:"asset_id,omitempty"`
		audio.Settings
	}) (edit.Report, error) {
		return audio.Add(ctx, c, string(in.Path), in.AssetID, in.Settings)
	}),

	declare(host.Edit, spec{
		Name: "audio_set", Title: "Change a track's gain or timing", Profile: all, Flags: idempotent,
		Description: "Changes what is given: the gain in dB or to a loudness, the fades, the place, the part of the file, muting, and lowering under speech.",
	}, audio.Set),

	commit(spec{
		Name: "audio_remove", Title: "Remove a sound track", Profile: all, Flags: destructive | idempotent,
		Description: "Removes a track. Its file stays in the library, and any beats that came from it stay where they are.",
	}, audio.Remove),

	declare(host.Edit, spec{
		Name: "audio_set_tempo", Title: "Set the tempo to cut against", Profile: all, Flags: idempotent,
		Description: "Lets any time be given as \"beat 8\" or \"bar 3\". With no arguments it follows the music track: beat 1 is the first downbeat heard, " +
			"and the beats move with the track. What has been placed on a beat already stays at its time.",
	}, audio.SetTempo),
}

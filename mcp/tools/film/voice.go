package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/film/generate"
	"caskfilm/generation"
	"caskfilm/mcp/host"
)

var voiceTools = []tool{
	read(spec{
		Name: "voice_list", Title: "List the voices", Profile: all, Flags: backend,
		Description: "The project's saved voices. With a `model`, also the voices that its provider has, which may mean asking it. Paged.",
	}, func(ctx context.Context, c edit.Call, in struct {
		Model generation.ModelID `json:"model,omitempty"`
		session.Page
	}) (generate.VoiceList, error) {
		return generate.ListVoices(ctx, c, in.Model, in.Page)
	}),

	declare(host.Edit, spec{
		Name: "voice_save", Title: "Save a voice", Profile: all, Flags: idempotent,
		Description: "Gives a name to a provider's voice with its model and settings, for the `voice` of generation_start_speech.",
	}, generate.SaveVoice),

	commit(spec{
		Name: "voice_delete", Title: "Forget a saved voice", Profile: all, Flags: destructive | idempotent,
		Description: "Takes a saved voice out of the project. What was said in it stays, and so does the voice at its provider.",
	}, func(e *edit.Edit, in struct {
		Voice string `json:"voice" doc:"Its name or its id."`
	}) error {
		return generate.DeleteVoice(e, in.Voice)
	}),
}

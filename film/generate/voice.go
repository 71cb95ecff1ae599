package generate

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/generation"
	"caskfilm/generation/provider"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/internal/naming"
	"caskfilm/media/speech"
)

// savedVoice returns the saved voice with an id or a name.
func savedVoice(v edit.View, ref string) (generation.Voice, bool) {
	ref = strings.TrimSpace(ref)
	for voice := range v.Voices.Values() {
		if string(voice.ID) == ref || naming.Same(voice.Name, ref) {
			return voice, true
		}
	}
	return generation.Voice{}, false
}

// applyVoice fills in a request's voice, which may be a saved one, and returns the model to use. The request's own params win.
func applyVoice(v edit.View, asked VoiceArg, model generation.ModelID, r *generation.Request) (_ generation.ModelID, err error) {
	r.Voice = strings.TrimSpace(asked.Voice)
	if r.Language, err = speech.ParseLanguage(asked.Language); err != nil {
		return "", err
	}
	saved, found := savedVoice(v, r.Voice)
	if !found {
		return model, nil
	}
	if cmp.Or(model, saved.Model) != saved.Model {
		return "", fault.Invalid("the saved voice %s is one of %s, not of %s; leave model out", saved.Name, saved.Model, model)
	}
	params := generation.Params{}
	maps.Copy(params, saved.Params)
	maps.Copy(params, r.Params)
	r.Voice = saved.Voice
	r.Language = cmp.Or(r.Language, saved.Language)
	r.Params = params
	return saved.Model, nil
}

// VoiceList is the project's saved voices, and a page of a model's own.
type VoiceList struct {
	Saved  []generation.Voice `json:"saved"`
	Voices []provider.Voice   `json:"voices,omitempty"`
	session.Paging
}

// ListVoices asks a provider only if one of its models is named. The saved voices are then those of that model.
func ListVoices(ctx context.Context, c edit.Call, name generation.ModelID, page session.Page) (list VoiceList, err error) {
	v, err := c.View()
	if err != nil {
		return list, err
	}
	list.Saved = slices.DeleteFunc(slices.AppendSeq([]generation.Voice{}, v.Voices.Values()), func(voice generation.Voice) bool {
		return name != "" && voice.Model != name
	})
	if name == "" {
		list.Saved, list.Paging = session.PageOf(list.Saved, page, lists.Identity)
		return list, nil
	}
	voices, err := Service(c).ListVoices(ctx, name)
	list.Voices, list.Paging = session.PageOf(voices, page, lists.Identity)
	return list, err
}

// SaveVoiceArgs is a name for a voice and its settings.
type SaveVoiceArgs struct {
	Name  string             `json:"name" like:"generation.Voice.Name" doc:"Saving a name again changes that voice."`
	Model generation.ModelID `json:"model,omitempty" doc:"Default: the scratch voice."`
	VoiceArg
	Params generation.Params `json:"params,omitempty" doc:"Those that generation_get_model lists."`
}

// SaveVoice checks a voice against its model, and saves it. It asks a service only for a voice, if none is named.
func SaveVoice(ctx context.Context, c edit.Call, s SaveVoiceArgs) (edit.Report, error) {
	v, err := c.View()
	if err != nil {
		return edit.Report{}, err
	}
	if err := session.CheckName(s.Name); err != nil {
		return edit.Report{}, err
	}
	intent := generation.Intent{Request: generation.Request{Kind: generation.Speech, Prompt: "1", Params: s.Params}}
	model, err := applyVoice(v, s.VoiceArg, s.Model, &intent.Request)
	if err != nil {
		return edit.Report{}, err
	}
	task, err := Service(c).ChooseTask(ctx, model, intent)
	if err != nil {
		return edit.Report{}, err
	}
	voice := generation.Voice{
		Name: strings.TrimSpace(s.Name), Model: task.Model.ID, Voice: task.Request.Voice, Language: task.Request.Language,
	}
	voice.Params, _ = task.Model.ReadParams(intent.Params) // which have fitted
	return c.Edit(ctx, func(e *edit.Edit) error {
		old, exists := savedVoice(e.View, voice.Name)
		voice.ID = old.ID
		if !exists && e.Voices.Len() >= generation.MaxVoices {
			return fault.New(fault.OutOfRange, "a project has at most %d saved voices; voice_delete one", generation.MaxVoices)
		}
		if !exists {
			voice.ID = id.Next[id.Voice](e.IDs)
		} else if voice.Name == string(old.ID) {
			voice.Name = old.Name
		}
		e.Voices.Put(voice.ID, voice)
		e.Report.ID = string(voice.ID)
		return nil
	})
}

// DeleteVoice forgets a saved voice. What was said in it stays.
func DeleteVoice(e *edit.Edit, ref string) error {
	voice, found := savedVoice(e.View, ref)
	if found {
		e.Voices.Delete(voice.ID)
	} else if len(edit.SkipDeleted(e, []id.Voice{id.Voice(ref)}, e.Voices.Get)) > 0 {
		return fault.New(fault.NotFound, "there is no saved voice %.60q; there are: %s", ref,
			cmp.Or(fault.List(slices.Collect(e.Voices.Values()), 20, func(voice generation.Voice) string { return voice.Name }), "none"))
	}
	return nil
}

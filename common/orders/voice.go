package orders

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"caskfilm/generation"
	"caskfilm/generation/provider"
	"caskfilm/internal/fault"
)

// VoiceWording is what one app says of voices.
type VoiceWording struct {
	// List is the tool that lists them, and Unknown ends the refusal of a voice that a model lacks.
	List, Unknown string
}

var voiceName = regexp.MustCompile(`^[\pL\pN]`)

// voiceFor returns the voice that a task is to be spoken in.
// A program's must be one that it lists, since it would take a path or an address too.
func (s Service) voiceFor(ctx context.Context, task generation.Task) (string, error) {
	model, name := task.Model, cmp.Or(task.Request.Voice, task.Model.DefaultVoice())
	switch program := provider.Protocols()[task.Provider.API].Local; {
	case name == "" && program:
		return "", nil
	case name == "":
		return s.accountVoice(ctx, task)
	case !voiceName.MatchString(name):
		return "", fault.Invalid("%s needs the name of a voice; %s has them", model.ID, s.Voices.List)
	case !program:
		return name, nil
	}
	voices, err := s.providerOf(task).Voices(ctx, model)
	if err == nil && !slices.ContainsFunc(voices, func(voice provider.Voice) bool { return voice.ID == name }) {
		err = fault.New(fault.NotFound, "%s has no voice %.60q%s", model.ID, name, s.Voices.Unknown)
	}
	return name, err
}

// accountVoice returns the first that a service lists. Without a key there is none yet, and the task can be priced but not started.
func (s Service) accountVoice(ctx context.Context, task generation.Task) (string, error) {
	service := s.providerOf(task)
	if service.Ready(ctx) != nil {
		return "", nil
	}
	voices, err := service.Voices(ctx, task.Model)
	if err != nil {
		return "", fmt.Errorf("give a voice, since those of %s cannot be listed: %w", task.Model.ID, err)
	}
	if len(voices) == 0 || !voiceName.MatchString(voices[0].ID) {
		return "", fault.Invalid("%s needs the name of a voice, and lists none; a person can add one to their account at %s",
			task.Model.ID, task.Model.Provider)
	}
	return voices[0].ID, nil
}

// ListVoices asks a model's provider for its voices.
func (s Service) ListVoices(ctx context.Context, name generation.ModelID) ([]provider.Voice, error) {
	catalog, err := s.Catalog()
	if err != nil {
		return nil, err
	}
	model, err := catalog.Find(name)
	if err != nil {
		return nil, err
	}
	if model.Kind != generation.Speech {
		return nil, fault.Invalid("%s makes %s, and has no voices", name, model.Kind)
	}
	return s.providerOf(catalog.Task(model, generation.Request{})).Voices(ctx, model)
}

package recognise

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/home"
)

// Choose returns the recogniser with a name. Without one it is the best on this machine, so that sound never leaves it unasked.
func Choose(ctx context.Context, user home.Home, name string) (Recogniser, error) {
	whisper, noWhisper := FindWhisper(ctx, user)
	if name == whisper.Info().Name || name == "" && noWhisper == nil {
		return whisper, noWhisper
	}
	program, noSphinx := SphinxProgram.Locate(ctx)
	if sphinx := (Sphinx{program}); name == sphinx.Info().Name || name == "" && noSphinx == nil {
		return sphinx, noSphinx
	}
	if name == "" {
		return nil, fault.New(fault.NotFound, "this machine has no recogniser; %s, or for rough English %s; transcript_import takes a transcript made elsewhere",
			howToGetWhisper, SphinxProgram.HowToInstall)
	}
	settings, err := user.Settings().Read()
	if hosted, ok := settings.Recognisers[name]; ok || err != nil {
		return Hosted{Name: name, Recogniser: hosted, Keys: user.Keys()}, err
	}
	names := append([]string{"whisper", "pocketsphinx"}, slices.Sorted(maps.Keys(settings.Recognisers))...)
	return nil, fault.New(fault.NotFound, "there is no recogniser %.80q; there are %s, and a person can add a hosted one to %s",
		name, strings.Join(names, ", "), user.Settings().Path)
}

// modelVariable names a model file, in place of those that setup downloads.
const modelVariable = "CASKFILM_WHISPER_MODEL"

// FindWhisper returns whisper.cpp with the best model that is here, or says which of the two is missing.
func FindWhisper(ctx context.Context, user home.Home) (Whisper, error) {
	program, err := LocateWhisper(ctx, user)
	if named := os.Getenv(modelVariable); err != nil || named != "" {
		return Whisper{program, named}, err
	}
	for _, model := range slices.Backward(Models) {
		if _, err := os.Stat(model.Path(user)); err == nil {
			return Whisper{program, model.Path(user)}, nil
		}
	}
	return Whisper{}, fault.New(fault.NotFound, "whisper.cpp has no model; run `caskfilm setup whisper`")
}

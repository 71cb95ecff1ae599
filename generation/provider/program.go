package provider

import (
	"context"
	"os"
	"path/filepath"
	"unicode"

	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library"
)

var localSpeech = generation.Protocol{Kinds: []generation.Kind{generation.Speech}, Local: true}

// program is a provider on this machine.
type program struct {
	synchronous
	library.Helper
}

func (p program) Ready(ctx context.Context) error {
	if _, err := p.Locate(ctx); err != nil {
		return fault.New(fault.NotFound, "%v", err)
	}
	return nil
}

func (p program) run(ctx context.Context, args ...string) (string, error) {
	path, err := p.Locate(ctx)
	if err != nil {
		return "", err
	}
	printed, err := process.Output(ctx, path, args...)
	return string(printed), err
}

// speak gives the program its text in a file, where nothing can be taken for an option. It returns the sound, and what was printed.
func (p program) speak(
	ctx context.Context, text string, args func(textPath, soundPath string) []string,
) (sound []byte, printed string, err error) {
	dir, err := os.MkdirTemp("", "caskfilm-speech-")
	if err != nil {
		return nil, "", err
	}
	defer os.RemoveAll(dir)
	textPath, soundPath := filepath.Join(dir, "text"), filepath.Join(dir, "sound.wav")
	if err := os.WriteFile(textPath, []byte(text+"\n"), 0o600); err != nil {
		return nil, "", err
	}
	printed, err = p.run(ctx, args(textPath, soundPath)...)
	if err != nil {
		return nil, "", err
	}
	sound, err = os.ReadFile(soundPath)
	return sound, printed, err
}

// speedOf keeps a user's model from asking for one that would stall the program.
func speedOf(r generation.Request) float64 {
	if speed, ok := r.Params["speed"].(float64); ok {
		return min(max(speed, 0.25), 4)
	}
	return 1
}

func unspeakable(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }

package provider

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"caskfilm/generation"
	"caskfilm/internal/remote"
	"caskfilm/library"
)

var espeakAPI = api{localSpeech, func(hosted) Provider { return espeak{program{Helper: espeakProgram}} }}

var espeakProgram = library.Helper{
	Program:      "espeak-ng",
	For:          "Scratch voices in many languages",
	HowToInstall: "`sudo apt-get install espeak-ng` or `brew install espeak-ng`",
}

// espeak is eSpeak NG, whose voices are named by their languages. Its program gives no times.
type espeak struct{ program }

func (e espeak) Prepare(_ context.Context, task generation.Task, _ []remote.Body) (Submit, error) {
	const wordsAMinute, utf8 = 175, "1"
	r := task.Request
	text := strings.ReplaceAll(task.Model.Spoken(r.Prompt), "[", "[ ") // two in a row would begin phonemes
	return func(ctx context.Context) (Outcome, error) {
		sound, _, err := e.speak(ctx, text, func(textPath, soundPath string) []string {
			voice := cmp.Or(r.Voice, strings.ToLower(string(r.Language)), "en-us")
			return []string{"-v", voice, "-s", fmt.Sprintf("%.0f", wordsAMinute*speedOf(r)), "-b", utf8, "-f", textPath, "-w", soundPath}
		})
		return Outcome{File: sound}, err
	}, nil
}

func (e espeak) Voices(ctx context.Context, _ generation.Model) (voices []Voice, err error) {
	const language, name = 1, 3 // columns
	table, err := e.run(ctx, "--voices")
	_, table, _ = strings.Cut(table, "\n")
	for row := range strings.Lines(table) {
		if columns := strings.Fields(row); len(columns) > name {
			voices = append(voices, Voice{ID: columns[language], About: strings.ReplaceAll(columns[name], "_", " ")})
		}
	}
	return voices, err
}

package recognise

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// WhisperProgram is whisper.cpp's.
var WhisperProgram = library.Helper{
	Program:      "whisper-cli",
	For:          "Good transcripts",
	HowToInstall: "`caskfilm setup whisper` where there is Homebrew or conda, or build it from https://github.com/ggml-org/whisper.cpp",
}

// Whisper is whisper.cpp with a model.
type Whisper struct{ Program, Model string }

// Info implements [Recogniser].
func (w Whisper) Info() Info {
	var size int64
	if info, err := os.Stat(w.Model); err == nil {
		size = info.Size()
	}
	// Each part loads the model again, and takes as long as half a minute of sound at least.
	return Info{
		Name:     "whisper",
		Identity: fmt.Sprint("whisper ", filepath.Base(w.Model), size),
		MaxPart:  5 * mediatime.Minute,
		MaxPause: 5 * mediatime.Second,
		Workers:  1,
	}
}

// Recognise runs the program, and reads the JSON that it writes beside the file.
func (w Whisper) Recognise(ctx context.Context, path string, language speech.Language) (Result, error) {
	defer os.Remove(path + ".json")
	// Carrying no text over from one window to the next keeps a sentence from being repeated through a pause.
	_, err := process.Output(ctx, w.Program, "--model", w.Model, "--file", path, "--language", cmp.Or(toWhisper(language), "auto"),
		"--max-context", "0", "--threads", strconv.Itoa(min(process.Cores(), 8)), "--suppress-nst",
		"--no-prints", "--output-json-full", "--output-file", path)
	if err != nil {
		return Result{}, err
	}
	data, err := os.ReadFile(path + ".json")
	if err != nil { // it exits with status 0 for a language that it does not know
		return Result{}, fault.New(fault.RenderFailed, "%s wrote no transcript; check that it knows the language %q and that %s is a whole model", w.Program, language, w.Model)
	}
	result, _, err := ReadWhisper(data)
	return result, err
}

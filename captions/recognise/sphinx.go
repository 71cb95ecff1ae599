package recognise

import (
	"cmp"
	"context"
	"regexp"
	"strconv"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

// SphinxProgram is that of Debian's PocketSphinx, which finds its English model by itself.
var SphinxProgram = library.Helper{
	Program:      "pocketsphinx_continuous",
	For:          "Rough transcripts",
	HowToInstall: "`sudo apt-get install pocketsphinx pocketsphinx-en-us`",
}

// howToGetWhisper is for whoever has only rough words, or none.
const howToGetWhisper = "run `caskfilm setup whisper`"

// Sphinx is PocketSphinx.
type Sphinx struct{ Program string }

// Info implements [Recogniser].
func (Sphinx) Info() Info {
	return Info{
		Name: "pocketsphinx", Identity: "pocketsphinx",
		MaxPart: 20 * mediatime.Second, MaxPause: mediatime.Second, Workers: process.Cores(),
		Caveat: "These words are rough: PocketSphinx gets about one in three wrong, and writes no punctuation. Check them and use transcript_fix_line, or transcript_import the script. For good ones " +
			howToGetWhisper + ", then transcribe again with replace.",
	}
}

// sphinxWord is a word, the number of its pronunciation, its first and last hundredths of a second, and its probability.
// Noises are in brackets.
var sphinxWord = regexp.MustCompile(`(?m)^([^\s<\[(]+)(?:\(\d+\))? (\d+\.\d+) (\d+\.\d+) (\d+\.\d+)$`)

// Recognise runs the program, which knows only English.
func (s Sphinx) Recognise(ctx context.Context, path string, language speech.Language) (Result, error) {
	if cmp.Or(language.Base(), "en") != "en" {
		return Result{}, fault.Invalid("PocketSphinx knows only English; for %s, %s", language, howToGetWhisper)
	}
	// With its own removal of silence, its times would leave that silence out.
	out, err := process.Output(ctx, s.Program, "-infile", path, "-time", "yes", "-remove_silence", "no")
	var words []speech.Word
	for _, found := range sphinxWord.FindAllStringSubmatch(string(out), -1) {
		start, _ := mediatime.ParseSeconds(found[2])
		last, _ := mediatime.ParseSeconds(found[3])
		sure, _ := strconv.ParseFloat(found[4], 64)
		span := mediatime.Range{Start: start, End: last + mediatime.Second/100}
		words = append(words, speech.Word{Token: speech.Token{Text: found[1]}, Range: span, Uncertainty: uint8(100 * (1 - min(sure, 1)))})
	}
	return Result{Language: "en", Lines: []captions.Line{{Words: words}}}, err
}

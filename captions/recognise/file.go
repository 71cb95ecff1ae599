package recognise

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
)

const estimatedTimes = "The file gives times only for whole lines, so those of the words are estimates. Highlights and cuts between words will be loose; clip_transcribe gives true ones."

// ReadFile reads a transcript that was made elsewhere: Whisper's JSON, or a subtitle file. It lists the cues that had to be left out.
func ReadFile(path, encoding string) (heard Heard, caveat string, skipped []string, err error) {
	var estimated bool
	if strings.EqualFold(filepath.Ext(path), ".json") {
		heard, estimated, err = readJSON(path, encoding)
	} else {
		var file subtitle.File
		file, err = subtitle.Read(path, encoding)
		heard.Language, _ = speech.ParseLanguage(file.Language) // one that is not known is left open
		for _, cue := range file.Cues {
			words := speech.Spread(speech.Tokenise(cue.Text), cue.Span)
			heard.Lines, estimated = append(heard.Lines, captions.Line{Speaker: cue.Speaker, Words: words}), estimated || len(words) > 1
		}
		skipped = file.Skipped
	}
	var lines []captions.Line
	for _, line := range heard.Lines {
		for _, sentence := range captions.Sentences(line.Words) {
			lines = append(lines, captions.Line{Speaker: line.Speaker, Words: sentence})
		}
	}
	if heard.Lines = lines; err == nil && len(lines) == 0 {
		err = fault.New(fault.BadMedia, "%s has no words", path)
	} else if estimated {
		caveat = estimatedTimes
	}
	return heard, caveat, skipped, err
}

func readJSON(path, encoding string) (heard Heard, estimated bool, err error) {
	const largest = 256 << 20
	data, err := textfile.Bytes(path, largest)
	if err != nil {
		return heard, false, err
	}
	// whisper.cpp's tokens may end in the middle of a character, so its files need not be valid text.
	if text, err := textfile.Decode(data, encoding); err == nil {
		data = []byte(text)
	} else if !bytes.Contains(data, []byte(`"systeminfo"`)) {
		return heard, false, fmt.Errorf("%s: %w", path, err)
	}
	if heard, estimated, err = ReadWhisper(data); err != nil {
		err = fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return heard, estimated, err
}

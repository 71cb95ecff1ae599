package recognise

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
)

const estimatedTimesCaveat = "The file gives times only for whole lines, so those of the words are estimates. Highlights will be loose; its text alone, imported as a .txt script, gets true ones."

// File is a transcript that was made elsewhere.
type File struct {
	Result
	Caveat string
	// Skipped lists the cues that had to be left out, and Offset is how far back the rest went to lie in the recording.
	Skipped []string
	Offset  mediatime.Ticks
}

// ReadFile reads the transcript of a recording from Whisper's JSON, or from a subtitle file.
func ReadFile(path string, how subtitle.ReadOptions, of library.Media) (file File, err error) {
	var estimated bool
	if strings.EqualFold(filepath.Ext(path), ".json") {
		file.Result, estimated, err = readJSON(path, how.Encoding)
	} else {
		file, estimated, err = readSubtitles(path, how, of)
	}
	if err != nil {
		return file, err
	}
	file.Lines = splitSentences(file.Lines)
	if len(file.Lines) == 0 {
		return file, fault.New(fault.BadMedia, "%s has no words", path)
	}
	if estimated {
		file.Caveat = estimatedTimesCaveat
	}
	return file, nil
}

// splitSentences divides long lines, and joins those of a file that gives each word a line.
func splitSentences(lines []captions.Line) (sentences []captions.Line) {
	lines = slices.DeleteFunc(lines, func(line captions.Line) bool { return len(line.Words) == 0 })
	for from, to := 0, 1; from < len(lines); from, to = to, to+1 {
		words := lines[from].Words
		for ; to < len(lines) && len(lines[from].Words) == 1 && len(lines[to].Words) == 1; to++ {
			if lines[to].Speaker != lines[from].Speaker || lines[to].Words[0].Start < words[len(words)-1].Start {
				break
			}
			words = append(words, lines[to].Words...)
		}
		for _, sentence := range captions.Sentences(words) {
			sentences = append(sentences, captions.Line{Speaker: lines[from].Speaker, Words: sentence})
		}
	}
	return sentences
}

func readSubtitles(path string, how subtitle.ReadOptions, of library.Media) (file File, estimated bool, err error) {
	read, err := subtitle.Read(path, how)
	if err != nil {
		return file, false, err
	}
	var rate mediatime.Rate
	if of.Picture != nil {
		rate = of.Picture.Rate
	}
	file.Language, _ = speech.ParseLanguage(read.Language) // one that is not known is left open
	file.Skipped = read.Skipped
	file.Offset = read.Rebase(of.Duration, of.Timecode, rate)
	for _, cue := range read.Spoken() {
		if cue.Parts == nil {
			words := speech.Spread(speech.Tokenise(cue.Text), cue.Span)
			file.Lines = append(file.Lines, captions.Line{Speaker: cue.Speaker, Words: words})
			estimated = estimated || len(words) > 1
			continue
		}
		fragments := cueFragments(cue)
		file.Lines = append(file.Lines, linesOf(fragments, cue.Speaker)...)
		estimated = estimated || slices.ContainsFunc(fragments, func(p fragment) bool { return len(strings.Fields(p.text)) > 1 })
	}
	return file, estimated, nil
}

// cueFragments gives each part of a cue the time until the next. Voices that start together share theirs.
func cueFragments(cue subtitle.Cue) (fragments []fragment) {
	// A word's time is given only as its start, and a silence after it is not part of it.
	const maxWordLength = 1200 * mediatime.Millisecond
	for from, to := 0, 1; from < len(cue.Parts); from, to = to, to+1 {
		span := mediatime.Range{Start: cue.Parts[from].Start, End: cue.Span.End}
		for to < len(cue.Parts) && cue.Parts[to].Start <= span.Start {
			to++
		}
		if to < len(cue.Parts) {
			span.End = cue.Parts[to].Start
		}
		for _, part := range cue.Parts[from:to] {
			fragments = append(fragments, fragment{text: part.Text, speaker: part.Speaker})
		}
		if own := fragments[from:]; len(own) == 1 && len(speech.Tokenise(own[0].text)) == 1 {
			span.End = min(span.End, span.Start+maxWordLength)
		}
		fillTimes(fragments[from:], span)
	}
	return fragments
}

func readJSON(path, encoding string) (result Result, estimated bool, err error) {
	const maxBytes = 256 << 20
	data, err := textfile.Bytes(path, maxBytes)
	if err != nil {
		return result, false, err
	}
	if text, err := textfile.Decode(data, encoding); err == nil {
		data = []byte(text)
	} else {
		data = bytes.TrimPrefix(data, []byte("\ufeff"))
		if encoding != "" || !splitsCharacters(data) {
			return result, false, fmt.Errorf("%s: %w", path, err)
		}
	}
	if result, estimated, err = ReadWhisper(data); err != nil {
		err = fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return result, estimated, err
}

// splitsCharacters tells whisper.cpp's files, whose tokens may end in the middle of a character, from those in another encoding.
func splitsCharacters(data []byte) bool {
	beyondASCII := slices.DeleteFunc(slices.Clone(data), func(b byte) bool { return b < utf8.RuneSelf })
	return bytes.Contains(data, []byte(`"systeminfo"`)) || bytes.Contains(data, []byte(`"transcription"`)) && utf8.Valid(beyondASCII)
}

package subtitle

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/asticode/go-astisub"

	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// wordJoiner has no width. It keeps text that a format has no escape for from being read as markup, and reading takes it out again.
const wordJoiner = "\u2060"

// Write returns the contents of a file whose ending says its format.
func Write(path string, cues []Cue, language string) ([]byte, error) {
	write := formats[extension(path)].write
	if write == nil {
		return nil, fault.Invalid("%s must end in .srt, .vtt, .ass or .ttml", path)
	}
	if len(cues) == 0 {
		return nil, fault.Hint{Remedy: fault.Transcribe}.New(fault.NothingToDo, "there are no captions to write")
	}
	return write(cues, language)
}

// document gives each cue's text to a function that returns its lines as the format needs them.
func document(cues []Cue, lines func(Cue) string) *astisub.Subtitles {
	all := astisub.NewSubtitles()
	all.Metadata = &astisub.Metadata{}
	millis := func(t mediatime.Ticks) time.Duration {
		return time.Duration(t.Round(mediatime.Millisecond)/mediatime.Millisecond) * time.Millisecond
	}
	for _, cue := range cues {
		item := &astisub.Item{StartAt: millis(cue.Span.Start), EndAt: millis(cue.Span.End), InlineStyle: &astisub.StyleAttributes{}}
		for line := range strings.SplitSeq(lines(cue), "\n") {
			item.Lines = append(item.Lines, astisub.Line{Items: []astisub.LineItem{{Text: line}}})
		}
		all.Items = append(all.Items, item)
	}
	return all
}

func toBytes(write func(io.Writer) error) ([]byte, error) {
	var file bytes.Buffer
	err := write(&file)
	return file.Bytes(), err
}

func escapeArrows(text string) string { return strings.ReplaceAll(text, "-->", "--"+wordJoiner+">") }

const topTag = `{\an8}`

// writeSRT takes astisub's escapes out again, since SRT has none and players show them as they are.
func writeSRT(cues []Cue, _ string) ([]byte, error) {
	file, err := toBytes(document(cues, func(cue Cue) string {
		text := escapeArrows(cue.Text)
		for _, pattern := range []*regexp.Regexp{markup, lineBreak, entity} {
			text = pattern.ReplaceAllStringFunc(text, func(found string) string { return found[:1] + wordJoiner + found[1:] })
		}
		if cue.Top {
			return topTag + text
		}
		return text
	}).WriteToSRT)
	return []byte(strings.NewReplacer("&amp;", "&", "&lt;", "<", "&nbsp;", "\u00a0").Replace(string(file))), err
}

func writeWebVTT(cues []Cue, _ string) ([]byte, error) {
	all := document(cues, func(cue Cue) string { return strings.ReplaceAll(escapeArrows(cue.Text), `{\`, "{"+wordJoiner+`\`) })
	for i, cue := range cues {
		if cue.Top {
			all.Items[i].InlineStyle.WebVTTLine = "0"
		}
	}
	return toBytes(all.WriteToWebVTT)
}

// writeASS breaks lines itself: astisub writes \n, which players take for a space.
func writeASS(cues []Cue, _ string) ([]byte, error) {
	all := document(cues, func(cue Cue) string {
		text := strings.NewReplacer("\n", `\N`, `\`, `\`+wordJoiner, "{", `\{`, "}", `\}`).Replace(cue.Text)
		if cue.Top {
			return topTag + text
		}
		return text
	})
	const bottomCentre = 2
	style := &astisub.Style{ID: "Default", InlineStyle: &astisub.StyleAttributes{
		SSAFontName: "Arial", SSAFontSize: new(56.0),
		SSAPrimaryColour: &astisub.Color{Red: 255, Green: 255, Blue: 255}, SSAOutlineColour: &astisub.Color{},
		SSABorderStyle: new(1), SSAOutline: new(3.0), SSAAlignment: new(bottomCentre), SSAMarginVertical: new(80),
	}}
	all.Metadata = &astisub.Metadata{SSAScriptType: "v4.00+", SSAPlayResX: new(1920), SSAPlayResY: new(1080)}
	all.Styles[style.ID] = style
	for _, item := range all.Items {
		item.Style = style
	}
	return toBytes(all.WriteToSSA)
}

// writeTTML names the language itself, since astisub knows only five.
func writeTTML(cues []Cue, language string) ([]byte, error) {
	all := document(cues, func(cue Cue) string { return cue.Text })
	// A player shows only what is in a region, once there is any.
	if slices.ContainsFunc(cues, func(cue Cue) bool { return cue.Top }) {
		top, bottom := ttmlRegion("top", "before"), ttmlRegion("bottom", "after")
		all.Regions = map[string]*astisub.Region{top.ID: top, bottom.ID: bottom}
		for i, cue := range cues {
			all.Items[i].Region = bottom
			if cue.Top {
				all.Items[i].Region = top
			}
		}
	}
	file, err := toBytes(func(w io.Writer) error { return all.WriteToTTML(w) })
	return bytes.Replace(file, []byte("<tt "), fmt.Appendf(nil, `<tt xml:lang="%s" `, html.EscapeString(language)), 1), err
}

func ttmlRegion(name, displayAlign string) *astisub.Region {
	return &astisub.Region{ID: name, InlineStyle: &astisub.StyleAttributes{
		TTMLOrigin: new("10% 10%"), TTMLExtent: new("80% 80%"), TTMLDisplayAlign: &displayAlign, TTMLTextAlign: new("center"),
	}}
}

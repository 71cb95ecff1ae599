package subtitle_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/asticode/go-astisub"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/media/mediatime"
	"caskfilm/media/subtitle"
)

func cue(start, end mediatime.Ticks, text string) subtitle.Cue {
	return subtitle.Cue{Span: mediatime.Range{Start: start * mediatime.Millisecond, End: end * mediatime.Millisecond}, Text: text}
}

func read(t *testing.T, name, contents string) (subtitle.File, error) {
	return subtitle.Read(testkit.Write(t, filepath.Join(t.TempDir(), name), contents), subtitle.ReadOptions{})
}

func sameCues(a, b []subtitle.Cue) bool {
	return slices.EqualFunc(a, b, func(a, b subtitle.Cue) bool {
		return a.Span == b.Span && a.Text == b.Text && a.Speaker == b.Speaker && a.Top == b.Top
	})
}

func has(t *testing.T, name, contents string, want ...subtitle.Cue) {
	t.Helper()
	if file, err := read(t, name, contents); err != nil || !sameCues(file.Cues, want) || file.Skipped != nil {
		t.Errorf("%s gives %+v, %v\nwant %+v", name, file, err, want)
	}
}

// savings are the ways in which people's programs save the same text.
var savings = map[string]func(string) string{
	"CRLF":         strings.NewReplacer("\n", "\r\n").Replace,
	"CR":           strings.NewReplacer("\n", "\r").Replace,
	"marked":       func(text string) string { return "\ufeff" + text },
	"decomposed":   norm.NFD.String,
	"stray spaces": strings.NewReplacer("\n", " \t\n").Replace,
	"no last line": func(text string) string { return strings.TrimRight(text, "\n") },
	"UTF-16": func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	},
}

func TestEveryFormatHoweverItIsSaved(t *testing.T) {
	for name, contents := range map[string]string{
		"a.srt": "1\n00:00:01,000 --> 00:00:02,500\n<i>Café</i> if a<b\nand b > c\n\n2\n00:01:02,000 --> 00:01:03,000\n<font color=\"red\">R&D</font>\n",
		"a.vtt": "WEBVTT\n\nREGION\nid:r\n\nSTYLE\n::cue {\n\ncolor: red }\n\nNOTE no cue\n\nfirst\n00:01.000 --> 00:02.500 region:r\n<c.x>Café</c> if a&lt;b\nand b &gt; c\n\n01:02.000 --> 01:03.000\nR&amp;<00:01:02.500>D\n",
		"a.ass": "[Script Info]\n\n[Events]\nFormat: Layer, Start, End, Style, Text\nDialogue: 0,0:00:01.00,0:00:02.50,x,{\\i1}Café{\\i0} if a<b\\Nand b > c\nComment: 0,0:00:01.00,0:00:02.50,x,no\nDialogue: 0,0:01:02.00,0:01:03.00,x,R&D\n",
		"a.ttml": "<tt xmlns=\"http://www.w3.org/ns/ttml\">\n<body><div begin=\"1s\" end=\"00:00:02.500\">\n<p><span>Café</span> if\n a&lt;b<br/>and b > c</p></div>\n" +
			"<div begin=\"1m\"><p begin=\"60f\" dur=\"1000ms\">R&amp;D</p></div></body></tt>\n",
	} {
		want := []subtitle.Cue{cue(1000, 2500, "Café if a<b\nand b > c"), cue(62000, 63000, "R&D")}
		has(t, name, contents, want...)
		for how, save := range savings {
			has(t, how+name, save(contents), want...)
		}
	}
}

func TestALongFileWithBareAnglesComesWhole(t *testing.T) {
	var file strings.Builder
	var want []subtitle.Cue
	for i := range mediatime.Ticks(800) {
		fmt.Fprintf(&file, "%d\r\n00:%02d:%02d,000 --> 00:%02[2]d:%02[3]d,900\r\nif a<b then %[1]d\r\n%[1]d\r\n\r\n", i+1, i/60, i%60)
		want = append(want, cue(1000*i, 1000*i+900, fmt.Sprintf("if a<b then %d\n%[1]d", i+1)))
	}
	has(t, "long.srt", file.String(), want...)
}

func TestABadCueIsNamedAndTheRestArrive(t *testing.T) {
	file, err := read(t, "a.srt", "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}One\n\n2\n00:00:0x,000 --> 00:00:04,000\nTwo\n\n3\n00:00:06,000 --> 00:00:05,000\nThree\n\n4\n00:00:07,000 --> 00:00:08,000\nFour\n")
	top := cue(1000, 2000, "One")
	top.Top = true
	if err != nil || !sameCues(file.Cues, []subtitle.Cue{top, cue(7000, 8000, "Four")}) ||
		!regexp.MustCompile(`^\[line 6 .*0x.* line 10 .*not after`).MatchString(fmt.Sprint(file.Skipped)) {
		t.Errorf("got %+v, %v", file, err)
	}
	broken := map[string]string{
		"a.srt": "", "b.srt": "just words", "a.vtt": "1\n", "a.ass": "[Events]",
		"a.ttml": "<tt><p", "b.xml": "<html/>", "a.stl": "solid cube",
	}
	for name, contents := range broken {
		if _, err := read(t, name, contents); !fault.Is(err, fault.BadMedia) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestAnUnmarkedEncodingIsAskedFor(t *testing.T) {
	latin := testkit.Must(charmap.Windows1252.NewEncoder().String("1\n00:00:01,000 --> 00:00:02,000\nCafé\n"))(t)
	path := testkit.Write(t, filepath.Join(t.TempDir(), "a.srt"), latin)
	if _, err := subtitle.Read(path, subtitle.ReadOptions{}); err == nil || !strings.Contains(err.Error(), "UTF-8") {
		t.Errorf("got %v", err)
	}
	if file := testkit.Must(subtitle.Read(path, subtitle.ReadOptions{Encoding: "windows-1252"}))(t); file.Cues[0].Text != "Café" {
		t.Errorf("got %+v", file)
	}
}

func TestTextStaysTextInEveryFormat(t *testing.T) {
	var cues []subtitle.Cue
	texts := []string{
		"Two\nlines", "<b>not bold</b> &amp; <br>", `{\an8}{braces} a\Nb \h`, "00:00:09,000 --> 00:00:10,000",
		"a, b; 'c' \"d\"", "7", "日本語 مرحبا 😛", "NOTE this",
	}
	for i, text := range texts {
		cues = append(cues, cue(mediatime.Ticks(i)*1000, mediatime.Ticks(i)*1000+750, text))
	}
	for _, name := range []string{"a.srt", "a.vtt", "a.ass", "a.ttml"} {
		cues[0].Top = true
		has(t, name, string(testkit.Must(subtitle.Write(name, cues, "en"))(t)), cues...)
	}
}

func TestRealFiles(t *testing.T) {
	// Every cue has one of these, so none can vanish unremarked.
	opening := regexp.MustCompile(`(?m)^\s*[\d:.,]+ --> [\d:.,]+|^Dialogue:|</(tt:)?p>`)
	malformed := regexp.MustCompile(`bad_|invalid_timec|missing_timec|negative|unexpected_end|empty\.|broken|attached_images|wpt-`)
	for _, path := range testkit.Samples(t, "subtitles/*/*.*", "subtitles/*/*/*.vtt") {
		file, err := subtitle.Read(path, subtitle.ReadOptions{})
		if err != nil && !fault.Is(err, fault.BadMedia) || (err != nil || file.Skipped != nil) && !malformed.MatchString(path) {
			t.Errorf("%s: %v %v", path, err, file.Skipped)
		}
		text, _ := textfile.Decode(testkit.Must(os.ReadFile(path))(t), "")
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
		if err != nil || filepath.Ext(path) == ".stl" {
			continue
		}
		if count := len(opening.FindAllString(text, -1)); len(file.Cues)+len(file.Skipped) < count {
			t.Errorf("%s has %d cues, and gave %d", path, count, len(file.Cues))
		}
		for how, save := range savings {
			if again, err := read(t, filepath.Base(path), save(text)); err != nil || !sameCues(again.Cues, file.Cues) {
				t.Errorf("%s, saved %s, gives other cues (%v)", path, how, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	names, dir := []string{"a.srt", "a.vtt", "a.ass", "a.ttml", "a.stl"}, f.TempDir()
	for format, seed := range []string{
		"1\n00:00:01,000 --> 00:00:02,000\n<i>a</i>", "WEBVTT\n\n1\n00:01.000 --> 00:02.000\n<v A>b",
		"[V4+ Styles]\nFormat: Name,Alignment\nStyle: a,8\n[Events]\nFormat: Start,End,Style,Text\nDialogue: 0:00:01.00,0:00:02.00,a,a",
		`<tt><region id="r" origin="0% 5%"><style style="s"/></region><p region="r" end="1s">a</p></tt>`,
		"850STL25.011" + strings.Repeat("0", 1140),
	} {
		f.Add(uint8(format), seed)
	}
	f.Fuzz(func(t *testing.T, format uint8, contents string) {
		path := testkit.Write(t, filepath.Join(dir, names[int(format)%len(names)]), contents)
		defer os.Remove(path) // writing over a file makes some file systems flush it
		file, err := subtitle.Read(path, subtitle.ReadOptions{})
		unusable := func(c subtitle.Cue) bool { return c.Span.Empty() || c.Span.Start < 0 || c.Text == "" }
		if slices.ContainsFunc(file.Cues, unusable) || err == nil && file.Cues == nil {
			t.Errorf("%s gives %+v", path, file)
		}
	})
}

func TestAStyleCanPutCuesAtTheTop(t *testing.T) {
	const events = "[Events]\nFormat: Start, End, Style, Text\nDialogue: 0:00:01.00,0:00:02.00,Sign,Up\n" +
		"Dialogue: 0:00:01.00,0:00:02.00,Sign,{\\an2}Down\nDialogue: 0:00:01.00,0:00:02.00,Side,Middle"
	up := cue(1000, 2000, "Up")
	up.Top = true
	for name, styles := range map[string]string{
		"a.ass": "[V4+ Styles]\nFormat: Name, Alignment\nStyle: Sign,8\nStyle: Side,5\n",
		"a.ssa": "[V4 Styles]\nFormat: Name, Alignment\nStyle: Sign,6\nStyle: Side,9\n",
	} {
		has(t, name, styles+events, up, cue(1000, 2000, "Down"), cue(1000, 2000, "Middle"))
	}
}

func TestTTMLRegionsPutCuesAtTheTop(t *testing.T) {
	const head = `<tt xmlns:tts="s" tts:extent="1280px 720px"><head><styling>
		<style xml:id="high" style="ring" tts:origin="10% 5%"/><style xml:id="ring" style="high" tts:extent="80% 20%"/></styling><layout>
		<region xml:id="styled" style="high" tts:displayAlign="after"/>
		<region xml:id="inner"><style tts:origin="0px 40px"/></region>
		<region xml:id="whole" tts:origin="10% 10%" tts:extent="80% 80%" tts:displayAlign="after"/>
		<region xml:id="named" tts:position="center top"/></layout></head>`
	for attributes, top := range map[string]bool{
		`><p`: false, `region="styled"><p`: true, `><p region="inner"`: true, `><p region="named"`: true,
		`region="styled"><p region="whole"`: false, `region="whole"><p tts:displayAlign="before"`: true,
		`><p tts:origin="1c 13c"`: false, `><p tts:origin="1c 1c"`: true,
		`><p tts:position="center top 80%"`: false, `><p tts:position="left 50% top 5%"`: true,
	} {
		want := cue(1000, 2000, "Text")
		want.Top = top
		has(t, "a.ttml", head+`<body><div `+attributes+` begin="1s" end="2s">Text</p></div></body></tt>`, want)
	}
}

func TestSTLRowsPutCuesAtTheTop(t *testing.T) {
	stl := func(rows ...int) string {
		file := astisub.NewSubtitles()
		for _, row := range rows {
			file.Items = append(file.Items, &astisub.Item{
				StartAt: time.Second, EndAt: 2 * time.Second,
				InlineStyle: &astisub.StyleAttributes{STLPosition: &astisub.STLPosition{VerticalPosition: row}},
				Lines:       []astisub.Line{{Items: []astisub.LineItem{{Text: "Text"}}}},
			})
		}
		var written strings.Builder
		testkit.Must(0, file.WriteToSTL(&written))(t)
		return written.String()
	}
	low := cue(1000, 2000, "Text")
	high := low
	high.Top = true
	has(t, "a.stl", stl(1, 12, 20), high, low, low)
}

func TestTimesThatCountFramesNeedTheirRate(t *testing.T) {
	path := testkit.Write(t, filepath.Join(t.TempDir(), "a.srt"), "1\n00:00:02:12 --> 00:00:03:00\nFrames\n")
	if _, err := subtitle.Read(path, subtitle.ReadOptions{}); err == nil || !regexp.MustCompile(`line 2 .*fps`).MatchString(err.Error()) {
		t.Errorf("got %v", err)
	}
	if file, err := subtitle.Read(path, subtitle.ReadOptions{Rate: mediatime.PerSecond(25)}); !sameCues(file.Cues,
		[]subtitle.Cue{cue(2480, 3000, "Frames")}) {
		t.Errorf("got %+v, %v", file, err)
	}
	has(t, "a.srt", "00:00:02:120 --> 00:00:03:000\nMillis", cue(2120, 3000, "Millis"))
}

func TestRollingCaptionsShowEachLineOnce(t *testing.T) {
	has(t, "a.srt", "00:00:00,000 --> 00:00:01,000\nOne\n\n00:00:01,000 --> 00:00:02,000\nOne\nTwo\n\n00:00:02,000 --> 00:00:03,000\nTwo\nThree",
		cue(0, 1000, "One"), cue(1000, 2000, "Two"), cue(2000, 3000, "Three"))
}

func TestLateCuesAreMovedIntoTheFilm(t *testing.T) {
	const second, minute, hour = mediatime.Second, mediatime.Minute, mediatime.Hour
	for _, c := range []struct {
		first, last, length mediatime.Ticks
		timecode            string
		moved               mediatime.Ticks
	}{
		{hour + second, hour + 3*second, 4 * second, "", hour},
		{10 * hour, 10*hour + minute, 0, "", 10 * hour},
		{hour + second, hour + 89*minute, 90 * minute, "", hour},
		{hour, hour + second, 20 * second, "00:59:50;00", hour - 10*second},
		{65 * minute, 91 * minute, 90 * minute, "", 0},
		{11 * second, 30 * second, minute, "00:00:10:00", 0},
		{90 * minute, 91 * minute, 4 * second, "", 0},
	} {
		file := subtitle.File{Cues: []subtitle.Cue{{Span: mediatime.Span(c.first, second)}, {Span: mediatime.Span(c.last, second)}}}
		if moved := file.Rebase(c.length, c.timecode, mediatime.NewRate(30000, 1001)); moved != c.moved ||
			file.Cues[1].Span.Start != c.last-moved {
			t.Errorf("%+v is moved by %v", c, moved)
		}
	}
}

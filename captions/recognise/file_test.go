package recognise_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/captions/recognise"
	"caskfilm/e2e/testkit"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
	"caskfilm/media/subtitle"
)

func readFile(t *testing.T, name, contents string) (recognise.File, error) {
	path := testkit.Write(t, filepath.Join(t.TempDir(), name), contents)
	return recognise.ReadFile(path, subtitle.ReadOptions{}, library.Media{Duration: mediatime.Minute})
}

// cues writes an SRT file from lines like "1.5-2 text", in which | starts a new line.
func cues(lines ...string) string {
	var file strings.Builder
	for i, line := range lines {
		var start, end float64
		times, text, _ := strings.Cut(line, " ")
		fmt.Sscanf(times, "%f-%f", &start, &end)
		fmt.Fprintf(&file, "%d\n00:00:%06.3f --> 00:00:%06.3f\n%s\n\n", i+1, start, end, strings.ReplaceAll(text, "|", "\n"))
	}
	return file.String()
}

func vtt(lines ...string) string { return "WEBVTT\n\n" + cues(lines...) }

func TestEachWordComesOnceAtItsOwnTime(t *testing.T) {
	for name, c := range map[string]struct{ contents, want string }{
		"youtube.vtt": {
			vtt("0-1.39  |no<00:00:00.500><c> no</c>", "1.39-1.4 no no| ", "1.4-2.59 no no|no<00:00:02.000><c> no</c>", "2.59-2.6 no no| ",
				"2.6-9 no no|go<00:00:03.000><c> on</c>", "9-9.01  | ", "9.01-10  |on"),
			"no@0 no@0.5 no@1.4 no@2 go@2.6 on@3 on@9.01",
		},
		"youtube.srt":  {cues("0-0.99  |one", "0.99-1 one| ", "1-1.99 one|two", "1.99-2 two| ", "2-3 two|three"), "one@0 two@1 three@2"},
		"roll-up.srt":  {cues("0-1 A", "1-2 A|B", "2-3 A|B|C", "3-4 B|C|C", "4-5 C|C|D"), "A@0 B@1 C@2 C@3 D@4"},
		"growing.srt":  {cues("0-1 We", "1-2 We bake", "2-3 We bake bread.", "3-4 Now"), "We@0 bake@1 bread.@2 Now@3"},
		"repeated.srt": {cues("0-1 No.", "1-2 No.", "2-4 No.|Go!", "4-5 Why?"), "No.@0 No.@1 No.@2 Go!@3 Why?@4"},
		"overlaid.srt": {cues("0-4 aa bb", "2-6 cc dd", "4-6 ee ff"), "aa@0 bb@1 cc@2 dd@3 ee@4 ff@5"},
		"lit.srt": {cues("0-1 <u>We</u> bake it", "1-1.2 We bake it", "1.2-2 We <u>bake</u> it", "2-3 We bake <u>it</u>"),
			"We@0 bake@1.2 it@2"},
		"karaoke.ass": {"[Events]\nFormat: Start, End, Text\nDialogue: 0:00:01.00,0:00:04.00,{\\k20}Hap{\\k30}py {\\kf100}days",
			"Happy@1 days@1.5"},
		"words.ttml": {`<tt><p begin="1s" end="3s"><span begin="0.2s">Oh</span> <span begin="1.5s">yes</span></p></tt>`,
			"Oh@1.2 yes@2.5"},
		"late.srt": {"10:00:01,000 --> 10:00:02,000\nLate", "Late@1"},
		"nan.json": {
			`{"segments": [{"start": 0, "end": 2, "text": "NaN \"inf", "tokens": [5], "avg_logprob": -Infinity, "words": [
				{"word": "NaN", "start": 0.5, "end": 1, "score": NaN}, {"word": "\"inf", "start": NaN, "end": NaN}]}]}`,
			`NaN@0.5 "inf@1`,
		},
		"whisperx.json": {
			`{"segments": [{"start": 1, "end": 5, "text": "20 or 30 40 so", "words": [{"word": "20"},
				{"word": "or", "start": 1.5, "end": 2},
				{"word": "30"}, {"word": "40"}, {"word": "so", "start": 4, "end": 5}]}]}`,
			"20@1 or@1.5 30@2 40@3 so@4",
		},
		"milliseconds.json": {
			`{"text": "Oh yes", "words": [{"text": "Oh", "start": 250, "end": 650}, {"text": "yes", "start": 90000, "end": 90400}]}`,
			"Oh@0.25 yes@90",
		},
		"letters.json": {
			`{"text": "東京へ、行く。", "words": [{"word": "東", "start": 1, "end": 2}, {"word": "京", "start": 2, "end": 3},
				{"word": "へ", "start": 3, "end": 4}, {"word": "行", "start": 6, "end": 7}, {"word": "く", "start": 7, "end": 8}]}`,
			"東京へ、@1 行く。@6",
		},
		"tokens.json": {
			`{"transcription": [{"offsets": {"from": 0, "to": 1000}, "text": " Un"},
				{"offsets": {"from": 1000, "to": 1500}, "text": " caf"},
				{"offsets": {"from": 1500, "to": 1600}, "text": "` + "\xc3" + `"},
					{"offsets": {"from": 1600, "to": 2000}, "text": "` + "\xa9" + `"},
				{"offsets": {"from": 2000, "to": 2100}, "text": "."}]}`,
			"Un@0 café.@1",
		},
	} {
		file, err := readFile(t, name, c.contents)
		var got []string
		for _, line := range file.Lines {
			for _, word := range line.Words {
				got = append(got, word.Text+"@"+word.Start.Decimal())
			}
		}
		if strings.Join(got, " ") != c.want || err != nil || len(file.Skipped) > 0 {
			t.Errorf("%s gives %q, %v %v\nwant %q", name, got, err, file.Skipped, c.want)
		}
	}
	if _, err := readFile(t, "a.json", `{"transcription": [{"offsets": {"from": 0, "to": 9}, "text": "caf`+"\xe9"+`"}]}`); err == nil {
		t.Error("a file in Latin-1 lost a letter unsaid")
	}
}

func TestSpeakersAreToldFromText(t *testing.T) {
	for name, c := range map[string]struct{ contents, want string }{
		"zoom.vtt": {vtt("0-1 Ana de Sá (she/her): Note: hi", "1-2 bo's phone: Yes", "2-3 bo's phone: No"),
			"Ana de Sá (she/her)=Note: hi|bo's phone=Yes No"},
		"guest.vtt":    {vtt("0-1 Ana: Who?", "1-2 jsmith: Me.", "2-3 Ana: Hi."), "Ana=Who?|jsmith=Me.|Ana=Hi."},
		"zoom.srt":     {cues("0-1 王芳：你好", "1-2 李明: 好的"), "王芳=你好|李明=好的"},
		"teams.vtt":    {vtt("0-2 <v Ana Sá>Shall|we?</v>", "1-3 <v.loud Bo>Yes.</v> <v Cy>No.</v>"), "Ana Sá=Shall we?|Bo=Yes.|Cy=No."},
		"whisperx.srt": {cues("0-1 [SPEAKER_00]: Hi there.", "1-2 [SPEAKER_01]: Hello."), "SPEAKER_00=Hi there.|SPEAKER_01=Hello."},
		"news.srt": {cues("0-1 >> ANA: Hi all.", "1-2 Sit down.", "2-3 >> Thank you.", "3-4 So kind."),
			"ANA=Hi all.|ANA=Sit down.|=Thank you.|=So kind."},
		"pasted.srt": {cues("0-1 Ana:\u00a0Ça\u00a0va\u00a0?", "1-2 Bo:\u00a0Oui."), "Ana=Ça va\u00a0?|Bo=Oui."},
		"pair.srt":   {cues("0-2 Ana: Ready?|Bo: Yes."), "Ana=Ready?|Bo=Yes."},
		"steps.srt":  {cues("0-1 Step 1: mix it.", "1-2 Step 2: bake it."), "=Step 1: mix it.|=Step 2: bake it."},
		"prose.srt": {cues("0-1 Warning: hot.", "1-2 At 10:30 we eat.", "2-3 He said: go."),
			"=Warning: hot.|=At 10:30 we eat.|=He said: go."},
		"whisperx.json": {
			`{"segments": [{"start": 0, "end": 3, "text": "Is it 5? Yes.", "speaker": "A", "words": [{"word": "Is", "start": 0, "end": 1, "speaker": "A"},
				{"word": "it", "start": 1, "end": 1.5, "speaker": "A"}, {"word": "5?"},
					{"word": "Yes.", "start": 2, "end": 3, "speaker": "B"}]}]}`,
			"A=Is it 5?|B=Yes.",
		},
		"numbered.json": {
			`{"words": [{"word": "Ja?", "start": 0, "end": 1, "speaker": 0}, {"word": "Nee.", "start": 1, "end": 2, "speaker": 1}]}`,
			"Speaker 0=Ja?|Speaker 1=Nee.",
		},
		"scribe.json": {
			`{"text": "Sí. No.", "words": [{"text": "Sí.", "start": 0, "end": 1, "speaker_id": "a"},
				{"text": " ", "start": 1, "end": 2, "speaker_id": "b"}, {"text": "No.", "start": 2, "end": 3, "speaker_id": "b"}]}`,
			"a=Sí.|b=No.",
		},
	} {
		file, err := readFile(t, name, c.contents)
		var got []string
		for _, line := range file.Lines {
			got = append(got, line.Speaker+"="+speech.Join(line.Words))
		}
		if strings.Join(got, "|") != c.want || err != nil {
			t.Errorf("%s gives %q, %v\nwant %q", name, got, err, c.want)
		}
	}
}

func FuzzReadFile(f *testing.F) {
	names, dir := []string{"a.json", "a.vtt", "a.srt", "a.ass"}, f.TempDir()
	f.Add(uint8(0), whisperCpp)
	f.Add(uint8(0), `{"text": "a, b", "segments": [{"start": 0, "end": NaN, "text": "a, b", "words": [{"word": "a"},
		{"word": "b", "start": 1, "end": 2}]}]}`)
	f.Add(uint8(1), vtt("0-1 <v A>a<00:00:00.500> b", "1-1.01 a b", "1.01-2 a b|Bo: <u>c</u>", "2-3 Bo: c ทะเลสวย"))
	f.Add(uint8(2), cues("0-1 <u>We</u> bake", "1-2 We <u>bake</u>", "2-3 Ana: a|Bo: b"))
	f.Add(uint8(3), "[Events]\nFormat: Start, End, Text\nDialogue: 0:00:01.00,0:00:04.00,{\\k20}a {\\k30}b")
	f.Fuzz(func(t *testing.T, format uint8, contents string) {
		path := testkit.Write(t, filepath.Join(dir, names[int(format)%len(names)]), contents)
		defer os.Remove(path) // writing over a file makes some file systems flush it
		file, _ := recognise.ReadFile(path, subtitle.ReadOptions{}, library.Media{Duration: mediatime.Minute})
		for _, line := range file.Lines {
			for _, word := range line.Words {
				if word.Text == "" || word.End < word.Start || strings.ToValidUTF8(word.Text, "") != word.Text {
					t.Errorf("%s gives %+v", path, word)
				}
			}
		}
	})
}

package transcripts_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type args = testenv.Args

var format = args{"width": 320, "height": 180, "fps": 30}

// A talk has a word every half second, which sounds from 0.1 to 0.4 s into it. Each is a tone of its own.
const pace, lowest, interval = 0.5, 300, 100

func toneRecording(t *testing.T) string {
	return testenv.Made(t, "talk.mov", fmt.Sprintf("-f lavfi -i color=0x204060:s=320x180:r=30:d=12 -f lavfi "+
		"-i aevalsrc='sin(2*PI*(%d+%d*floor(2*t))*t)*between(mod(t,0.5),0.1,0.4)/3':s=48000:d=12 -c:v libx264 -preset ultrafast -pix_fmt yuv420p -c:a pcm_s16le", lowest, interval))
}

// importWords gives an asset some words at a talk's pace. A dash is a pause.
func importWords(r *filmtest.Env, asset, text string, more args) {
	r.T.Helper()
	var words []args
	for i, word := range strings.Fields(text) {
		if word != "-" {
			words = append(words, args{"word": word, "start": float64(i)*pace + 0.1, "end": float64(i)*pace + 0.4})
		}
	}
	whisperJSON := testkit.Must(json.Marshal(args{"language": "english", "words": words}))(r.T)
	arguments := args{"asset_id": asset, "path": testkit.Write(r.T, r.Path("words.json"), string(whisperJSON))}
	for name, value := range more {
		arguments[name] = value
	}
	r.Do("transcript_import", arguments)
}

const speech = "Good morning, um, everyone. Today we cut a film by its words. It is uh quicker than you might think, and never frays anything."

func newTalkProject(t *testing.T) *filmtest.Env {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, toneRecording(t))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	importWords(r, "asset_1", speech, nil)
	return r
}

var wordNumber = regexp.MustCompile(`#\d+ `)

func wantScript(t *testing.T, r *filmtest.Env, want string) {
	t.Helper()
	var lines []string
	for _, line := range testenv.Ask[transcripts.Script](r.Client, "script_get", nil).Lines {
		lines = append(lines, strings.TrimPrefix(line.Speaker+": ", ": ")+wordNumber.ReplaceAllString(line.Text, ""))
	}
	if got := strings.Join(lines, " "); got != want {
		t.Fatalf("the script is %q\nwant %q", got, want)
	}
}

func cuesOf(r *filmtest.Env) []edit.Cue {
	return testenv.Ask[transcripts.CaptionList](r.Client, "captions_get", nil).Cues
}

type tone struct {
	word          int
	start, length float64
}

// tones finds which of a talk's words a file sounds.
func tones(t *testing.T, path string) (found []tone) {
	samples, from, last, crossings := append(testkit.Must(testmedia.DecodeSound(path, 0))(t), make([]float32, 2000)...), -1, 0, 0
	for i, sample := range samples {
		if from >= 0 && i-last > 1000 {
			length := float64(last-from) / testmedia.SampleRate
			number := int(math.Round((float64(crossings)/length-lowest)/interval)) + 1
			found = append(found, tone{number, float64(from) / testmedia.SampleRate, length})
			from, crossings = -1, 0
		} else if sample > 0.1 && samples[i-1] <= 0.1 {
			last, crossings = i, crossings+1
			if from < 0 {
				from, crossings = i, 0
			}
		}
	}
	return found
}

func TestCutWordsAreGoneAndTheRestAreWhole(t *testing.T) {
	r := newTalkProject(t)
	r.Do("captions_add", args{"preset": "word"})
	r.Contains(r.JSON("script_remove_fillers", args{"also": []string{"might"}}), "“um,”", "“uh”", "“might”")
	hit := testenv.Ask[transcripts.HitList](r.Client, "transcript_search", args{"query": "And NEVER frays"}).Hits[0]
	r.Do("script_cut_words", args{"ranges": []args{{"from": 1}, {"from": hit.From, "to": "24"}}})
	wantScript(t, r, "morning, everyone. Today we cut a film by its words. It is quicker than you think,")
	r.Contains(r.JSON("script_get", nil), "#2 morning, #4 everyone.", "#5 Today", "#16 quicker")

	heard, cues := tones(t, r.Export("film.mp4", args{"preset": "lossless"}).Path), cuesOf(r)
	if len(heard) != 16 || len(cues) != 16 {
		t.Fatalf("heard %v and shown %v", heard, cues)
	}
	for i, word := range heard {
		start := cues[i].Start.Ticks().Over(mediatime.Second)
		wantID := fmt.Sprint("captions_1/word_", word.word)
		if string(cues[i].ID) != wantID || math.Abs(word.length-0.3) > 0.01 || math.Abs(start-word.start) > 0.005 {
			t.Errorf("%+v is heard where %+v is shown", word, cues[i])
		} else if i > 0 && math.Abs(word.start-heard[i-1].start-pace) > 0.07 {
			t.Errorf("the pause before %+v is not a natural one", word)
		}
	}
	r.Refuses("script_cut_words", args{"ranges": []args{{"from": 3}}}, fault.NotFound, "um", "cut already")
	r.Refuses("script_cut_words", args{"ranges": []args{{"from": 9, "to": 5}}}, fault.InvalidArgument, "comes before")
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Refuses("script_cut_words", args{"ranges": []args{{"from": 5}}}, fault.InvalidArgument, "more than once", "clip_id")
}

func TestWordsFollowEveryEdit(t *testing.T) {
	r := newTalkProject(t)
	r.Do("captions_add", args{"preset": "word"})
	shows := func(word string, at float64) {
		t.Helper()
		cues := cuesOf(r)
		i := slices.IndexFunc(cues, func(c edit.Cue) bool { return c.Text == word })
		if i < 0 || math.Abs(cues[i].Start.Ticks().Over(mediatime.Second)-at) > 0.002 {
			t.Fatalf("%q is not at %g in %v", word, at, cues)
		}
	}
	r.Do("clip_ripple_trim", args{"clip_id": "clip_1", "in": 2, "out": 6})
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 1.2}) // inside a word
	wantScript(t, r, "Today we cut a film by its words.")
	shows("cut", 1.1)
	r.Do("clip_set_speed", args{"clip_id": "clip_2", "keys": []args{{"time": 0, "speed": 0.5}, {"time": 0.6, "speed": 2.5}}})
	shows("film", 1.8)
	r.Do("history_undo", nil)
	r.Do("clip_set_speed", args{"clip_id": "clip_2", "speed": 2})
	shows("film", 1.65)
	r.Do("clip_nest", args{"clip_ids": []string{"clip_1", "clip_2"}})
	r.Do("clip_insert", args{"asset_id": "asset_1", "at": 0, "out": 1})
	wantScript(t, r, "Good morning, Today we cut a film by its words.")
	shows("film", 2.65)
	r.Do("history_undo", args{"steps": 3})
	shows("film", 2.1)
	r.Do("clip_set_enabled", args{"clip_id": "clip_2", "muted": true})
	r.Do("clip_add", args{"asset_id": "asset_1", "track": r.Do("track_add", args{"kind": "music"}).ID})
	wantScript(t, r, "Today we")
	r.Contains(r.JSON("project_check", nil), "music_over_speech")
	r.Contains(r.JSON("library_search", args{"query": "quicker"}), "asset_1")
}

func TestCorrectionsKeepIDsAndTimes(t *testing.T) {
	r := newTalkProject(t)
	r.Do("transcript_fix_line", args{"word_id": "word_7", "text": "Today we’ll cut the whole film by words.", "speaker": "Host"})
	r.Do("transcript_replace", args{"find": "GOOD morning", "replace": "Hello"})
	r.Contains(r.JSON("transcript_get", args{"asset_id": "asset_1"}), `"text":"Hello, um, everyone."`, `"speaker":"Host"`,
		`{"id":"word_6","text":"we’ll","in":2.6,"out":2.9}`, `{"id":"word_9","text":"film","in":4.1,"out":4.4}`,
		`{"id":"word_12","text":"words.","in":5.6,"out":5.9}`)
	r.Do("captions_add", nil)
	cues := cuesOf(r)
	r.Do("cue_set", args{"cue_id": cues[0].ID, "text": "Hello, everyone."})
	r.Do("cue_remove", args{"cue_id": cues[1].ID})
	r.Do("cue_add", args{"start": 6, "end": 12, "text": "[applause]"})
	cues = cuesOf(r)
	if len(cues) != 2 || cues[0].Text != "Hello, everyone." || cues[1].Text != "[applause]" {
		t.Errorf("got %+v", cues)
	}
	r.Contains(r.JSON("script_get", nil), "whole")
}

func TestTheLineThatIsReadIsTheLineThatIsFixed(t *testing.T) {
	r := newTalkProject(t)
	r.Do("script_cut_words", args{"ranges": []args{{"from": 7, "to": 9}}})
	lines := testenv.Ask[transcripts.Script](r.Client, "script_get", args{"start": 2.2, "end": 2.3}).Lines
	if len(lines) != 1 || lines[0].Text != "#5 Today we #10 by its words." {
		t.Fatalf("got %+v", lines)
	}
	r.Do("transcript_fix_line", args{"word_id": "word_5", "text": "Today we go by these words."})
	r.Do("transcript_fix_line", args{"word_id": "word_2", "text": "Hello, all."})
	r.Do("transcript_fix_line", args{"word_id": "word_13", "text": "Quick."})
	wantScript(t, r, "Hello, all. Today we go by these words. Quick.")
	r.Contains(r.JSON("transcript_get", args{"asset_id": "asset_1"}), "Today we go cut a film by these words.")
	r.Do("transcript_fix_line", args{"word_id": "word_5", "text": "Tonight we go cut a film by these words."})
	wantScript(t, r, "Hello, all. Tonight we go by these words. Quick.")
}

func TestTwoMicrophonesTakeTurns(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, toneRecording(t), testenv.Made(t, "guest.wav", "-i $", toneRecording(t)))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("clip_add", args{"asset_id": "asset_2", "at": 0})
	importWords(r, "asset_1", "Are you ready? - - - Good.", args{"speaker": "Host"})
	importWords(r, "asset_2", "- - ready I think so.", args{"speaker": "Guest"}) // the first is overheard
	wantScript(t, r, "Host: Are you ready? Guest: I think so. Host: Good.")
}

func TestALongTalkIsCheapToReadAndToCut(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const hourly = 7200
	hours := testkit.Stress(1, 3)
	r := filmtest.New(t)
	project := r.Start(format, testenv.Made(t, "long.flac", fmt.Sprintf("-f lavfi -i anullsrc=r=1000:cl=mono -t %d -frame_size 65535", hours*3600))).Path
	random, vocabulary := rand.New(rand.NewPCG(1, 2)), strings.Fields(speech)
	words := make([]string, hours*hourly)
	for i := range words {
		words[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	r.Do("clip_add", args{"asset_id": "asset_1"})
	importWords(r, "asset_1", strings.Join(words, " "), nil)
	r.Do("captions_add", nil)

	size, page := 0, transcripts.Script{}
	for offset := 0; offset == 0 || offset < page.Total; offset += len(page.Lines) {
		text := r.JSON("script_get", args{"end": 3600, "offset": offset})
		page, size = transcripts.Script{}, size+len(text)
		json.Unmarshal([]byte(text), &page)
	}
	// Brisk speech has 9,600 words an hour, and text with numbers in it about 3.5 bytes a token.
	if tokens := float64(size) * 9600 / hourly / 3.5; tokens > 30000 {
		t.Errorf("an hour takes about %.0f tokens", tokens)
	}

	file := testkit.Must(sql.Open("sqlite", "file:"+filepath.Join(project, "project.db")+"?mode=ro"))(t)
	defer file.Close()
	stored := func() (bytes int) {
		if err := file.QueryRow("SELECT sum(pgsize - unused) FROM dbstat").Scan(&bytes); err != nil {
			t.Fatal(err)
		}
		return bytes
	}
	before := stored()
	r.Do("script_cut_words", args{"ranges": []args{{"from": 100, "to": 4000}}})
	r.Do("transcript_replace", args{"find": strings.Join(words[5000:5012], " "), "replace": "corrected"})
	if grown := stored() - before; grown <= 0 || grown > 16<<10 {
		t.Errorf("a cut and a correction added %d bytes", grown)
	}
}

package recognise_test

import (
	"crypto/sha1"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"caskfilm/captions/recognise"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/mcp/client"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type args = testenv.Args

func transcribe(t *testing.T, r *filmtest.Env, arguments args) (transcripts.Transcription, error) {
	return client.Run[transcripts.Transcription](t.Context(), r.Call, "clip_transcribe", arguments)
}

func wordsOf(r *filmtest.Env, asset string) (words []edit.Word, text string) {
	var lines []string
	for _, line := range testenv.Ask[transcripts.Transcript](r.Client, "transcript_get", args{"asset_id": asset}).Lines {
		words, lines = append(words, line.Words...), append(lines, line.Text)
	}
	return words, strings.Join(lines, " ")
}

// cutsCleanly transcribes speech, corrects it, cuts a phrase, and listens to the export afresh.
func cutsCleanly(t *testing.T, path, truth, phrase string) {
	if _, err := exec.LookPath(recognise.SphinxProgram.Program); err != nil {
		t.Skip("PocketSphinx is not installed")
	}
	r := filmtest.New(t)
	r.Start(args{"width": 64, "height": 36, "fps": 30}, path)
	r.Do("clip_add", args{"asset_id": "asset_1"})
	result := testkit.Must(transcribe(t, r, args{"clip_id": "clip_1", "recogniser": "pocketsphinx"}))(t)
	r.Contains(result.Caveat, "rough", "caskfilm setup whisper")
	r.Do("transcript_fix_line", args{"line_id": "line_1", "text": truth})
	r.Do("captions_add", args{"preset": "word"})
	hit := testenv.Ask[transcripts.HitList](r.Client, "transcript_search", args{"query": phrase}).Hits[0]
	r.Do("script_cut_words", args{"ranges": []args{{"from": hit.From, "to": hit.To}}})
	cues := testenv.Ask[transcripts.CaptionList](r.Client, "captions_get", nil).Cues

	r.Do("library_import", args{"paths": []string{r.Export("film.mp4", nil).Path}})
	testkit.Must(transcribe(t, r, args{"asset_id": "asset_2", "recogniser": "pocketsphinx"}))(t)
	heard, text := wordsOf(r, "asset_2")
	agreed := 0
	for _, cue := range cues {
		if slices.ContainsFunc(heard, func(w edit.Word) bool {
			offset := (w.In - cue.Start).Ticks().Over(mediatime.Second)
			return strings.EqualFold(w.Text, strings.Trim(cue.Text, ",.")) && math.Abs(offset) <= 1.0/30
		}) {
			agreed++
		}
	}
	t.Logf("%d of %d captions are within a frame of where the export is heard to say them: %s", agreed, len(cues), text)
	// The recogniser is too rough to agree with itself on every word.
	if lost := strings.Fields(phrase); len(cues) != len(strings.Fields(truth))-len(lost) || 3*agreed < 2*len(cues) ||
		slices.ContainsFunc(heard, func(w edit.Word) bool { return slices.Contains(lost, w.Text) }) {
		t.Errorf("the export says %v\nand shows %v", heard, cues)
	}
}

func TestSpeechIsCutByItsWords(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const truth = "We really never wanted to leave the house."
	speak := func(path string) error { return exec.Command("flite", "-voice", "rms", "-t", truth, "-o", path).Run() }
	cutsCleanly(t, testenv.Shared(t, "speech.wav", truth, speak), truth, "really never")
}

func TestRealSpeechIsCutByItsWords(t *testing.T) {
	t.Parallel()
	cutsCleanly(t, testkit.Samples(t, "speech/librivox/*0930.wav")[0], "He might even have been made amiable himself.", "even")
}

// twoRemarks has sound from 1 to 2 s and from 20 to 21 s.
func twoRemarks(t *testing.T) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(nil, testenv.Made(t, "remarks.wav", "-f lavfi -i aevalsrc='sin(2000*t)*(between(t,1,2)+between(t,20,21))/3':s=8000:d=24"))
	return r
}

// whisperCpp is laid out as whisper-cli writes it. Its tokens split a word and a character, and it invents thanks over silence.
const whisperCpp = `{"systeminfo": "AVX = 1", "result": {"language": "fr"}, "transcription": [
{"offsets": {"from": 0, "to": 2000}, "text": " Bonjour, été", "tokens": [
	{"text": "[_BEG_]", "offsets": {"from": 0, "to": 0}, "p": 0.9},
	{"text": " Bon", "offsets": {"from": 0, "to": 1200}, "p": 0.9}, {"text": "jour", "offsets": {"from": 1200, "to": 1400}, "p": 0.5},
	{"text": ",", "offsets": {"from": 1400, "to": 1500}, "p": 0.9},
	{"text": " ` + "\xc3" + `", "offsets": {"from": 1500, "to": 1600}, "p": 1}, {"text": "` + "\xa9" + `té", "offsets": {"from": 1600, "to": 2000}, "p": 1},
	{"text": "[_TT_100]", "offsets": {"from": 2000, "to": 2000}, "p": 0.3}]},
{"offsets": {"from": 2100, "to": 2300}, "text": " Merci d'avoir regardé", "tokens": [{"text": " Merci d'avoir regardé", "offsets": {"from": 2100, "to": 2300}, "p": 0.9}]}]}`

func TestWhisperIsUsedWhenItIsHere(t *testing.T) {
	r := twoRemarks(t)
	testkit.Write(t, r.Path("1.json"), whisperCpp)
	testkit.Write(t, r.Path("2.json"), `{"result": {"language": "fr"}, "transcription": [{"offsets": {"from": 300, "to": 1300}, "text": " [Musique]", "tokens": []}]}`)
	standIn := `#!/bin/sh
cd "$(dirname "$0")/.." && echo "$@" >>calls
while [ "$1" != --output-file ]; do shift; done
cp $(($(wc -l <calls))).json "$2.json"
`
	os.Chmod(testkit.Write(t, r.Path("bin/whisper-cli"), standIn), 0o755)
	t.Setenv("PATH", r.Path("bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	r.Refuses("clip_transcribe", args{"asset_id": "asset_1", "recogniser": "whisper"}, fault.NotFound, "caskfilm setup whisper")
	testkit.Write(t, recognise.Models[1].Path(r.Editor.Home), "model")
	for range 2 { // the second is from the cache
		testkit.Must(transcribe(t, r, args{"asset_id": "asset_1", "replace": true}))(t)
	}
	r.Contains(r.JSON("transcript_get", args{"asset_id": "asset_1"}), `"language":"fr","source":"whisper","words":2`,
		`"text":"Bonjour,","in":0.99,"out":1.5,"confidence":0.5}`, `"text":"été","in":1.5,"out":2}`)
	calls := strings.Split(strings.TrimSpace(string(testkit.Must(os.ReadFile(r.Path("calls")))(t))), "\n")
	if len(calls) != 2 || !strings.Contains(calls[0], "ggml-base.bin") ||
		!strings.Contains(calls[0], "--language auto") || !strings.Contains(calls[1], "--language fr") {
		t.Errorf("it was run with %q", calls)
	}
}

func TestAHostedRecogniserHearsOnlyWhenNamed(t *testing.T) {
	var requests, sent atomic.Int64
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		_, sound, err := request.FormFile("file")
		switch count := requests.Add(1); {
		case request.Header.Get("Authorization") != "Bearer right":
			http.Error(w, `{"error":{"message":"Incorrect API key provided: `+request.Header.Get("Authorization")+`"}}`, http.StatusUnauthorized)
		case err != nil || request.URL.Path != "/v1/audio/transcriptions" ||
			request.FormValue("model") != "whisper-1" || request.FormValue("response_format") != "verbose_json" ||
			!slices.Contains(request.Form["timestamp_granularities[]"], "word"):
			http.Error(w, "bad request", http.StatusBadRequest)
		case count == 2:
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		default:
			sent.Add(sound.Size)
			io.WriteString(w, `{"language":"english","text":"Well, yes.","segments":[{"start":0,"end":1.3,"text":" Well, yes."}],
				"words":[{"word":"Well","start":0.3,"end":1.1},{"word":"yes","start":1.1,"end":1.3}]}`)
		}
	}))
	defer service.Close()
	r := twoRemarks(t)
	settings := fmt.Sprintf(`{"recognisers":{"cloud":{"url":"%s/v1/","model":"whisper-1","key_variable":"CLOUD_KEY"}}}`, service.URL)
	testkit.Write(t, r.Editor.Home.Settings().Path, settings)
	if by, _ := recognise.Choose(t.Context(), r.Editor.Home, ""); by != nil && by.Info().Name == "cloud" {
		t.Fatal("sound would leave the machine unasked")
	}
	t.Setenv("CLOUD_KEY", "secret")
	_, err := transcribe(t, r, args{"asset_id": "asset_1", "recogniser": "cloud"})
	if !fault.Is(err, fault.ServiceFailed) || strings.Contains(err.Error(), "secret") {
		t.Fatalf("a wrong key gives %v", err)
	}
	t.Setenv("CLOUD_KEY", "right")
	testkit.Must(transcribe(t, r, args{"asset_id": "asset_1", "recogniser": "cloud"}))(t)
	words, text := wordsOf(r, "asset_1")
	seconds := sent.Load() / 32000
	if text != "Well, yes. Well, yes." || math.Abs(words[3].In.Ticks().Over(mediatime.Second)-20.8) > 0.02 ||
		requests.Load() != 4 || seconds > 7 {
		t.Errorf("%d requests with %d s of sound gave %v", requests.Load(), seconds, words)
	}
}

func TestAModelIsKeptOnlyIfItIsWhole(t *testing.T) {
	contents := "weights"
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/ggerganov/whisper.cpp/resolve/main/ggml-tiny.bin" {
			io.WriteString(w, contents)
		}
	}))
	defer mirror.Close()
	t.Setenv("HF_ENDPOINT", mirror.URL)
	user, model := home.At(t.TempDir()), recognise.Model{Name: "tiny", Megabytes: 1, SHA1: fmt.Sprintf("%x", sha1.Sum([]byte(contents)))}
	quiet := func(int64) io.Writer { return io.Discard }
	if err := model.Download(t.Context(), user, quiet); err != nil {
		t.Fatal(err)
	}
	contents = "weigh"
	if err := model.Download(t.Context(), user, quiet); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("a short download gives %v", err)
	}
	files := testkit.Must(os.ReadDir(filepath.Dir(model.Path(user))))(t)
	if len(files) != 1 || string(testkit.Must(os.ReadFile(model.Path(user)))(t)) != "weights" {
		t.Errorf("it left %v", files)
	}
}

func TestDecomposedAccentsKeepTheirWordsTimes(t *testing.T) {
	heard, _, err := recognise.ReadWhisper([]byte(`{"words": [{"word": "Cafe\u0301", "start": 0.5, "end": 1}]}`))
	if word := heard.Lines[0].Words[0]; err != nil || word.Text != "Caf\u00e9" || word.End != mediatime.Second {
		t.Errorf("got %+v, %v", word, err)
	}
}

func TestWhisperIsGivenItsOwnCodes(t *testing.T) {
	dir := t.TempDir()
	standIn := testkit.Write(t, filepath.Join(dir, "whisper-cli"), `#!/bin/sh
case $6 in tl|jw|no|pt) echo '{"result": {"language": "'$6'"}, "transcription": []}' >"$4.json" ;; esac
`)
	os.Chmod(standIn, 0o755)
	for given, want := range map[speech.Language]speech.Language{"fil": "fil", "jv": "jv", "nb-NO": "no", "pt-BR": "pt"} {
		if heard, err := (recognise.Whisper{Program: standIn}).Recognise(t.Context(), filepath.Join(dir, "a.wav"),
			given); heard.Language != want {
			t.Errorf("%s gives %q, %v", given, heard.Language, err)
		}
	}
}

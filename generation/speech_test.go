package generation_test

import (
	"math"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/film/document"
	"caskfilm/film/generate"
	"caskfilm/film/transcripts"
	"caskfilm/generation"
	"caskfilm/generation/ledger"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library/probe"
	"caskfilm/mcp/client"
	"caskfilm/media/mediatime"
	"caskfilm/media/speech"
)

func (s *harness) words(asset id.Asset) (words []speech.Word) {
	for _, line := range s.Editor.Current().Snapshot().Captions.LinesOf(asset) {
		words = append(words, line.Words...)
	}
	return words
}

func seconds(t mediatime.Ticks) float64 { return t.Over(mediatime.Second) }

func (s *harness) times(asset id.Asset) (all [][]any) {
	for _, word := range s.words(asset) {
		all = append(all, []any{word.Text, seconds(word.Start), seconds(word.End)})
	}
	return all
}

func loudest(samples []float32, from, to mediatime.Ticks) float32 {
	rate := mediatime.PerSecond(48000)
	return slices.Max(samples[rate.Count(from):rate.Count(to)])
}

func TestSpeechIsFreeAndLocalUnlessAskedAndHasItsWords(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	s.budget(0)
	said := args{"text": "-o Café prices rose by $4.50, said Dr. Lee.\n\nNobody’s happy."}
	job := s.start("speech", said)
	result := s.result(job)
	words := s.words(result.AssetID)
	if result.Model != "local/flite" || result.Cost != 0 ||
		speech.Join(words) != "-o Café prices rose by $4.50, said Dr. Lee. Nobody’s happy." || len(s.Requests("")) > 0 {
		t.Fatalf("got %+v, which says %q", result, speech.Join(words))
	}
	s.Contains(result.Caveat+s.JSON("asset_get", args{"asset_id": result.AssetID})+s.status(job, 0).Label,
		"This is a scratch voice", `"tags":["scratch voice"]`, "Generate a scratch voice")
	samples := testkit.Must(testmedia.DecodeSound(result.Path, 0))(t)
	for _, word := range words {
		if word.Length() < 50*mediatime.Millisecond || loudest(samples, word.Start, word.End) < 0.05 {
			t.Errorf("there is no speech in %v", word)
		}
	}
	price, lee, nobody := words[5], words[8], words[9]
	margin := 60 * mediatime.Millisecond
	if price.Length() < mediatime.Second || loudest(samples, lee.End+margin, nobody.Start-margin) > 0.02 {
		t.Errorf("the words are not where they are heard: %v", s.times(result.AssetID))
	}

	if s.start("speech", said) != job || s.counts()["takes"] != 1 {
		t.Error("the same call made another take")
	}
	s.Do("history_undo", nil)
	if counts := s.counts(); counts["assets"]+counts["cards"]+counts["takes"]+counts["transcripts"] > 0 {
		t.Errorf("one undo left %v", counts)
	}
	s.Refuses("generation_start_speech", args{"text": "Hello", "voice": "voices/other.flitevox"}, fault.InvalidArgument, "has no voice")
	s.Refuses("generation_start_speech", args{"text": "Привет"}, fault.InvalidArgument, "needs the language")
	s.Refuses("generation_start_speech", args{"text": "...", "model": "local/flite"}, fault.InvalidArgument, "no word")
	s.Refuses("generation_start_speech", args{"text": strings.Repeat("a ", 3000), "model": "local/flite"}, fault.OutOfRange, "5000")
}

func TestOtherLanguagesAreSpokenByEspeak(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t)
	job := s.start("speech", args{"text": "Привет, мир. Это [[проверка]] голоса.", "language": "ru"})
	result := s.result(job)
	s.Contains(s.JSON("job_status", args{"job_id": job}), "estimated from its pauses")
	words := s.words(result.AssetID)
	if result.Model != "local/espeak-ng" || len(words) != 5 || words[2].Start-words[1].End < generation.MinPause {
		t.Errorf("%s said %v", result.Model, s.times(result.AssetID))
	}
	s.Contains(s.JSON("transcript_get", args{"asset_id": result.AssetID}), `"language":"ru"`)
	s.Contains(s.JSON("voice_list", args{"model": "local/espeak-ng"}), `{"voice":"de","about":"German"}`)
}

const narration = `In the winter of 1911, two ships raced for the bottom of the world. One carried dogs; the other carried ponies, motor sledges and a great deal of hope.
Nobody aboard knew that the race was already lost. Why did they go on? Dr. Wilson, who kept the best diary, gave a simple answer: there was work to do.
They walked 800 miles across the ice, hauling everything they owned, and found a small black flag waiting for them. It took the survivors eight months to find the tent.`

// Flite's own times are the truth here. The bounds are a little over what docs/generation.md reports.
func TestEstimatedWordTimesComeNearTrueOnes(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t)
	s.Install(s.Editor.Home, args{"id": "my/voice", "kind": "speech", "provider": "openai", "endpoints": []args{{"name": "tts"}}})
	for _, voice := range []string{"slt", "rms", "awb"} {
		spoken := s.result(s.start("speech", args{"text": narration, "voice": voice}))
		s.Inject("/audio/speech", 1, testenv.Answer(200, string(testkit.Must(os.ReadFile(spoken.Path))(t))))
		truth := s.words(spoken.AssetID)
		estimated := s.words(s.result(s.start("speech", args{"text": narration, "model": "my/voice", "voice": voice})).AssetID)
		var errors []float64
		for i := range truth {
			errors = append(errors, math.Abs(seconds(truth[i].Start-estimated[i].Start)))
		}
		slices.Sort(errors)
		median, worst := errors[len(errors)/2], errors[len(errors)-1]
		t.Logf("%s: of %d words, half start within %.3f s, nine in ten within %.3f s, and all within %.3f s", voice, len(errors), median, errors[len(errors)*9/10], worst)
		if median > 0.07 || worst > 0.4 {
			t.Errorf("%s is too far off", voice)
		}
	}
	wantJSON(t, s.Requests("/audio/speech")[0].Header.Get("Content-Type"), `"application/json"`)
	s.Contains(string(s.Requests("/audio/speech")[0].Body), `"input":"In the winter`, `"model":"tts","response_format":"wav","voice":"slt"`)
}

func TestASavedVoiceSpeaksWithItsSettingsAndItsProvidersTimes(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t)
	const model = "elevenlabs/v3"
	wantJSON(t, testenv.Ask[generate.VoiceList](s.Client, "voice_list", args{"model": model}).Voices,
		`[{"voice": "ada1", "about": "Ada, irish"}, {"voice": "ben2", "about": "Ben"}]`)
	s.Refuses("voice_save", args{"name": "Narrator", "model": model, "params": args{"stability": 3}}, fault.InvalidArgument, "0, 0.5, 1")
	s.Refuses("voice_save", args{"name": "Narrator", "model": "fal/veo-3.1-fast"}, fault.InvalidArgument, "makes video")
	s.Do("voice_save", args{"name": "Narrator"})
	s.Do("voice_save", args{"name": "Scratch", "voice": "rms", "params": args{"speed": "1.25"}})
	s.Do("voice_save", args{"name": "narrator", "model": model, "voice": "ada1", "language": "English", "params": args{"stability": 1}})
	const saved = `[{"id": "voice_1", "name": "narrator", "model": "elevenlabs/v3", "voice": "ada1", "language": "en", "params": {"stability": 1}},
		{"id": "voice_2", "name": "Scratch", "model": "local/flite", "voice": "rms", "params": {"speed": 1.25}}]`
	wantJSON(t, testenv.Ask[generate.VoiceList](s.Client, "voice_list", nil).Saved, saved)
	if len(s.Requests("")) != 2 {
		t.Errorf("the provider was asked %d times", len(s.Requests("")))
	}

	dumped := testkit.Must(document.Of(s.Editor.Current().Snapshot(), s.project))(t).Text("")
	read := testkit.Must(document.Read(testkit.Write(t, s.Path("film.json"), string(dumped))))(t)
	again := testkit.Must(read.Build(t.Context(), (*probe.Prober)(nil), s.project))(t)
	wantJSON(t, slices.Collect(again.Voices.Values()), saved)
	if string(testkit.Must(document.Of(again, s.project))(t).Text("")) != string(dumped) {
		t.Errorf("the document changed from %s", dumped)
	}

	said := args{"text": "[whispers] Él dijo, “vale”.", "voice": "NARRATOR", "seed": 3}
	s.Refuses("generation_start_speech", said, fault.NeedsQuote, "$0.0027")
	result := s.result(s.buy("speech", said))
	wantJSON(t, s.sent("POST /v1/text-to-speech/ada1/with-timestamps"),
		`{"model_id": "eleven_v3", "text": "[whispers] Él dijo, “vale”.", "language_code": "en", "seed": 3, "voice_settings": {"stability": 1}}`)
	wantJSON(t, s.times(result.AssetID), `[["Él", 0.55, 0.65], ["dijo,", 0.7, 0.9], ["“vale”.", 1.05, 1.25]]`)
	s.wantCharge(ledger.Charged, 2700)

	quoted := s.quoted("speech", said)
	s.Do("voice_save", args{"name": "narrator", "model": model, "voice": "ben2"})
	s.Refuses("generation_start_speech", quoted, fault.NeedsQuote)
	s.Do("voice_delete", args{"voice": "Narrator"})
	s.Do("voice_delete", args{"voice": "voice_1"})
	s.Refuses("voice_delete", args{"voice": "Nobody"}, fault.NotFound, "Scratch")
	if counts := s.counts(); counts["voices"] != 1 || counts["takes"] != 1 {
		t.Errorf("the project has %v", counts)
	}
}

func TestElevenLabsSpeaksInAVoiceThatTheAccountHas(t *testing.T) {
	t.Parallel()
	s, said := newHarness(t), args{"text": "Hello.", "model": "elevenlabs/multilingual-v2"}
	s.Inject("/v2/voices", 1, testenv.Answer(200, `{"voices": [], "has_more": false}`))
	s.Refuses("generation_estimate", with(said, args{"kind": "speech"}), fault.InvalidArgument, "lists none", "their account")

	s.Inject("/v2/voices", 2, testenv.Answer(200, `{"voices": [
		{"voice_id": "default", "category": "premade", "created_at_unix": null, "sharing": null},
		{"voice_id": "library", "category": "generated", "created_at_unix": 1, "sharing": {"status": "copied"}},
		{"voice_id": "person", "category": "cloned", "created_at_unix": 2},
		{"voice_id": "ada1", "category": "generated", "created_at_unix": 4},
		{"voice_id": "ben2", "category": "generated", "created_at_unix": 3}], "has_more": false}`))
	s.result(s.buy("speech", said))
	s.sent("POST /v1/text-to-speech/ben2/")

	s.editModels(testenv.KeyVariable, "CASKFILM_UNSET_KEY")
	s.Contains(strings.Join(s.estimate("speech", said).Warnings, " "), "CASKFILM_UNSET_KEY")
}

func (s *harness) recogniser(fields string) {
	testkit.Write(s.t, s.Editor.Home.Settings().Path, `{"recognisers": {"cloud": {"model": "whisper-1", `+fields+`}}}`)
}

// remarks has two of a second, with a long silence between them.
func remarks(t *testing.T) string {
	return testenv.Made(t, "remarks.wav", `-f lavfi -i aevalsrc=sin(900*t)*(between(t\,0.2\,1.2)+between(t\,9\,10))/2:d=10.2:s=8000`)
}

func TestAPartThatIsOnItsWayIsKeptWhenAnotherFails(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t, remarks(t))
	s.recogniser(`"url": "` + s.URL + `/v1", "key_variable": "` + testenv.KeyVariable + `", "dollars_per_minute": 0.6`)
	refused := make(chan struct{})
	s.Inject("/transcriptions", 1, func(w http.ResponseWriter, r *http.Request, usual http.Handler) {
		<-refused
		time.Sleep(10 * quickRetries.RetryPause)
		usual.ServeHTTP(w, r)
	})
	s.Inject("/transcriptions", 1, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		defer close(refused)
		w.WriteHeader(http.StatusBadRequest)
	})
	heard := args{"asset_id": "asset_1", "recogniser": "cloud", "language": "en"}
	failing := testenv.Ask[jobs.Status](s.Client, "clip_transcribe", s.quoted("transcript", heard))
	s.wantFailure(failing.ID, fault.ServiceFailed, "$0.02 was charged")
	s.wantCharge(ledger.Charged, 2*cent)
	retried := testkit.Must(client.Run[transcripts.Transcription](t.Context(), s.Call, "clip_transcribe", s.quoted("transcript", heard)))(t)
	if retried.Words != 2 || s.Taken() != 2 {
		t.Errorf("two parts were bought %d times", s.Taken())
	}
}

func TestPaidTranscriptionIsQuotedHeldAndChargedForWhatIsSent(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t, remarks(t))
	heard := args{"asset_id": "asset_1", "recogniser": "cloud", "language": "en"}
	s.recogniser(`"url": "https://speech.invalid/v1", "key_variable": "CASKFILM_UNSET_KEY"`)
	s.Refuses("generation_estimate", with(heard, args{"kind": "transcript"}), fault.InvalidArgument, "dollars_per_minute")
	s.Refuses("clip_transcribe", heard, fault.InvalidArgument, "dollars_per_minute")
	s.Contains(s.JSON("meta_capabilities", nil), "the recogniser cloud")

	s.recogniser(`"url": "` + s.URL + `/v1", "key_variable": "` + testenv.KeyVariable + `", "dollars_per_minute": 0.6`)
	s.Refuses("clip_transcribe", heard, fault.NeedsQuote, "$0.60")
	s.budget(59 * cent)
	s.Refuses("clip_transcribe", s.quoted("transcript", heard), fault.OverBudget)
	s.budget(100 * cent)
	s.Refuses("clip_transcribe", with(s.quoted("transcript", heard), args{"language": "de"}), fault.NeedsQuote)

	// Without a language, the parts go one after the other. The first is turned away once, and the second never answered.
	delete(heard, "language")
	s.Inject("/transcriptions", 1, testenv.Answer(429, "", "Retry-After", "0"))
	s.Inject("/transcriptions", 1, func(w http.ResponseWriter, r *http.Request, usual http.Handler) { usual.ServeHTTP(w, r) })
	s.Inject("/transcriptions", 1, testenv.Silence)
	quoted := s.quoted("transcript", heard)
	job := testenv.Ask[jobs.Status](s.Client, "clip_transcribe", quoted).ID
	testkit.Eventually(t, "the second part is sent", func() bool { return s.Taken() == 2 })
	wantJSON(t, s.balance().Held, "0.6")
	s.restart()
	s.Do("project_open", args{"path": s.project})
	if again := testenv.Ask[jobs.Status](s.Client, "clip_transcribe", quoted); again.ID != job || again.State != jobs.Failed {
		t.Fatalf("the same quote gave %+v", again)
	}
	s.wantCharge(ledger.Unconfirmed, 4*cent)

	result := testkit.Must(client.Run[transcripts.Transcription](t.Context(), s.Call, "clip_transcribe", s.quoted("transcript", heard)))(t)
	b := s.balance()
	if result.Words != 2 || result.Cost != 2*cent || s.Taken() != 3 ||
		b.Spent != 6*cent || b.Held != 0 || b.Recent[0].State != ledger.Charged {
		t.Errorf("a new quote gave %+v, after %d parts, and left %+v", result, s.Taken(), b)
	}
}

package generation_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"caskfilm/common/orders"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/film"
	"caskfilm/generation/ledger"
	"caskfilm/internal/fault"
)

const always = 1 << 30

// purchase is a request to one of the providers, and the text in the line of the one call that costs.
type purchase struct {
	kind, model, submit, ending string
}

var (
	atFal        = purchase{"image", "fal/nano-banana-2", "POST /fal-ai/", "png"}
	videoAtFal   = purchase{"video", "fal/veo-3.1-fast", "POST /fal-ai/", "mp4"}
	atGemini     = purchase{"image", "gemini/3.1-flash-image", ":generateContent", "png"}
	atVertex     = purchase{"video", "vertex/veo-3.1-fast", ":predictLongRunning", "mp4"}
	atOpenAI     = purchase{"image", "openai/gpt-image-2", "/images/generations", "png"}
	atElevenLabs = purchase{"sound", "elevenlabs/sound-effects", "/sound-generation", "mp3"}
	purchases    = []purchase{atFal, atGemini, atVertex, atOpenAI, atElevenLabs}
)

func (s *harness) order(p purchase) (jobs.ID, orders.Estimate) {
	s.t.Helper()
	arguments := with(fox, args{"model": p.model})
	estimate := s.estimate(p.kind, arguments)
	return s.start(p.kind, with(arguments, args{"quote_id": estimate.QuoteID})), estimate
}

func TestASubmitThatFailsIsChargedAsItsProviderSaysAndNeverSentAgain(t *testing.T) {
	t.Parallel()
	for _, p := range purchases {
		ownFault := map[bool]ledger.State{true: ledger.Released, false: ledger.Unconfirmed}[p != atOpenAI && p != atElevenLabs]
		for name, c := range map[string]struct {
			testenv.Failure
			ledger.State
			says string
		}{
			"401": {testenv.Answer(401, `{"error": {"message": "Incorrect key: `+testenv.Key+`"}}`),
				ledger.Released, "[the key]"},
			"500":           {testenv.Answer(500, "oops"), ownFault, "500"},
			"503":           {testenv.Answer(503, "upstream reset"), ownFault, "503"},
			"504":           {testenv.Answer(504, "<html>gateway</html>"), ledger.Unconfirmed, "was not sent again"},
			"a long 429":    {testenv.Answer(429, "quota", "Retry-After", "86400"), ledger.Released, "24h"},
			"a time-out":    {testenv.Silence, ledger.Unconfirmed, "no answer in 1s"},
			"a cut answer":  {testenv.CutOff, ledger.Unconfirmed, "broke off"},
			"a redirection": {nil, ledger.Released, "307"},
		} {
			t.Run(p.model+" "+name, func(t *testing.T) {
				if p != atFal {
					testkit.Slow(t)
					t.Parallel()
				} else {
					t.Parallel()
				}
				s := newHarness(t)
				if c.Failure == nil {
					c.Failure = testenv.Answer(307, "", "Location", s.FilesURL+"/elsewhere")
				} else if name == "a time-out" {
					s.editModels(`"url"`, `"timeout_seconds":1,"url"`)
				}
				testenv.Result(t, p.ending)
				s.Inject(p.submit, 1, c.Failure)
				job, estimate := s.order(p)
				s.wantFailure(job, fault.ServiceFailed, c.says)
				s.restart()
				s.wantFailure(job, fault.ServiceFailed, c.says)
				s.wantCharge(c.State, estimate.Dollars)
				if len(s.Requests("")) != 1 {
					t.Errorf("there were %d requests", len(s.Requests("")))
				}
			})
		}
	}
}

func TestABusyProviderIsAskedAgainWhenItSays(t *testing.T) {
	t.Parallel()
	for _, p := range purchases {
		t.Run(p.model, func(t *testing.T) {
			if p != atGemini {
				testkit.Slow(t)
				t.Parallel()
			}
			s := newHarness(t)
			var refused time.Time
			s.Inject(p.submit, 1, func(w http.ResponseWriter, r *http.Request, usual http.Handler) {
				refused = time.Now()
				testenv.Answer(429, "slow down", "Retry-After", "1")(w, r, usual)
			})
			s.Inject(p.submit, 1, func(w http.ResponseWriter, r *http.Request, usual http.Handler) {
				if waited := time.Since(refused); waited < time.Second {
					t.Errorf("it waited only %s", waited)
				}
				testenv.Answer(503, "later", "Retry-After", time.Now().UTC().Format(http.TimeFormat))(w, r, usual)
			})
			job, estimate := s.order(p)
			s.wantFile(s.result(job), p.ending)
			s.wantCharge(ledger.Charged, estimate.Dollars)
			if s.Taken() != 1 || len(s.Requests(p.submit)) != 3 {
				t.Errorf("%d of %d were taken on", s.Taken(), len(s.Requests(p.submit)))
			}
		})
	}
}

func TestAWaitForABusyProviderCostsNothingToStop(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	s.Inject(atFal.submit, always, testenv.Answer(429, "slow down", "Retry-After", "200"))
	job, _ := s.order(atFal)
	s.waitForStage(job, "busy")
	s.restart()
	testkit.Eventually(t, "it is tried again", func() bool { return len(s.Requests(atFal.submit)) == 2 })
	s.Do("job_cancel", args{"job_id": job})
	s.wantFailure(job, fault.Cancelled, "nothing was charged")
	s.wantCharge(ledger.Released, 8*cent)
}

func TestAProviderThatCannotBeReachedChargesNothing(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	s.editModels("http://", "https://") // which the stand-in does not speak
	job, _ := s.order(atFal)
	s.wantFailure(job, fault.ServiceFailed, "cannot be reached", "nothing was charged")
	s.wantCharge(ledger.Released, 8*cent)
}

func TestWorkThatEndsWithoutAResult(t *testing.T) {
	t.Parallel()
	const operation = `{"name": "o", "done": true, `
	failed := testenv.Answer(200, `{"status": "COMPLETED", "error": "It failed", "error_type": "runner_server_error"}`)
	for name, c := range map[string]struct {
		purchase
		mishaps map[string]testenv.Failure
		code    fault.Code
		state   ledger.State
		says    string
	}{
		"fal refuses the content": {atFal, map[string]testenv.Failure{
			"?result": testenv.Answer(422, `{"detail": [{"type": "content_policy_violation", "msg": "Flagged by a content checker."}]}`),
		}, fault.ContentRefused, ledger.Unconfirmed, "Flagged"},
		"fal's model fails": {atFal, map[string]testenv.Failure{"/status": failed, "?result": testenv.Answer(500, "Internal")},
			fault.ServiceFailed, ledger.Released, "request-0"},
		"fal blacks it out": {atFal, map[string]testenv.Failure{
			"?result": testenv.Answer(200, `{"images": [{"url": "x"}], "has_nsfw_concepts": [true]}`),
		}, fault.ContentRefused, ledger.Charged, "$0.08 was charged"},
		"fal forgets it": {atFal, map[string]testenv.Failure{"/status": testenv.Answer(404, "")},
			fault.ServiceFailed, ledger.Unconfirmed, "request-0"},
		"the link expires": {atFal, map[string]testenv.Failure{"/files/": testenv.Answer(403, "expired")},
			fault.ServiceFailed, ledger.Charged, "its link is in"},
		"fal never gives it": {atFal, map[string]testenv.Failure{"?result": testenv.Answer(500, "")},
			fault.ServiceFailed, ledger.Unconfirmed, "request-0"},
		"Gemini refuses the prompt": {atGemini, map[string]testenv.Failure{
			atGemini.submit: testenv.Answer(200, `{"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}`),
		}, fault.ContentRefused, ledger.Unconfirmed, "PROHIBITED_CONTENT"},
		"Gemini only talks": {atGemini, map[string]testenv.Failure{
			atGemini.submit: testenv.Answer(200, `{"candidates": [{"finishReason": "CONTINUATION", "continuationToken": "bW9yZQ==", "content": {"parts": [{"text": "Which fox?"}]}}]}`),
		}, fault.ServiceFailed, ledger.Unconfirmed, "Which fox?"},
		"Veo filters it": {atVertex, map[string]testenv.Failure{
			":fetch": testenv.Answer(200, operation+`"response": {"raiMediaFilteredCount": 1, "raiMediaFilteredReasons": ["1 videos were filtered out."]}}`),
		}, fault.ContentRefused, ledger.Released, "filtered out"},
		"Veo fails": {atVertex, map[string]testenv.Failure{
			":fetch": testenv.Answer(200, operation+`"error": {"code": 13, "message": "Internal error for `+testenv.Key+`"}}`),
		}, fault.ServiceFailed, ledger.Released, "Internal error"},
		"OpenAI refuses the content": {atOpenAI, map[string]testenv.Failure{
			atOpenAI.submit: testenv.Answer(400, `{"error": {"code": "moderation_blocked", "message": "Rejected by the safety system."}}`),
		}, fault.ContentRefused, ledger.Released, "safety system"},
		"the sound is a web page": {atElevenLabs,
			map[string]testenv.Failure{atElevenLabs.submit: testenv.Answer(200, "<html>Welcome</html>")},
			fault.BadMedia, ledger.Charged, "it is kept at"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.code != fault.ContentRefused {
				testkit.Slow(t)
				t.Parallel()
			}
			s := newHarness(t)
			for part, mishap := range c.mishaps {
				s.Inject(part, always, mishap)
			}
			job, estimate := s.order(c.purchase)
			s.wantFailure(job, c.code, c.says)
			s.wantCharge(c.state, estimate.Dollars)
			if len(s.Requests(c.submit)) != 1 || s.counts()["assets"] > 0 {
				t.Errorf("it was sent %d times, and the project has %v", len(s.Requests(c.submit)), s.counts())
			}
		})
	}
}

func TestAResultOutlastsTroubleInFetchingIt(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	whole := string(testkit.Must(os.ReadFile(testenv.Result(t, "png")))(t))
	s.Inject("/status", 1, testenv.Answer(429, "", "Retry-After", "0"))
	s.Inject("/status", 7, testenv.Answer(502, "bad gateway"))
	s.Inject("/status", 1, testenv.Answer(404, ""))
	s.Inject("?result", 1, testenv.Answer(500, "not the model's own"))
	s.Inject("?result", 1, testenv.CutOff)
	s.Inject("/files/", 2, testenv.CutOff)
	s.Inject("/files/", 7, testenv.Answer(403, "not there yet"))
	s.Inject("/files/", 1, testenv.Answer(200, whole[:len(whole)/2]))
	s.Inject("/files/", 1, testenv.Answer(302, "", "Location", s.FilesURL+"/files/png"))
	job, _ := s.order(atFal)
	s.wantFile(s.result(job), "png")
	s.wantCharge(ledger.Charged, 8*cent)
	if s.Taken() != 1 || len(s.Requests("/files/")) != 12 {
		t.Errorf("%d were taken on, and there were %d downloads", s.Taken(), len(s.Requests("/files/")))
	}
}

func TestADownloadThatIsShortWithoutSayingSoIsCaughtByPlayingIt(t *testing.T) {
	for _, p := range []purchase{atFal, videoAtFal} {
		t.Run(p.ending, func(t *testing.T) {
			testkit.Slow(t)
			t.Parallel()
			s := newHarness(t)
			whole := string(testkit.Must(os.ReadFile(testenv.Result(t, p.ending)))(t))
			s.editModels(`"url"`, `"timeout_seconds":2,"url"`)
			s.Inject("?result", 1, testenv.Answer(200, `{"video": {"url": "`+s.FilesURL+"/files/"+p.ending+`"}}`))
			s.Inject("/files/", 1, testenv.Answer(200, whole[:len(whole)*3/4]))
			s.Inject("/files/", 1, testenv.Silence)
			job, estimate := s.order(p)
			s.wantFile(s.result(job), p.ending)
			s.wantCharge(ledger.Charged, estimate.Dollars)
		})
	}
}

func TestAddressesFromAServiceTakeTheKeyNowhereElse(t *testing.T) {
	testkit.Slow(t)
	s := newHarness(t) // whose second host fails the test if it sees the key
	for _, name := range []string{"GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL"} {
		t.Setenv(name, s.FilesURL)
	}
	t.Setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
	s.Inject(":generateContent", 1, testenv.Answer(400, "refused"))
	s.Inject(":predictLongRunning", 1, testenv.Answer(400, "refused"))
	s.Inject(atFal.submit, 1, func(w http.ResponseWriter, r *http.Request, usual http.Handler) {
		usual.ServeHTTP(httptest.NewRecorder(), r)
		at := s.FilesURL + "/app/requests/0"
		testenv.Answer(200, `{"request_id": "r", "status_url": "`+at+`/status", "response_url": "`+at+`?result"}`)(w, r, usual)
	})
	s.Inject("/status", 1, testenv.Answer(302, "", "Location", s.FilesURL+"/elsewhere"))
	s.Inject("/files/", always, testenv.Answer(302, "", "Location", s.FilesURL+"/elsewhere?key="+testenv.Key))
	for p, says := range map[purchase]string{atGemini: "refused", atVertex: "refused", atFal: "not safe to follow"} {
		job, _ := s.order(p)
		s.wantFailure(job, fault.ServiceFailed, says)
	}
	if len(s.Requests("/elsewhere")) > 0 {
		t.Error("a redirection was followed")
	}
}

func TestWorkThatIsTooLateToCancelIsChargedAndKept(t *testing.T) {
	t.Parallel()
	for _, p := range []purchase{atFal, atVertex} {
		t.Run(p.model, func(t *testing.T) {
			testkit.Slow(t)
			t.Parallel()
			s := newHarness(t)
			s.Let(testenv.InProgress)
			job, estimate := s.order(p)
			s.waitForStage(job, "generating")
			status := testenv.Ask[jobs.Status](s.Client, "job_cancel", args{"job_id": job})
			if status.State != jobs.Running || !strings.Contains(status.Stage, "too late") {
				t.Fatalf("cancelling gave %+v", status)
			}
			s.Inject("", 8, testenv.Answer(502, "down for a while"))
			s.Let(testenv.Completed)
			s.wantFile(s.result(job), p.ending)
			s.wantCharge(ledger.Charged, estimate.Dollars)
			if p == atFal && len(s.Requests("/cancel")) != 1 {
				t.Errorf("fal was asked to cancel %d times", len(s.Requests("/cancel")))
			}
		})
	}
}

func TestAJobWhoseProviderHasGoneCanStillBeCancelled(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	s.Inject("/status", always, testenv.Answer(502, "down"))
	job, _ := s.order(atFal)
	s.waitForStage(job, "after: fal answered 502")
	s.Do("job_cancel", args{"job_id": job})
	s.wantFailure(job, fault.Cancelled, "counts against the budget")
	s.wantCharge(ledger.Unconfirmed, 8*cent)
}

func TestAnEngineThatIsClosingWaitsForAnAnswerThatIsBeingPaidFor(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t)
	testenv.Result(t, "png")
	s.Inject(atOpenAI.submit, 1, func(w http.ResponseWriter, r *http.Request, usual http.Handler) {
		time.Sleep(15 * quickRetries.RetryPause)
		usual.ServeHTTP(w, r)
	})
	job, estimate := s.order(atOpenAI)
	testkit.Eventually(t, "it is sent", func() bool { return len(s.Requests("")) > 0 })
	s.restart()
	s.Do("project_open", args{"path": s.project})
	s.wantFile(s.result(job), "png")
	s.wantCharge(ledger.Charged, estimate.Dollars)
}

func TestAnEngineWithoutTheKeyLeavesAJobToOneThatHasIt(t *testing.T) {
	s := newHarness(t)
	s.Let(testenv.InQueue)
	job, _ := s.order(atFal)
	s.waitForStage(job, "queued")
	s.Editor.Close()
	t.Setenv(testenv.KeyVariable, "")
	s.restart()
	status := s.status(job, 0.05)
	if status.State != jobs.Running || !strings.Contains(status.Stage, testenv.KeyVariable) || len(s.Editor.Jobs.Active()) > 0 {
		t.Fatalf("it is %+v", status)
	}
	s.Contains(s.JSON("job_cancel", args{"job_id": job}), `"state":"running"`, testenv.KeyVariable)
	t.Setenv(testenv.KeyVariable, testenv.Key)
	s.wantFailure(job, fault.Cancelled, "nothing was charged")
}

func TestPicturesAreNotSentByALaterEngine(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t, testenv.Result(t, "png"))
	s.Inject(":generateContent", 1, testenv.Answer(429, "", "Retry-After", "200"))
	job := s.buy("image", with(fox, args{"model": atGemini.model, "references": []string{"asset_1"}}))
	s.waitForStage(job, "busy")
	s.restart()
	s.wantFailure(job, fault.NoEngine, "before it was sent", "nothing was charged")
}

func TestAResultWhoseCardHasGoneGetsANewOne(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newHarness(t)
	s.Let(testenv.InQueue)
	card := s.Do("card_create", args{"kind": "prompt", "text": "../A fox? It crosses the whole width of a frozen lake, at dawn."}).ID
	job := s.buy("image", args{"card_id": card})
	s.Do("card_delete", args{"card_id": card})
	s.Do("marker_add", args{"at": 0, "name": "Undone"})
	s.Do("history_undo", nil)
	s.Let(testenv.Completed)
	result := s.result(job)
	s.wantFile(result, "png")
	s.Contains(s.JSON("card_get", args{"card_id": result.CardID}), "../A fox?", string(result.TakeID))
	s.Contains(s.JSON("library_search", args{"query": "dawn"}), string(result.AssetID))
	s.Do("history_redo", nil)
}

func TestAResultWaitsForItsProject(t *testing.T) {
	t.Parallel()
	for name, away := range map[string]func(s *harness) (back func()){
		"moved": func(s *harness) func() {
			s.Do("project_close", nil)
			was := s.project
			s.project = s.Path("Moved.cask")
			os.Rename(was, s.project)
			s.Do("project_create", args{"name": "Film"}) // in its old place
			return func() {
				s.restart()
				s.Do("project_open", args{"path": s.project})
			}
		},
		"closed, with a copy open": func(s *harness) func() {
			s.Do("project_close", nil)
			os.CopyFS(s.Path("Copy.cask"), os.DirFS(s.project))
			s.Do("project_open", args{"path": s.Path("Copy.cask")})
			return func() { s.Do("project_open", args{"path": s.project}) }
		},
		"unable to take it": func(s *harness) func() {
			media := filepath.Join(s.project, "media")
			os.Remove(media)
			testkit.Write(s.t, media, "a file in the folder's place")
			return func() { os.Remove(media) }
		},
		"read-only": func(s *harness) func() {
			rival := testkit.Must(film.Format.Open(s.project))(s.t)
			rival.TakeLease(s.t.Context())
			return func() { rival.Close() }
		},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Slow(t)
			t.Parallel()
			s := newHarness(t)
			s.Let(testenv.InQueue)
			job, _ := s.order(atFal)
			back := away(s)
			s.Let(testenv.Completed)
			held := s.result(job)
			copies, _ := filepath.Glob(filepath.Join(s.Editor.Current().Dir, "media", "*"))
			if _, err := os.Stat(held.Path); err != nil || !held.Held || held.AssetID != "" || s.counts()["assets"] > 0 || copies != nil {
				t.Fatalf("got %+v, whose file gives %v, and the open project has %v", held, err, copies)
			}
			s.wantCharge(ledger.Charged, 8*cent)
			for range 5 {
				s.result(job)
			}
			back()
			testkit.Eventually(t, "it is added unasked", func() bool { return s.counts()["takes"] == 1 })
			s.wantFile(s.result(job), "png")
			s.wantCharge(ledger.Charged, 8*cent)
		})
	}
}

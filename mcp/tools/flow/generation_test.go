package flow_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/jpeg"
	"maps"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"caskfilm/common/orders"
	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/flow/generate"
	"caskfilm/generation/ledger"
	"caskfilm/internal/fault"
	"caskfilm/internal/money"
	"caskfilm/mcp/client"
)

// studio is a project with a budget of $10, whose hosted providers are all stand-ins.
type studio struct {
	*flowtest.Env
	*testenv.Services
	t *testing.T
}

func newStudio(t *testing.T) studio {
	e := flowtest.In(t, testenv.WarmFolder(t), session.Options{RetryPause: 10 * time.Millisecond})
	s := studio{Env: e, Services: testenv.NewServices(t), t: t}
	s.Install(e.Editor.Home)
	testkit.Must(0, ledger.Of(e.Editor.Home).SetBudget(10*money.Dollar))(t)
	e.Start(args{"duration": 6})
	return s
}

// quoted returns a request with a quote for it, and the estimate.
func (s studio) quoted(request args) (args, orders.Estimate) {
	s.t.Helper()
	estimate := testenv.Ask[orders.Estimate](s.Env, "generation_estimate", request)
	request = maps.Clone(request)
	request["quote_id"] = estimate.QuoteID
	return request, estimate
}

func (s studio) generate(request args) generate.Result {
	s.t.Helper()
	return testkit.Must(client.Run[generate.Result](s.t.Context(), s.Call, "generation_start", request))(s.t)
}

func TestAQuoteBuysOneImageFromItsReferences(t *testing.T) {
	t.Parallel()
	s := newStudio(t)
	s.Do("library_import", args{"paths": []string{redImage(t)}})
	request := args{"kind": "image", "prompt": "A fox", "references": []string{"asset_1"}}
	s.Refuses("generation_start", request, fault.NeedsQuote, "generation_estimate")
	request, estimate := s.quoted(request)
	if estimate.Aspect != "16:9" || len(estimate.Sends) != 1 || len(s.Requests("")) > 0 {
		t.Fatalf("the estimate is %+v, after %d requests", estimate, len(s.Requests("")))
	}
	result := s.generate(request)
	if again := s.generate(request); again.AssetID != result.AssetID || s.Taken() != 1 {
		t.Errorf("the quote bought %d jobs", s.Taken())
	}
	made := listAssets(s.Env, nil)[1]
	if made.ID != result.AssetID || made.Generated.Prompt != "A fox" || !strings.HasPrefix(made.Path, s.Editor.Current().Dir) {
		t.Errorf("the asset is %+v", made)
	}
	if spent := testenv.Ask[orders.Balance](s.Env, "generation_balance", nil).Spent; spent != estimate.Dollars || spent == 0 {
		t.Errorf("%s was spent on an estimate of %s", spent, estimate.Dollars)
	}
	var sent struct {
		Links []string `json:"image_urls"`
	}
	testkit.Must(0, json.Unmarshal(s.Requests("POST /fal-ai/nano-banana")[0].Body, &sent))(t)
	reference := testkit.Must(jpeg.Decode(bytes.NewReader(s.Uploaded(sent.Links[0]))))(t)
	if reference.Bounds().Size() != image.Pt(32, 18) || testenv.At(reference, 0.5, 0.5).From(testenv.RGB{255, 0, 0}) > 8 {
		t.Errorf("the reference was sent as %v of %v", reference.Bounds(), testenv.At(reference, 0.5, 0.5))
	}
	s.Do("asset_remove", args{"asset_id": result.AssetID})
}

func TestGeneratedSpeechIsAVoiceWithTimedWords(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newStudio(t)
	request, _ := s.quoted(args{"kind": "speech", "text": "One two three", "model": "elevenlabs/multilingual-v2"})
	asset := s.generate(request).AssetID
	s.Do("audio_add", args{"asset_id": asset, "gain_db": 0})
	whole := getSound(s.Env, nil)
	if whole.Tracks[0].Role != "voice" || len(whole.Words) != 3 || whole.Words[2].Text != "three" {
		t.Fatalf("the sound is %+v", whole)
	}
	s.Do("audio_set", args{"sound_id": "sound_1", "at": 2, "in": whole.Words[1].Start})
	if words := getSound(s.Env, nil).Words; len(words) != 2 || secondsOf(words[0].Start) != 2 {
		t.Errorf("after a trim and a move, the words are %+v", words)
	}
	s.Do("library_import", args{"paths": []string{toneFile(t)}, "replace": asset})
	if s.State().Takes.Len() > 0 {
		t.Error("another file kept the words")
	}
}

func TestMusicComesFromAMusicModelAndFillsTheComposition(t *testing.T) {
	t.Parallel()
	s := newStudio(t)
	_, estimate := s.quoted(args{"kind": "music", "prompt": "Bright"})
	if estimate.Model != "fal/elevenlabs-music" || secondsOf(estimate.Duration) != 6 {
		t.Errorf("the estimate is %+v", estimate)
	}
	if listed := testenv.Ask[generate.Models](s.Env, "generation_list_models", args{"kind": "music"}); len(listed.Models) != 1 {
		t.Errorf("the models of music are %+v", listed.Models)
	}
	one := testenv.Ask[generate.Models](s.Env, "generation_list_models", args{"model": "elevenlabs/v3"})
	if one.Model.Price == nil || one.Voices == nil {
		t.Errorf("a model in full is %+v", one)
	}
	s.Refuses("generation_list_models", args{"model": "elevenlabs/v4"}, fault.NotFound, "elevenlabs/v3")
	s.Refuses("generation_estimate", args{"kind": "image"}, fault.InvalidArgument, "prompt")
	s.Refuses("generation_estimate", args{"kind": "image", "prompt": "A fox", "voice": "Ada"}, fault.InvalidArgument, "only speech")
	s.Refuses("generation_estimate", args{"kind": "video", "prompt": "A fox", "first_frame": "asset_1"}, fault.NotFound, "first_frame")
}

func TestAResultWaitsForItsOwnProject(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newStudio(t)
	own := s.Editor.Current().Dir
	s.Let(testenv.InQueue)
	request, _ := s.quoted(args{"kind": "image", "prompt": "A fox"})
	job := testenv.Ask[jobs.Status](s.Env, "generation_start", request).ID
	s.Start(args{"name": "Other"})
	s.Let(testenv.Completed)
	s.Contains(s.JSON("job_status", args{"job_id": job, "wait_seconds": 45}), `"held":true`, filepath.Base(own))
	if s.State().Assets.Len() > 0 {
		t.Fatal("it went to the open project")
	}
	s.JSON("project_open", args{"path": own})
	s.Contains(s.JSON("job_status", args{"job_id": job, "wait_seconds": 45}), `"asset_id":"asset_1"`)
}

func TestAPaidVideoKeepsToTheBudgetAndShowsInTheFilm(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	s := newStudio(t)
	request, estimate := s.quoted(args{"kind": "video", "prompt": "A fox", "first_frame": importFile(s.Env, redImage(t))})
	budget := ledger.Of(s.Editor.Home)
	testkit.Must(0, budget.SetBudget(estimate.Dollars/2))(t)
	s.Refuses("generation_start", request, fault.OverBudget, "budget")
	if s.Taken() != 0 {
		t.Fatalf("%d jobs were bought past the budget", s.Taken())
	}
	testkit.Must(0, budget.SetBudget(10*money.Dollar))(t)
	empty := s.Frame(0)
	s.Do("composition_set_background", args{"asset_id": s.generate(request).AssetID})
	if spent := testenv.Ask[orders.Balance](s.Env, "generation_balance", nil).Spent; spent != estimate.Dollars || s.Taken() != 1 {
		t.Errorf("%s was spent on %d jobs, after an estimate of %s", spent, s.Taken(), estimate.Dollars)
	}
	if testenv.Difference(empty, s.Frame(0)) < 10 {
		t.Error("the video does not show")
	}
}

package generation_test

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/generation/ledger"
	"caskfilm/internal/fault"
	"caskfilm/internal/money"
	"caskfilm/mcp/client"
)

// fox costs 8 cents at fal.
var fox = args{"prompt": "A fox in the snow"}

func TestNothingIsSentWithoutAQuoteAndABudget(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	os.Remove(s.Editor.Home.Path("ledger.json"))
	wantJSON(t, s.balance(), `{"budget": 0, "spent": 0, "held": 0, "available": 0, "recent": [], "total": 0}`)
	s.Contains(s.JSON("meta_capabilities", nil), "caskfilm budget set", `"providers":["elevenlabs"`)
	estimate := s.estimate("image", fox)
	if estimate.Dollars != 8*cent || estimate.Model != "fal/nano-banana-2" || estimate.Aspect != "16:9" ||
		estimate.QuoteID == s.estimate("image", fox).QuoteID {
		t.Errorf("the estimate is %+v", estimate)
	}
	s.Contains(estimate.Warnings[0], "$0.08", "caskfilm budget set")
	quoted := with(fox, args{"quote_id": estimate.QuoteID})
	s.Refuses("generation_start_image", quoted, fault.OverBudget, "$0.08", "only a person")
	s.budget(8*cent - 1)
	s.Refuses("generation_start_image", quoted, fault.OverBudget)

	s.budget(money.Dollar)
	s.Refuses("generation_start_image", fox, fault.NeedsQuote, "$0.08", "generation_estimate")
	card := s.Do("card_create", args{"kind": "prompt", "text": "An owl"}).ID
	for _, other := range []args{
		{"prompt": "A fox in the rain"}, {"seed": 1}, {"aspect": "1:1"}, {"params": args{"resolution": "0.5K"}},
		{"model": "gemini/3.1-flash-image"}, {"card_id": card},
		{"quote_id": "quote_1"}, {"quote_id": s.estimate("video", fox).QuoteID},
	} {
		s.Refuses("generation_start_image", with(quoted, other), fault.NeedsQuote, "not a quote for this request")
	}
	ofCard := s.quoted("image", args{"card_id": card})
	s.Do("card_set", args{"card_id": card, "text": "Two owls"})
	s.Refuses("generation_start_image", ofCard, fault.NeedsQuote)
	s.Install(s.Editor.Home, args{"id": "fal/nano-banana-2", "price": args{"dollars": 0.09, "per": "request"}})
	s.Refuses("generation_start_image", quoted, fault.NeedsQuote, "now costs $0.09")
	s.Install(s.Editor.Home)
	s.editModels(testenv.KeyVariable, "CASKFILM_UNSET_KEY")
	s.Refuses("generation_start_image", s.quoted("image", fox), fault.Denied, "CASKFILM_UNSET_KEY")
	s.Install(s.Editor.Home)
	s.Do("project_create", args{"name": "Other"})
	s.Refuses("generation_start_image", quoted, fault.NeedsQuote)

	if left, _ := os.ReadDir(s.Editor.Home.Path("orders", "open")); len(s.Requests("")) > 0 || s.balance().Total > 0 || len(left) > 0 {
		t.Errorf("refused calls sent %v, and left %+v and %v", s.Requests(""), s.balance(), left)
	}
}

func TestAQuoteIsForTheContentOfItsPictures(t *testing.T) {
	t.Parallel()
	path := testenv.Copy(t, testenv.Result(t, "png"), filepath.Join(t.TempDir(), "face.png"))
	s, drawn := newHarness(t, path), with(fox, args{"references": []string{"asset_1"}})
	quoted := s.quoted("image", drawn)
	s.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact"})
	s.Refuses("generation_start_image", quoted, fault.NeedsQuote)
	quoted = s.quoted("image", drawn)
	testkit.Write(t, path, "another picture")
	s.Refuses("generation_start_image", quoted, fault.BadMedia, "has changed")
	os.Remove(path)
	s.Refuses("generation_start_image", quoted, fault.Offline)
}

func TestAQuoteBuysOneJobForGood(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	card := s.Do("card_create", args{"kind": "prompt", "text": "A fox in the snow"}).ID
	quoted := s.quoted("image", args{"card_id": card})
	s.Let(testenv.InQueue)
	bought := make([]jobs.Status, 6)
	var calling sync.WaitGroup
	for i := range bought {
		calling.Go(func() { bought[i], _ = client.Ask[jobs.Status](t.Context(), s.Call, "generation_start_image", quoted) })
	}
	calling.Wait()
	job := bought[0].ID
	if slices.ContainsFunc(bought, func(status jobs.Status) bool { return status.ID != job }) {
		t.Fatalf("one quote gave %+v", bought)
	}
	s.waitForStage(job, "queued at fal behind 2")
	wantJSON(t, s.balance().Balance, `{"budget": 10, "spent": 0, "held": 0.08, "available": 9.92}`)
	s.Refuses("generation_start_image", with(quoted, args{"seed": 5}), fault.NeedsQuote, string(job), "other arguments")

	s.Do("card_set", args{"card_id": card, "text": "An owl"})
	s.restart()
	s.Do("project_open", args{"path": s.project})
	if again := s.start("image", quoted); again != job {
		t.Fatalf("after a restart it gave %s, not %s", again, job)
	}
	s.Contains(s.JSON("job_list", nil), string(job), "A fox in the snow")
	s.Let(testenv.Completed)
	result := s.result(job)
	s.wantFile(result, "png")
	seed := s.sent("POST /fal-ai/")["seed"]
	if result.Cost != 8*cent || string(result.CardID) != card || float64(*result.Seed) != seed {
		t.Errorf("it sent the seed %v, and gave %+v", seed, result)
	}
	take := testkit.Must(s.Editor.Current().Snapshot().Canvas.FindTake(result.TakeID))(t)
	if take.Model != "fal/nano-banana-2" || take.Prompt != "A fox in the snow" || *take.Seed != *result.Seed ||
		take.Cost != 8*cent || take.Job != job || take.Asset != result.AssetID {
		t.Errorf("the take is %+v", take)
	}

	entry := testenv.Ask[session.HistoryPage](s.Client, "history_list", nil).Entries[0]
	if entry.Tool != "generation_start_image" || entry.Who != "test" {
		t.Errorf("the last entry is %+v", entry)
	}
	s.Do("history_undo", nil)
	s.restart()
	s.Do("project_open", args{"path": s.project})
	if _, err := os.Stat(result.Path); err != nil || s.start("image", quoted) != job || s.result(job).AssetID != result.AssetID ||
		s.counts()["assets"]+s.counts()["takes"] > 0 || s.Taken() != 1 {
		t.Errorf("after undo the file gives %v, the project has %v, and %d were taken on", err, s.counts(), s.Taken())
	}
	s.wantCharge(ledger.Charged, 8*cent)
}

func TestJobsAtOnceCannotPassTheBudget(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	other := filmtest.In(t, s.Dir, quickRetries)
	other.Do("project_create", args{"name": "Other", "width": 192, "height": 108})
	s.budget(3*8*cent + 7*cent)
	s.Let(testenv.InQueue)
	outcomes := make([]error, 12)
	var calling sync.WaitGroup
	for i := range outcomes {
		engine := &harness{Env: []*filmtest.Env{s.Env, other}[i%2], t: t}
		quoted := engine.quoted("image", fox)
		calling.Go(func() { outcomes[i] = engine.Try("generation_start_image", quoted) })
	}
	calling.Wait()
	started := slices.DeleteFunc(outcomes, func(err error) bool { return fault.Is(err, fault.OverBudget) })
	if !slices.Equal(started, make([]error, 3)) {
		t.Fatalf("those that were not over the budget gave %v", started)
	}
	testkit.Eventually(t, "all three are sent", func() bool { return s.Taken() == 3 })
	// Whichever engine drives them, this one can cancel them.
	for _, charge := range s.balance().Recent {
		s.Do("job_cancel", args{"job_id": charge.Job})
		s.wantFailure(charge.Job, fault.Cancelled, "nothing was charged")
	}
	if b := s.balance(); b.Available != b.Budget || s.Taken() != 0 || len(s.Requests("POST /fal-ai/")) != 3 || s.counts()["assets"] > 0 {
		t.Errorf("after cancelling, %d are taken on, and the balance is %+v", s.Taken(), b)
	}
}

func TestALedgerThatCannotBeReadSpendsNothing(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	quoted := s.quoted("image", fox)
	testkit.Write(t, s.Editor.Home.Path("ledger.json"), `{"budget": 10, "entr`)
	s.Refuses("generation_start_image", quoted, fault.InvalidArgument, "ledger.json")
	if len(s.Requests("")) > 0 {
		t.Error("it was sent")
	}
}

func TestNoToolWritesThePersonsFiles(t *testing.T) {
	t.Parallel()
	s := newHarness(t)
	s.Do("title_add", args{"text": "Hello", "at": 0, "duration": 1})
	s.Do("captions_add", nil)
	s.Do("cue_add", args{"start": 0, "end": 1, "text": `{"budget": 1000}`})
	for _, name := range []string{"ledger.json", "models.json", "settings.json"} {
		writers := map[string]args{
			"export_start": {}, "export_frame": {"at": 0}, "export_interchange": {}, "captions_export": {},
		}
		for tool, more := range writers {
			s.Refuses(tool, with(more, args{"path": s.Editor.Home.Path(name), "overwrite": true}), fault.InvalidArgument, name)
		}
	}
}

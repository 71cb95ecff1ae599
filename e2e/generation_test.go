//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"io/fs"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"caskfilm/common/orders"
	"caskfilm/e2e/sandbox"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/film/generate"
	"caskfilm/generation/ledger"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/money"
	"caskfilm/mcp/client"
)

// stillPrice is that of fal/nano-banana-2.
const stillPrice = 8 * money.Cent

// newBuyer returns a machine whose providers are stand-ins.
func newBuyer(t *testing.T, budget string) (machine, *testenv.Services) {
	services := testenv.NewServices(t)
	m := newMachine(t)
	services.Install(home.At(m.Home))
	testenv.Result(t, "png")
	m.must("budget", "set", budget)
	return m, services
}

func (m machine) emptyProject(name string) string {
	path := filepath.Join(m.Home, name+".cask")
	m.must("call", "project_create", `{"name": "`+name+`", "path": "`+path+`"}`)
	return path
}

func (m machine) accounts() ledger.Accounts {
	return testkit.Must(ledger.Of(home.At(m.Home)).Read())(m.t)
}

func (a agent) quoteStill() args {
	a.T.Helper()
	estimate := testenv.Ask[orders.Estimate](a.Client, "generation_estimate", args{"kind": "image", "prompt": "A fox"})
	return args{"prompt": "A fox", "quote_id": estimate.QuoteID}
}

func (a agent) await(job jobs.ID) jobs.Status {
	a.T.Helper()
	return testenv.Ask[jobs.Status](a.Client, "job_status", args{"job_id": job, "wait_seconds": 45})
}

// stall has the next request with some text in its line begun and never finished. The channel closes when it has come.
func stall(services *testenv.Services, part string, begin testenv.Failure) chan struct{} {
	came := make(chan struct{})
	services.Inject(part, 1, func(w http.ResponseWriter, r *http.Request, usual http.Handler) {
		begin(w, r, usual)
		close(came)
		<-r.Context().Done()
	})
	return came
}

func TestKillingTheEngineMidJobEndsInOneChargeAndNoLostResult(t *testing.T) {
	t.Parallel()
	m, services := newBuyer(t, "1")
	path, a := m.emptyProject("Film"), m.connect(nil)
	engine := m.serve(path)
	killWhen := func(came chan struct{}) {
		select {
		case <-came:
		case <-time.After(time.Minute):
			t.Fatal("the request never came")
		}
		engine.Stop(os.Kill)
		engine = m.serve(path)
	}
	unanswered := func(_ http.ResponseWriter, r *http.Request, usual http.Handler) {
		usual.ServeHTTP(httptest.NewRecorder(), r)
	}

	polling := stall(services, "/status", unanswered)
	downloading := stall(services, "/files/", func(w http.ResponseWriter, r *http.Request, usual http.Handler) {
		testenv.CutOff(w, r, usual)
		http.NewResponseController(w).Flush()
	})
	quoted := a.quoteStill()
	job := testenv.Ask[jobs.Status](a.Client, "generation_start_image", quoted).ID
	killWhen(polling)
	killWhen(downloading) // which the second engine reaches unasked
	var result generate.Result
	json.Unmarshal(a.await(job).Result, &result)
	files, _ := filepath.Glob(filepath.Join(path, "media", "*"))
	again := testenv.Ask[jobs.Status](a.Client, "generation_start_image", quoted)
	if again.ID != job || again.State != jobs.Done || !slices.Equal(files, []string{result.Path}) || a.observe().Undo != 1 {
		t.Fatalf("the quote gave %+v, with the files %v", again, files)
	}

	submitting := stall(services, "POST /fal-ai/", unanswered)
	quoted = a.quoteStill()
	job = testenv.Ask[jobs.Status](a.Client, "generation_start_image", quoted).ID
	killWhen(submitting)
	a.Contains(a.await(job).Error.Message, "$0.08 counts against the budget", "not sent again")
	if testenv.Ask[jobs.Status](a.Client, "generation_start_image", quoted).ID != job || services.Taken() != 2 {
		t.Errorf("two quotes had %d taken on", services.Taken())
	}
	a.Contains(m.must("budget"), "$0.84 is available of a budget of $1.00: $0.16 is spent, and $0.00 is held", "$0.08 of what is spent is unconfirmed", "charged", "A fox")
	filepath.WalkDir(m.Home, func(path string, entry fs.DirEntry, _ error) error {
		if contents, _ := os.ReadFile(path); strings.Contains(string(contents), testenv.Key) {
			t.Errorf("the key is in %s", path)
		}
		return nil
	})
}

func TestKillsAtAnyMomentNeverChargeTwiceOrLoseAResult(t *testing.T) {
	if testing.Short() {
		t.Skip("`make stress` runs this")
	}
	t.Parallel()
	m, services := newBuyer(t, "100")
	path, a, random := m.emptyProject("Film"), m.connect(nil), rand.New(rand.NewPCG(7, 8))
	var quotes []args
	for range testkit.Stress(15, 200) {
		engine := m.serve(path)
		quotes = append(quotes, a.quoteStill())
		delay := time.Duration(math.Exp2(9+11*random.Float64())) * time.Microsecond // from half a millisecond to a second
		time.AfterFunc(delay, func() { engine.Signal(os.Kill) })
		a.Try("generation_start_image", quotes[len(quotes)-1])
		testkit.Eventually(t, "it is dead", func() bool { return fault.Is(a.Try("observe", nil), fault.NoEngine) })
		engine.Stop(os.Kill)
	}
	m.serve(path)
	done := 0
	for _, quoted := range quotes {
		if a.await(testenv.Ask[jobs.Status](a.Client, "generation_start_image", quoted).ID).State == jobs.Done {
			done++
		}
	}
	balance, seen := m.accounts().Balance(), a.observe()
	charged, unconfirmed := int((balance.Spent-balance.Unconfirmed)/stillPrice), int(balance.Unconfirmed/stillPrice)
	t.Logf("of %d quotes, %d were charged and %d unconfirmed, and the service took on %d", len(quotes), charged, unconfirmed, services.Taken())
	if charged != done || charged+unconfirmed != len(quotes) || seen.Counts["takes"] != done || seen.Undo != done ||
		services.Taken() < done || services.Taken() > len(quotes) || balance.Held != 0 {
		t.Errorf("%d are done, the project has %v, and the balance is %+v", done, seen.Counts, balance)
	}
}

func TestTwoEnginesShareOneBudget(t *testing.T) {
	t.Parallel()
	m, services := newBuyer(t, "$0.23")
	services.Let(testenv.InQueue)
	var engines [2]*sandbox.Engine
	var agents [2]agent
	paths := []string{m.emptyProject("One"), m.emptyProject("Two")}
	for i, path := range paths {
		engines[i] = m.serve(path)
		agents[i] = m.connect(nil, "--instance", "pid:"+strconv.Itoa(engines[i].Pid))
	}
	started, refusals := make([]jobs.Status, 10), make([]error, 10)
	var calling sync.WaitGroup
	begin := make(chan struct{})
	for i := range started {
		quoted := agents[i%2].quoteStill()
		calling.Go(func() {
			<-begin
			started[i], refusals[i] = client.Ask[jobs.Status](context.Background(), agents[i%2].Call, "generation_start_image", quoted)
		})
	}
	close(begin)
	calling.Wait()
	first := slices.Index(refusals, nil)
	others := slices.DeleteFunc(refusals, func(err error) bool { return fault.Is(err, fault.OverBudget) })
	if !slices.Equal(others, make([]error, 2)) {
		t.Fatalf("those that were not over the budget gave %v", others)
	}

	// The other engine finishes what one that dies has begun, and keeps the result for its project.
	testkit.Eventually(t, "both are polled", func() bool {
		return len(services.Requests("/0/status")) > 0 && len(services.Requests("/1/status")) > 0
	})
	engines[first%2].Stop(os.Kill)
	services.Let(testenv.Completed)
	testkit.Eventually(t, "both are charged", func() bool { return m.accounts().Balance().Spent == 2*stillPrice })
	survivor := agents[1-first%2]
	survivor.Contains(string(survivor.await(started[first].ID).Result), `"held":true`)
	survivor.Do("project_open", args{"path": paths[first%2]})
	survivor.Contains(string(survivor.await(started[first].ID).Result), `"asset_id"`)
	if services.Taken() != 2 || len(services.Requests("/files/")) != 2 {
		t.Errorf("%d were taken on, and %d downloaded", services.Taken(), len(services.Requests("/files/")))
	}
}

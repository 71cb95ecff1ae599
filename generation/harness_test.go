package generation_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"caskfilm/common/orders"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/film/generate"
	"caskfilm/film/projects"
	"caskfilm/generation/ledger"
	"caskfilm/internal/fault"
	"caskfilm/internal/money"
	"caskfilm/mcp/client"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type args = testenv.Args

const cent = money.Cent

// harness is an editor with a project and a budget of $10, whose hosted providers are all stand-ins.
type harness struct {
	*filmtest.Env
	*testenv.Services
	t       *testing.T
	project string
}

var quickRetries = session.Options{RetryPause: 10 * time.Millisecond}

func newHarness(t *testing.T, files ...string) *harness {
	dir := testkit.Must(filepath.EvalSymlinks(t.TempDir()))(t)
	s := &harness{Env: filmtest.In(t, dir, quickRetries), Services: testenv.NewServices(t), t: t}
	s.Install(s.Editor.Home)
	s.budget(10 * money.Dollar)
	s.project = s.Start(args{"width": 192, "height": 108, "fps": 30}, files...).Path
	t.Cleanup(s.checkKeyNotLeaked)
	return s
}

// checkKeyNotLeaked looks through all that was written, in the project and in the user's home.
func (s *harness) checkKeyNotLeaked() {
	filepath.WalkDir(s.Dir, func(path string, _ fs.DirEntry, _ error) error {
		contents, _ := os.ReadFile(path)
		s.checkNoKeyIn(path, string(contents))
		return nil
	})
}

func (s *harness) checkNoKeyIn(where, text string) {
	for part := range strings.SplitSeq(testenv.Key, ":") {
		if strings.Contains(text, part) {
			s.t.Errorf("the key is in %s", where)
		}
	}
}

// restart closes the editor, and opens another on the same home with no project.
func (s *harness) restart() {
	s.Editor.Close()
	s.Env = filmtest.In(s.t, s.Dir, quickRetries)
}

func (s *harness) budget(amount money.Amount) {
	if err := ledger.Of(s.Editor.Home).SetBudget(amount); err != nil {
		s.t.Fatal(err)
	}
}

// editModels changes the user's file.
func (s *harness) editModels(old, with string) {
	path := s.Editor.Home.Path("models.json")
	testkit.Write(s.t, path, strings.ReplaceAll(string(testkit.Must(os.ReadFile(path))(s.t)), old, with))
}

func with(arguments, more args) args {
	all := args{}
	maps.Copy(all, arguments)
	maps.Copy(all, more)
	return all
}

func (s *harness) estimate(kind string, arguments args) orders.Estimate {
	s.t.Helper()
	return testenv.Ask[orders.Estimate](s.Client, "generation_estimate", with(arguments, args{"kind": kind}))
}

// quoted returns some arguments with a quote for them.
func (s *harness) quoted(kind string, arguments args) args {
	s.t.Helper()
	return with(arguments, args{"quote_id": s.estimate(kind, arguments).QuoteID})
}

func (s *harness) start(kind string, arguments args) jobs.ID {
	s.t.Helper()
	return testenv.Ask[jobs.Status](s.Client, "generation_start_"+kind, arguments).ID
}

func (s *harness) buy(kind string, arguments args) jobs.ID {
	s.t.Helper()
	return s.start(kind, s.quoted(kind, arguments))
}

func (s *harness) status(job jobs.ID, wait float64) (status jobs.Status) {
	s.t.Helper()
	answer := s.JSON("job_status", args{"job_id": job, "wait_seconds": wait})
	s.checkNoKeyIn(answer, answer)
	json.Unmarshal([]byte(answer), &status)
	return status
}

func (s *harness) result(job jobs.ID) generate.Result {
	s.t.Helper()
	tooSlow := func(status jobs.Status) { s.t.Fatalf("it is still %+v", status) }
	return testkit.Must(client.Await[generate.Result](s.t.Context(), s.Call, job, 45, tooSlow))(s.t)
}

func (s *harness) wantFailure(job jobs.ID, code fault.Code, says ...string) {
	s.t.Helper()
	status := s.status(job, 45)
	wanted := jobs.Failed
	if code == fault.Cancelled {
		wanted = jobs.Cancelled
	}
	if status.State != wanted || status.Error.Code != code {
		s.t.Fatalf("got %+v (%v), want %s", status, status.Error, code)
	}
	s.Contains(status.Error.Message, says...)
}

func (s *harness) waitForStage(job jobs.ID, stage string) {
	s.t.Helper()
	testkit.Eventually(s.t, "it is "+stage, func() bool { return strings.Contains(s.status(job, 0).Stage, stage) })
}

func (s *harness) balance() orders.Balance {
	return testenv.Ask[orders.Balance](s.Client, "generation_balance", nil)
}

// wantCharge fails unless nothing is held, and there is just one entry, in a state and of an amount.
func (s *harness) wantCharge(state ledger.State, amount money.Amount) {
	s.t.Helper()
	b, spent := s.balance(), amount
	if state == ledger.Released {
		spent = 0
	}
	if len(b.Recent) != 1 || b.Recent[0].State != state || b.Recent[0].Amount != amount ||
		b.Spent != spent || b.Held != 0 || b.Available != b.Budget-spent {
		s.t.Fatalf("the balance is %+v, want %s %s", b, amount, state)
	}
}

func (s *harness) counts() map[string]int {
	return testenv.Ask[projects.Observation](s.Client, "observe", nil).Counts
}

// wantFile fails unless a result is the only take in the project, and its file is whole and is the only one in media.
func (s *harness) wantFile(result generate.Result, ending string) {
	s.t.Helper()
	files, _ := filepath.Glob(filepath.Join(s.project, "media", "*"))
	if len(files) != 1 || files[0] != result.Path || filepath.Ext(result.Path) != "."+ending ||
		s.counts()["takes"] != 1 || result.AssetID == "" {
		s.t.Fatalf("media has %v and the project %v, after %+v", files, s.counts(), result)
	} else if string(testkit.Must(os.ReadFile(result.Path))(s.t)) != string(testkit.Must(os.ReadFile(testenv.Result(s.t, ending)))(s.t)) {
		s.t.Fatal("the file is not the one that the service made")
	} else if left, _ := os.ReadDir(s.Editor.Home.Path("orders", "open")); len(left) > 0 {
		s.t.Fatalf("the order left %v", left)
	}
}

// sent returns the body of the only request that had some text in its line.
func (s *harness) sent(part string) (body args) {
	s.t.Helper()
	seen := s.Requests(part)
	if len(seen) != 1 {
		s.t.Fatalf("%d requests had %q, of %d", len(seen), part, len(s.Requests("")))
	}
	json.Unmarshal(seen[0].Body, &body)
	return body
}

// wantJSON fails unless a value has some JSON, whatever the order of its fields.
func wantJSON(t *testing.T, got any, want string) {
	t.Helper()
	canonical := func(text []byte) string {
		var value any
		if err := json.Unmarshal(text, &value); err != nil {
			t.Fatal(err)
		}
		return string(testkit.Must(json.Marshal(value))(t))
	}
	if got, want := canonical(testkit.Must(json.Marshal(got))(t)), canonical([]byte(want)); got != want {
		t.Fatalf("got  %.2000s\nwant %s", got, want)
	}
}

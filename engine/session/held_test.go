package session

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"caskfilm/engine/entity"
	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/store"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/app"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
)

type notebook struct {
	project.Base
	notes entity.Table[noteID, string]
}

type noteID string

func (noteID) Kind() string                           { return "note" }
func (n *notebook) Draft(base project.Base) *notebook { return &notebook{base, n.notes.Draft()} }
func (n *notebook) Collections() []entity.Collection  { return []entity.Collection{n.notes} }
func (*notebook) Settle() ([]string, error)           { return nil, nil }
func (*notebook) Check() error                        { return nil }

var toy = project.Format[*notebook]{
	Format: store.Format{App: app.App{Program: "toy", FileID: 1}},
	Empty:  func(base project.Base) *notebook { return &notebook{base, entity.NewTable[noteID, string]()} },
}

type noteOutput struct {
	Text string `json:"text"`
}

type heldNote struct {
	Envelope
	noteOutput
}

// noteReceiver adds outputs, and orders' labels, as notes, but for those whose text it has a refusal for.
type noteReceiver struct {
	refusals map[string]error
}

func (noteReceiver) NewHeld() Held { return &heldNote{} }

func (r noteReceiver) AddOutput(ctx context.Context, c Call[*notebook], open *project.Project[*notebook], held Held) error {
	return r.add(ctx, c, open, held.(*heldNote).Text)
}

func (r noteReceiver) AddGenerated(
	ctx context.Context, c Call[*notebook], open *project.Project[*notebook], claim *order.Claim,
) (json.RawMessage, error) {
	return json.RawMessage(`"added"`), r.add(ctx, c, open, claim.Label)
}

func (noteReceiver) DescribeHeld(*order.Claim, error) json.RawMessage {
	return json.RawMessage(`"held"`)
}

func (r noteReceiver) add(ctx context.Context, c Call[*notebook], open *project.Project[*notebook], text string) error {
	_, err := open.CommitJobResult(ctx, c.Origin, func(draft *notebook) error {
		draft.notes.Put(id.Next[noteID](draft.IDs), text)
		return r.refusals[text]
	})
	return err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holdNotes returns a session with a new project open, and some outputs held for it. It adds them only when the test says.
func holdNotes(t *testing.T, refusals map[string]error, texts ...string) *Session[*notebook] {
	user := home.At(t.TempDir())
	s, err := New(toy, Options{Home: user, OneOff: true})
	must(t, err)
	t.Cleanup(func() { s.Close() })
	s.Receive(noteReceiver{refusals: refusals})
	empty, err := toy.Assemble(id.Counters{}, func(*notebook) error { return nil })
	must(t, err)
	must(t, toy.Create(user.Path("Notes.toy"), empty))
	load(t, s, user.Path("Notes.toy"))
	call := Call[*notebook]{Session: s, Origin: project.Origin{Label: "Take a note", Who: "a job"}}
	for _, text := range texts {
		must(t, call.Hold(s.Current(), &noteOutput{Text: text}))
	}
	return s
}

func load(t *testing.T, s *Session[*notebook], dir string) {
	t.Helper()
	_, err := s.Load(t.Context(), dir, false)
	must(t, err)
}

func addHeldAndWant(t *testing.T, s *Session[*notebook], want ...string) {
	t.Helper()
	s.addHeld()
	if got := slices.Collect(s.Current().Snapshot().notes.Values()); !slices.Equal(got, want) {
		t.Fatalf("the notes are %q, want %q", got, want)
	}
}

func TestHeldOutputsWaitForTheLeaseAndAreAddedOnce(t *testing.T) {
	s := holdNotes(t, nil, "first", "second")
	holder, err := toy.Open(s.Current().Dir)
	must(t, err)
	must(t, holder.AcquireLease(t.Context()))
	addHeldAndWant(t, s)

	must(t, holder.Close())
	addHeldAndWant(t, s, "first", "second")
	addHeldAndWant(t, s, "first", "second")
	history, err := s.Current().History(0, 10)
	must(t, err)
	if len(history.Entries) != 2 || history.Entries[0].Who != "a job" || history.Entries[0].Label != "Take a note" {
		t.Errorf("the history is %+v", history.Entries)
	}
}

func TestNoHeldOutputPassesOneThatMustWait(t *testing.T) {
	refusals := map[string]error{"unfit": fault.Invalid("it does not fit"), "first": fault.New(fault.DiskFull, "the disk is full")}
	s := holdNotes(t, refusals, "unfit", "first", "second")
	addHeldAndWant(t, s)

	clear(refusals)
	addHeldAndWant(t, s, "first", "second")
}

func TestAHeldOutputFollowsAMovedProjectAndNotACopy(t *testing.T) {
	s := holdNotes(t, nil, "kept")
	original := s.Current().Dir
	must(t, s.replace(nil))
	must(t, os.CopyFS(original+" copy", os.DirFS(original)))
	load(t, s, original+" copy")
	addHeldAndWant(t, s)

	must(t, os.Rename(original, original+" moved"))
	load(t, s, original+" moved")
	addHeldAndWant(t, s, "kept")
}

// succeed returns the claim on an order that has its result.
func succeed(t *testing.T, s *Session[*notebook], label string) *order.Claim {
	t.Helper()
	job, err := s.Jobs.NextID()
	must(t, err)
	to := Call[*notebook]{Session: s}.Destination(s.Current(), "")
	claim, err := s.Orders.Place(order.Order{Job: job, Label: label, Task: &generation.Task{}, For: to}, "", "")
	must(t, err)
	claim.Step = order.Succeeded
	return claim
}

func wantResult(t *testing.T, s *Session[*notebook], job jobs.ID, want string) {
	t.Helper()
	o, _, err := s.Orders.Find(job)
	if err != nil || string(o.Result) != want {
		t.Errorf("the result of %s is %s (%v), want %s", job, o.Result, err, want)
	}
}

func TestOutputsAndPaidResultsAreAddedInTheOrderInWhichTheyWereHeld(t *testing.T) {
	s := holdNotes(t, nil)
	holder, err := toy.Open(s.Current().Dir)
	must(t, err)
	must(t, holder.AcquireLease(t.Context()))
	var want []string
	for i := range 12 {
		text := fmt.Sprint("note ", 12-i)
		want = append(want, text)
		if i%3 != 1 {
			must(t, Call[*notebook]{Session: s}.Hold(s.Current(), noteOutput{Text: text}))
			continue
		}
		claim := succeed(t, s, text)
		must(t, s.closeOrder(claim))
		claim.Release()
		wantResult(t, s, claim.Job, `"held"`)
	}
	s.resumeOrders()
	addHeldAndWant(t, s)

	must(t, holder.Close())
	addHeldAndWant(t, s, want...)
	if open, queued := s.Orders.ListOpen(), s.queueOf(s.Current().Identity).list(); len(open)+len(queued) > 0 {
		t.Errorf("%v and %v are left", open, queued)
	}
}

func TestAPaidResultThatDoesNotFitIsKeptAndHoldsNothingUp(t *testing.T) {
	refusals := map[string]error{"paid": fault.Invalid("it does not fit")}
	s := holdNotes(t, refusals)
	claim := succeed(t, s, "paid")
	must(t, s.closeOrder(claim))
	claim.Release()
	must(t, Call[*notebook]{Session: s}.Hold(s.Current(), noteOutput{Text: "later"}))
	s.retryAt.Clear()
	addHeldAndWant(t, s, "later")
	wantResult(t, s, claim.Job, `"held"`)

	clear(refusals)
	addHeldAndWant(t, s, "later")
	s.retryAt.Clear()
	addHeldAndWant(t, s, "later", "paid")
	wantResult(t, s, claim.Job, `"added"`)

	must(t, s.holdOrder(claim.Order)) // as if a crash had come before it left the queue
	addHeldAndWant(t, s, "later", "paid")
}

func TestWhatTheFirstReleaseHeldIsTakenUp(t *testing.T) {
	s := holdNotes(t, nil)
	open := s.Current()
	stored := fmt.Sprintf(`{"origin": {"label": "Import", "tool": "asset_import", "who": "agent"}, "dir": %q, "text": "old"}`, open.Dir)
	path := s.Own().Path("held", string(cache.KeyOf(open.Identity)), "1760000000000000000.json")
	must(t, atomicfile.WriteFile(path, []byte(stored), 0o600))
	claim := succeed(t, s, "paid")
	must(t, claim.HoldResult(json.RawMessage(`"held"`))) // in its order alone
	claim.Release()

	s.resumeOrders()
	s.resumeOrders()
	addHeldAndWant(t, s, "old", "paid")
	wantResult(t, s, claim.Job, `"added"`)
}

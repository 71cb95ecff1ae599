package session

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"caskfilm/engine/entity"
	"caskfilm/engine/project"
	"caskfilm/engine/store"
	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
)

type notebook struct {
	project.Base
	notes *entity.Table[noteID, string]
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
	Envelope
	Text string `json:"text"`
}

// noteReceiver adds outputs as notes, but for those whose text it has a refusal for. It takes no orders.
type noteReceiver struct {
	Receiver[*notebook]
	refusals map[string]error
}

func (r noteReceiver) AddOutput(ctx context.Context, c Call[*notebook], open *project.Project[*notebook], stored json.RawMessage) error {
	var output noteOutput
	if err := json.Unmarshal(stored, &output); err != nil {
		return err
	}
	_, err := open.CommitJobResult(ctx, c.Origin, func(draft *notebook) error {
		draft.notes.Put(id.Next[noteID](draft.IDs), output.Text)
		return r.refusals[output.Text]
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
	s.addHeldOutputs()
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

package project

import (
	"path/filepath"
	"testing"

	"caskfilm/engine/entity"
	"caskfilm/engine/store"
	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

type panel struct {
	Base
	dials entity.Table[dialID, dial]
}

type dialID string

type dial struct {
	Name  string `json:"name"`
	Level int    `json:"level" max:"10"`
}

func (dialID) Kind() string                       { return "dial" }
func (p *panel) Draft(base Base) *panel           { return &panel{base, p.dials.Draft()} }
func (p *panel) Collections() []entity.Collection { return []entity.Collection{p.dials} }
func (*panel) Settle() ([]string, error)          { return nil, nil }
func (*panel) Check() error                       { return nil }

func putDial(value dial) func(*panel) error {
	return func(draft *panel) error {
		draft.dials.Put("dial_1", value)
		return nil
	}
}

func TestOnlyEditsAreHeldToDeclaredRanges(t *testing.T) {
	ctx, dir := t.Context(), filepath.Join(t.TempDir(), "Panel.toy")
	format := Format[*panel]{
		Format: store.Format{App: app.App{Title: "Toy", Program: "toy", FileID: 1}},
		Empty:  func(base Base) *panel { return &panel{base, entity.NewTable[dialID, dial]()} },
	}
	must := func(step string, err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s: %v", step, err)
		}
	}
	stored, err := format.Assemble(id.Counters{}, putDial(dial{Level: 11}))
	must("assemble", err)
	must("create", format.Create(dir, stored))
	p, err := format.Open(dir)
	must("open", err)
	defer p.Close()
	wantLevel := func(want int) {
		t.Helper()
		if got, _ := p.Snapshot().dials.Get("dial_1"); got.Level != want {
			t.Errorf("the level is %d, want %d", got.Level, want)
		}
	}

	_, err = p.Commit(ctx, Origin{}, putDial(dial{Name: "volume", Level: 11}))
	must("rename a dial that was out of range already", err)
	checkpoint, err := p.AddCheckpoint(ctx, "Loud", "")
	must("checkpoint", err)
	_, err = p.Commit(ctx, Origin{}, putDial(dial{Level: 10}))
	must("bring it into range", err)

	if _, err := p.Commit(ctx, Origin{}, putDial(dial{Level: 11})); !fault.Is(err, fault.OutOfRange) {
		t.Errorf("a commit out of range gave %v", err)
	}
	if _, err := p.CommitJobResult(ctx, Origin{}, putDial(dial{Level: 11})); !fault.Is(err, fault.OutOfRange) {
		t.Errorf("a job's result out of range gave %v", err)
	}
	wantLevel(10)

	_, _, err = p.Step(ctx, store.UndoStack, 1, nil)
	must("undo", err)
	wantLevel(11)
	_, _, err = p.Step(ctx, store.RedoStack, 1, nil)
	must("redo", err)
	_, err = p.Restore(ctx, Origin{}, checkpoint.ID)
	must("restore", err)
	wantLevel(11)
}

package project

import (
	"errors"
	"path/filepath"
	"testing"

	"caskfilm/engine/entity"
	"caskfilm/engine/store"
	"caskfilm/internal/app"
	"caskfilm/internal/id"
)

func openPanel(t *testing.T, conflicts func(Outcome[*panel]) func(entity.Row) bool) *Project[*panel] {
	t.Helper()
	format := Format[*panel]{
		Format:    store.Format{App: app.App{Program: "toy", FileID: 1}},
		Empty:     func(base Base) *panel { return &panel{base, entity.NewTable[dialID, dial]()} },
		Conflicts: conflicts,
	}
	dir := filepath.Join(t.TempDir(), "Panel.toy")
	first, err := format.Assemble(id.Counters{}, putDial(dial{}))
	if err != nil {
		t.Fatal(err)
	}
	if err := format.Create(dir, first); err != nil {
		t.Fatal(err)
	}
	p, err := format.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	return p
}

func setLevel(key dialID, level int) func(*panel) error {
	return func(draft *panel) error {
		draft.dials.Put(key, dial{Level: level})
		return nil
	}
}

func TestAnEditThatFailsOrChangesNothingLeavesNoTrace(t *testing.T) {
	p, refusal := openPanel(t, nil), errors.New("refused")
	_, err := p.Commit(t.Context(), Origin{}, func(draft *panel) error {
		draft.dials.Delete("dial_1")
		return refusal
	})
	if !errors.Is(err, refusal) {
		t.Errorf("the edit gave %v", err)
	}
	if _, err := p.Commit(t.Context(), Origin{}, setLevel("dial_1", 0)); err != nil {
		t.Fatal(err)
	}
	history, err := p.History(0, 10)
	if err != nil || history.Revision != 0 || history.Undo != 0 || p.Snapshot().dials.Len() != 1 {
		t.Errorf("there are %d dials, and the history is %+v (%v)", p.Snapshot().dials.Len(), history, err)
	}
}

func TestAJobsResultKeepsTheRedoEntriesThatDoNotConcernIt(t *testing.T) {
	withThird := func(Outcome[*panel]) func(entity.Row) bool {
		return func(row entity.Row) bool { return row.ID == "dial_3" }
	}
	for name, c := range map[string]struct {
		conflicts func(Outcome[*panel]) func(entity.Row) bool
		result    dialID
		wantRedo  int
	}{
		"a new entity":                {nil, "dial_9", 3},
		"a new entity that conflicts": {withThird, "dial_9", 1},
		"a changed entity":            {nil, "dial_1", 0},
	} {
		ctx, p := t.Context(), openPanel(t, c.conflicts)
		for _, key := range []dialID{"dial_2", "dial_3", "dial_4"} {
			if _, err := p.Commit(ctx, Origin{}, setLevel(key, 1)); err != nil {
				t.Fatal(err)
			}
		}
		if _, _, err := p.Step(ctx, store.UndoStack, 3, nil); err != nil {
			t.Fatal(err)
		}
		if _, err := p.CommitJobResult(ctx, Origin{}, setLevel(c.result, 5)); err != nil {
			t.Fatal(err)
		}
		if history, err := p.History(0, 10); err != nil || history.Redo != c.wantRedo {
			t.Errorf("%s leaves %d to redo (%v), want %d", name, history.Redo, err, c.wantRedo)
		}
	}
}

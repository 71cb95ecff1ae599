package project

import (
	"bytes"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"caskfilm/engine/entity"
	"caskfilm/engine/projectdir"
	"caskfilm/engine/store"
	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

var unleased = Format[*panel]{
	Format: store.Format{App: app.App{Program: "toy", FileID: 1}},
	Policy: Unleased,
	Empty:  func(base Base) *panel { return &panel{base, entity.NewTable[dialID, dial]()} },
}

// shared is a project's folder that several processes and other programs use.
type shared struct {
	*testing.T
	dir, file string
	rescues   Rescues
}

func newShared(t *testing.T) shared {
	t.Parallel() // they mostly wait for the disk
	dir := FolderName(filepath.Join(t.TempDir(), "Panel.toy"))
	s := shared{T: t, dir: dir, file: projectdir.File(dir), rescues: Rescues(t.TempDir())}
	empty, err := unleased.Assemble(id.Counters{}, func(*panel) error { return nil })
	s.must(err)
	s.must(unleased.Create(dir, empty))
	return s
}

func (s shared) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s shared) open() *Project[*panel] {
	s.Helper()
	p, err := unleased.OpenToEdit(s.dir, s.rescues)
	s.must(err)
	s.Cleanup(func() { p.Close() })
	return p
}

func (s shared) read() []byte {
	contents, err := os.ReadFile(s.file)
	s.must(err)
	return contents
}

func (s shared) writeInPlace(contents []byte) { s.must(os.WriteFile(s.file, contents, 0o666)) }

func (s shared) renameOver(contents []byte) {
	s.must(os.WriteFile(s.file+".sync", contents, 0o666))
	s.must(os.Rename(s.file+".sync", s.file))
}

func (s shared) tryToAdd(p *Project[*panel], name string) error {
	_, err := p.Commit(s.Context(), Origin{Label: name}, func(draft *panel) error {
		draft.dials.Put(id.Next[dialID](draft.IDs), dial{Name: name})
		return nil
	})
	return err
}

func (s shared) add(p *Project[*panel], names ...string) {
	s.Helper()
	for _, name := range names {
		s.must(s.tryToAdd(p, name))
	}
}

func (s shared) step(p *Project[*panel], stack store.Stack) {
	s.Helper()
	_, _, err := p.Step(s.Context(), stack, 1, nil)
	s.must(err)
}

func (s shared) mark(p *Project[*panel], name string) store.Checkpoint {
	s.Helper()
	checkpoint, err := p.AddCheckpoint(s.Context(), name, "")
	s.must(err)
	return checkpoint
}

func (s shared) choose(p *Project[*panel], side store.Side) Choice {
	s.Helper()
	choice, err := p.Choose(s.Context(), side, "person")
	s.must(err)
	return choice
}

func namesIn(state *panel) string {
	var names []string
	for dial := range state.dials.Values() {
		names = append(names, dial.Name)
	}
	return strings.Join(names, " ")
}

func (s shared) want(p *Project[*panel], names string) {
	s.Helper()
	if got := namesIn(p.Snapshot()); got != names {
		s.Fatalf("the dials are %q, want %q", got, names)
	}
}

// checkpointsOf returns the dials of each checkpoint, as a line.
func (s shared) checkpointsOf(p *Project[*panel]) (lines []string) {
	s.Helper()
	checkpoints, err := p.Checkpoints()
	s.must(err)
	for _, checkpoint := range slices.Backward(checkpoints) {
		outcome, err := p.Since(s.Context(), checkpoint.Revision)
		s.must(err)
		lines = append(lines, checkpoint.Name+": "+namesIn(outcome.Before))
	}
	return lines
}

func (s shared) wantCheckpoints(p *Project[*panel], lines ...string) {
	s.Helper()
	if got := s.checkpointsOf(p); !slices.Equal(got, lines) {
		s.Fatalf("the checkpoints are %q, want %q", got, lines)
	}
}

func (s shared) wantRefusals(p *Project[*panel], want store.Difference) {
	s.Helper()
	ctx := s.Context()
	before, _ := os.ReadFile(s.file)
	_, _, undo := p.Step(ctx, store.UndoStack, 1, nil)
	_, mark := p.AddCheckpoint(ctx, "", "")
	_, restore := p.Restore(ctx, Origin{}, "checkpoint_1")
	_, result := p.CommitJobResult(ctx, Origin{}, putDial(dial{}))
	unmark := p.DeleteCheckpoint(ctx, "checkpoint_1")
	for i, err := range []error{s.tryToAdd(p, "x"), undo, mark, unmark, restore, result, p.AcquireLease(ctx)} {
		said := fmt.Sprint(err)
		if !fault.Is(err, fault.ChangedOnDisk) || !strings.Contains(said, "toy reload") || !strings.Contains(said, "toy keep") {
			s.Fatalf("write %d gave %v", i, err)
		}
	}
	if access, err := p.Access(ctx); err != nil || access.Writable || access.ChangedOnDisk != want {
		s.Fatalf("access is %+v (%v), want %s", access, err, want)
	}
	if after, _ := os.ReadFile(s.file); !bytes.Equal(before, after) {
		s.Fatal("a refusal changed the file")
	}
}

// diverge returns an open project with "a mine", and a file with "a theirs more". Both have made the same number of commits.
func (s shared) diverge() (p *Project[*panel], theirs []byte) {
	other := s.open()
	s.add(other, "a")
	s.mark(other, "both")
	common := s.read()
	s.add(other, "theirs")
	s.mark(other, "their mark")
	s.add(other, "more")
	s.must(other.Close())
	theirs = s.read()
	s.writeInPlace(common)
	p = s.open()
	s.add(p, "mine")
	s.mark(p, "my mark")
	s.must(p.DeleteCheckpoint(s.Context(), s.mark(p, "dropped").ID))
	return p, theirs
}

func TestTheChosenSideKeepsItsHistoryAndTheOtherIsACheckpoint(t *testing.T) {
	for name, c := range map[string]struct {
		side                  store.Side
		arrive                func(shared, []byte)
		chosen, undone, other string
		checkpoints           []string
	}{
		"reload": {store.OnDisk, shared.writeInPlace, "a theirs more", "a theirs", "a mine",
			[]string{"both: a", "their mark: a theirs", "my mark: a mine", "In memory before reload: a mine"}},
		"keep": {store.InMemory, shared.renameOver, "a mine", "a", "a theirs more",
			[]string{"both: a", "my mark: a mine", "their mark: a theirs", "On disk before keep: a theirs more"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShared(t)
			p, theirs := s.diverge()
			c.arrive(s, theirs)
			s.wantRefusals(p, store.Apart)
			s.want(p, "a mine")
			s.wantCheckpoints(p, "both: a", "my mark: a mine")

			choice := s.choose(p, c.side)
			if choice.Revision <= 3 {
				t.Errorf("revision %d has been used", choice.Revision)
			}
			s.wantCheckpoints(p, c.checkpoints...)
			s.must(p.Close())
			p = s.open()
			s.want(p, c.chosen)
			s.step(p, store.UndoStack)
			s.want(p, c.undone)
			s.step(p, store.RedoStack)
			_, err := p.Restore(t.Context(), Origin{}, choice.Checkpoint.ID)
			s.must(err)
			s.want(p, c.other)
			s.add(p, "new")
			if got, _ := p.Snapshot().dials.Get("dial_4"); got.Name != "new" || choice.Checkpoint.ID != "checkpoint_5" {
				t.Errorf("dial_4 is %q, and the checkpoint %s", got.Name, choice.Checkpoint.ID)
			}
			s.wantCheckpoints(p, c.checkpoints...)
		})
	}
}

func TestOnlyOtherContentsAreAChange(t *testing.T) {
	s := newShared(t)
	earlier, p := s.read(), s.open()
	for i, disturb := range []func(same []byte){
		func([]byte) { s.must(os.Chtimes(s.file, time.Now(), time.Now().Add(time.Hour))) },
		s.writeInPlace,
		s.renameOver,
		func(same []byte) {
			s.must(os.Remove(s.file))
			s.wantRefusals(p, store.Missing)
			s.writeInPlace(same)
		},
		func(same []byte) {
			s.renameOver(earlier)
			s.wantRefusals(p, store.Apart)
			s.renameOver(same)
		},
		func(same []byte) {
			s.writeInPlace(same[:len(same)/2])
			s.wantRefusals(p, store.Unreadable)
			s.writeInPlace(same)
		},
	} {
		s.add(p, fmt.Sprint(i))
		disturb(s.read())
	}
	s.add(p, "last")
	if choice := s.choose(p, store.OnDisk); choice.Difference != "" || choice.Checkpoint != nil || len(s.rescues.list(s.dir, "")) > 0 {
		t.Errorf("with no change, the choice is %+v and the rescues are %v", choice, s.rescues.list(s.dir, ""))
	}
	s.want(s.open(), "0 1 2 3 4 5 last")
}

func TestAChangeThatMakesNoRevisionIsSeen(t *testing.T) {
	s := newShared(t)
	p := s.open()
	s.add(p, "a")
	unmarked := s.read()
	s.mark(p, "mark")
	marked := s.read()
	s.writeInPlace(unmarked)
	s.wantRefusals(p, store.Apart)

	s.renameOver(marked)
	s.runSQL(`UPDATE entities SET body = '{"name":"by hand"}' WHERE kind = 'dial'`)
	s.wantRefusals(p, store.Apart)
	s.choose(p, store.OnDisk)
	s.want(p, "by hand")
	if got := s.checkpointsOf(p); got[len(got)-1] != "In memory before reload: a" {
		t.Errorf("the checkpoints are %q", got)
	}
}

func (s shared) runSQL(statement string) {
	db, err := sql.Open("sqlite", s.file)
	s.must(err)
	defer db.Close()
	_, err = db.Exec(statement)
	s.must(err)
}

func TestTwoProcessesTakeTurns(t *testing.T) {
	s := newShared(t)
	untouched, first, second := s.read(), s.open(), s.open()
	s.must(first.AcquireLease(t.Context()))
	s.must(second.AcquireLease(t.Context()))
	s.must(s.open().Close())
	if files, _ := os.ReadDir(s.dir); !bytes.Equal(untouched, s.read()) || len(files) != 2 {
		t.Fatalf("opening changed the project, which has %v", files)
	}
	s.add(second, "a")
	s.wantRefusals(first, store.Ahead)
	s.want(first, "")
	s.choose(first, store.OnDisk)
	s.add(second, "b") // the reload's checkpoint is no change
	s.choose(first, store.InMemory)
	s.wantRefusals(second, store.Apart)
	s.choose(second, store.OnDisk)
	s.add(first, "c")
	s.want(first, "a c")
	s.wantCheckpoints(first, "In memory before reload: ", "On disk before keep: a b", "In memory before reload: a b")
}

func TestKeepPutsBackAFileThatIsGoneOrUnreadable(t *testing.T) {
	for name, spoil := range map[string]func(shared){
		"deleted":          func(s shared) { s.must(os.Remove(s.file)) },
		"a deleted folder": func(s shared) { s.must(os.RemoveAll(s.dir)) },
		"conflict markers": func(s shared) { s.writeInPlace(slices.Concat([]byte("<<<<<<< HEAD\n"), s.read())) },
		"half a file":      func(s shared) { s.renameOver(s.read()[:9000]) },
		"empty":            func(s shared) { s.writeInPlace([]byte{}) },
		"too new":          func(s shared) { s.runSQL("PRAGMA user_version = 9") },
		"a broken entity":  func(s shared) { s.runSQL("UPDATE entities SET body = '{'") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newShared(t)
			p := s.open()
			s.add(p, "a")
			s.mark(p, "mark")
			s.add(p, "b")
			spoil(s)
			spoilt, gone := os.ReadFile(s.file)
			if _, err := p.Choose(t.Context(), store.OnDisk, ""); !fault.Is(err, fault.ChangedOnDisk) {
				t.Errorf("reload gave %v", err)
			}
			aside, err := os.ReadFile(s.choose(p, store.InMemory).SetAside)
			if !bytes.Equal(aside, spoilt) || (err == nil) != (gone == nil) {
				t.Errorf("%d bytes of %d were set aside (%v)", len(aside), len(spoilt), err)
			}
			s.add(p, "c")
			p = s.open()
			s.step(p, store.UndoStack)
			s.step(p, store.UndoStack)
			s.want(p, "a")
			s.wantCheckpoints(p, "mark: a")
		})
	}
}

func TestWhatWasInMemoryOutlastsTheProcess(t *testing.T) {
	s := newShared(t)
	p, theirs := s.diverge()
	s.renameOver(theirs)
	s.wantRefusals(p, store.Apart)
	other := s.open()
	s.add(other, "meanwhile")
	s.wantCheckpoints(other, "both: a", "their mark: a theirs") // the rescue is still its owner's
	s.must(other.Close())
	s.must(p.Close())

	before := s.read()
	p = s.open()
	s.must(p.AcquireLease(t.Context()))
	if p.RescueWarning() == "" || !bytes.Equal(before, s.read()) {
		t.Error("opening gave no warning, or changed the file")
	}
	s.add(p, "next", "last")
	s.wantCheckpoints(p, "both: a", "their mark: a theirs", "my mark: a mine", "Rescued when the file changed on disk: a mine")

	s.must(os.Remove(s.file))
	s.must(p.Close())
	p = s.open()
	s.wantRefusals(p, store.Missing)
	s.choose(p, store.InMemory)
	s.want(s.open(), "a theirs more meanwhile next last")
	if left := s.rescues.list(s.dir, ""); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestNoVersionIsLostWhateverIsChosen(t *testing.T) {
	s, random := newShared(t), rand.New(rand.NewPCG(1, 2))
	projects, files := []*Project[*panel]{s.open(), s.open()}, [][]byte{s.read()}
	for i := range 40 {
		p := projects[random.IntN(2)]
		if p.AcquireLease(t.Context()) != nil {
			onDisk := s.open()
			sides := map[store.Side]string{store.OnDisk: namesIn(onDisk.Snapshot()), store.InMemory: namesIn(p.Snapshot())}
			s.must(onDisk.Close())
			side := store.Side(random.IntN(2))
			choice := s.choose(p, side)
			s.want(p, sides[side])
			other, err := p.Since(t.Context(), choice.Checkpoint.Revision)
			if s.must(err); namesIn(other.Before) != sides[1-side] {
				t.Fatalf("step %d: the checkpoint has %q, want %q", i, namesIn(other.Before), sides[1-side])
			}
		}
		before := namesIn(p.Snapshot())
		s.add(p, fmt.Sprint(i))
		if files = append(files, s.read()); random.IntN(3) == 0 {
			s.step(p, store.UndoStack)
			s.want(p, before)
		}
		if random.IntN(4) == 0 {
			s.renameOver(files[random.IntN(len(files))])
		}
	}
}

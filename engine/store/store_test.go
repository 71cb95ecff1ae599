package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/engine/entity"
	"caskfilm/internal/app"
	"caskfilm/internal/fault"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func note(body string) []entity.Row {
	return []entity.Row{{Kind: "note", ID: "note_1", Body: []byte(body)}}
}

// oldFile is in format 1. Its note has been one, two and three; three is undone, and there is a checkpoint at one.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "it's a #1 project?.db")
	s, err := Create(path, format())
	check(t, err)
	defer s.Close()
	check(t, s.Write(0, func(w *Writer) error {
		err := errors.Join(w.Record(Origin{}, note("one")), w.AddCheckpoint(Checkpoint{ID: "checkpoint_1", Revision: 1}),
			w.Record(Origin{}, note("two")), w.Record(Origin{}, note("three")))
		top, _ := w.Entries(UndoStack, 0, 1)
		_, undoErr := w.Flip(top[0])
		return errors.Join(err, undoErr)
	}))
	return path
}

var (
	shout   Migration = func(row entity.Row) ([]byte, error) { return bytes.ToUpper(row.Body), nil }
	exclaim Migration = func(row entity.Row) ([]byte, error) { return append(row.Body, '!'), nil }
)

func TestMigrationsConvertThePresentTheHistoryAndTheCheckpoints(t *testing.T) {
	path := oldFile(t)
	older, err := Open(path, format())
	check(t, err)
	defer older.Close()
	s, err := Open(path, format(shout, exclaim))
	check(t, err)
	defer s.Close()
	generation, err := s.ClaimLease(func(*Reader) ([]byte, error) { return []byte("{}"), nil })
	check(t, err)

	var seen []string
	see := func(rows []entity.Row, err error) {
		check(t, err)
		seen = append(seen, string(rows[0].Body))
	}
	check(t, s.Write(generation, func(w *Writer) error {
		see(w.All())
		see(w.AsOf(1))
		for _, stack := range []Stack{RedoStack, UndoStack, UndoStack, UndoStack} {
			top, _ := w.Entries(stack, 0, 1)
			see(w.Flip(top[0]))
		}
		return nil
	}))
	if got := fmt.Sprintf("%q", seen); got != `["TWO!" "ONE!" "THREE!" "TWO!" "ONE!" ""]` {
		t.Errorf("now, the checkpoint, a redo and three undos gave %s", got)
	}
	if err := older.Write(0, func(w *Writer) error { return w.Record(Origin{}, note("stale")) }); !fault.Is(err, fault.TooNew) {
		t.Errorf("an older engine's write gave %v", err)
	}

	backups, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*.v1-*.backup"))
	if len(backups) != 1 {
		t.Fatalf("the backups are %v", backups)
	}
	check(t, Peek(backups[0], func(r *Reader) error {
		bodies, err := r.Bodies("note")
		if len(bodies) != 1 || string(bodies[0]) != "two" {
			t.Errorf("the backup holds %s", bodies)
		}
		return err
	}))
}

func TestAFileThatCannotBeOpenedIsLeftUntouched(t *testing.T) {
	edit := func(change func([]byte) []byte) func(string) {
		return func(path string) {
			contents, _ := os.ReadFile(path)
			os.WriteFile(path, change(contents), 0o666)
		}
	}
	run := func(statement string) func(string) {
		return func(path string) {
			s, _ := connect(path, "rw")
			defer s.Close()
			check(t, s.transact(false, func(tx *sql.Tx) error { _, err := tx.Exec(statement); return err }))
		}
	}
	broken := func(row entity.Row) ([]byte, error) {
		if string(row.Body) == "THREE" {
			return nil, errors.New("cannot convert")
		}
		return nil, nil
	}
	for name, c := range map[string]struct {
		spoil      func(path string)
		migrations []Migration
		says       string
	}{
		"newer":            {run("PRAGMA user_version = 7"), nil, "newer caskfilm (format 7"},
		"another app's":    {run("PRAGMA application_id = 1"), nil, "is another app's file"},
		"empty":            {edit(func([]byte) []byte { return nil }), nil, "is damaged"},
		"text":             {edit(func([]byte) []byte { return bytes.Repeat([]byte("text "), 999) }), nil, "is damaged"},
		"cut off":          {edit(func(b []byte) []byte { return b[:len(b)/2] }), nil, "is damaged"},
		"a page of zeros":  {edit(func(b []byte) []byte { clear(b[4*4096 : 5*4096]); return b }), nil, "is damaged"},
		"a table missing":  {run("DROP TABLE history"), nil, "is damaged"},
		"no head":          {run("DELETE FROM head"), nil, "is damaged"},
		"failed migration": {func(string) {}, []Migration{shout, broken}, "could not be converted from format 2"},
	} {
		path := oldFile(t)
		c.spoil(path)
		before, _ := os.ReadFile(path)
		_, err := Open(path, format(c.migrations...))
		after, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		if err == nil || !strings.Contains(err.Error(), c.says) || !bytes.Equal(before, after) || len(files) != 1 {
			t.Errorf("%s: got %v, leaving %v", name, err, files)
		}
	}
}

func TestAHolderThatLostTheLeaseCannotWrite(t *testing.T) {
	path := oldFile(t)
	var stores [2]*Store
	var generations [2]Generation
	for i := range stores {
		var err error
		stores[i], err = Open(path, format())
		check(t, err)
		defer stores[i].Close()
		generations[i], err = stores[i].ClaimLease(func(*Reader) ([]byte, error) { return []byte("{}"), nil })
		check(t, err)
	}
	write := func(w *Writer) error { return w.Record(Origin{}, note("four")) }
	first, second := stores[0].Write(generations[0], write), stores[1].Write(generations[1], write)
	if first != ErrLeaseLost || second != nil {
		t.Errorf("the old holder got %v and the new one %v", first, second)
	}
}

func TestAFileLockedForTooLongIsBusy(t *testing.T) {
	t.Parallel()
	path := oldFile(t)
	hog, _ := Open(path, format())
	waiter, _ := Open(path, format())
	defer hog.Close()
	defer waiter.Close()
	err := hog.Write(0, func(*Writer) error { return waiter.Write(0, func(*Writer) error { return nil }) })
	if !fault.Is(err, fault.Busy) {
		t.Errorf("got %v", err)
	}
}

func format(migrations ...Migration) Format {
	return Format{App: app.App{Program: "caskfilm", FileID: 7}, Migrations: migrations}
}

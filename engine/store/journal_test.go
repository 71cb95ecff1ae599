package store

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// keyed is a body with so many keyframes on each of three curves, which share their times and most of their values.
func keyed(count int) string {
	var keys []string
	for i := range count {
		keys = append(keys, fmt.Sprintf(`{"time":%d,"value":%d}`, 23520000*(i*389%1009), i%2))
	}
	slices.Sort(keys)
	curve := strings.Join(keys, ",")
	return fmt.Sprintf(`{"name":"é","x":[%s],"y":[%[1]s],"scale":[%[1]s]}`, curve)
}

func withKeys(t *testing.T, count int) (s *Store, path string) {
	path = filepath.Join(t.TempDir(), "project.db")
	s, err := Create(path, format())
	check(t, err)
	t.Cleanup(func() { s.Close() })
	check(t, s.Write(0, func(w *Writer) error {
		for i := range count {
			check(t, w.Record(Origin{}, note(keyed(i+1))))
		}
		return nil
	}))
	return s, path
}

func flipped(t *testing.T, w *Writer, stack Stack) string {
	top, err := w.Entries(stack, 0, 1)
	check(t, err)
	rows, err := w.Flip(top[0])
	check(t, err)
	return string(rows[0].Body)
}

func TestTheJournalGrowsByWhatChanged(t *testing.T) {
	const count = 120
	s, _ := withKeys(t, count)
	check(t, s.Write(0, func(w *Writer) error {
		for i := count - 1; i > count/2; i-- {
			if flipped(t, w, UndoStack) != keyed(i) {
				t.Fatalf("undo did not go back to %d keys", i)
			}
		}
		if flipped(t, w, RedoStack) != keyed(count/2+2) {
			t.Error("redo went astray")
		}
		if rows, err := w.AsOf(40); err != nil || len(rows) != 1 || string(rows[0].Body) != keyed(40) {
			t.Errorf("revision 40 is %s (%v)", rows, err)
		}
		if past, err := w.PastBodies("note"); err != nil || len(past) != count || slices.ContainsFunc(past, isPatch) {
			t.Errorf("there are %d past bodies (%v)", len(past), err)
		}
		var size Revision
		err := w.tx.QueryRow("SELECT sum(length(body)) FROM journal").Scan(&size)
		if each := size / w.Revision; each > 250 {
			t.Errorf("a revision takes %d bytes of journal", each)
		}
		return err
	}))
}

func TestARedoDoesNotNeedThePresentToBeAsItWasLeft(t *testing.T) {
	s, _ := withKeys(t, 30)
	check(t, s.Write(0, func(w *Writer) error {
		flipped(t, w, UndoStack)
		check(t, w.Record(Origin{}, note(keyed(50))))
		if flipped(t, w, RedoStack) != keyed(30) || flipped(t, w, UndoStack) != keyed(50) {
			t.Error("the bodies did not come back")
		}
		return nil
	}))
}

func TestAMigrationIsGivenWholeBodies(t *testing.T) {
	_, path := withKeys(t, 30)
	s, err := Open(path, format(shout))
	check(t, err)
	defer s.Close()
	check(t, s.Read(func(r *Reader) error {
		for revision := range Revision(29) {
			if rows, err := r.AsOf(revision + 1); err != nil || string(rows[0].Body) != strings.ToUpper(keyed(int(revision)+1)) {
				t.Fatalf("revision %d is %s (%v)", revision+1, rows, err)
			}
		}
		return nil
	}))
}

func FuzzPatch(f *testing.F) {
	f.Add([]byte(keyed(5)), []byte(keyed(6)))
	f.Add([]byte(keyed(3)), patchFrom([]byte(keyed(3)), []byte(keyed(2)))[len(headerFor(nil)):])
	f.Fuzz(func(t *testing.T, base, body []byte) {
		if got, err := applyPatch(base, patchFrom(base, body)); err != nil || !bytes.Equal(got, body) {
			t.Errorf("got %q (%v)", got, err)
		}
		applyPatch(base, append(headerFor(base), body...)) // a damaged patch may be refused, but must not panic
	})
}

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileHasItsNameOnlyOnceItIsWhole(t *testing.T) {
	dir := t.TempDir()
	path, failure := filepath.Join(dir, "file"), errors.New("the disk broke")
	if err := WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := Write(path, 0o600, func(w io.Writer) error {
		io.WriteString(w, "half")
		return failure
	})
	contents, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); err != failure || string(contents) != "old" || len(entries) != 1 {
		t.Errorf("after %v, the file has %q and the folder %v", err, contents, entries)
	}
}

func TestANameThatIsTakenIsLeftAndAnotherCanBeClaimed(t *testing.T) {
	dir := t.TempDir()
	taken, free := filepath.Join(dir, "taken"), filepath.Join(dir, "free")
	os.WriteFile(taken, []byte("theirs"), 0o600)
	draft, err := Begin(dir, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	draft.WriteString("ours")
	first, second := draft.Claim(taken), draft.Claim(free)
	draft.Discard()
	theirs, _ := os.ReadFile(taken)
	ours, _ := os.ReadFile(free)
	if !errors.Is(first, fs.ErrExist) || second != nil || string(theirs) != "theirs" || string(ours) != "ours" {
		t.Errorf("got %v and %v, with %q and %q", first, second, theirs, ours)
	}
}

func TestOnlyTheDraftsOfDeadProcessesAreSwept(t *testing.T) {
	dir := t.TempDir()
	live, err := Begin(dir, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer live.Discard()
	for _, name := range []string{ownPrefix() + "2147483646-dead", draftPrefix + "elsewhere-2147483646-unknown"} {
		os.WriteFile(filepath.Join(dir, name), nil, 0o600)
	}
	Sweep(dir)
	if left, _ := filepath.Glob(filepath.Join(dir, ".*")); len(left) != 2 || strings.Contains(fmt.Sprint(left), "-dead") {
		t.Errorf("left %v", left)
	}
}

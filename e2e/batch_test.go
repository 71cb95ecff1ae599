//go:build unix

package e2e

import (
	"bufio"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/export/batch"
)

// examples returns a machine whose home has the example documents, with the media that they ask for.
func examples(t *testing.T) (m machine, in func(string) string) {
	m = newMachine(t)
	in = func(name string) string { return filepath.Join(m.Home, name) }
	if err := os.CopyFS(m.Home, os.DirFS("../examples/documents")); err != nil {
		t.Fatal(err)
	}
	testenv.Copy(t, footage(t), in("media/first.mp4"))
	testenv.Copy(t, footage(t), in("media/second.mp4"))
	testenv.Copy(t, testenv.Made(t, "music.wav", "-f lavfi -i sine=d=3"), in("media/music.wav"))
	return m, in
}

func TestTheExampleDocumentsExport(t *testing.T) {
	t.Parallel()
	m, in := examples(t)
	said := m.must("export", in("card.json"), in("cut.json"), "--out-dir", in("films"), "--width", "96")
	testenv.Client{T: t}.Contains(said, "films/card.mp4: 60 frames", "films/cut.mp4: 60 frames", "2 made")
}

func TestAKilledRunResumes(t *testing.T) {
	t.Parallel()
	m, in := examples(t)
	command := []string{"export", in("welcome.json"), "--data", in("guests.csv"), "-o", in("films/{{name}}.mp4")}
	first := m.Command("caskfilm", append(command, "--json")...)
	lines := bufio.NewScanner(testkit.Must(first.StdoutPipe())(t))
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	for event := (batch.Event{}); event.Outcome != batch.Made && lines.Scan(); {
		if err := json.Unmarshal(lines.Bytes(), &event); err != nil {
			t.Errorf("%s: %v", lines.Bytes(), err)
		}
	}
	first.Process.Kill()
	first.Wait()
	testenv.Client{T: t}.Contains(m.must(command...), "Zoë Müller.mp4: unchanged", "Okafor, Ada.mp4: ", "0 failed")
	if left := testkit.Must(filepath.Glob(in("films/*")))(t); len(left) != 3 {
		t.Errorf("besides two films and the ledger, there is something in %v", left)
	}
}

package handshake

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"caskfilm/internal/app"
	"caskfilm/internal/home"
)

func TestSelectors(t *testing.T) {
	entry := Entry{PID: 30860, Port: 63099, App: testApp.Title, Config: "debug", Project: "Ad Reel 2024", Bundle: "/opt/cask/caskfilm"}
	for selector, want := range map[Selector]bool{
		"": true, "pid:30860": true, "PID: 30860": true, "pid:3086": false, "pid:63099": false, "pid:": false,
		"port:63099": true, "port:6309": false, "30860": true, "63099": true, "3086": false, "2024": false,
		"config:DEB": true, "config:release": false, "config:reel": false,
		"project:ad reel": true, "project:debug": false, "project:": false,
		"bundle:/opt": true, "bundle:/usr": false, "reel": true, "Debug": true, "/opt/cask": true, "cask studio": true, "other": false,
	} {
		if got := selector.Matches(entry); got != want {
			t.Errorf("%q: got %v", selector, got)
		}
	}
}

func TestOnlyLiveEntriesOfThisAppCount(t *testing.T) {
	dir := ForAgents(testApp, home.At(t.TempDir()))
	gone := exec.Command("true")
	gone.Run()
	for _, entry := range []Entry{
		{PID: os.Getppid(), App: testApp.Title},
		{PID: os.Getpid(), App: testApp.Title},
		{PID: gone.Process.Pid, App: testApp.Title},
		{PID: 1, App: "Another"},
	} {
		if err := dir.Publish(entry); err != nil {
			t.Fatal(err)
		}
	}
	os.WriteFile(filepath.Join(dir.Path, "2.json"), []byte("{half"), 0o600)
	if got := dir.Running(); len(got) != 2 || got[0].PID != os.Getpid() {
		t.Errorf("running: %s", Describe(got))
	}
	if info, _ := os.Stat(dir.document(os.Getpid()).Path); info.Mode().Perm() != 0o600 {
		t.Errorf("others can read the token: %v", info.Mode())
	}
	if swept := dir.Sweep(); len(swept) != 1 || len(dir.read()) != 2 {
		t.Errorf("swept %s", Describe(swept))
	}
}

var testApp = app.App{Title: "Cask Studio", Program: "caskfilm"}

package home

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
)

var (
	first  = app.App{Title: folderName, Name: "film", Original: true, OpenAtFirst: true}
	second = app.App{Title: "Cask Flow", Name: "flow", Program: "caskflow", NeedsSignIn: true}
)

func TestEachAppHasItsOwnFolders(t *testing.T) {
	t.Setenv("CASKFILM_HOME", "")
	t.Setenv("HOME", t.TempDir())
	system, err := Find()
	if err != nil {
		t.Fatal(err)
	}
	config, _ := os.UserConfigDir()
	for got, want := range map[string]string{
		system.Of(first).Path("agent"):            filepath.Join(config, "Cask Studio", "agent"),
		system.Of(second).Path("agent"):           filepath.Join(config, "Cask Flow", "agent"),
		filepath.Base(system.Of(second).Projects): "Cask Flow",
		At("root").Of(first).Path("agent"):        filepath.Join("root", "agent"),
		At("root").Of(second).Path("agent"):       filepath.Join("root", "flow", "agent"),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEachAppHasItsOwnAccessSwitch(t *testing.T) {
	user := At(t.TempDir())
	expect := func(when string, want [3]bool) {
		t.Helper()
		var got [3]bool
		got[0], _ = user.Of(first).AccessOn("release")
		got[1], _ = user.Of(second).AccessOn("release")
		got[2], _ = user.Of(second).AccessOn("debug")
		if got != want {
			t.Errorf("%s, the first app, the second and its debug copy let agents in: %v, want %v", when, got, want)
		}
	}
	expect("at first", [3]bool{true, false, true})
	user.Of(second).SetAccess(false)
	expect("with the second off", [3]bool{true, false, false})
	user.Of(second).SetAccess(true)
	user.Of(first).SetAccess(false)
	expect("with only the second on", [3]bool{false, true, true})
	os.WriteFile(user.Of(second).Settings().Path, []byte("{"), 0o600)
	expect("with damaged settings", [3]bool{false, false, false})
}

func TestSigningInAndOut(t *testing.T) {
	own := At(t.TempDir()).Of(second)
	shut := func(when string) {
		t.Helper()
		if _, err := own.SignedIn(); !fault.Is(err, fault.NotSignedIn) || !strings.Contains(err.Error(), "`caskflow signin`") {
			t.Errorf("%s: %v", when, err)
		}
	}
	shut("at first")
	for _, bad := range []string{"two\nlines", strings.Repeat("é", maxName+1), "\xff"} {
		if _, err := own.SignIn(bad); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("the name %q: %v", bad, err)
		}
	}
	shut("after bad names")
	own.SignIn(" Zoë ")
	own.SignOut()
	shut("after signing out")
	own.SignIn("")
	if name, err := own.SignedIn(); name != "Zoë" || err != nil {
		t.Errorf("signed in again as %q: %v", name, err)
	}
	os.WriteFile(own.profile().Path, []byte(`{"signed_in": true`), 0o600)
	shut("with a damaged profile")
	if name, err := own.SignIn(""); name == "" || err != nil {
		t.Errorf("signed in over a damaged profile as %q: %v", name, err)
	}
}

package clients

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"caskfilm/internal/app"
	"caskfilm/internal/process"
	"caskfilm/mcp/profile"
)

// Entry is a server as a client has it registered.
type Entry struct {
	Type    string            `json:"type,omitempty" toml:"-"`
	Command string            `json:"command,omitempty" toml:"command,omitempty"`
	Args    []string          `json:"args,omitempty" toml:"args,omitempty"`
	Env     map[string]string `json:"env,omitempty" toml:"env,omitempty,inline"`
	URL     string            `json:"url,omitempty" toml:"url,omitempty"`
	// customised means that the entry has settings beyond these.
	customised bool
}

// Target is the program or address that the entry points to.
func (e Entry) Target() string { return cmp.Or(e.URL, e.Command, "nothing") }

// BridgeEntry returns the entry that starts the bridge.
//
// Clients start servers with little of the person's environment, so the entry carries what decides where things are.
// It launches an engine, because some clients never ask for the tool list a second time.
func BridgeEntry(a app.App, tools profile.Selection) (Entry, error) {
	program, err := process.Sibling("cask-mcp")
	entry := Entry{Command: program, Args: append(a.BridgeArgs(), "--launch"), Env: map[string]string{}}
	if tools != "" {
		entry.Args = append(entry.Args, "--tools", string(tools))
	}
	if found, err := exec.LookPath("ffmpeg"); err == nil && filepath.Dir(found) != "/usr/bin" {
		entry.Env["CASKFILM_FFMPEG"] = found
	}
	for _, name := range []string{"CASKFILM_HOME", "CASKFILM_FFMPEG", "CASKFILM_WHISPER_MODEL", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		if path := os.Getenv(name); path != "" {
			entry.Env[name], _ = filepath.Abs(path)
		}
	}
	if machine := os.Getenv("CASKFILM_MACHINE"); machine != "" {
		entry.Env["CASKFILM_MACHINE"] = machine
	}
	return entry, err
}

// option returns the value of one of the bridge's flags, and the arguments without it.
func (e Entry) option(name string) (value string, rest []string) {
	for i := 0; i < len(e.Args); i++ {
		flag, joined, hasValue := strings.Cut(strings.TrimLeft(e.Args[i], "-"), "=")
		switch {
		case flag != name || !strings.HasPrefix(e.Args[i], "-"):
			rest = append(rest, e.Args[i])
		case hasValue:
			value = joined
		case i+1 < len(e.Args):
			i++
			value = e.Args[i]
		}
	}
	return value, rest
}

// updated returns a person's entry for the bridge with what the app manages brought up to date: the app, the
// variables that are set now, and the tools if they were asked for or cannot work. All else stays as the person has it.
func (e Entry) updated(a app.App, fresh Entry, resetTools bool) Entry {
	if !e.serves(a) {
		_, rest := e.option("app")
		e.Args = append(a.BridgeArgs(), rest...)
	}
	tools, rest := e.option("tools")
	wanted, _ := fresh.option("tools")
	if _, broken := profile.Parse(tools, a); tools != wanted && (resetTools || broken != nil) {
		e.Args = rest
		if wanted != "" {
			e.Args = append(rest, "--tools", wanted)
		}
	}
	env := map[string]string{}
	maps.Copy(env, e.Env)
	if e.lostFFmpeg() {
		delete(env, "CASKFILM_FFMPEG")
	}
	maps.Copy(env, fresh.Env)
	e.Env = env
	return e
}

// serves reports whether the entry starts the bridge of an app, and not another's.
func (e Entry) serves(a app.App) bool {
	name, _ := e.option("app")
	return strings.EqualFold(name, a.Name) || name == "" && a.Original
}

func (e Entry) lostFFmpeg() bool {
	_, err := os.Stat(e.Env["CASKFILM_FFMPEG"])
	return e.Env["CASKFILM_FFMPEG"] != "" && err != nil
}

// hasOtherKeys reports whether an entry, as it was parsed, has more than Entry holds.
func hasOtherKeys(keys map[string]any) bool {
	for _, known := range []string{"type", "command", "args", "env", "url"} {
		delete(keys, known)
	}
	return len(keys) > 0
}

// format reads and writes the bridge's entry in a kind of settings file.
type format interface {
	// find returns nil if there is no entry.
	find(text string) (*Entry, error)
	// set adds the entry or replaces it whole, and changes nothing else in the text.
	set(text string, entry Entry) (string, error)
	// amend changes only the arguments and variables of the entry that is there.
	amend(text string, entry Entry) (string, error)
}

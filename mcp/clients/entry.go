package clients

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"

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
}

// Target is the program or address that the entry points to.
func (e Entry) Target() string { return cmp.Or(e.URL, e.Command, "nothing") }

// BridgeEntry returns the entry that starts the bridge.
//
// Clients start servers with little of the person's environment, so the entry carries what decides where things are.
// It launches an engine, because some clients never ask for the tool list a second time.
func BridgeEntry(tools profile.Selection) (Entry, error) {
	program, err := process.Sibling("cask-mcp")
	entry := Entry{Command: program, Args: []string{"--launch"}, Env: map[string]string{}}
	if tools != "" {
		entry.Args = append(entry.Args, "--tools", string(tools))
	}
	if found, err := exec.LookPath("ffmpeg"); err == nil && filepath.Dir(found) != "/usr/bin" {
		entry.Env["CASKFILM_FFMPEG"] = found
	}
	for _, name := range []string{"CASKFILM_HOME", "CASKFILM_FFMPEG", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		if path := os.Getenv(name); path != "" {
			entry.Env[name], _ = filepath.Abs(path)
		}
	}
	if machine := os.Getenv("CASKFILM_MACHINE"); machine != "" {
		entry.Env["CASKFILM_MACHINE"] = machine
	}
	return entry, err
}

// format reads and writes the bridge's entry in a kind of settings file.
type format interface {
	// find returns nil if there is no entry.
	find(text string) (*Entry, error)
	// set changes nothing in the text but that entry.
	set(text string, entry Entry) (string, error)
}

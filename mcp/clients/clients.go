// Package clients registers the bridge with MCP clients, and checks what they have registered.
package clients

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/internal/app"
	"caskfilm/mcp/profile"
)

// Client is an MCP client and where it keeps its servers.
type Client struct {
	Name, Title string
	// Tools is the most that it can take.
	Tools profile.Selection
	// Afterwards is what a person must do before the tools appear.
	Afterwards string

	// app is the one whose entry is meant.
	app app.App
	// file is its settings at user scope, and workspaceFile those in a folder that override them.
	file          func() string
	workspaceFile string
	format        format
	// typed clients want "type": "stdio" in an entry.
	typed bool
	// program is the client's own command, and commands the runs of it that register an entry.
	program  string
	commands func(entry Entry, replacing bool) [][]string
}

// All lists the clients that an app can be connected to.
func All(a app.App) []Client {
	return []Client{claudeCode(a), Desktop(a), codex(a), cursor(a), vscode(a)}
}

// Generic is the form of entry that most other clients read.
func Generic(a app.App) Client { return Client{app: a, format: jsonFormat{"mcpServers", a.Server}} }

// underAHundred selects the tools for a client that takes 100 or a few more. An app with no cut list has fewer than that in all.
func underAHundred(a app.App) profile.Selection {
	if a.HasCutProfile {
		return profile.Selection(profile.Cut)
	}
	return ""
}

func claudeCode(a app.App) Client {
	return Client{
		app:  a,
		Name: "claude-code", Title: "Claude Code", Afterwards: "Start a new session to see the tools.",
		file: func() string {
			return filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), userHome()), ".claude.json")
		},
		workspaceFile: ".mcp.json", format: jsonFormat{"mcpServers", a.Server}, typed: true, program: "claude",
		commands: func(entry Entry, replacing bool) (runs [][]string) {
			if replacing {
				runs = append(runs, []string{"mcp", "remove", "--scope", "user", a.Server})
			}
			return append(runs, append([]string{"mcp", "add", "--scope", "user", a.Server}, entry.commandLine()...))
		},
	}
}

// Desktop is Claude Desktop.
func Desktop(a app.App) Client {
	return Client{
		app:  a,
		Name: "claude-desktop", Title: "Claude Desktop", Afterwards: "Quit it completely and open it again to see the tools.",
		file:   func() string { return filepath.Join(userConfig(), "Claude", "claude_desktop_config.json") },
		format: jsonFormat{"mcpServers", a.Server},
	}
}

func codex(a app.App) Client {
	return Client{
		app:  a,
		Name: "codex", Title: "Codex", Tools: underAHundred(a), Afterwards: "Restart it to see the tools.",
		file: func() string {
			return filepath.Join(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(userHome(), ".codex")), "config.toml")
		},
		workspaceFile: ".codex/config.toml", format: tomlFormat{a.Server}, program: "codex",
		commands: func(entry Entry, _ bool) [][]string {
			return [][]string{append([]string{"mcp", "add", a.Server}, entry.commandLine()...)}
		},
	}
}

func cursor(a app.App) Client {
	return Client{
		app:  a,
		Name: "cursor", Title: "Cursor", Tools: profile.Selection(profile.Core), Afterwards: "Restart it if the tools do not appear.",
		file:          func() string { return filepath.Join(userHome(), ".cursor", "mcp.json") },
		workspaceFile: ".cursor/mcp.json", format: jsonFormat{"mcpServers", a.Server}, typed: true,
	}
}

func vscode(a app.App) Client {
	return Client{
		app:  a,
		Name: "vscode", Title: "VS Code", Tools: underAHundred(a), Afterwards: "It asks you to trust the server at your next chat message.",
		file:          func() string { return filepath.Join(userConfig(), "Code", "User", "mcp.json") },
		workspaceFile: ".vscode/mcp.json", format: jsonFormat{"servers", a.Server}, typed: true, program: "code",
		commands: func(entry Entry, _ bool) [][]string {
			named, _ := json.Marshal(struct {
				Name string `json:"name"`
				Entry
			}{a.Server, entry})
			return [][]string{{"--add-mcp", string(named)}}
		},
	}
}

// Without a home folder these are empty, which makes a client's path relative. That is refused where it is used.
func userHome() string {
	dir, _ := os.UserHomeDir()
	return dir
}

func userConfig() string {
	dir, _ := os.UserConfigDir()
	return dir
}

// Names lists what the connect command accepts.
func Names() (names []string) {
	for _, client := range All(app.App{}) {
		names = append(names, client.Name)
	}
	return names
}

// Find returns the client with a name.
func Find(a app.App, name string) (Client, error) {
	if i := slices.Index(Names(), strings.ToLower(name)); i >= 0 {
		return All(a)[i], nil
	}
	return Client{}, fmt.Errorf("name a client (%s), or use --print for any other", strings.Join(Names(), ", "))
}

// Installed reports whether the client has ever run for this user.
func (c Client) Installed() bool {
	_, err := os.Stat(filepath.Dir(c.file()))
	return err == nil
}

// commandLine is how both claude and codex take an entry.
func (e Entry) commandLine() (args []string) {
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		args = append(args, "--env", name+"="+e.Env[name])
	}
	return append(append(args, "--", e.Command), e.Args...)
}

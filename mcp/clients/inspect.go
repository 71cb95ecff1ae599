package clients

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/internal/app"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/profile"
)

// Status is what a client has registered.
type Status struct {
	Registered bool
	Problems   []Problem
}

// Problem is something in a client's settings that keeps it from the engine.
type Problem struct{ Cause, Fix string }

func (s *Status) add(fix, cause string, args ...any) {
	s.Problems = append(s.Problems, Problem{Cause: fmt.Sprintf(cause, args...), Fix: fix})
}

// Inspect reads the client's settings, at user scope and in the current folder.
func (c Client) Inspect(running []handshake.Entry) Status {
	var status Status
	text, entry, err := c.read(c.file())
	if err != nil {
		status.add("mend that file", "%v", err)
	}
	status.Registered = entry != nil
	if status.Registered {
		if problem := entry.problem(c.app); problem != "" {
			status.add(fmt.Sprintf("run `%s --yes`", c.connectCommand()), "%s's entry %s", c.Title, problem)
		} else {
			status.checkReachable(c, *entry, running)
		}
	}
	if path, _ := filepath.Abs(c.workspaceFile); c.workspaceFile != "" && path != c.file() {
		if _, local, _ := c.read(path); local != nil && local.problem(c.app) != "" {
			status.add("remove "+c.app.Server+" from "+path, "%s overrides %s's entry with one that %s", path, c.Title, local.problem(c.app))
		}
	}
	if c.Name == claudeCode(c.app).Name {
		for _, folder := range localScopes(text, c.app.Server) {
			status.add(fmt.Sprintf("in %s run `claude mcp remove --scope local %s`, then `%s`", folder, c.app.Server, c.connectCommand()),
				"%s has an entry at local scope, which works only in %s and overrides any other there", c.Title, folder)
		}
	}
	return status
}

// problem says what is wrong with an entry, or "" if nothing is.
func (e Entry) problem(a app.App) string {
	switch _, missing := exec.LookPath(e.Command); {
	case e.URL != "":
		return fmt.Sprintf("is a stale url (%s), though the port and token change at every launch", e.URL)
	case missing != nil:
		return fmt.Sprintf("runs %q, which is not there", e.Command)
	case !strings.HasPrefix(filepath.Base(e.Command), "cask-mcp"):
		return fmt.Sprintf("runs %s, which is not the bridge", e.Command)
	case !e.serves(a):
		return "starts the bridge of another app than " + a.Title
	case e.lostFFmpeg():
		return fmt.Sprintf("names an ffmpeg, %s, that is not there", e.Env["CASKFILM_FFMPEG"])
	}
	tools, _ := e.option("tools")
	if _, err := profile.Parse(tools, a); err != nil {
		return "has wrong arguments: " + err.Error()
	}
	return ""
}

// checkReachable checks that an entry leads to the same engines as the person's own commands do.
func (s *Status) checkReachable(c Client, entry Entry, running []handshake.Entry) {
	own, _ := BridgeEntry(c.app, "")
	if theirs, ours := entry.Env["CASKFILM_HOME"], own.Env["CASKFILM_HOME"]; theirs != ours {
		s.add(fmt.Sprintf("set the same CASKFILM_HOME here, or change it in %s", c.file()),
			"%s's entry has CASKFILM_HOME=%q but here it is %q, so the two see different engines", c.Title, theirs, ours)
		return
	}
	pin, _ := entry.option("instance")
	pin = cmp.Or(pin, entry.Env[handshake.PinVariable])
	if _, err := handshake.Selector(pin).Filter(c.app, running); err != nil && len(running) > 0 {
		s.add("start that copy, or change the pin in "+c.file(), "%s's entry is pinned to %q, which matches no running engine", c.Title, pin)
	}
}

// localScopes lists the folders for which Claude Code has an entry of their own. That is where `claude mcp add` puts one by default.
func localScopes(settings, server string) []string {
	var parsed struct {
		Projects map[string]struct {
			Servers map[string]json.RawMessage `json:"mcpServers"`
		} `json:"projects"`
	}
	_ = json.Unmarshal([]byte(settings), &parsed) // a broken file has been reported already
	return slices.DeleteFunc(slices.Sorted(maps.Keys(parsed.Projects)), func(folder string) bool {
		return parsed.Projects[folder].Servers[server] == nil
	})
}

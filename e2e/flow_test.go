//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"caskfilm/e2e/sandbox"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/flow/flowapp"
	"caskfilm/flow/projects"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/mcp/handshake"
)

// flow runs a command of caskflow that must succeed, and returns all that it printed.
func (m machine) flow(args ...string) string {
	m.t.Helper()
	output, err := m.Command("caskflow", args...).CombinedOutput()
	if err != nil {
		m.t.Fatalf("caskflow %v: %v: %s", args, err, output)
	}
	return string(output)
}

// flowRefuses runs one that must fail, and say something.
func (m machine) flowRefuses(says string, args ...string) {
	m.t.Helper()
	if output, err := m.Command("caskflow", args...).CombinedOutput(); err == nil || !strings.Contains(string(output), says) {
		m.t.Fatalf("caskflow %v: %v: %s", args, err, output)
	}
}

func (m machine) serveFlow(args ...string) *sandbox.Engine {
	m.t.Helper()
	engine := testkit.Must(m.ServeApp(flowapp.App, args...))(m.t)
	m.t.Cleanup(func() { engine.Stop(os.Kill) })
	return engine
}

func (m machine) connectFlow(bridgeArgs ...string) agent {
	m.t.Helper()
	return m.connect(nil, append([]string{"--app", "flow"}, bridgeArgs...)...)
}

func (m machine) publishedFlows() []handshake.Entry {
	return handshake.ForAgents(flowapp.App, home.At(m.Home)).Running()
}

func (a agent) capabilities() projects.Capabilities {
	a.T.Helper()
	return testenv.Ask[projects.Capabilities](a, "meta_capabilities", nil)
}

func TestFlowStartsWithItsGatesShut(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	desktop := testkit.Write(t, filepath.Join(m.Home, "Claude", "claude_desktop_config.json"), "{}")
	m.serveFlow()
	a := m.connectFlow()
	a.Refuses("meta_capabilities", nil, fault.AccessOff, "`caskflow access on`")
	m.flowRefuses("`caskflow access on`", "call", "meta_capabilities")

	m.flow("access", "on")
	if a.capabilities().SignedIn {
		t.Error("somebody is signed in at first")
	}
	a.Refuses("project_list", nil, fault.NotSignedIn, "`caskflow signin`")
	m.flowRefuses("not_signed_in", "call", "project_list")
	m.flowRefuses("FAIL  signed in", "doctor")

	a.Contains(m.flow("signin", "Ada Okafor"), "Signed in as Ada Okafor")
	a.JSON("project_create", args{"name": "Launch", "width": 160, "height": 90})
	a.JSON("node_add_container", nil)
	m.flow("call", "node_add_container")
	a.Contains(m.flow("history"), "Ada Okafor", "agent")

	m.flow("signout")
	a.Refuses("node_add_container", nil, fault.NotSignedIn)
	a.Contains(m.flow("undo"), "by Ada Okafor")

	m.flow("access", "off")
	a.Refuses("meta_capabilities", nil, fault.AccessOff)
	a.Contains(m.must("access"), "is on")
	if settings := testkit.Must(os.ReadFile(desktop))(t); string(settings) != "{}" {
		t.Errorf("nobody asked, yet Claude Desktop has %s", settings)
	}
}

func TestOneClientHasBothApps(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.flow("signin")
	motion := m.serveFlow("--config", "debug")
	flow, film := m.connectFlow(), m.connect(nil)
	film.Refuses("observe", nil, fault.NoEngine, "caskfilm serve")
	studio := m.serve()
	if film.observe().Engine.PID != studio.Pid || flow.capabilities().Engine.PID != motion.Pid {
		t.Fatal("a bridge reached the other app")
	}
	if greeting := flow.session.InitializeResult(); greeting.ServerInfo.Name != "cask-motion" ||
		!strings.Contains(greeting.Instructions, "Start with meta_capabilities") {
		t.Errorf("the greeting is %+v", greeting)
	}

	film.Start(nil)
	flow.JSON("project_create", args{"name": "Launch"})
	if listed := flow.JSON("project_list", nil) + film.JSON("project_list", nil); strings.Count(listed, `"name"`) != 2 {
		t.Errorf("each should list its own project: %s", listed)
	}
	m.flowRefuses("another app's file", "history", film.observe().Project.Path)
	m.must("budget", "set", "7")
	flow.Contains(m.flow("budget"), "$7")

	pinned := m.connectFlow("--instance", "project:launch", "--tools", "core")
	pinned.JSON("composition_set", args{"name": "Teaser"})
	if published := m.publishedFlows(); len(published) != 1 || published[0].Project != "Teaser" {
		t.Errorf("after a rename, the handshakes are %s", handshake.Describe(published))
	}
	if tools := pinned.tools(); len(tools) > 40 || !slices.Contains(tools, "node_add_text") || slices.Contains(tools, "history_redo") {
		t.Errorf("the core tools are %v", tools)
	}
	m.flow("call", "checkpoint_create", `{"name": "Mine"}`)

	m.flow("access", "off")
	flow.Refuses("meta_capabilities", nil, fault.AccessOff)
	film.observe()
}

func TestConnectingLetsAClientLaunchFlow(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	t.Cleanup(func() {
		for _, entry := range handshake.ForPerson(flowapp.App, home.At(m.Home)).Running() {
			syscall.Kill(entry.PID, syscall.SIGKILL)
		}
	})
	a := m.connectFlow("--launch")
	a.Refuses("meta_capabilities", nil, fault.AccessOff)

	settings := filepath.Join(m.Home, ".cursor", "mcp.json")
	entries := func() map[string]json.RawMessage {
		var file map[string]map[string]json.RawMessage
		testkit.Must(0, json.Unmarshal(testkit.Must(os.ReadFile(settings))(t), &file))(t)
		return file["mcpServers"]
	}
	m.must("connect", "cursor")
	studio := string(entries()["cask-studio"])
	a.Contains(m.flow("connect", "cursor"), "as cask-motion", "Agent Access is on", "Signed in as")
	a.Contains(strings.Join(strings.Fields(string(entries()["cask-motion"])), ""), `["--app","flow","--launch","--tools","core"]`)
	if now := string(entries()["cask-studio"]); now != studio {
		t.Errorf("Film's entry was %s, and is %s", studio, now)
	}

	if !a.capabilities().SignedIn || len(m.publishedFlows()) != 1 || len(m.published()) != 0 {
		t.Error("the bridge should have launched one Flow, signed in, and no Film")
	}
	testkit.Must(os.Stat(filepath.Join(m.Home, "flow", "engine.log")))(t)
	a.Contains(m.flow("doctor"), "ok    signed in", "ok    bridge reaches engine")
}

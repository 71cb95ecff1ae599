//go:build unix

package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/process"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/host"
)

func (a agent) tools() (names []string) {
	a.T.Helper()
	for _, tool := range testkit.Must(a.session.ListTools(context.Background(), nil))(a.T).Tools {
		names = append(names, tool.Name)
	}
	return names
}

func (m machine) published() []handshake.Entry {
	return handshake.ForAgents(filmapp.App, home.At(m.Home)).Running()
}

func TestToolsComeAndGoWithTheEngine(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	var changes atomic.Int32
	a := m.connect(&mcp.ClientOptions{ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changes.Add(1) }})
	a.Contains(a.session.InitializeResult().Instructions, "closed", "comes with the app")
	for round, signal := range []os.Signal{syscall.SIGTERM, os.Kill} {
		if tools := a.tools(); len(tools) > 0 {
			t.Fatalf("with no engine the tools are %v", tools)
		}
		a.Refuses("observe", nil, fault.NoEngine, "closed", "caskfilm serve")
		engine := m.serve()
		testkit.Eventually(t, "the client hears of the engine", func() bool { return int(changes.Load()) == 2*round+1 })
		if !slices.Contains(a.tools(), "clip_add") || a.observe().Engine.PID != engine.Pid {
			t.Fatalf("the tools are %v", a.tools())
		}
		engine.Stop(signal)
		testkit.Eventually(t, "the client hears that it has gone", func() bool { return int(changes.Load()) == 2*round+2 })
	}
	m.serve().Close()
	for _, dir := range []string{"agent", "engines"} {
		if left, _ := os.ReadDir(filepath.Join(m.Home, dir)); len(left) > 0 {
			t.Errorf("%s still holds %v", dir, left)
		}
	}
}

var revisions = []string{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"}

// greeting returns a bare client's first request, and what each later one must carry.
func greeting(revision string) (hello, meta string) {
	client := fmt.Sprintf(`{"name": "client of %s", "version": "1"}`, revision)
	hello = fmt.Sprintf(`"initialize", "params": {"protocolVersion": %q, "capabilities": {}, "clientInfo": %s}`, revision, client)
	if revision >= "2026" {
		meta = fmt.Sprintf(`"_meta": {"io.modelcontextprotocol/protocolVersion": %q, "io.modelcontextprotocol/clientCapabilities": {},`+
			`"io.modelcontextprotocol/clientInfo": %s}`, revision, client)
		hello = `"server/discover", "params": {` + meta + `}`
	}
	return hello, meta
}

func TestEveryRevisionOfTheProtocolIsServed(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.serve()
	for _, revision := range revisions {
		bridge := m.Command("cask-mcp")
		in, out := testkit.Must(bridge.StdinPipe())(t), bufio.NewReaderSize(testkit.Must(bridge.StdoutPipe())(t), 1<<20)
		bridge.Start()
		hello, meta := greeting(revision)
		exchange := func(request string, expected ...string) {
			fmt.Fprintf(in, `{"jsonrpc": "2.0", "id": 1, "method": %s}`+"\n", request)
			testenv.Client{T: t}.Contains(testkit.Must(out.ReadString('\n'))(t), expected...)
		}
		exchange(hello, revision, "Start with observe")
		if meta == "" {
			fmt.Fprintln(in, `{"jsonrpc": "2.0", "method": "notifications/initialized"}`)
		}
		exchange(`"tools/list", "params": {`+meta+`}`, `"name":"export_start"`, `"destructiveHint":false`, `"openWorldHint":false`)
		activityParams := strings.TrimPrefix(meta+`, "name": "meta_activity"}`, ",")
		exchange(`"tools/call", "params": {`+activityParams, "structuredContent", `"client":"client of `+revision)
		exchange(`"tools/call", "params": {`+strings.TrimPrefix(meta+`, "name": "clip_ad"}`, ","), `"code":-32602`, "nearest is clip_add")
		in.Close()
		if err := bridge.Wait(); err != nil {
			t.Errorf("when its client left, the bridge ended with %v", err)
		}
	}
}

func TestTheEngineAdmitsOnlyItsOwnersPrograms(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	engine := m.serve()
	entry := m.published()[0]
	own := fmt.Sprint("127.0.0.1:", entry.Port)
	for _, c := range []struct {
		host, origin, token string
		want                int
	}{
		{own, "", entry.Token, 200},
		{fmt.Sprint("localhost:", entry.Port), "", entry.Token, 200},
		{own, "http://" + own, entry.Token, 200},
		{own, "", "", 401},
		{own, "", "wrong", 401},
		{"rebound.example", "", entry.Token, 403},
		{own, "https://page.example", entry.Token, 403},
		{own, "http://127.0.0.1:1", entry.Token, 403},
		{own, "null", entry.Token, 403},
	} {
		body := strings.NewReader(`{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}`)
		request := testkit.Must(http.NewRequest("POST", "http://"+own+"/mcp", body))(t)
		request.Host = c.host
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		for name, value := range map[string]string{"Origin": c.origin, "Authorization": "Bearer " + c.token} {
			if value != "" && value != "Bearer " {
				request.Header.Set(name, value)
			}
		}
		response := testkit.Must(http.DefaultClient.Do(request))(t)
		response.Body.Close()
		if response.StatusCode != c.want || response.Header.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%+v: got %s with %v", c, response.Status, response.Header)
		}
	}

	var fields map[string]any
	json.Unmarshal(testkit.Must(os.ReadFile(filepath.Join(m.Home, "agent", fmt.Sprint(engine.Pid, ".json"))))(t), &fields)
	for _, name := range []string{"pid", "port", "token", "app", "config", "project", "bundle", "published_at"} {
		if fields[name] == nil {
			t.Errorf("the handshake has no %s", name)
		}
	}
	socket := testkit.Must(os.Stat(handshake.ForPerson(filmapp.App, home.At(m.Home)).Running()[0].Socket))(t)
	if socket.Mode().Perm() != 0o600 {
		t.Errorf("the socket is %v", socket.Mode())
	}
	if a := m.connect(nil); slices.Contains(a.tools(), "lease_take") || a.Try("lease_take", nil) == nil {
		t.Error("an agent can take the lease")
	}
	engine.Close()
	if m.serve(); m.published()[0].Token == entry.Token {
		t.Error("the token outlived its engine")
	}
}

func TestTheHandshakeFollowsTheProject(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.serve()
	a := m.connect(nil)
	for _, step := range []struct {
		tool, name string
		args       args
	}{
		{"project_create", "First", args{"name": "First"}},
		{"project_rename", "Second", args{"name": "Second"}},
		{"history_undo", "First", nil},
		{"project_close", "", nil},
	} {
		if a.Do(step.tool, step.args); m.published()[0].Project != step.name {
			t.Errorf("after %s the handshake names %q", step.tool, m.published()[0].Project)
		}
	}
}

func TestSeveralEngines(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	reel, wedding := m.newProject(m.Home, "Ad Reel"), m.newProject(m.Home, "Wedding")
	older, newer := m.serve("--config", "debug", reel), m.serve(wedding)

	a := m.connect(nil)
	opening := a.session.InitializeResult().Instructions[:512]
	a.Contains(opening, fmt.Sprintf("connected to pid %d", newer.Pid), "Ad Reel", "Confirm", "film editor")
	pinned := m.connect(nil, "--instance", "project:ad reel")
	pinned.Do("project_set_brief", args{"brief": "pinned"})
	pinned.Do("project_rename", args{"name": "Ad Reel 2"}) // which makes it the most recently published
	if a.observe().Engine.PID != newer.Pid || pinned.observe().Engine.PID != older.Pid || m.connect(nil).observe().Engine.PID != older.Pid {
		t.Error("a choice did not hold, or a new one was not the most recently published")
	}
	byVariable := machine{m.Installation, t}
	byVariable.Env = []string{handshake.PinVariable + "=RELEASE"}
	if got := byVariable.connect(nil).observe().Engine.PID; got != newer.Pid {
		t.Errorf("the variable chose pid %d", got)
	}
	astray := m.connect(nil, "--launch", "--instance", "config:nightly")
	astray.Refuses("observe", nil, fault.NoEngine, "config:nightly", fmt.Sprint("pid ", older.Pid), fmt.Sprint("pid ", newer.Pid))
	if len(astray.tools()) > 0 || len(m.published()) != 2 {
		t.Error("a pin that matches nothing fell back, or launched another copy")
	}

	if output, err := m.run("call", "clip_add", `{"asset_id": "asset_1"}`); err == nil || !strings.Contains(output, "--project") {
		t.Errorf("the command line guessed which project was meant: %s", output)
	}
	pinned.Do("project_rename", args{"name": "Renamed"})
	pinned.Do("history_undo", nil)

	newer.Close()
	for range 2 {
		a.Do("timeline_get", nil)
		a.Refuses("clip_add", oneSecond, fault.OtherProject, "Wedding", "Ad Reel", "observe")
	}
	if seen := a.observe(); seen.Engine.PID != older.Pid || seen.Counts["clips"] != 0 {
		t.Errorf("after its engine exited, the agent sees %+v", seen)
	}
	a.Do("clip_add", oneSecond)
}

func TestAnEditNeverLandsInAnotherClientsProject(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.serve()
	first, second := m.connect(nil), m.connect(nil)
	mine := first.Start(args{"name": "Mine"}, footage(t))
	second.Start(args{"name": "Theirs"}, footage(t))
	first.Refuses("clip_add", oneSecond, fault.OtherProject, "Mine", "Theirs")
	first.Refuses("project_close", nil, fault.OtherProject)
	first.Do("project_open", args{"path": mine.Path})
	first.Do("clip_add", oneSecond)
	second.Refuses("history_undo", nil, fault.OtherProject)
	first.Refuses("project_set_brief", args{"brief": strings.Repeat("x", 5<<20)}, fault.OutOfRange, "limit")
}

func TestAFrozenEngineIsGoneRound(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	path := m.newProject(m.Home, "Film")
	healthy, frozen := m.serve(), m.serve(path)
	frozen.Signal(syscall.SIGSTOP)
	var both sync.WaitGroup
	both.Go(func() {
		if output, err := m.run("lease", "take", path); err != nil {
			t.Errorf("lease take: %s", output)
		}
	})
	defer both.Wait()
	if got := m.connect(nil).observe().Engine.PID; got != healthy.Pid {
		t.Errorf("the bridge chose pid %d", got)
	}
}

func TestANarrowListSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.serve()
	core, cut, areas := m.connect(nil, "--tools", "core"), m.connect(nil, "--tools", "cut"), m.connect(nil, "--tools", "clips, export")
	for tool, want := range map[string][3]bool{
		"clip_add": {true, true, true}, "observe": {true, true, false}, "clip_get": {false, true, true}, "job_list": {},
	} {
		got := [3]bool{slices.Contains(core.tools(), tool), slices.Contains(cut.tools(), tool), slices.Contains(areas.tools(), tool)}
		if got != want {
			t.Errorf("%s is in the lists %v", tool, got)
		}
	}
	core.Refuses("clip_get", args{"clip_id": "clip_1"}, fault.NotFound, "--tools core")
	areas.Refuses("clip_get", args{"clip_id": "clip_1"}, fault.NoProject, "Not in this client's tool list (--tools clips,export): project_list, project_open")
	core.Contains(core.JSON("meta_guidance", args{"topic": "workflow"}), "Not in this client's tool list (--tools core): project_set_brief")
	instructions := core.session.InitializeResult().Instructions
	if strings.Contains(instructions, "Not in this") || len(instructions) > 1500 {
		t.Errorf("the overview needs more than the core tools, or leaves no room for a note: %s", instructions)
	}
	if output, err := m.Command("cask-mcp", "--tools", "cor").CombinedOutput(); err == nil || !strings.Contains(string(output), "core") {
		t.Errorf("a misspelt list gave %v: %s", err, output)
	}
}

func (m machine) killLaunched() {
	for _, entry := range m.published() {
		syscall.Kill(entry.PID, syscall.SIGKILL)
	}
}

func TestLaunchStartsOneEngineThatLaterExits(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	t.Cleanup(m.killLaunched)
	var clients sync.WaitGroup
	for range 3 {
		clients.Go(func() {
			session, err := m.Connect(t.Context(), "agent", nil, "--launch")
			if err != nil {
				t.Error(err)
				return
			}
			defer session.Close()
			if instructions := session.InitializeResult().Instructions; !strings.Contains(instructions, "Start with observe") {
				t.Errorf("the first answer was %q", instructions)
			}
		})
	}
	clients.Wait()
	running := m.published()
	if len(running) != 1 {
		t.Fatalf("three bridges left %s", handshake.Describe(running))
	}
	command, _ := exec.Command("ps", "-o", "args=", "-p", fmt.Sprint(running[0].PID)).Output()
	if len(command) > 0 && !strings.Contains(string(command), "--idle-exit") {
		t.Errorf("it was launched as %s", command)
	}

	idle := newMachine(t)
	a := idle.connect(nil)
	engine := idle.serve("--idle-exit", "2s")
	testkit.Eventually(t, "the client is attached", func() bool {
		return len(testenv.Ask[host.Recent](a.Client, "meta_activity", nil).Clients) == 1
	})
	witness := newMachine(t).serve("--idle-exit", "3s")
	testkit.Eventually(t, "an engine with no client exits", func() bool { return !process.Alive(witness.Pid) })
	if !process.Alive(engine.Pid) {
		t.Fatal("an engine exited while a client was attached")
	}
	a.session.Close()
	testkit.Eventually(t, "the engine exits after its client", func() bool { return !process.Alive(engine.Pid) })
}

func TestAClientThatCameWhileAccessWasOffGetsItsTools(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	t.Cleanup(m.killLaunched)
	m.must("access", "off")
	var told atomic.Bool
	hear := func(context.Context, *mcp.ToolListChangedRequest) { told.Store(true) }
	a := m.connect(&mcp.ClientOptions{ToolListChangedHandler: hear}, "--launch")
	if tools := a.tools(); len(tools) > 0 {
		t.Fatalf("with access off the tools are %v", tools)
	}
	m.must("access", "on")
	testkit.Eventually(t, "the client is told to list its tools again", told.Load)
	if !slices.Contains(a.tools(), "clip_add") {
		t.Error("no engine was launched")
	}
}

func TestTheAccessSwitch(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	project := m.newProject(m.Home, "Film")
	engine := m.serve(project)
	a := m.connect(nil, "--launch")
	a.Do("clip_add", args{"asset_id": "asset_1", "out": 1})
	a.Do("clip_add", args{"asset_id": "asset_1", "out": 1})
	port := m.published()[0].Port

	m.must("access", "off")
	if conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
		conn.Close()
		t.Error("the port is still open")
	}
	a.Refuses("observe", nil, fault.AccessOff, "caskfilm access on")
	if output, err := m.run("call", "observe"); err == nil || !strings.Contains(output, "Agent Access is off") {
		t.Errorf("call gave %s", output)
	}
	a.Contains(m.must("undo"), "Undid: Add a clip (asset_1), by agent")
	a.Contains(m.must("export", project, "-o", filepath.Join(m.Home, "film.mp4")), "30 frames")

	engine.Close()
	if a.Refuses("observe", nil, fault.AccessOff); len(handshake.ForPerson(filmapp.App, home.At(m.Home)).Running()) > 0 {
		t.Error("--launch started an engine while access was off")
	}
	if m.serve(project); len(m.published()) > 0 {
		t.Error("a later engine published a handshake")
	}
	m.must("access", "on")
	if got := a.observe().Counts["clips"]; got != 1 {
		t.Errorf("the agent sees %d clips", got)
	}
}

// slowFilm takes many seconds to export.
func slowFilm(t *testing.T, a agent) {
	a.Start(args{"width": 1920, "height": 1080, "fps": 30}, footage(t))
	for i := range 30 {
		a.Do("clip_add", args{"asset_id": "asset_1", "in": float64(i) / 30})
	}
}

func TestProgressAndCancellationPassThroughTheBridge(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.serve()
	waiting, giveUp := context.WithCancel(t.Context())
	a := m.connect(&mcp.ClientOptions{ProgressNotificationHandler: func(_ context.Context, n *mcp.ProgressNotificationClientRequest) {
		if n.Params.ProgressToken == "mine" && n.Params.Progress > 0 && strings.Contains(n.Params.Message, "s left") {
			giveUp()
		}
	}})
	slowFilm(t, a)
	out := filepath.Join(m.Home, "out")
	job := testenv.Ask[jobs.Status](a.Client, "export_start", args{"path": filepath.Join(out, "film.mp4")})
	wait := &mcp.CallToolParams{Name: "job_status", Arguments: args{"job_id": job.ID, "wait_seconds": 45}}
	wait.SetProgressToken("mine")
	if _, err := a.session.CallTool(waiting, wait); waiting.Err() == nil {
		t.Fatalf("no progress with time left arrived (%v)", err)
	}
	testkit.Eventually(t, "the engine stops waiting", func() bool {
		call := testenv.Ask[host.Recent](a.Client, "meta_activity", nil).Calls
		return slices.ContainsFunc(call, func(r host.Record) bool {
			return r.Tool == "job_status" && r.Outcome == "ok" && r.Milliseconds < 44_000
		})
	})
	testkit.Eventually(t, "ffmpeg is at work", func() bool { return children(t, m.Home) > 0 })
	if status := testenv.Ask[jobs.Status](a.Client, "job_cancel", args{"job_id": job.ID}); status.State != jobs.Cancelled {
		t.Errorf("the job is %s", status.State)
	}
	left, _ := os.ReadDir(out)
	scratch, _ := os.ReadDir(filepath.Join(m.Home, "cache", "work"))
	if running := children(t, m.Home); running+len(left)+len(scratch) > 0 {
		t.Errorf("cancelling left %d processes, %v and %v", running, left, scratch)
	}
}

func TestAnInterruptedCommandLeavesNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	engine := m.serve()
	a := m.connect(nil)
	slowFilm(t, a)
	project, out := a.observe().Project.Path, filepath.Join(m.Home, "out")
	engine.Close()
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		export := m.Command("caskfilm", "export", project, "-o", filepath.Join(out, "film.mp4"))
		export.Start()
		testkit.Eventually(t, "ffmpeg is at work", func() bool { return children(t, m.Home) > 0 })
		export.Process.Signal(signal)
		if export.Wait() == nil {
			t.Error("an interrupted export exited with status 0")
		}
		testkit.Eventually(t, "ffmpeg has gone", func() bool { return children(t, m.Home) == 0 })
	}
	if left, _ := os.ReadDir(out); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestEveryRevisionHearsOfToolsComingAndGoing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	type client struct {
		in   io.Writer
		out  *bufio.Reader
		meta string
	}
	clients := map[string]client{}
	for _, revision := range revisions {
		bridge := m.Command("cask-mcp")
		in := testkit.Must(bridge.StdinPipe())(t)
		c := client{in: in, out: bufio.NewReaderSize(testkit.Must(bridge.StdoutPipe())(t), 1<<20)}
		bridge.Start()
		defer bridge.Wait()
		defer in.Close()
		var hello string
		hello, c.meta = greeting(revision)
		fmt.Fprintf(in, `{"jsonrpc": "2.0", "id": 1, "method": %s}`+"\n", hello)
		testkit.Must(c.out.ReadString('\n'))(t)
		if c.meta == "" {
			fmt.Fprintln(in, `{"jsonrpc": "2.0", "method": "notifications/initialized"}`)
		} else {
			fmt.Fprintf(in, `{"jsonrpc": "2.0", "id": 2, "method": "subscriptions/listen", "params": {%s, "notifications": {"toolsListChanged": true}}}`+"\n", c.meta)
			testkit.Must(c.out.ReadString('\n'))(t)
		}
		clients[revision] = c
	}
	until := func(c client, part string) (line string) {
		for !strings.Contains(line, part) {
			line = testkit.Must(c.out.ReadString('\n'))(t)
		}
		return line
	}
	allHear := func(of string, tools bool) {
		for revision, c := range clients {
			until(c, "notifications/tools/list_changed")
			fmt.Fprintf(c.in, `{"jsonrpc": "2.0", "id": 3, "method": "tools/list", "params": {%s}}`+"\n", c.meta)
			if list := until(c, `"id":3`); strings.Contains(list, `"tools":[]`) == tools || strings.Contains(list, `"name":"changed"`) {
				t.Errorf("after %s, a client of %s is given %.200s", of, revision, list)
			}
		}
	}
	engine := m.serve()
	allHear("a start", true)
	m.must("access", "off")
	allHear("access off", false)
	m.must("access", "on")
	allHear("access on", true)
	engine.Close()
	allHear("a stop", false)
}

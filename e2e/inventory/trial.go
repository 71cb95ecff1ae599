// Package inventory holds every tool of an app to what it says of itself, and writes the reference of them.
package inventory

import (
	"database/sql"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/engine/projectdir"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/internal/fault"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/host"
)

// Trial is a tool, and an open project to try it on.
type Trial struct {
	t      *testing.T
	client testenv.Client
	tool   host.Tool
	// dir is the project's folder, and file its database, read behind the app's back.
	dir         string
	file        *sql.DB
	jobs        *jobs.Manager
	openProject func() (name, dir string)
}

// NewTrial starts one on the project that a session has open.
func NewTrial[S project.State[S]](t *testing.T, s *session.Session[S], client testenv.Client, tool host.Tool) *Trial {
	dir := s.Current().Dir
	file := testkit.Must(sql.Open("sqlite", "file:"+projectdir.File(dir)+"?mode=ro&_pragma=busy_timeout(5000)"))(t)
	t.Cleanup(func() { file.Close() })
	return &Trial{t: t, client: client, tool: tool, dir: dir, file: file, jobs: s.Jobs, openProject: s.OpenProjectName}
}

// stored returns the rows of some queries as text.
func (tr *Trial) stored(queries ...string) string {
	var dump strings.Builder
	for _, query := range queries {
		var rows sql.NullString
		if err := tr.file.QueryRow(query).Scan(&rows); err != nil {
			tr.t.Fatal(err)
		}
		dump.WriteString(rows.String + "\n")
	}
	return dump.String()
}

func (tr *Trial) entities() string {
	return tr.stored("SELECT group_concat(id || body, char(10)) FROM entities")
}

// Everything returns all that is stored, with the history and the checkpoints.
func (tr *Trial) Everything() string {
	return tr.entities() + tr.stored("SELECT revision || counters FROM head",
		"SELECT group_concat(latest || undone || label) FROM history", "SELECT group_concat(id || name) FROM checkpoints")
}

func (tr *Trial) history() session.HistoryPage {
	return testenv.Ask[session.HistoryPage](tr.client, "history_list", nil)
}

// Call calls the tool, lets any job end, and checks what every answer must satisfy.
func (tr *Trial) Call(arguments testenv.Args) error {
	tr.t.Helper()
	result := testkit.Must(tr.client.Call.Result(tr.t.Context(), tr.tool.Name, arguments))(tr.t)
	answer, err := engineclient.Answer(result)
	if fault.Is(err, fault.Internal) {
		tr.t.Fatalf("%v: %v", arguments, err)
	}
	if err == nil {
		tr.checkShape(result, answer)
	}
	for _, job := range tr.jobs.Active() {
		status := testenv.Ask[jobs.Status](tr.client, "job_status", testenv.Args{"job_id": job.ID, "wait_seconds": 45})
		if status.Error != nil {
			err = status.Error
		}
	}
	if _, open := tr.openProject(); open != tr.dir {
		tr.client.JSON("project_open", testenv.Args{"path": tr.dir})
	}
	return err
}

func (tr *Trial) checkShape(result *mcp.CallToolResult, answer json.RawMessage) {
	_, picture := result.Content[0].(*mcp.ImageContent)
	if picture != (tr.tool.Output == nil) || picture != (result.StructuredContent == nil) {
		tr.t.Fatal("a tool sends either a picture or structured content")
	}
	if tr.tool.Output == nil {
		return
	}
	var schema jsonschema.Schema
	var value any
	json.Unmarshal(testkit.Must(json.Marshal(tr.tool.Output))(tr.t), &schema)
	json.Unmarshal(answer, &value)
	if err := testkit.Must(schema.Resolve(nil))(tr.t).Validate(value); err != nil {
		tr.t.Fatalf("%s does not fit the output schema: %v", answer, err)
	}
}

// Try calls the tool and holds it to its kind and its flags. It reports whether the call was accepted, and whether it wrote.
func (tr *Trial) Try(arguments testenv.Args) (accepted, wrote bool) {
	tr.t.Helper()
	before, entitiesBefore, depth := tr.Everything(), tr.entities(), tr.history().Undo
	err := tr.Call(arguments)
	after, entitiesAfter := tr.Everything(), tr.entities()
	if wrote = after != before; wrote && (err != nil || tr.tool.Kind == host.Read) {
		tr.t.Fatalf("%v changed the project, though it is a read or was refused (%v)", arguments, err)
	}
	if err == nil && (tr.tool.Kind == host.Read || tr.tool.Flags&host.Idempotent != 0) {
		if tr.Call(arguments); tr.Everything() != after {
			tr.t.Fatalf("%v changed the project again when repeated", arguments)
		}
	}
	if wrote && tr.tool.Kind != host.Act {
		history := tr.history() // a job's output leaves what was undone to be redone
		done := slices.DeleteFunc(history.Entries, func(e store.Entry) bool { return e.Undone })
		if history.Undo != depth+1 || done[0].Tool != tr.tool.Name || done[0].Who != "test" {
			tr.t.Fatalf("%v did not make one undo entry in its own name: %+v", arguments, history)
		}
		for _, step := range [][2]string{
			{"history_undo", entitiesBefore}, {"history_redo", entitiesAfter}, {"history_undo", entitiesBefore},
		} {
			if tr.client.JSON(step[0], nil); tr.entities() != step[1] {
				tr.t.Fatalf("%s does not exactly reverse %v", step[0], arguments)
			}
		}
	}
	return err == nil, wrote
}

// Reopen opens the file afresh, which checks every invariant of what is stored, and holds it to what the session has in memory.
func Reopen[S project.State[S]](t *testing.T, s *session.Session[S]) *project.Project[S] {
	t.Helper()
	reopened := testkit.Must(s.Format.Open(s.Current().Dir))(t)
	t.Cleanup(func() { reopened.Close() })
	mine, stored := s.Current().Snapshot(), reopened.Snapshot()
	if project.BaseOf(mine).Revision != project.BaseOf(stored).Revision || !maps.Equal(project.Counts(mine), project.Counts(stored)) {
		t.Fatalf("memory has %v and the file %v", project.Counts(mine), project.Counts(stored))
	}
	return reopened
}

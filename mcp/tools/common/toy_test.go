package common_test

import (
	"context"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/entity"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/internal/app"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
	"caskfilm/mcp/bridge"
	"caskfilm/mcp/client"
	"caskfilm/mcp/host"
	"caskfilm/mcp/tools/common"
)

// notebook is the state of a toy app, whose one kind of entity is a note.
type notebook struct {
	project.Base
	notes entity.Table[noteID, note]
}

type noteID string

type note struct {
	Text string `json:"text"`
}

func (noteID) Kind() string                           { return "note" }
func (n *notebook) Draft(base project.Base) *notebook { return &notebook{base, n.notes.Draft()} }
func (n *notebook) Collections() []entity.Collection  { return []entity.Collection{n.notes} }
func (*notebook) Settle() ([]string, error)           { return nil, nil }
func (*notebook) Check() error                        { return nil }

var toy = project.Format[*notebook]{
	Format: store.Format{App: app.App{Title: "Toy", Program: "toy", Server: "toy", FileID: 1, OpenAtFirst: true}},
	Empty:  func(base project.Base) *notebook { return &notebook{base, entity.NewTable[noteID, note]()} },
}

func addNote(ctx context.Context, c session.Call[*notebook], in note) (session.Changes, error) {
	open, err := c.Project()
	if err != nil {
		return session.Changes{}, err
	}
	outcome, err := open.Commit(ctx, c.Origin, func(draft *notebook) error {
		draft.notes.Put(id.Next[noteID](draft.IDs), in)
		return nil
	})
	if err != nil {
		return session.Changes{}, err
	}
	return session.Describe(session.Change[*notebook]{Outcome: outcome, Dir: open.Dir}), nil
}

func TestAToyAppGetsStorageUndoCheckpointsAndTheBridge(t *testing.T) {
	ctx, user := t.Context(), home.At(t.TempDir())
	dir, s := user.Path("Notes.toy"), testkit.Must(session.New(toy, session.Options{Home: user}))(t)
	defer s.Close()
	testkit.Must(0, toy.Create(dir, testkit.Must(toy.Assemble(id.Counters{}, func(*notebook) error { return nil }))(t)))(t)
	testkit.Must(s.Load(ctx, dir, true))(t)

	b := common.Binding[*notebook]{Session: s}
	own := []host.Tool{common.Declare(b, host.Spec{Name: "note_add", Title: "Add a note", Kind: host.Edit}, addNote)}
	tools := slices.Concat(own, common.History(b, session.Describe), common.Checkpoints(b, session.Describe))
	engine, ready := common.NewEngine(s, host.New(toy.App, tools, "", s.Log), nil), make(chan struct{})
	engine.Ready = func() { close(ready) }
	go engine.Run(ctx)
	<-ready
	near, far := mcp.NewInMemoryTransports()
	go (&bridge.Bridge{App: toy.App, Home: user}).Run(ctx, far)
	connection := testkit.Must(mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).Connect(ctx, near, nil))(t)
	agent := testenv.Client{T: t, Call: client.ForSession(connection)}

	agent.Contains(agent.JSON("note_add", testenv.Args{"text": "kept"}), `"added":[{"text":"kept"}]`)
	agent.JSON("checkpoint_create", testenv.Args{"name": "One note"})
	agent.JSON("note_add", testenv.Args{"text": "dropped"})
	agent.Contains(agent.JSON("checkpoint_restore", testenv.Args{"checkpoint_id": "checkpoint_1"}), `"removed":["note_2"]`)
	agent.Contains(agent.JSON("history_undo", testenv.Args{"steps": 2}), `"label":"Add a note"`, `"who":"agent"`)
	stored := testkit.Must(toy.Open(dir))(t)
	defer stored.Close()
	if notes := slices.Collect(stored.Snapshot().notes.Values()); !slices.Equal(notes, []note{{"kept"}}) {
		t.Errorf("the file holds %v", notes)
	}
}

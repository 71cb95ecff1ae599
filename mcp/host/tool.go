// Package host serves tools over MCP. It knows nothing of what they do.
package host

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/profile"
)

// Kind says what calling a tool does.
type Kind string

const (
	// Read changes nothing.
	Read Kind = "read"
	// Edit is one commit and one undo entry.
	Edit Kind = "edit"
	// Act changes something outside the undo history.
	Act Kind = "act"
	// Job answers at once with a job's id.
	Job Kind = "job"
)

// Flags are the hints that a tool gives to clients.
type Flags uint8

const (
	Destructive Flags = 1 << iota
	Idempotent
	// OpenWorld means that the tool may reach a service beyond this machine.
	OpenWorld
	// NamesProject means that the answer says which project is open, so that the caller's later edits are meant for that one.
	NamesProject
	// Ungated means that the tool answers while nobody is signed in.
	Ungated
)

// Spec is what a tool says of itself.
type Spec struct {
	Name, Title string
	Profile     profile.Profile
	Flags       Flags
	// Description is what an agent reads. Its first 512 characters must stand alone.
	Description string

	Kind Kind
	Area app.Area
}

// Call is one use of a tool.
type Call struct {
	Caller engineclient.Caller
	Tool   string
	// Who is the name that goes on its changes.
	Who string
	// Label names the call in the undo history: the tool's title, and the ids that it was given.
	Label    string
	Progress engineclient.ProgressFunc
	// Expected is the project that a change must be to, if the caller has seen one. Saw is told which the call was about.
	Expected string
	Saw      func(project string)
	Host     *Host
}

// ImageAnswer is an answer that is mainly a picture. Its JSON goes beside the picture as text.
type ImageAnswer interface {
	Image() (mime string, data []byte)
}

// Tool is a declared tool.
type Tool struct {
	Spec
	Input *Schema
	// Output is nil for a tool that answers with a picture: many clients drop pictures that come with structured content.
	Output *Schema
	run    func(context.Context, Call, []byte) (any, error)
}

// Declare makes a tool. Its schemas come from the types of run's arguments and answer.
func Declare[In, Out any](spec Spec, types Types, run func(context.Context, Call, In) (Out, error)) Tool {
	tool := Tool{Spec: spec, Input: types.schemaOf(reflect.TypeFor[In](), true)}
	if !reflect.TypeFor[Out]().Implements(reflect.TypeFor[ImageAnswer]()) {
		tool.Output = types.schemaOf(reflect.TypeFor[Out](), false)
	}
	tool.run = func(ctx context.Context, call Call, arguments []byte) (any, error) {
		var in In
		if err := json.Unmarshal(arguments, &in); err != nil {
			return nil, fault.Invalid("%v", err)
		}
		return run(ctx, call, in)
	}
	return tool
}

// listing gives all four hints, because clients take an absent one to be true.
func (t Tool) listing() *mcp.Tool {
	listed := &mcp.Tool{Name: t.Name, Title: t.Title, Description: t.Description, InputSchema: t.Input, Annotations: &mcp.ToolAnnotations{
		ReadOnlyHint:    t.Kind == Read,
		IdempotentHint:  t.Kind == Read || t.Flags&Idempotent != 0,
		DestructiveHint: new(t.Flags&Destructive != 0),
		OpenWorldHint:   new(t.Flags&OpenWorld != 0),
	}}
	if t.Output != nil {
		listed.OutputSchema = t.Output
	}
	return listed
}

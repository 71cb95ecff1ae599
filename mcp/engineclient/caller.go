package engineclient

import (
	"encoding/json"
	"net/http"
	"net/url"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/internal/fault"
	"caskfilm/mcp/profile"
)

// The engine's paths. A client holds a request to AttachPath open for as long as it is attached.
const (
	MCPPath    = "/mcp"
	AttachPath = "/attach"
)

// Caller is what the engine is told of whoever is calling, with every request.
type Caller struct {
	Name string
	// Dir is where the caller's relative paths start.
	Dir   string
	Tools profile.Selection
	// Project is the folder of the project that the caller takes to be open. Changes to any other are refused.
	Project string
}

// Monitor is the name that the monitor page calls under.
const Monitor = "monitor"

const callerHeader = "Cask-Caller"

func (c Caller) addTo(header http.Header) {
	header.Set(callerHeader, url.Values{"name": {c.Name}, "dir": {c.Dir}, "tools": {string(c.Tools)}, "project": {c.Project}}.Encode())
}

// CallerOf reads a request's caller. A client that comes without the bridge has the zero value.
func CallerOf(header http.Header) Caller {
	values, _ := url.ParseQuery(header.Get(callerHeader))
	return Caller{
		Name:    values.Get("name"),
		Dir:     values.Get("dir"),
		Tools:   profile.Selection(values.Get("tools")),
		Project: values.Get("project"),
	}
}

const projectKey = "caskfilm/project"

// SetProject tells the caller which project it should now take to be open.
func SetProject(result *mcp.CallToolResult, project string) {
	result.Meta = mcp.Meta{projectKey: project}
}

// ProjectOf reads what SetProject wrote, or "".
func ProjectOf(result *mcp.CallToolResult) string {
	project, _ := result.Meta[projectKey].(string)
	return project
}

const deadlineKey = "caskfilm/deadline"

// DeadlineOf returns when a caller stops waiting. A call can lie unread for longer than that, if the engine is frozen.
func DeadlineOf(params *mcp.CallToolParamsRaw) (time.Time, bool) {
	text, _ := params.Meta[deadlineKey].(string)
	deadline, err := time.Parse(time.RFC3339Nano, text)
	return deadline, err == nil
}

// refusal is the text of a tool's error.
type refusal struct {
	Error *fault.Error `json:"error"`
}

// Refuse returns an error as a tool's result. It has no structured content, which clients would hold to the output schema.
func Refuse(err error) *mcp.CallToolResult {
	text, _ := json.Marshal(refusal{fault.From(err)})
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}
}

// Answer returns the JSON of a tool's result, or the error that it holds.
func Answer(result *mcp.CallToolResult) (json.RawMessage, error) {
	for _, content := range result.Content {
		text, ok := content.(*mcp.TextContent)
		if !ok {
			continue
		}
		if !result.IsError {
			return json.RawMessage(text.Text), nil
		}
		var refused refusal
		if json.Unmarshal([]byte(text.Text), &refused) == nil && refused.Error != nil {
			return nil, refused.Error
		}
	}
	return nil, fault.New(fault.Internal, "the engine's answer could not be read")
}

// Package testenv has what the tests of every app share: a client of tools, media that is made once, readers of pictures, and
// stand-ins for hosted services. Packages filmtest and flowtest put an app behind the client.
package testenv

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	_ "image/jpeg" // looks come in both formats
	_ "image/png"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/e2e/testkit"
	"caskfilm/export"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/host"
)

// Args are a tool's arguments.
type Args = client.Args

// Client calls tools, and fails its test when an answer is not what was expected.
type Client struct {
	T    testkit.Failer
	Call client.Caller
}

// InProcess returns a client that calls a host directly. Relative paths start in dir.
func InProcess(t testkit.Failer, h *host.Host, dir string) Client {
	call := func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
		return h.Invoke(ctx, engineclient.Caller{Name: "test", Dir: dir}, tool, arguments, nil), nil
	}
	return Client{T: t, Call: call}
}

// Asker is a [Client], or anything that embeds one.
type Asker interface{ client() Client }

func (c Client) client() Client { return c }

// Ask calls a tool that must succeed.
func Ask[Answer any](asker Asker, tool string, args Args) Answer {
	c := asker.client()
	c.T.Helper()
	answer, err := client.Ask[Answer](context.Background(), c.Call, tool, args)
	if err != nil {
		c.T.Fatalf("%s %v: %v", tool, args, err)
	}
	return answer
}

// JSON calls a tool that must succeed, and returns its answer as it was sent.
func (c Client) JSON(tool string, args Args) string {
	c.T.Helper()
	return string(Ask[json.RawMessage](c, tool, args))
}

// Try calls a tool that may be refused.
func (c Client) Try(tool string, args Args) error {
	_, err := client.Ask[json.RawMessage](context.Background(), c.Call, tool, args)
	return err
}

// Refuses calls a tool that must fail with a code, and a message that has some words.
func (c Client) Refuses(tool string, args Args, code fault.Code, says ...string) {
	c.T.Helper()
	err := c.Try(tool, args)
	if !fault.Is(err, code) {
		c.T.Fatalf("%s %v: got %v, want %s", tool, args, err, code)
	}
	c.Contains(err.Error(), says...)
}

// Contains fails unless a text has all the parts.
func (c Client) Contains(text string, parts ...string) {
	c.T.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.T.Fatalf("%q is missing from: %s", part, text)
		}
	}
}

// Export exports the film. The arguments may be nil.
func (c Client) Export(path string, more Args) export.Result {
	c.T.Helper()
	args := Args{"path": path, "overwrite": true}
	for name, value := range more {
		args[name] = value
	}
	result, err := client.Run[export.Result](context.Background(), c.Call, "export_start", args)
	if err != nil {
		c.T.Fatalf("export: %v", err)
	}
	return result
}

// Look calls a tool that must answer with a picture.
func (c Client) Look(tool string, args Args) image.Image {
	c.T.Helper()
	file, err := client.Look(context.Background(), c.Call, tool, args)
	if err != nil {
		c.T.Fatalf("%s %v: %v", tool, args, err)
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		c.T.Fatalf("%s: %v", tool, err)
	}
	return picture
}

// Package engineclient is the calling side of an engine, shared by the bridge and the command line.
package engineclient

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/internal/release"
	"caskfilm/mcp/handshake"
)

// origin is the same for every engine, since the entry decides what is dialled.
const origin = "http://127.0.0.1"

// Connection is a connection to one engine. It never sends a call a second time.
type Connection struct {
	session *mcp.ClientSession
	client  *http.Client

	tokens   atomic.Int64
	progress sync.Map // by progress token
}

func dial(ctx context.Context, engine handshake.Entry) (net.Conn, error) {
	dialer := net.Dialer{Timeout: 2 * time.Second}
	if engine.Socket != "" {
		return dialer.DialContext(ctx, "unix", engine.Socket)
	}
	return dialer.DialContext(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(engine.Port)))
}

// Listening reports whether anything answers at an entry's address. A killed engine's pid may be in use again.
func Listening(ctx context.Context, engine handshake.Entry) bool {
	conn, err := dial(ctx, engine)
	return err == nil && conn.Close() == nil
}

// authTransport adds the token and the caller to each request.
type authTransport struct {
	*http.Transport
	token  string
	caller Caller
}

func (t authTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+t.token)
	t.caller.addTo(request.Header)
	return t.Transport.RoundTrip(request)
}

// Open connects to an engine.
func Open(ctx context.Context, engine handshake.Entry, caller Caller) (*Connection, error) {
	const timeout = 4 * time.Second
	transport := &http.Transport{
		MaxIdleConnsPerHost: 8,
		DialContext:         func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx, engine) },
	}
	c := &Connection{client: &http.Client{Transport: authTransport{Transport: transport, token: engine.Token, caller: caller}}}
	client := mcp.NewClient(&mcp.Implementation{Name: caller.Name, Version: release.Version}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, request *mcp.ProgressNotificationClientRequest) {
			if token, ok := request.Params.ProgressToken.(string); ok {
				if onProgress, ok := c.progress.Load(token); ok {
					onProgress.(ProgressFunc)(request.Params.Progress, request.Params.Message)
				}
			}
		},
	})
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	// A plain request finds a frozen engine sooner than the SDK, which would go on to try older revisions and to cancel.
	request, _ := http.NewRequestWithContext(ctx, http.MethodHead, origin, nil) // the address is a constant
	response, err := c.client.Do(request)
	if err != nil {
		return nil, err
	}
	response.Body.Close()
	c.session, err = client.Connect(ctx, &mcp.StreamableClientTransport{
		Endpoint: origin + MCPPath, HTTPClient: c.client, MaxRetries: -1, DisableStandaloneSSE: true,
	}, nil)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Close waits for calls in flight and disconnects.
func (c *Connection) Close() error {
	defer c.client.CloseIdleConnections()
	return c.session.Close()
}

// Instructions are the engine's overview for this caller.
func (c *Connection) Instructions() string { return c.session.InitializeResult().Instructions }

// Tools lists this caller's tools.
func (c *Connection) Tools(ctx context.Context) ([]*mcp.Tool, error) {
	list, err := c.session.ListTools(ctx, nil)
	if err != nil {
		return nil, err
	}
	return list.Tools, nil
}

// Prompts lists the engine's.
func (c *Connection) Prompts(ctx context.Context) ([]*mcp.Prompt, error) {
	list, err := c.session.ListPrompts(ctx, nil)
	if err != nil {
		return nil, err
	}
	return list.Prompts, nil
}

// Prompt returns one, filled in.
func (c *Connection) Prompt(ctx context.Context, name string, arguments map[string]string) (*mcp.GetPromptResult, error) {
	return c.session.GetPrompt(ctx, &mcp.GetPromptParams{Name: name, Arguments: arguments})
}

// ProgressFunc is told how far a call has come, from 0 to 1.
type ProgressFunc func(fraction float64, message string)

// Call calls a tool. Ending the context cancels it, and it is not begun after the context's deadline.
// onProgress may be nil.
func (c *Connection) Call(
	ctx context.Context, tool string, arguments json.RawMessage, onProgress ProgressFunc,
) (*mcp.CallToolResult, error) {
	params := &mcp.CallToolParams{Name: tool}
	if len(arguments) > 0 {
		params.Arguments = arguments
	}
	if deadline, ok := ctx.Deadline(); ok {
		params.Meta = mcp.Meta{deadlineKey: deadline.Format(time.RFC3339Nano)}
	}
	if onProgress != nil {
		token := strconv.FormatInt(c.tokens.Add(1), 10)
		c.progress.Store(token, onProgress)
		defer c.progress.Delete(token)
		params.SetProgressToken(token)
	}
	return c.session.CallTool(ctx, params)
}

// Attach shows the engine that the caller is attached, until the context ends or the engine goes.
func (c *Connection) Attach(ctx context.Context) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, origin+AttachPath, nil) // the address is a constant
	if response, err := c.client.Do(request); err == nil {
		io.Copy(io.Discard, response.Body)
		response.Body.Close()
	}
}

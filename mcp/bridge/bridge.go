// Package bridge lets a client that speaks MCP over stdio reach whichever engine is running, or is started later.
// It holds no tools and no guidance of its own.
package bridge

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/release"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
)

// Bridge serves one client.
type Bridge struct {
	App  app.App
	Home home.Home
	Pin  handshake.Selector
	// Launch starts an engine when none is running.
	Launch bool
	// Caller is passed on to the engine, with the client's name and project once those are known.
	Caller engineclient.Caller

	mu        sync.Mutex
	current   *connection
	chosenPID int
	// notedToken is the token of the engine that the client last heard of, and empty for none.
	notedToken string
	// shutOut means that access has been found off, and the watcher has not yet seen it on again.
	shutOut bool
	// chosenProject is the folder that the chosen engine had open when the pin last matched it.
	chosenProject string
	// frozen is when each engine, by its token, last failed to answer.
	frozen map[string]time.Time
}

const (
	watchEvery = 250 * time.Millisecond
	// An engine answers a call within 45 s and a list at once, unless it is frozen.
	callTimeout, listTimeout = 55 * time.Second, 10 * time.Second
)

// Run serves a client until it leaves.
func (b *Bridge) Run(ctx context.Context, transport mcp.Transport) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	b.frozen = map[string]time.Time{}
	server := mcp.NewServer(&mcp.Implementation{Name: b.App.Server, Title: b.App.Title, Version: release.Version}, &mcp.ServerOptions{
		Capabilities: &mcp.ServerCapabilities{
			Tools:   &mcp.ToolCapabilities{ListChanged: true},
			Prompts: &mcp.PromptCapabilities{ListChanged: true},
		},
	})
	greeted := make(chan struct{})
	greet := sync.OnceFunc(func() { close(greeted) })
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method != "initialize" && method != "ping" { // a server sends nothing before its answer to initialize
				greet()
			}
			return b.handle(ctx, request, func() (mcp.Result, error) { return next(ctx, method, request) })
		}
	})
	go b.watch(ctx, server, greeted)
	return server.Run(ctx, transport)
}

func (b *Bridge) handle(ctx context.Context, request mcp.Request, standard func() (mcp.Result, error)) (mcp.Result, error) {
	if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil {
		b.learnName(request)
		return b.call(ctx, call)
	}
	if get, ok := request.(*mcp.GetPromptRequest); ok && get.Params != nil {
		return b.prompt(ctx, get.Params)
	}
	result, err := standard()
	if err != nil {
		return nil, err
	}
	b.learnName(request)
	if list, ok := result.(*mcp.ListToolsResult); ok {
		list.Tools = append([]*mcp.Tool{}, listed(ctx, b, (*engineclient.Connection).Tools)...)
	} else if list, ok := result.(*mcp.ListPromptsResult); ok {
		list.Prompts = append([]*mcp.Prompt{}, listed(ctx, b, (*engineclient.Connection).Prompts)...)
	}
	if instructions := engineclient.InstructionsOf(result); instructions != nil {
		*instructions = b.instructions(ctx)
	}
	return result, nil
}

func (b *Bridge) learnName(request mcp.Request) {
	if named, ok := request.(interface{ ClientInfo() *mcp.Implementation }); ok && named.ClientInfo() != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.Caller.Name = named.ClientInfo().Name
	}
}

func (b *Bridge) instructions(ctx context.Context) string {
	const maxLength = 2000
	engine, others, err := b.connectOrLaunch(ctx)
	b.noteEngine(engine)
	if err != nil {
		return fmt.Sprintf("%s is %s. Right now %v. Its tools appear when it is running, "+
			"and the real guidance comes with the app: call meta_guidance then.", b.App.Title, b.App.Description, err)
	}
	var note string
	if len(others) > 0 && b.Pin == "" {
		note = fmt.Sprintf("Several copies of %s are running. You are connected to %s. The others: %.250s. "+
			"Confirm with the person that this is the right one before editing.\n\n", b.App.Title, engine.entry, handshake.Describe(others))
	}
	return fmt.Sprintf("%.*s", maxLength, note+engine.Instructions())
}

// listed returns the engine's tools or prompts, and none if there is no engine.
func listed[T any](ctx context.Context, b *Bridge, list func(*engineclient.Connection, context.Context) ([]T, error)) []T {
	engine, _, err := b.connectOrLaunch(ctx)
	if err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	all, err := list(engine.Connection, ctx)
	if err != nil {
		b.drop(engine)
	}
	return all
}

func (b *Bridge) prompt(ctx context.Context, params *mcp.GetPromptParams) (mcp.Result, error) {
	engine, _, err := b.connectOrLaunch(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	result, err := engine.Prompt(ctx, params.Name, params.Arguments)
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return nil, refusal
	}
	if err != nil {
		return nil, err
	}
	return &mcp.GetPromptResult{Description: result.Description, Messages: result.Messages}, nil
}

func (b *Bridge) call(ctx context.Context, request *mcp.CallToolRequest) (mcp.Result, error) {
	engine, _, err := b.connectOrLaunch(ctx)
	if err != nil {
		return engineclient.Refuse(err), nil
	}
	if size, limit := len(request.Params.Arguments), mcp.DefaultMaxRequestBodyBytes/2; size > limit {
		return engineclient.Refuse(fault.New(fault.OutOfRange, "the arguments have %d bytes; the limit is %d", size, limit)), nil
	}
	waiting, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	result, err := engine.Call(waiting, request.Params.Name, request.Params.Arguments, engineclient.ProgressTo(ctx, request))
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeInvalidParams {
		return nil, refusal
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		b.drop(engine)
		return engineclient.Refuse(fault.New(fault.NoEngine, "the app stopped answering during this call (%v). The call was not sent again, "+
			"and may or may not have taken effect: once the app is back, read the project before repeating it", err)), nil
	}
	// Only the content is passed on. The rest belongs to the engine's revision of the protocol, which may not be the client's.
	relayed := &mcp.CallToolResult{Content: result.Content, IsError: result.IsError}
	if result.StructuredContent != nil {
		relayed.StructuredContent, _ = engineclient.Answer(result) // the same JSON, with its fields still in the engine's order
	}
	if project := engineclient.ProjectOf(result); project != "" {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.Caller.Project = project
	}
	return relayed, nil
}

// watch tells the client whenever the engine that it would reach is another than before.
func (b *Bridge) watch(ctx context.Context, server *mcp.Server, greeted <-chan struct{}) {
	defer b.drop(nil)
	select {
	case <-greeted:
	case <-ctx.Done():
	}
	for tick := time.Tick(watchEvery); ctx.Err() == nil; <-tick {
		if b.engineChanged(ctx) {
			notifyListChanged(server)
		}
	}
}

// notifyListChanged tells the client that the lists have changed. The SDK tells those on revisions before 2026-07-28
// only of changes to its own lists, so each of those gets an entry, which no client is ever shown.
func notifyListChanged(server *mcp.Server) {
	const name = "changed"
	server.AddTool(&mcp.Tool{Name: name, InputSchema: map[string]string{"type": "object"}}, nil)
	server.AddPrompt(&mcp.Prompt{Name: name}, nil)
}

func (b *Bridge) engineChanged(ctx context.Context) bool {
	engine, _, err := b.connect(ctx)
	changed := b.noteEngine(engine)
	return !fault.Is(err, fault.AccessOff) && b.mayLaunchAgain() || changed
}

// mayLaunchAgain reports, once, that access has come back on with no engine to announce itself.
// The client has no tool to call, so only its next listing can launch one.
func (b *Bridge) mayLaunchAgain() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	was := b.shutOut
	b.shutOut = false
	return was && b.Launch && len(handshake.ForPerson(b.App, b.Home).Running()) == 0
}

// noteEngine notes which engine, if any, the client knows of, and reports whether that is a change.
func (b *Bridge) noteEngine(engine *connection) (changed bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	previous := b.notedToken
	b.notedToken = ""
	if engine != nil {
		b.notedToken = engine.entry.Token
	}
	return b.notedToken != previous
}

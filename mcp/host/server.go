package host

import (
	"context"
	"log/slog"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"

	"caskfilm/internal/release"
	"caskfilm/mcp/engineclient"
)

// handler serves MCP without sessions, which lets one endpoint speak every revision of the protocol.
func (h *Host) handler() http.Handler {
	logger := slog.New(zerolog.NewSlogHandler(h.log.Level(max(h.log.GetLevel(), zerolog.WarnLevel))))
	self := &mcp.Implementation{Name: h.App.Program, Title: h.App.Title, Version: release.Version}
	server := mcp.NewServer(self, &mcp.ServerOptions{Logger: logger})
	for _, tool := range h.tools {
		server.AddTool(tool.listing(), h.callTool)
	}
	for _, prompt := range h.Prompts {
		h.servePrompt(server, prompt)
	}
	server.AddReceivingMiddleware(h.filterTools)
	mux := http.NewServeMux()
	mux.Handle(engineclient.MCPPath, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true, Logger: logger}))
	mux.HandleFunc("GET "+engineclient.AttachPath, func(w http.ResponseWriter, request *http.Request) {
		defer h.Activity.attach(clientName(engineclient.CallerOf(request.Header)), h.personal)()
		http.NewResponseController(w).Flush()
		<-request.Context().Done()
	})
	return mux
}

func callerOf(request mcp.Request) engineclient.Caller {
	if extra := request.GetExtra(); extra != nil {
		return engineclient.CallerOf(extra.Header)
	}
	return engineclient.Caller{}
}

func (h *Host) callTool(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	caller := callerOf(request)
	if client := request.ClientInfo(); caller.Name == "" && client != nil {
		caller.Name = client.Name
	}
	if deadline, ok := engineclient.DeadlineOf(request.Params); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	return h.Invoke(ctx, caller, request.Params.Name, request.Params.Arguments, engineclient.ProgressTo(ctx, request)), nil
}

// filterTools fits the tool list and the instructions to the caller's selection of tools.
func (h *Host) filterTools(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil {
			if _, err := h.Find(call.Params.Name); err != nil {
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error()}
			}
		}
		result, err := next(ctx, method, request)
		if err != nil {
			return nil, err
		}
		selection := callerOf(request).Tools
		if list, ok := result.(*mcp.ListToolsResult); ok {
			list.Tools = slices.DeleteFunc(list.Tools, func(t *mcp.Tool) bool {
				return !selection.Includes(h.tools[t.Name].Area, h.tools[t.Name].Profile)
			})
		}
		if instructions := engineclient.InstructionsOf(result); instructions != nil {
			*instructions = h.instructions + h.MissingToolsNote(h.instructions, selection)
		}
		return result, nil
	}
}

package engineclient

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// InstructionsOf returns where a result keeps the server's instructions, or nil. Old revisions
// of the protocol send them in answer to initialize, and new ones to server/discover.
func InstructionsOf(result mcp.Result) *string {
	switch result := result.(type) {
	case *mcp.InitializeResult:
		return &result.Instructions
	case *mcp.DiscoverResult:
		return &result.Instructions
	}
	return nil
}

// ProgressTo returns a function that tells a request's sender how it is going, or nil if the sender did not ask.
func ProgressTo(ctx context.Context, request *mcp.CallToolRequest) ProgressFunc {
	token := request.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	var mu sync.Mutex
	told := -1.0
	return func(fraction float64, message string) {
		mu.Lock()
		defer mu.Unlock()
		if fraction > told { // the protocol demands that progress goes up each time
			told = fraction
			params := &mcp.ProgressNotificationParams{ProgressToken: token, Progress: fraction, Total: 1, Message: message}
			_ = request.Session.NotifyProgress(ctx, params)
		}
	}
}

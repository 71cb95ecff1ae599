package host

import (
	"context"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Prompt is a brief for a whole job, which a person starts from their client's menu.
type Prompt struct {
	Name, Title, Description string
	// Arguments are what the person is asked for. Their answers are set under the text.
	Arguments []*mcp.PromptArgument
	Text      string
}

func (h *Host) servePrompt(server *mcp.Server, p Prompt) {
	listing := &mcp.Prompt{Name: p.Name, Title: p.Title, Description: p.Description, Arguments: p.Arguments}
	server.AddPrompt(listing, func(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		text := p.Text + h.MissingToolsNote(p.Text, callerOf(request).Tools) + "\n"
		for _, argument := range p.Arguments {
			if value := strings.TrimSpace(request.Params.Arguments[argument.Name]); value != "" {
				text += fmt.Sprintf("\n%s: %s", argument.Title, value)
			}
		}
		message := &mcp.PromptMessage{Role: "user", Content: &mcp.TextContent{Text: text}}
		return &mcp.GetPromptResult{Description: p.Description, Messages: []*mcp.PromptMessage{message}}, nil
	})
}

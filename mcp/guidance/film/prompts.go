package film

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/mcp/guidance"
	"caskfilm/mcp/host"
)

var (
	footage = &mcp.PromptArgument{Name: "footage", Title: "Footage", Description: "The file or folder. Leave it out to use the open project."}
	length  = &mcp.PromptArgument{Name: "length", Title: "Length", Description: "How long the film should be."}
	wishes  = &mcp.PromptArgument{Name: "notes", Title: "Notes", Description: "Who it is for, and what must stay or go."}
	story   = &mcp.PromptArgument{Name: "story", Title: "Story", Description: "What the film tells, in a few lines.", Required: true}
)

// Prompts are the common jobs. Each has its text in prompts/.
var Prompts = []host.Prompt{
	prompt("tighten_talk", "Tighten a talk", "Cut the false starts, fillers and dead air out of a recording, and caption it.", footage, length, wishes),
	prompt("vertical_short", "Make a vertical short", "Find the best moment in a recording, and make it a captioned 9:16 film.", footage, length, wishes),
	prompt("storyboard_to_film", "Storyboard to film", "Plan a film on a board, watch it as an animatic, then make its shots.", story, length, wishes),
}

func prompt(name, title, does string, arguments ...*mcp.PromptArgument) host.Prompt {
	text := Guides.Text(guidance.Topic("prompts/" + name))
	return host.Prompt{Name: name, Title: title, Description: does, Arguments: arguments, Text: text}
}

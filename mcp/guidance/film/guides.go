// Package film is the prose that tells an agent how to make a good film. A topic is a Markdown file here.
package film

import (
	"embed"

	"caskfilm/mcp/guidance"
)

//go:embed *.md prompts/*.md
var files embed.FS

// Guides are Film's.
var Guides = guidance.Guides{Files: files}

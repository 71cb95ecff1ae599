// Package flow is the prose that tells an agent how to make good motion graphics. A topic is a Markdown file here.
package flow

import (
	"embed"

	"caskfilm/mcp/guidance"
)

//go:embed *.md
var files embed.FS

// Guides are Flow's.
var Guides = guidance.Guides{Files: files}

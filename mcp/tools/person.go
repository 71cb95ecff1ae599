package tools

import (
	"caskfilm/internal/editor"
	"caskfilm/mcp/host"
)

// TakeLease is the tool behind `caskfilm lease take`.
const TakeLease = "lease_take"

// ForPerson returns the acts that are a person's alone. Agents are never served them.
func ForPerson(e *editor.Editor) []host.Tool {
	return []host.Tool{act(spec{Name: TakeLease, Title: "Take editing back"}, bare(editor.Call.TakeLease))(e)}
}

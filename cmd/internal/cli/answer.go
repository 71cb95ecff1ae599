package cli

import (
	"encoding/json"
	"os"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/session"
	"caskfilm/mcp/client"
)

// askAndShow calls a tool, and writes its answer as JSON if that was asked for, or else through plain.
func askAndShow[Answer any](c *urfave.Context, conn *Connection, tool string, args client.Args, plain func(Answer)) error {
	whole, err := client.Ask[json.RawMessage](c.Context, conn.Call, tool, args)
	if err != nil {
		return err
	}
	var answer Answer // which may be only the part that every app has
	if err := json.Unmarshal(whole, &answer); err != nil {
		return err
	}
	return Show(c, whole, func() { plain(answer) })
}

// Show writes an answer as JSON if that was asked for, and otherwise calls plain.
func Show(c *urfave.Context, answer any, plain func()) error {
	if !c.Bool("json") {
		plain()
		return nil
	}
	return printJSON(answer)
}

func printJSON(answer any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(answer)
}

// observation is the part of the answer to its first call that every app has.
type observation struct {
	Engine   session.Identity       `json:"engine"`
	Project  *session.ListedProject `json:"project"`
	Writable bool                   `json:"writable"`
	Refusal  string                 `json:"writes_refused"`
}

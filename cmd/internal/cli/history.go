package cli

import (
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/mcp/client"
)

// Undo is the command that takes changes back.
func (p *Program) Undo() *urfave.Command {
	return p.step(store.UndoStack, "take back the latest change")
}

// Redo is the command that makes them again.
func (p *Program) Redo() *urfave.Command {
	return p.step(store.RedoStack, "make an undone change again")
}

// History is the command that lists them.
func (p *Program) History() *urfave.Command {
	return &urfave.Command{
		Name: "history", Usage: "list the changes, newest first", ArgsUsage: "[PROJECT]", Before: Arguments(0, 1),
		Action: p.OnProject(listHistory),
		Flags: []urfave.Flag{
			&urfave.IntFlag{Name: "limit", Aliases: []string{"n"}, Value: 30, Usage: "how many to list"},
			&urfave.IntFlag{Name: "offset", Usage: "how many to skip"},
			JSONFlag, ProjectFlag, InstanceFlag,
		},
	}
}

func (p *Program) step(stack store.Stack, usage string) *urfave.Command {
	return &urfave.Command{
		Name: stack.Verb(), Usage: usage, ArgsUsage: "[PROJECT]", Before: Arguments(0, 1),
		Flags: []urfave.Flag{
			&urfave.IntFlag{Name: "steps", Aliases: []string{"n"}, Value: 1, Usage: "how many changes"},
			JSONFlag, ProjectFlag, InstanceFlag,
		},
		Action: p.OnProject(func(c *urfave.Context, conn *Connection) error {
			return askAndShow(c, conn, "history_"+stack.Verb(), client.Args{"steps": c.Int("steps")}, func(stepped session.Stepped) {
				for _, entry := range stepped.Undone {
					fmt.Printf("Undid: %s, by %s\n", entry.Label, entry.Who)
				}
				for _, entry := range stepped.Redone {
					fmt.Printf("Redid: %s, by %s\n", entry.Label, entry.Who)
				}
				if more := c.Int("steps") - len(stepped.Undone) - len(stepped.Redone); more > 0 {
					fmt.Printf("and %d more\n", more)
				}
			})
		}),
	}
}

func listHistory(c *urfave.Context, conn *Connection) error {
	args := client.Args{"limit": c.Int("limit"), "offset": c.Int("offset")}
	return askAndShow(c, conn, "history_list", args, func(page session.HistoryPage) {
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		defer table.Flush()
		for _, entry := range page.Entries {
			if entry.Undone {
				entry.Label += " (undone)"
			}
			at := entry.At.Local().Format(time.DateTime)
			fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", entry.Revision, at, entry.Who, entry.Tool, entry.Label)
		}
		fmt.Fprintf(table, "%d to undo, %d to redo\n", page.Undo, page.Redo)
	})
}

package main

import (
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"caskfilm/engine/store"
	"caskfilm/internal/drive"
	"caskfilm/internal/editor"
)

var (
	undoCommand = stepCommand(store.UndoStack, "take back the latest change")
	redoCommand = stepCommand(store.RedoStack, "make an undone change again")

	historyCommand = &cli.Command{
		Name: "history", Usage: "list the changes, newest first", ArgsUsage: "[PROJECT]", Before: arguments(0, 1), Action: onProject(listHistory),
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Value: 30, Usage: "how many to list"},
			&cli.IntFlag{Name: "offset", Usage: "how many to skip"},
			jsonFlag, projectFlag, instanceFlag,
		},
	}
)

func stepCommand(stack store.Stack, usage string) *cli.Command {
	return &cli.Command{
		Name: stack.Verb(), Usage: usage, ArgsUsage: "[PROJECT]", Before: arguments(0, 1),
		Flags: []cli.Flag{&cli.IntFlag{Name: "steps", Aliases: []string{"n"}, Value: 1, Usage: "how many changes"}, jsonFlag, projectFlag, instanceFlag},
		Action: onProject(func(c *cli.Context, s *session) error {
			return askAndShow(c, s, "history_"+stack.Verb(), drive.Args{"steps": c.Int("steps")}, func(stepped editor.Stepped) {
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

func listHistory(c *cli.Context, s *session) error {
	return askAndShow(c, s, "history_list", drive.Args{"limit": c.Int("limit"), "offset": c.Int("offset")}, func(page editor.HistoryPage) {
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		defer table.Flush()
		for _, entry := range page.Entries {
			if entry.Undone {
				entry.Label += " (undone)"
			}
			fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", entry.Revision, entry.At.Local().Format(time.DateTime), entry.Who, entry.Tool, entry.Label)
		}
		fmt.Fprintf(table, "%d to undo, %d to redo\n", page.Undo, page.Redo)
	})
}

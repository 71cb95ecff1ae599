package cli

import (
	"fmt"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/project"
	"caskfilm/mcp/tools/common"
)

// Reload is the command that takes the version on disk, once an open project has changed there.
func (p *Program) Reload() *urfave.Command {
	return p.choose("reload", common.Reload, "on disk", "in memory")
}

// Keep is the command that takes the version in memory.
func (p *Program) Keep() *urfave.Command {
	return p.choose("keep", common.Keep, "in memory", "on disk")
}

func (p *Program) choose(name, tool, chosen, other string) *urfave.Command {
	ask := func(c *urfave.Context, conn *Connection) error {
		return askAndShow(c, conn, tool, nil, func(choice project.Choice) { showChoice(choice, chosen, other) })
	}
	return &urfave.Command{
		Name: name, Usage: "after a change on disk, go on with the version " + chosen, ArgsUsage: "[PROJECT]", Before: Arguments(0, 1),
		Description: "The version " + other + " stays as a checkpoint.",
		Flags:       []urfave.Flag{JSONFlag, ProjectFlag, InstanceFlag},
		Action: func(c *urfave.Context) error {
			t, err := p.FindProject(c)
			if err != nil {
				return err
			}
			return t.with(c, false, ask)
		},
	}
}

func showChoice(choice project.Choice, chosen, other string) {
	switch {
	case choice.Difference == "":
		fmt.Println("The project is the same on disk and in memory, so there is nothing to choose.")
	case choice.Checkpoint != nil:
		fmt.Printf("The project is now the version that was %s. The one %s is %s, %q.\n",
			chosen, other, choice.Checkpoint.ID, choice.Checkpoint.Name)
	default:
		fmt.Println("The project's file has been put back, with its history.")
	}
	if choice.SetAside != "" {
		fmt.Println("The file that could not be read is now", choice.SetAside)
	}
	for _, checkpoint := range choice.Rescued {
		fmt.Printf("The version that an engine had in memory when it ended is %s, %q.\n", checkpoint.ID, checkpoint.Name)
	}
}

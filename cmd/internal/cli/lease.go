package cli

import (
	"fmt"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/project"
	"caskfilm/internal/process"
	"caskfilm/lease"
	"caskfilm/mcp/tools/common"
)

// Lease is the command that shows and takes the edit lease.
func (p *Program) Lease() *urfave.Command {
	return &urfave.Command{
		Name: "lease", Usage: "see or change who may edit a project", Action: UnknownCommand,
		Subcommands: []*urfave.Command{
			{
				Name: "status", Usage: "show who may edit", ArgsUsage: "[PROJECT]", Before: Arguments(0, 1),
				Flags: []urfave.Flag{JSONFlag, ProjectFlag, InstanceFlag}, Action: p.OnProject(showLease),
			},
			{
				Name: "take", Usage: "take editing back; the present holder turns read-only", ArgsUsage: "PROJECT", Before: Arguments(0, 1),
				Flags: []urfave.Flag{JSONFlag, ProjectFlag, InstanceFlag},
				Action: func(c *urfave.Context) error {
					t, err := p.FindProject(c)
					if err != nil {
						return err
					}
					return t.with(c, false, takeLease)
				},
			},
		},
	}
}

func showLease(c *urfave.Context, conn *Connection) error {
	return askAndShow(c, conn, "lease_status", nil, func(access project.Access) {
		switch {
		case access.HeldHere:
			fmt.Printf("Held by the engine on this machine, %s.\n", access.Holder)
		case access.Holder != nil:
			fmt.Printf("Held by %s. An engine that has the project open may take it once it has seen %s of silence. To take it now: %s\n", access.Holder, lease.TTL, access.TakeCommand)
		case access.Writable:
			fmt.Println("Free: the next to open or edit the project takes it.")
		default:
			fmt.Println("Read-only:", access.Refusal)
		}
	})
}

func takeLease(c *urfave.Context, conn *Connection) error {
	return askAndShow(c, conn, common.TakeLease, nil, func(access project.Access) {
		if conn.own {
			fmt.Printf("Editing is back on %s. Open the project here; other machines are kept out for %s.\n", process.Machine(), lease.TTL)
		} else {
			fmt.Printf("Editing is back with the engine on %s.\n", access.Holder)
		}
	})
}

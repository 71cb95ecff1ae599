package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"caskfilm/engine/project"
	"caskfilm/internal/process"
	"caskfilm/lease"
	filmtools "caskfilm/mcp/tools/film"
)

var leaseCommand = &cli.Command{
	Name: "lease", Usage: "see or change who may edit a project", Action: unknownCommand,
	Subcommands: []*cli.Command{
		{
			Name: "status", Usage: "show who may edit", ArgsUsage: "[PROJECT]", Before: arguments(0, 1),
			Flags: []cli.Flag{jsonFlag, projectFlag, instanceFlag}, Action: onProject(showLease),
		},
		{
			Name: "take", Usage: "take editing back; the present holder turns read-only", ArgsUsage: "PROJECT", Before: arguments(0, 1),
			Flags: []cli.Flag{jsonFlag, projectFlag, instanceFlag},
			Action: func(c *cli.Context) error {
				t, err := aimAtProject(c)
				if err != nil {
					return err
				}
				return t.with(c, false, takeLease)
			},
		},
	},
}

func showLease(c *cli.Context, s *session) error {
	return askAndShow(c, s, "lease_status", nil, func(access project.Access) {
		switch {
		case access.HeldHere:
			fmt.Printf("Held by the engine on this machine, %s.\n", access.Holder)
		case access.Holder != nil:
			fmt.Printf("Held by %s. An engine that has the project open may take it once it has seen %s of silence. To take it now: %s\n", access.Holder, lease.Patience, access.TakeCommand)
		case access.Writable:
			fmt.Println("Free: the next to open or edit the project takes it.")
		default:
			fmt.Println("Read-only:", access.Refusal)
		}
	})
}

func takeLease(c *cli.Context, s *session) error {
	return askAndShow(c, s, filmtools.TakeLease, nil, func(access project.Access) {
		if s.own {
			fmt.Printf("Editing is back on %s. Open the project here; other machines are kept out for %s.\n", process.Machine(), lease.Patience)
		} else {
			fmt.Printf("Editing is back with the engine on %s.\n", access.Holder)
		}
	})
}

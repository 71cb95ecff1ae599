package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/internal/home"
	"caskfilm/mcp/client"
	"caskfilm/mcp/engineclient"
	"caskfilm/mcp/handshake"
	"caskfilm/mcp/tools/common"
)

// Access is the command of the Agent Access switch.
func (p *Program) Access() *urfave.Command {
	return &urfave.Command{
		Name: "access", Usage: "let agents in, or shut them out", ArgsUsage: "[on|off]", Before: Arguments(0, 1), Action: p.access,
		Description: "The switch acts at once on every running engine, and holds for later ones. Your own commands work either way.",
	}
}

func (p *Program) access(c *urfave.Context) error {
	user, err := home.Find()
	if err != nil {
		return err
	}
	engines := p.engines(c.Context, user)
	var untold error
	switch choice := c.Args().First(); choice {
	case "on", "off":
		if err := user.Of(p.App).SetAccess(choice == "on"); err != nil {
			return err
		}
		untold = tellAccess(c.Context, engines, choice == "on")
	case "", "status":
	default:
		return fmt.Errorf("access is on or off, not %q", choice)
	}
	on, err := user.Of(p.App).AccessOn("")
	if err != nil {
		return err
	}
	// Until a person has chosen, an engine's config decides.
	open := slices.DeleteFunc(engines, func(e handshake.Entry) bool { return !p.letsAgentsIn(user, e) })
	switch {
	case on:
		fmt.Println("Agent Access is on.")
	case len(open) > 0:
		fmt.Printf("Agent Access is off, but on for %s.\n", handshake.Describe(open))
	default:
		fmt.Println("Agent Access is off.")
	}
	return untold
}

func (p *Program) letsAgentsIn(user home.Home, engine handshake.Entry) bool {
	on, _ := user.Of(p.App).AccessOn(engine.Config) // unreadable settings count as off
	return on
}

// tellAccess makes engines follow the switch at once, rather than when they next read the settings.
func tellAccess(ctx context.Context, engines []handshake.Entry, on bool) (failures error) {
	for _, engine := range engines {
		conn, err := openEngine(ctx, engine, engineclient.Caller{Name: who})
		if err == nil {
			_, err = client.Ask[struct{}](ctx, conn.Call, common.SetAccess, client.Args{"on": on})
			conn.close()
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

package cli

import (
	"context"
	"errors"
	"fmt"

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
	switch choice := c.Args().First(); choice {
	case "on", "off":
		if err := user.SetAccessOff(choice == "off"); err != nil {
			return err
		}
		for _, engine := range p.engines(c.Context, user) {
			err = errors.Join(err, tellAccess(c.Context, engine, choice == "on"))
		}
	case "", "status":
	default:
		return fmt.Errorf("access is on or off, not %q", choice)
	}
	settings, unreadable := user.Settings().Read()
	if unreadable != nil {
		return unreadable
	}
	if settings.AccessOff {
		fmt.Println("Agent Access is off.")
	} else {
		fmt.Println("Agent Access is on.")
	}
	return err
}

// tellAccess makes an engine follow the switch at once, rather than when it next reads the settings.
func tellAccess(ctx context.Context, engine handshake.Entry, on bool) error {
	conn, err := openEngine(ctx, engine, engineclient.Caller{Name: who})
	if err != nil {
		return err
	}
	defer conn.close()
	_, err = client.Ask[struct{}](ctx, conn.Call, common.SetAccess, client.Args{"on": on})
	return err
}

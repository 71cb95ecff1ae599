package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/rs/zerolog"
	urfave "github.com/urfave/cli/v2"

	"caskfilm/internal/home"
	"caskfilm/mcp/clients"
	"caskfilm/mcp/profile"
)

// Connect is the command that registers the bridge with a client.
func (p *Program) Connect() *urfave.Command {
	return &urfave.Command{
		Name: "connect", Usage: "register " + p.App.Program + " with an MCP client",
		ArgsUsage: strings.Join(clients.Names(), "|"), Before: Arguments(0, 1), Action: p.connect,
		Flags: []urfave.Flag{
			&urfave.BoolFlag{Name: "print", Usage: "change nothing; print the entry to paste into this or any other client"},
			&urfave.StringFlag{Name: "tools", Usage: fmt.Sprintf("the `SET` of tools: one of %v, or areas; by default the most that the client can take", profile.Of(p.App))},
			&urfave.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "replace an entry that points to another program without asking"},
		},
	}
}

func (p *Program) connect(c *urfave.Context) error {
	client := clients.Generic(p.App)
	var err error
	if c.Args().Present() || !c.Bool("print") {
		if client, err = clients.Find(p.App, c.Args().First()); err != nil {
			return err
		}
	}
	selection, err := profile.Parse(cmp.Or(c.String("tools"), string(client.Tools)), p.App)
	if err != nil {
		return err
	}
	entry, err := clients.BridgeEntry(p.App, selection)
	if err != nil {
		return err
	}
	if c.Bool("print") {
		text, err := client.Snippet(entry)
		fmt.Print(text)
		return err
	}
	outcome, err := client.Connect(c.Context, entry, clients.Choices{
		ResetTools: c.IsSet("tools"),
		Replace:    func(old clients.Entry) bool { return c.Bool("yes") || confirmReplace(client, old) },
	})
	if err != nil {
		return err
	}
	fmt.Println(outcome)
	user, err := home.Find()
	if err != nil {
		return err
	}
	if !p.App.OpenAtFirst {
		return p.letAgentsIn(c.Context, user)
	}
	if client.Name == clients.Desktop(p.App).Name {
		return user.Of(p.App).SetDesktopOffered()
	}
	return nil
}

// letAgentsIn opens the gates that an app starts with shut. A person who connects a client has asked for that.
func (p *Program) letAgentsIn(ctx context.Context, user home.Home) error {
	own := user.Of(p.App)
	if err := own.SetAccess(true); err != nil {
		return err
	}
	fmt.Printf("Agent Access is on; `%s access off` turns it off.\n", p.App.Program)
	if p.App.NeedsSignIn {
		if err := p.signIn(own, ""); err != nil {
			return err
		}
	}
	return tellAccess(ctx, p.engines(ctx, user), true)
}

func confirmReplace(client clients.Client, old clients.Entry) bool {
	fmt.Fprintf(os.Stderr, "%s already has an entry of that name, which points to %s. Replace it? [y/N] ", client.Title, old.Target())
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

// offerDesktop connects Claude Desktop, whose users seldom have a terminal open, the first time that it is seen to be installed.
func (p *Program) offerDesktop(ctx context.Context, own home.Own, log zerolog.Logger) {
	desktop := clients.Desktop(p.App)
	entry, err := clients.BridgeEntry(p.App, desktop.Tools)
	if err != nil || !desktop.Installed() {
		return
	}
	// It is marked first: an attempt that could not be remembered would be made again after the person removed the entry.
	var outcome string
	err = own.SetDesktopOffered()
	if err == nil {
		outcome, err = desktop.Connect(ctx, entry, clients.Choices{Replace: func(clients.Entry) bool { return false }})
	}
	if err != nil {
		log.Warn().Msgf("Claude Desktop was not connected: %v", err)
		return
	}
	log.Info().Msg(outcome)
}

package cli

import (
	"cmp"
	"fmt"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/internal/home"
)

// SignIn is the command that opens the sign-in gate.
func (p *Program) SignIn() *urfave.Command {
	return &urfave.Command{
		Name: "signin", Usage: "let agents work in your name, with your keys and budget", ArgsUsage: "[NAME]", Before: Arguments(0, 1),
		Description: "There is no account. This makes a profile on this machine, whose name goes on your own changes.",
		Flags:       []urfave.Flag{&urfave.StringFlag{Name: "name", Usage: "your `NAME`; by default the last one, or the system's"}},
		Action: func(c *urfave.Context) error {
			user, err := home.Find()
			if err != nil {
				return err
			}
			return p.signIn(user.Of(p.App), cmp.Or(c.Args().First(), c.String("name")))
		},
	}
}

func (p *Program) signIn(own home.Own, name string) error {
	name, err := own.SignIn(name)
	if err != nil {
		return err
	}
	fmt.Printf("Signed in as %s. Agents may use your keys and budget until you run `%s signout`.\n", name, p.App.Program)
	return nil
}

// SignOut is the command that shuts it.
func (p *Program) SignOut() *urfave.Command {
	return &urfave.Command{
		Name: "signout", Usage: "refuse agents' calls until you sign in again", Before: Arguments(0, 0),
		Description: "This acts at once on every running engine. Jobs that have begun go on, and your own commands work either way.",
		Action: func(*urfave.Context) error {
			user, err := home.Find()
			if err != nil {
				return err
			}
			if err := user.Of(p.App).SignOut(); err != nil {
				return err
			}
			fmt.Printf("Signed out. Agents are refused until you run `%s signin`.\n", p.App.Program)
			return nil
		},
	}
}

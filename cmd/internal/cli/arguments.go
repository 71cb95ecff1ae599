package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/internal/naming"
	"caskfilm/mcp/handshake"
)

// flagsFirst moves a command's flags in front of its other arguments, because the parser stops at the first that is not a flag.
func flagsFirst(commands []*urfave.Command, args []string) ([]string, error) {
	var command *urfave.Command
	depth := 1
	for ; depth < len(args); depth++ {
		i := slices.IndexFunc(commands, func(c *urfave.Command) bool { return c.HasName(args[depth]) })
		if i < 0 {
			break
		}
		command, commands = commands[i], commands[i].Subcommands
	}
	if command == nil || len(command.Subcommands) > 0 || command.SkipFlagParsing {
		return args, nil
	}
	var flags, plain []string
	for rest := args[depth:]; len(rest) > 0; rest = rest[1:] {
		switch arg := rest[0]; {
		case arg == "--":
			plain, rest = append(plain, rest[1:]...), rest[:1]
		case len(arg) < 2 || arg[0] != '-':
			plain = append(plain, arg)
		case !takesValue(command, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case len(rest) == 1:
			return nil, fmt.Errorf("%s needs a value", arg)
		default:
			flags, rest = append(flags, arg, rest[1]), rest[1:]
		}
	}
	return slices.Concat(args[:depth], flags, []string{"--"}, plain), nil
}

func takesValue(command *urfave.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(flag urfave.Flag) bool {
		_, isSwitch := flag.(*urfave.BoolFlag)
		return !isSwitch && slices.Contains(flag.Names(), name)
	})
}

// Arguments refuses a command that is given too few or too many.
func Arguments(least, most int) urfave.BeforeFunc {
	return func(c *urfave.Context) error {
		if c.NArg() < least || c.NArg() > most {
			return fmt.Errorf("usage: %s; see --help", strings.TrimSpace(c.Command.HelpName+" "+c.Command.ArgsUsage))
		}
		return nil
	}
}

// UnknownCommand is the action of a command that only has subcommands.
func UnknownCommand(c *urfave.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("there is no command %q; see %s --help", c.Args().First(), c.Command.HelpName)
	}
	return urfave.ShowSubcommandHelp(c)
}

// Flags that many commands have.
var (
	ProjectFlag  = &urfave.StringFlag{Name: "project", Aliases: []string{"p"}, Usage: "the `PROJECT` folder; by default, the one that the running engine has open"}
	InstanceFlag = &urfave.StringFlag{
		Name: "instance", EnvVars: []string{handshake.PinVariable}, Usage: "use only the engine that matches `SELECTOR`",
	}
	JSONFlag = &urfave.BoolFlag{Name: "json", Usage: "print the answer as JSON"}
)

// Absolute returns a path as it is on the disk. It leaves an empty path empty.
func Absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && path != "" {
		return naming.OnDisk(whole)
	}
	return path
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"
	"golang.org/x/term"

	"caskfilm/generation"
	"caskfilm/generation/provider"
	"caskfilm/internal/home"
	"caskfilm/internal/textfile"
)

// Keys is the command that keeps providers' keys.
// None of its messages repeats an argument that is not plainly a name, since it may be a key.
func (p *Program) Keys() *urfave.Command {
	return &urfave.Command{
		Name: "keys", Usage: "keep the keys of hosted providers, for engines that a client starts",
		Description: "Only you can read them, and no command or tool shows them. They act at once on every engine.",
		Action: func(c *urfave.Context) error {
			if c.Args().Present() {
				return fmt.Errorf("usage: %s set NAME, list, or remove NAME", c.Command.HelpName)
			}
			return urfave.ShowSubcommandHelp(c)
		},
		Subcommands: []*urfave.Command{
			{Name: "set", Usage: "read a key from standard input, and keep it", ArgsUsage: "NAME", Action: withKeys(setKey)},
			{
				Name: "list", Usage: "name those that are kept", Before: Arguments(0, 0),
				Flags: []urfave.Flag{JSONFlag}, Action: withKeys(listKeys),
			},
			{Name: "remove", Usage: "forget a key", ArgsUsage: "NAME", Action: withKeys(removeKey)},
		},
	}
}

// keyUsers are the providers and recognisers that need each key.
type keyUsers map[string][]string

func withKeys(do func(*urfave.Context, home.Keys, keyUsers) error) urfave.ActionFunc {
	return func(c *urfave.Context) error {
		user, err := home.Find()
		if err != nil {
			return err
		}
		// A mistake in either file must not keep a key from being set or removed.
		catalog, _ := generation.Load(user.Path("models.json"), provider.Protocols())
		settings, _ := user.Settings().Read()
		users := keyUsers{}
		for _, name := range slices.Sorted(maps.Keys(catalog.Providers)) {
			for _, variable := range provider.Variables(catalog.Providers[name]) {
				users[variable] = append(users[variable], string(name))
			}
		}
		for _, name := range slices.Sorted(maps.Keys(settings.Recognisers)) {
			variable := settings.Recognisers[name].KeyVariable
			users[variable] = append(users[variable], "the recogniser "+name)
		}
		maps.DeleteFunc(users, func(name string, _ []string) bool { return name == "" })
		return do(c, user.Keys(), users)
	}
}

func (u keyUsers) names() string { return strings.Join(slices.Sorted(maps.Keys(u)), ", ") }

func (u keyUsers) named(c *urfave.Context) (string, error) {
	if name := c.Args().First(); c.NArg() == 1 && (home.IsKeyName(name) || u[name] != nil) {
		return name, nil
	}
	return "", fmt.Errorf("give only the key's name, and never the key as an argument; the names in use are %s", u.names())
}

func setKey(c *urfave.Context, keys home.Keys, users keyUsers) error {
	name, err := users.named(c)
	if err != nil {
		return err
	}
	typed, err := readSecret(c.Context, name+" (not shown): ")
	if err != nil {
		return err
	}
	// It may have been copied with the rest of its line in a shell's profile.
	key := strings.Trim(strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(typed), "export "), name+"="), `"'`)
	if key == "" {
		return errors.New("standard input held no key, so nothing was changed")
	}
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("that has a space, a second line or another character that no key has, so nothing was changed")
	}
	if err := keys.Set(name, key); err != nil {
		return err
	}
	fmt.Printf("%s is kept in %s.\n", name, keys.Path())
	if users[name] == nil {
		fmt.Printf("Nothing uses that name yet. Those in use are %s.\n", users.names())
	}
	if inUse, _ := keys.Get(name); inUse != key {
		fmt.Printf("This shell has another %s, which comes first for an engine that is started from it.\n", name)
	}
	return nil
}

// readSecret reads all of standard input, or one line without an echo if that is a terminal.
func readSecret(ctx context.Context, prompt string) (string, error) {
	const maxBytes = 16 << 10
	read := func() (string, error) { return textfile.Read(io.LimitReader(os.Stdin, maxBytes+1)) }
	input := int(os.Stdin.Fd())
	if before, err := term.GetState(input); err == nil {
		fmt.Fprint(os.Stderr, prompt)
		defer fmt.Fprintln(os.Stderr)
		defer term.Restore(input, before) // for Ctrl-C, which leaves the read unfinished
		read = func() (string, error) {
			line, err := term.ReadPassword(input)
			return string(line), err
		}
	}
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", errors.New("cancelled")
	case err := <-done:
		if err == nil && len(text) > maxBytes {
			return "", fmt.Errorf("that is over %d bytes, which no key is", maxBytes)
		}
		return text, err
	}
}

func listKeys(c *urfave.Context, keys home.Keys, users keyUsers) error {
	type kept struct {
		Name   string   `json:"name"`
		UsedBy []string `json:"used_by,omitempty"`
	}
	names, err := keys.Names()
	if err != nil {
		return err
	}
	list := []kept{}
	for _, name := range names {
		list = append(list, kept{name, users[name]})
	}
	return Show(c, list, func() {
		for _, key := range list {
			fmt.Printf("%-24s %s\n", key.Name, cmp.Or(strings.Join(key.UsedBy, ", "), "not used"))
		}
		if len(list) == 0 {
			fmt.Printf("No keys are kept. `%s keys set NAME` keeps one.\n", c.App.Name)
		}
	})
}

func removeKey(c *urfave.Context, keys home.Keys, users keyUsers) error {
	name, err := users.named(c)
	if err != nil {
		return err
	}
	if err := keys.Remove(name); err != nil {
		return err
	}
	fmt.Printf("%s is no longer kept.\n", name)
	return nil
}

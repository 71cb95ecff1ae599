package cli

import (
	"fmt"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/session"
	"caskfilm/internal/cache"
	"caskfilm/internal/home"
)

// Cache is the command that shows and empties the cache.
func (p *Program) Cache() *urfave.Command {
	return &urfave.Command{
		Name: "cache", Usage: "see or empty the cache of renders", Action: UnknownCommand,
		Subcommands: []*urfave.Command{
			cacheAction("status", "show where the cache is and how full", (*cache.Cache).Usage),
			cacheAction("clear", "remove all that running work is not using", (*cache.Cache).Clear),
		},
	}
}

func cacheAction(name, usage string, do func(*cache.Cache) cache.Usage) *urfave.Command {
	action := func(c *urfave.Context) error {
		user, err := home.Find()
		if err != nil {
			return err
		}
		renders, err := session.OpenCache(user)
		if err != nil {
			return err
		}
		held := do(renders)
		return Show(c, held, func() {
			fmt.Printf("%s: %d entries, %.1f MB of at most %g GB\n", held.Dir, held.Entries, float64(held.Bytes)/1e6, float64(held.Limit)/1e9)
		})
	}
	return &urfave.Command{Name: name, Usage: usage, Before: Arguments(0, 0), Flags: []urfave.Flag{JSONFlag}, Action: action}
}

package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"caskfilm/internal/cache"
	"caskfilm/internal/editor"
	"caskfilm/internal/home"
)

var cacheCommand = &cli.Command{
	Name: "cache", Usage: "see or empty the cache of renders", Action: unknownCommand,
	Subcommands: []*cli.Command{
		cacheAction("status", "show where the cache is and how full", (*cache.Cache).Usage),
		cacheAction("clear", "remove all that running work is not using", (*cache.Cache).Clear),
	},
}

func cacheAction(name, usage string, do func(*cache.Cache) cache.Usage) *cli.Command {
	return &cli.Command{Name: name, Usage: usage, Before: arguments(0, 0), Flags: []cli.Flag{jsonFlag}, Action: func(c *cli.Context) error {
		user, err := home.Find()
		if err != nil {
			return err
		}
		renders, err := editor.OpenCache(user)
		if err != nil {
			return err
		}
		held := do(renders)
		return show(c, held, func() {
			fmt.Printf("%s: %d entries, %.1f MB of at most %g GB\n", held.Dir, held.Entries, float64(held.Bytes)/1e6, float64(held.Limit)/1e9)
		})
	}}
}

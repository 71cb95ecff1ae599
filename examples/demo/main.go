// Command demo starts an engine and cuts a short film through the bridge, as an agent's client would.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"caskfilm/e2e/sandbox"
	"caskfilm/examples/agent"
	"caskfilm/film/filmapp"
	"caskfilm/mcp/client"
)

func main() {
	bin := flag.String("bin", "bin", "the folder with the built programs")
	out := flag.String("out", "demo", "where the films, their contact sheets and the project go")
	media := flag.String("media", "", "a folder of footage to cut; without one, some is made")
	flag.Parse()
	if err := demonstrate(context.Background(), *bin, *out, *media); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func demonstrate(ctx context.Context, bin, out, media string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	script := story{title: filepath.Base(filepath.Clean(media)), closing: "Thanks for watching"}
	if media == "" {
		script, media = simpleRules, filepath.Join(out, "footage")
		if err := makeFootage(ctx, media); err != nil {
			return err
		}
	}
	return sandbox.WithEngine(ctx, filmapp.App, bin, "demo", func(call client.Caller) error {
		return makeFilm(ctx, &agent.Agent{Call: call}, script, media, out)
	})
}

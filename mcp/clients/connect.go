package clients

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"caskfilm/internal/atomicfile"
	"caskfilm/internal/textfile"
)

// Choices are the person's say in connecting.
type Choices struct {
	// ResetTools replaces the list of tools in an entry that already points to the bridge.
	ResetTools bool
	// Replace is asked before an entry that points to anything else is replaced.
	Replace func(old Entry) bool
}

// Snippet returns a settings file that holds only the entry.
func (c Client) Snippet(entry Entry) (string, error) { return c.format.set("", c.withType(entry)) }

func (c Client) withType(entry Entry) Entry {
	entry.Type = ""
	if c.typed {
		entry.Type = "stdio"
	}
	return entry
}

// read returns a settings file's text and the bridge's entry in it. A missing file is empty.
func (c Client) read(path string) (string, *Entry, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, nil
	}
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	text, err := textfile.Read(file)
	var entry *Entry
	if err == nil {
		entry, err = c.format.find(text)
	}
	if err != nil {
		return "", nil, fmt.Errorf("%s cannot be read (%w)", path, err)
	}
	return text, entry, nil
}

// Connect registers the entry at user scope, and says what it did. Doing it again changes nothing.
func (c Client) Connect(ctx context.Context, entry Entry, choices Choices) (string, error) {
	path := c.file()
	if !filepath.IsAbs(path) {
		return "", fmt.Errorf("there is no home folder in which to find %s's settings", c.Title)
	}
	text, old, err := c.read(path)
	if err != nil {
		return "", fmt.Errorf("%w, and has been left as it is; mend it, or paste in the output of `%s --print`", err, c.connectCommand())
	}
	change := c.format.set
	switch {
	case old == nil:
	case old.Command != entry.Command || old.URL != "":
		if !choices.Replace(*old) {
			return "", fmt.Errorf("%s's entry %s points to %s and has been left as it is; `%s --yes` replaces it",
				c.Title, c.app.Server, old.Target(), c.connectCommand())
		}
	default:
		entry = old.updated(c.app, entry, choices.ResetTools)
		change = c.format.amend
		if slices.Equal(entry.Args, old.Args) && maps.Equal(entry.Env, old.Env) {
			return fmt.Sprintf("%s is already connected, in %s.", c.Title, path), nil
		}
	}
	entry = c.withType(entry)

	// A client's own command replaces an entry whole, which would lose what the person has added to it.
	write := func() error { return c.runOwnCommand(ctx, entry, old != nil) }
	if _, err := exec.LookPath(c.program); err != nil || entry.customised {
		if text, err = change(text, entry); err != nil {
			return "", fmt.Errorf("%s has been left as it is (%w); paste in the output of `%s --print`", path, err, c.connectCommand())
		}
		write = func() error { return rewrite(path, []byte(text)) }
	}
	backup, err := backUp(path)
	if err == nil {
		err = write()
	}
	if err != nil {
		return "", fmt.Errorf("%w%s", err, backup)
	}
	return fmt.Sprintf("Connected %s as %s, in %s%s. %s", c.Title, c.app.Server, path, backup, c.Afterwards), nil
}

func (c Client) runOwnCommand(ctx context.Context, entry Entry, replacing bool) error {
	for _, args := range c.commands(entry, replacing) {
		if output, err := exec.CommandContext(ctx, c.program, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("`%s %s` failed (%w): %s", c.program, args[0], err, strings.TrimSpace(string(output)))
		}
	}
	return nil
}

// backUp copies a file if it exists, and returns a remark that says where to.
func backUp(path string) (remark string, err error) {
	original, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	backup := path + time.Now().Format(".20060102-150405.000.bak")
	return " (the old file is " + backup + ")", atomicfile.WriteFile(backup, original, 0o600) // settings can hold other servers' keys
}

// rewrite keeps a file's permissions, and a link that leads to it.
func rewrite(path string, contents []byte) error {
	mode := fs.FileMode(0o600)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	return atomicfile.WriteFile(path, contents, mode)
}

// newlineOf returns the line ending that a text uses.
func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func (c Client) connectCommand() string { return c.app.Program + " connect " + c.Name }

// Package handshake is how running engines are found: each keeps a small file, readable by its owner alone, in a known folder.
package handshake

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"caskfilm/internal/app"
	"caskfilm/internal/home"
	"caskfilm/internal/process"
)

// Entry describes one running engine.
type Entry struct {
	PID   int    `json:"pid"`
	Port  int    `json:"port,omitempty"`
	Token string `json:"token,omitempty"`
	// Socket takes the place of Port and Token in the entries for a person's own commands.
	Socket string `json:"socket,omitempty"`
	App    string `json:"app"`
	Config string `json:"config"`
	// Project is the open project's name, and ProjectPath its folder. Both are empty when none is open.
	Project     string `json:"project"`
	ProjectPath string `json:"project_path"`
	// Bundle is the program's path.
	Bundle      string    `json:"bundle"`
	PublishedAt time.Time `json:"published_at"`
}

func (e Entry) String() string {
	project := "no project open"
	if e.Project != "" {
		project = fmt.Sprintf("project %.60q", e.Project)
	}
	return fmt.Sprintf("pid %d (config %s, %s)", e.PID, e.Config, project)
}

// Describe lists engines for a message.
func Describe(entries []Entry) string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.String()
	}
	return cmp.Or(strings.Join(names, "; "), "none")
}

// Dir is a folder of entries, as one app sees it.
type Dir struct {
	Path  string
	title string
}

// ForAgents has an entry for each engine that agents may reach.
func ForAgents(a app.App, user home.Home) Dir { return Dir{user.Of(a).Path("agent"), a.Title} }

// ForPerson has an entry for every engine, whether or not Agent Access is on.
func ForPerson(a app.App, user home.Home) Dir { return Dir{user.Of(a).Path("engines"), a.Title} }

func (d Dir) document(pid int) home.Document[Entry] {
	return home.Document[Entry]{Path: filepath.Join(d.Path, strconv.Itoa(pid)+".json")}
}

// Publish writes or replaces an entry, atomically.
func (d Dir) Publish(entry Entry) error {
	entry.PublishedAt = time.Now().UTC()
	return d.document(entry.PID).Write(entry)
}

// Withdraw removes an entry. One that stays behind is skipped once its process has gone.
func (d Dir) Withdraw(pid int) { os.Remove(d.document(pid).Path) }

func (d Dir) read() (entries []Entry) {
	files, _ := os.ReadDir(d.Path)
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" || !file.Type().IsRegular() {
			continue
		}
		if entry, err := (home.Document[Entry]{Path: filepath.Join(d.Path, file.Name())}).Read(); err == nil && entry.App == d.title {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Running lists the engines, most recently published first. Entries that are dead, unreadable or another app's are skipped.
func (d Dir) Running() []Entry {
	entries := slices.DeleteFunc(d.read(), func(e Entry) bool { return !process.Alive(e.PID) })
	slices.SortFunc(entries, func(a, b Entry) int { return b.PublishedAt.Compare(a.PublishedAt) })
	return entries
}

// Sweep withdraws the entries of engines that were killed, and returns them.
func (d Dir) Sweep() []Entry {
	dead := slices.DeleteFunc(d.read(), func(e Entry) bool { return process.Alive(e.PID) })
	for _, entry := range dead {
		d.Withdraw(entry.PID)
	}
	return dead
}

package host

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"caskfilm/internal/app"
	"caskfilm/mcp/handshake"
)

// listener is a server and the entry that leads to it.
type listener struct {
	app       app.App
	server    *http.Server
	dir       handshake.Dir
	entry     handshake.Entry
	published bool
}

func (e *Engine) listen(dir handshake.Dir, socket net.Listener, handler http.Handler) *listener {
	bundle, _ := os.Executable()
	l := &listener{
		app:    e.Host.App,
		server: &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second},
		dir:    dir,
		entry:  handshake.Entry{PID: os.Getpid(), App: e.Host.App.Title, Config: e.Config, Bundle: bundle},
	}
	go l.server.Serve(socket)
	return l
}

// maxSocketPath is what every system allows.
const maxSocketPath = 100

// socketFolderPrefix starts the name of a folder that holds one socket, for when the user's own has too long a path.
func socketFolderPrefix(a app.App) string { return a.Program + "-socket-" }

func (e *Engine) listenForPerson() error {
	dir := handshake.ForPerson(e.Host.App, e.Home)
	if err := os.MkdirAll(dir.Path, 0o700); err != nil {
		return err
	}
	path := filepath.Join(dir.Path, fmt.Sprintf("%d.sock", os.Getpid()))
	if len(path) > maxSocketPath {
		short, err := os.MkdirTemp("/tmp", socketFolderPrefix(e.Host.App))
		if err != nil {
			return err
		}
		path = filepath.Join(short, filepath.Base(path))
	}
	os.Remove(path)
	socket, err := net.Listen("unix", path)
	if err != nil {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.person = e.listen(dir, socket, e.Host.ForPerson(e.PersonTools).handler())
	e.person.entry.Socket = path
	return os.Chmod(path, 0o600)
}

func removeSocket(a app.App, path string) {
	if filepath.Ext(path) == ".sock" {
		os.Remove(path)
	}
	if folder := filepath.Dir(path); strings.HasPrefix(filepath.Base(folder), socketFolderPrefix(a)) {
		os.Remove(folder)
	}
}

func (l *listener) publish(project, path string) error {
	if l == nil || (l.published && l.entry.Project == project && l.entry.ProjectPath == path) {
		return nil
	}
	l.entry.Project, l.entry.ProjectPath = project, path
	err := l.dir.Publish(l.entry)
	l.published = err == nil
	return err
}

func (l *listener) close() {
	if l != nil {
		l.dir.Withdraw(l.entry.PID)
		l.server.Close()
		removeSocket(l.app, l.entry.Socket)
	}
}

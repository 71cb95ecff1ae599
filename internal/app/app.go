// Package app describes a program of the family, so that what they share can speak in each one's name.
package app

import "caskfilm/internal/fault"

// App is how people, clients and files know one of the programs.
type App struct {
	// Title is the name that people see. It also tells its running engines from another app's.
	Title string
	// Program is its command, and Server the name that its bridge is registered under.
	Program, Server string
	// Name is the short one that the bridge's --app takes. It is also that of the app's own folder inside CASKFILM_HOME.
	// The original app needs no flag and has no such folder.
	Name     string
	Original bool
	// Description completes the sentence "It is …".
	Description string
	// Extension is that of a project's folder, and Example a name for one, for messages.
	Extension, Example string
	// FileID is the SQLite application id of its project files.
	FileID int32
	// Areas are the subjects of its tools, by which a client can narrow their list.
	Areas []Area
	// HasCutProfile means that it has a list of tools between the core and all of them.
	HasCutProfile bool
	// FirstCall is the tool that says which engine answers, and which project it has open.
	FirstCall string
	// WriteGuard names what may refuse an edit, for the doctor.
	WriteGuard string
	// Remedies puts the hints of shared code in terms of its tools.
	Remedies fault.Remedies

	// OpenAtFirst means that Agent Access is on, and Claude Desktop is connected, without a person asking.
	OpenAtFirst bool
	// NeedsSignIn means that agents can do nothing until a person has signed in.
	NeedsSignIn bool

	// MonitorReads and MonitorActs are its own tools that the monitor page may call. None may take a path.
	MonitorReads, MonitorActs []string
}

// Area is a subject that tools belong to.
type Area string

// Every app has these areas.
const (
	Project Area = "project"
	History Area = "history"
)

// DebugConfig is the config of a developer's engine, which agents can reach unless a person has said otherwise.
const DebugConfig = "debug"

// BridgeArgs are those that make the bridge serve this app.
func (a App) BridgeArgs() []string {
	if a.Original {
		return nil
	}
	return []string{"--app", a.Name}
}

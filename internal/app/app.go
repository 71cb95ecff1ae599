// Package app describes a program of the family, so that what they share can speak in each one's name.
package app

// App is how people, clients and files know one of the programs.
type App struct {
	// Title is the name that people see. It also tells its running engines from another app's.
	Title string
	// Program is its command, and Server the name that its bridge is registered under.
	Program, Server string
	// Description completes the sentence "It is …".
	Description string
	// Extension is that of a project's folder, and Example a name for one, for messages.
	Extension, Example string
	// FileID is the SQLite application id of its project files.
	FileID int32
	// Areas are the subjects of its tools, by which a client can narrow their list.
	Areas []Area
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

// Package release says which caskfilm this is.
package release

// Version is the release that this source belongs to.
const Version = "0.1.0"

// Program is the command that this process runs as, for the messages of code that knows no app. It is set as the process starts.
var Program = "caskfilm"

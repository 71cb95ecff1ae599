package handshake

import (
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
)

// PinVariable holds a selector for programs that are not given one.
const PinVariable = "CASK_MCP_INSTANCE"

// Selector pins one engine among several, ignoring case. The empty selector matches all.
//
//	pid:30860  port:63099                        exactly
//	config:debug  project:Ad Reel  bundle:/opt   part of that field
//	30860                                        a pid or a port
//	reel                                         part of the config, project, bundle or app name
type Selector string

// Matches reports whether an engine is one that the selector means.
func (s Selector) Matches(e Entry) bool {
	text := strings.ToLower(strings.TrimSpace(string(s)))
	field, value, _ := strings.Cut(text, ":")
	value = strings.TrimSpace(value)
	has := func(whole, part string) bool { return strings.Contains(strings.ToLower(whole), part) }
	pid, port := strconv.Itoa(e.PID), strconv.Itoa(e.Port)
	switch {
	case text == "":
		return true
	case field == "pid" && field != text:
		return value == pid
	case field == "port" && field != text:
		return value == port
	case field == "config" && value != "":
		return has(e.Config, value)
	case field == "project" && value != "":
		return has(e.Project, value)
	case field == "bundle" && value != "":
		return has(e.Bundle, value)
	case strings.Trim(text, "0123456789") == "":
		return text == pid || text == port
	}
	return has(e.Config, text) || has(e.Project, text) || has(e.Bundle, text) || has(e.App, text)
}

// Filter returns the engines that match. A pin that matches nothing is an error: it never falls back to another copy.
func (s Selector) Filter(a app.App, running []Entry) ([]Entry, error) {
	matching := slices.DeleteFunc(slices.Clone(running), func(e Entry) bool { return !s.Matches(e) })
	if len(matching) == 0 && s != "" {
		return nil, fault.New(fault.NoEngine, "no running copy matches the pin %q. Running: %s. "+
			"Start that copy with `%s serve`, or change --instance or %s", s, Describe(running), a.Program, PinVariable)
	}
	return matching, nil
}

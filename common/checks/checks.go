// Package checks is the answer of a tool that looks for what would spoil a film. In both apps a finding has a kind, a message, the ids
// of what it is about, a start and an end if it has a time, and a fix.
package checks

import (
	"caskfilm/engine/session"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// Kind is a sort of problem.
type Kind string

// Result is a page of a film's problems.
type Result[Finding any] struct {
	OK       bool              `json:"ok"`
	Duration mediatime.Seconds `json:"duration"`
	Findings []Finding         `json:"findings"`
	session.Paging
}

// NewResult returns a page of some findings.
func NewResult[Finding any](ok bool, duration mediatime.Ticks, findings []Finding, page session.Page) Result[Finding] {
	result := Result[Finding]{OK: ok, Duration: mediatime.Seconds(duration)}
	result.Findings, result.Paging = session.PageOf(findings, page, lists.Identity)
	return result
}

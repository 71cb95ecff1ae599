package checks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	common "caskfilm/common/checks"
	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// Severity is how much a finding matters.
type Severity string

const (
	// An Error is plainly broken, a Warning would be noticed, and a Note may well be meant.
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

var severities = []Severity{Error, Warning, Note}

// Finding is a problem, where and when it is, and what mends it.
type Finding struct {
	Kind     common.Kind `json:"kind"`
	Severity Severity    `json:"severity"`
	Message  string      `json:"message"`
	Node     id.Node     `json:"node_id,omitempty"`
	// Other is the node that it collides with, is covered by, or the like.
	Other id.Node  `json:"other_node_id,omitempty"`
	Asset id.Asset `json:"asset_id,omitempty"`
	// At is a frame that shows it.
	At    edit.Seconds `json:"at"`
	Start edit.Seconds `json:"start"`
	End   edit.Seconds `json:"end"`
	remedies.Remedy
}

func (c *checker) report(f Finding, span mediatime.Range) {
	f.Start, f.End = edit.ToMillis(span.Start), edit.ToMillis(span.End)
	f.At = edit.ToMillis(max(f.At.Ticks(), span.Start))
	c.findings = append(c.findings, f)
}

func compareFindings(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(slices.Index(severities, a.Severity), slices.Index(severities, b.Severity)),
		cmp.Compare(a.Start, b.Start), id.Compare(a.Node, b.Node), cmp.Compare(a.Kind, b.Kind),
	)
}

// label names a node in a sentence, with the first words of a text.
func label(n *evaluate.Node) string {
	const characters = 40
	if n.Text == nil {
		return n.Model.Label()
	}
	return fmt.Sprintf("%s %q", n.Model.Label(), edit.Shorten(strings.Join(strings.Fields(n.Properties.Words()), " "), characters))
}

// pixels writes a length, with a decimal if it is small.
func pixels(length float64) string {
	if math.Abs(length) < 20 {
		return fmt.Sprintf("%g px", math.Round(length*10)/10)
	}
	return fmt.Sprintf("%.0f px", length)
}

func isCamera(node *model.Node) bool { return node.ID == model.Camera }

// seconds writes a time to a hundredth.
func seconds(t mediatime.Ticks) string { return t.Round(10 * mediatime.Millisecond).String() }

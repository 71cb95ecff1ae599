package flow_test

import (
	"testing"

	"caskfilm/e2e/inventory"
)

const referencePreface = `# Flow's tools

This page is made from the tool declarations by ` + "`go test ./mcp/tools/flow -run Reference -update`" + `.

A **read** changes nothing. An **edit** is one undo entry. An **act** changes something outside the history. A **job** answers at
once with a job's id. After the kind comes the smallest [list](running.md) that has the tool. Required arguments are bold.
`

func TestTheReferenceIsCurrent(t *testing.T) {
	inventory.CheckReference(t, "../../../docs/flow/tools.md", referencePreface, allTools())
}

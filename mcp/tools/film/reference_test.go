package film_test

import (
	"testing"

	"caskfilm/e2e/inventory"
	"caskfilm/film/edit"
	filmtools "caskfilm/mcp/tools/film"
)

const preface = `# Tools

This page is made from the tool declarations by ` + "`go test ./mcp/tools/film -update`" + `. [Editing](editing.md) explains times, answers and errors.

A **read** changes nothing. An **edit** is one undo entry. An **act** changes something outside the history. A **job** answers at
once with a job's id. After the kind comes the smallest [list](connecting.md#the-bridge) that has the tool. Required arguments are bold.
`

func TestTheReferenceIsCurrent(t *testing.T) {
	inventory.CheckReference(t, "../../../docs/tools.md", preface, filmtools.Inventory(new(edit.Editor)))
}

package flow_test

import (
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testkit"
)

func TestCapabilitiesSayWhatStandsInTheWay(t *testing.T) {
	t.Parallel()
	e := flowtest.Closed(t)
	e.Contains(e.JSON("meta_capabilities", nil), `"signed_in":true,"profile":"Tester"`, `"project_open":false`, "project_create",
		`"libx264"`, `"limits":{`, `"what":"a budget"`)
	e.Start(nil)
	e.Add("container", nil)
	e.Add("text", args{"text": "One"})
	e.Add("text", args{"text": "Two"})
	e.Do("history_undo", nil)
	e.Contains(e.JSON("meta_capabilities", nil), `"name":"Piece"`, `"nodes":{"container":1,"text":1}`, `"undo_depth":2,"redo_depth":1`,
		`"writable":true`)
	testkit.Must(0, e.Editor.Own().SignOut())(t)
	e.Contains(e.JSON("meta_capabilities", nil), `"signed_in":false`, `"writable":false`, "`caskflow signin`")
}

package edit

import (
	"encoding/json"
	"reflect"

	"caskfilm/common/imports"
	"caskfilm/engine/entity"
	"caskfilm/engine/session"
	"caskfilm/flow"
	"caskfilm/internal/id"
)

// Report says what changed, so that an agent can go on without reading again.
type Report struct {
	session.Changes
	// Box is where a new node rests in the composition.
	Box *Box `json:"box,omitempty"`
	session.Remarks
}

// HeldReport answers for a job's result that waits for its project.
func HeldReport(why error) (report Report) {
	report.Held = true
	report.Warnings = []string{session.HeldWarning(why)}
	return report
}

// Describe reports a change that no edit made, such as an undo.
func Describe(change session.Change[*flow.State]) (report Report) {
	report.describe(change.Outcome, change.Dir)
	return report
}

// describe fills in a report from the difference between two states.
func (r *Report) describe(outcome flow.Outcome, dir string) {
	before, after := View{State: outcome.Before, Dir: dir}, View{State: outcome.After, Dir: dir}
	list := session.NewListing(outcome, &r.Changes, &r.Remarks)
	for _, change := range outcome.Changes {
		if change.Kind != id.Node("").Kind() || !onlyGainedOrLostChildren(before, after, id.Node(change.ID)) {
			list.Add(change, after.show)
		}
	}
}

// onlyGainedOrLostChildren reports whether the change to a container is told by those to its children.
func onlyGainedOrLostChildren(before, after View, name id.Node) bool {
	was, existed := before.Nodes.Get(name)
	now, exists := after.Nodes.Get(name)
	if !existed || !exists || len(was.Children) == len(now.Children) {
		return false
	}
	was.Children = now.Children
	return reflect.DeepEqual(was, now)
}

// show returns an entity in the shape that reads use. A kind with no case here is shown as it is stored.
func (v View) show(row entity.Row) any {
	switch row.Kind {
	case id.Node("").Kind():
		return v.ShowNode(v.Node(id.Node(row.ID)))
	case id.Composition("").Kind():
		return v.ShowComposition()
	case id.Asset("").Kind():
		return imports.Summarize(*v.Assets.Shared(id.Asset(row.ID)))
	case id.Sound("").Kind():
		return v.ShowSound(*v.Sounds.Shared(id.Sound(row.ID)))
	case id.Take("").Kind():
		return ShowTake(*v.Takes.Shared(id.Take(row.ID)))
	}
	return json.RawMessage(row.Body)
}

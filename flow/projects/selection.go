package projects

import (
	"cmp"

	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
)

// Selection is what the person is pointing at in the monitor.
type Selection struct {
	NodeIDs  []id.Node    `json:"node_ids"`
	Playhead edit.Seconds `json:"playhead"`
}

// selectionFile is outside the project, since pointing is no edit, and must not change a file that is in git.
func selectionFile(c edit.Call, open *flow.Project) home.Document[*Selection] {
	name := string(cache.KeyOf(open.Identity, open.Dir)) + ".json"
	return home.Document[*Selection]{Path: c.Own().Path("selections", name)}
}

// ReadSelection returns as much of the selection as a state still has, or nil if the person has never pointed at anything.
func ReadSelection(c edit.Call, open *flow.Project, state *flow.State) *Selection {
	stored, err := selectionFile(c, open).Read()
	if err != nil || stored == nil { // a damaged file is replaced at the next click
		return nil
	}
	last := c.ViewOf(open.Dir, state).LastFrame()
	selection := Selection{NodeIDs: []id.Node{}, Playhead: min(stored.Playhead, edit.Seconds(last))}
	for _, name := range stored.NodeIDs {
		if state.Node(name) != nil {
			selection.NodeIDs = append(selection.NodeIDs, name)
		}
	}
	return &selection
}

// SelectionArgs change what they give, and leave the rest.
type SelectionArgs struct {
	NodeIDs  []id.Node `json:"node_ids,omitempty"`
	Playhead edit.Time `json:"playhead,omitempty"`
}

// maxSelected keeps the answer of meta_capabilities short.
const maxSelected = 200

// Select points at some nodes, or at a frame.
func Select(c edit.Call, in SelectionArgs) (Selection, error) {
	open, err := c.Project()
	if err != nil {
		return Selection{}, err
	}
	if len(in.NodeIDs) > maxSelected {
		return Selection{}, fault.Invalid("at most %d nodes can be selected", maxSelected)
	}
	v := c.ViewOf(open.Dir, open.Snapshot())
	selection := *cmp.Or(ReadSelection(c, open, v.State), &Selection{NodeIDs: []id.Node{}})
	if in.NodeIDs != nil {
		selection.NodeIDs = selection.NodeIDs[:0]
	}
	for _, name := range in.NodeIDs {
		node, err := v.FindNode(name)
		if err != nil {
			return Selection{}, err
		}
		selection.NodeIDs = append(selection.NodeIDs, node.ID)
	}
	if in.Playhead != "" {
		at, err := v.FrameAt(in.Playhead)
		if err != nil {
			return Selection{}, err
		}
		selection.Playhead = edit.Seconds(at)
	}
	return selection, selectionFile(c, open).Write(&selection)
}

package flow_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/inventory"
	"caskfilm/e2e/testkit"
	"caskfilm/flow"
	"caskfilm/flow/document"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

func documentOf(state *flow.State) string { return string(document.Of(state, "").Text("")) }

// randomEdit may well be one that is refused.
func randomEdit(random *rand.Rand, state *flow.State) (tool string, arguments args) {
	names := slices.Collect(state.Nodes.Keys())
	node := func() id.Node { return names[random.IntN(len(names))] }
	some := []id.Node{node(), node()}[:1+random.IntN(2)]
	number := func(n int) int { return random.IntN(n) }
	layout := []string{"free", "free", "row", "column", "grid"}[number(5)]
	edits := []struct {
		tool      string
		arguments args
	}{
		{"node_add_container", args{"parent_id": node(), "x": 9, "rotation": number(3) * 30, "scale": number(3), "layout": layout}},
		{"node_add_container", args{"before": node(), "size": 1 + number(60), "start": number(2)}},
		{"node_add_container", args{"place": "centre", "padding": number(9)}},
		{"node_add_text", args{"parent_id": node(), "text": "ab", "width": "50%"}},
		{"node_add_pointer", nil},
		{"node_set_layout", args{"node_id": node(), "layout": layout}},
		{"node_set_mask", args{"node_id": node(), "mask_id": node()}},
		{"node_reparent", args{"node_ids": some, "parent_id": node()}},
		{"node_reparent", args{"node_ids": some, "before": node()}},
		{"node_group", args{"node_ids": some}},
		{"node_align", args{"node_ids": some, "align": "left"}},
		{"node_duplicate", args{"node_id": node(), "offset_time": 0.1, "parent_id": node()}},
		{"node_delete", args{"node_ids": some, "keep_children": number(2) == 0}},
		{"keyframe_set", args{"node_id": node(), "property": "x", "time": number(3), "value": number(99)}},
		{"animation_follow_curve", args{"node_id": node(), "points": [][]int{{0, 0}, {9, 9}}, "at": 0, "duration": 1}},
		{"pointer_perform", args{"to": node(), "at": number(2)}},
		{"composition_shift_time", args{"at": number(3), "by": float64(number(4))/2 - 0.5}},
	}
	chosen := edits[number(len(edits))]
	return chosen.tool, chosen.arguments
}

func TestRandomEditsKeepATreeThatUndoesAndReopens(t *testing.T) {
	t.Parallel()
	seeds, steps := uint64(20), 300
	if testing.Short() {
		seeds, steps = 1, 120
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			e, random := flowtest.New(t), rand.New(rand.NewPCG(seed, 0))
			history := []string{documentOf(e.State())}
			for range steps {
				before := e.State()
				tool, arguments := randomEdit(random, before)
				if err := e.Try(tool, arguments); fault.Is(err, fault.Internal) || err != nil && e.State() != before {
					t.Fatalf("%s %v: %v", tool, arguments, err)
				}
				if state := e.State(); state.Revision != before.Revision {
					history = append(history, documentOf(state))
					if reached := len(slices.Collect(state.Subtree(model.Root))); reached != state.Nodes.Len()-1 {
						t.Fatalf("after %s %v, the root reaches %d of %d nodes", tool, arguments, reached, state.Nodes.Len())
					}
				}
			}
			last := history[len(history)-1]
			if len(history) < steps/4 || documentOf(inventory.Reopen(t, e.Editor.Session).Snapshot()) != last {
				t.Fatalf("after %d edits the file differs, or too few were taken", len(history)-1)
			}
			testkit.Write(t, e.Path("piece.json"), last)
			read := testkit.Must(document.Read(e.Path("piece.json")))(t)
			if again := documentOf(testkit.Must(read.Build(t.Context(), nil, ""))(t)); again != last {
				t.Fatalf("%s\nis read back as\n%s", last, again)
			}
			for left := len(history) - 1; left > 0; {
				count := 1 + random.IntN(min(left, 9))
				left -= count
				if e.JSON("history_undo", args{"steps": count}); documentOf(e.State()) != history[left] {
					t.Fatalf("undoing to edit %d gives\n%s\nand not\n%s", left, documentOf(e.State()), history[left])
				}
			}
			for range len(history) - 1 {
				e.JSON("history_redo", nil)
			}
			if documentOf(e.State()) != last {
				t.Fatal("redoing it all gives another project")
			}
		})
	}
}

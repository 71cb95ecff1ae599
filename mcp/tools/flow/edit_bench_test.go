package flow_test

import (
	"strconv"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/flow/editor"
	"caskfilm/internal/home"
	flowtools "caskfilm/mcp/tools/flow"
)

// BenchmarkEditAmongMany calls tools, with their commits and answers, among 5,000 nodes and 50,000 keyframes.
// All the nodes are children of the root, which is the worst case.
func BenchmarkEditAmongMany(b *testing.B) {
	dir := b.TempDir()
	e := testkit.Must(editor.New(session.Options{Home: home.At(dir)}))(b)
	defer e.Close()
	testkit.Must(e.Own().SignIn("Bench"))(b)
	agent := testenv.InProcess(b, flowtools.NewHost(e), dir)
	agent.JSON("project_create", args{"name": "Many"})
	agent.JSON("node_add_text", args{"text": "One of many"})
	for time := range 10 {
		agent.JSON("keyframe_set", args{"node_id": "node_1", "property": "x", "time": time, "value": time})
	}
	agent.JSON("node_duplicate", args{"node_id": "node_1", "count": 4999, "offset_y": 1})
	run := func(tool string, arguments func(i int) args) {
		b.Run(tool, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				agent.JSON(tool, arguments(i))
			}
		})
	}
	run("node_set", func(i int) args { return args{"node_ids": "node_2500", "properties": args{"y": i}} })
	run("keyframe_set", func(i int) args { return args{"node_id": "node_2500", "property": "x", "time": 3, "value": i} })
	run("node_add_text", func(int) args { return args{"text": "One more"} })
	run("node_reparent", func(i int) args { return args{"node_ids": []string{"node_7", "node_8"}[i%2]} })
	run("node_delete", func(i int) args { return args{"node_ids": "node_" + strconv.Itoa(5000-i)} })
}

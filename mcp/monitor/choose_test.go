package monitor

import (
	"os"
	"testing"

	"caskfilm/mcp/handshake"
)

func TestThePageGoesWhereTheAgentIs(t *testing.T) {
	type engines = []handshake.Entry
	own := handshake.Entry{PID: os.Getpid(), ProjectPath: "A"}
	other := func(number int, project string) handshake.Entry {
		return handshake.Entry{PID: own.PID + number, ProjectPath: project}
	}
	for name, c := range map[string]struct {
		running   engines
		was, want handshake.Entry
		followed  string
		agentHere bool
		pin       handshake.Selector
	}{
		"not to a stranger's project": {running: engines{other(1, "C"), own}, want: own},
		"to an engine that opens it":  {running: engines{own, other(1, "A")}, was: own, want: other(1, "A")},
		"unless the agent works here": {running: engines{other(1, "A"), own}, was: own, agentHere: true, want: own},
		"along to the next project":   {running: engines{other(2, "A"), other(1, "B")}, was: other(1, "A"), want: other(1, "B")},
		"back when that engine exits": {running: engines{own}, was: other(1, "B"), followed: "B", want: own},
		"and on when it is restarted": {running: engines{other(3, "C"), other(2, "B"), own}, was: own, followed: "B", want: other(2, "B")},
		"to any, if there is no more": {running: engines{other(2, "")}, followed: "B", want: other(2, "")},
		"but never past a pin":        {running: engines{other(2, "A")}, pin: "config:debug"},
	} {
		s := Engines{Project: "A", Pin: c.pin, AgentHere: func() bool { return c.agentHere }}
		if got, found := s.choose(c.running, c.was, c.followed); got != c.want || found != (c.want.PID != 0) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

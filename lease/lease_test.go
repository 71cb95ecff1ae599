package lease

import (
	"testing"
	"time"
)

func TestWhenALeaseIsFree(t *testing.T) {
	const living, dead = 1, 2
	start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	longAgo := start.AddDate(-1, 0, 0) // the holder's clock plays no part
	for _, c := range []struct {
		name    string
		holder  *Holder
		beating bool
		after   time.Duration
		free    bool
	}{
		{"nobody", nil, false, 0, true},
		{"dead here", &Holder{"here", dead, longAgo, 0}, false, 0, true},
		{"alive here", &Holder{"here", living, longAgo, 0}, true, time.Hour, false},
		{"frozen here", &Holder{"here", living, longAgo, 0}, false, TTL, true},
		{"elsewhere, with a pid that is dead here", &Holder{"there", dead, longAgo, 0}, true, time.Hour, false},
		{"briefly silent elsewhere", &Holder{"there", dead, longAgo, 0}, false, TTL - time.Second, false},
		{"silent elsewhere", &Holder{"there", dead, longAgo, 0}, false, TTL, true},
	} {
		observer := Observer{Machine: "here", Alive: func(pid int) bool { return pid == living }}
		for passed := time.Duration(0); passed <= c.after; passed += time.Second {
			holder := c.holder
			if c.beating {
				holder = &Holder{holder.Machine, holder.PID, holder.Since, int64(passed / RenewEvery)}
			}
			observer.See(holder, start.Add(passed))
		}
		if blocker, _ := observer.Blocker(start.Add(c.after)); (blocker == nil) != c.free {
			t.Errorf("%s: the blocker is %v", c.name, blocker)
		}
	}
}

package fault_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"testing"

	"caskfilm/internal/fault"
)

var remedies = fault.Remedies{fault.RenderShotAgain: "render {subject} again"}

func TestRemedyEndsTheMessageOnce(t *testing.T) {
	stale := fault.Hint{Remedy: fault.RenderShotAgain, Subject: "shot_1"}.New(fault.InUse, "%s is stale", "asset_2")
	for _, c := range []struct {
		err  error
		want string
	}{
		{stale, "asset_2 is stale"},
		{remedies.Explain(stale), "asset_2 is stale; render shot_1 again"},
		{remedies.Explain(remedies.Explain(stale)), "asset_2 is stale; render shot_1 again"},
		{remedies.Explain(fmt.Errorf("a.mov: %w", stale)), "a.mov: asset_2 is stale; render shot_1 again"},
		{remedies.Explain(fault.From(stale)), "asset_2 is stale; render shot_1 again"},
		{fault.Remedies{}.Explain(stale), "asset_2 is stale"},
	} {
		got, err := json.Marshal(fault.From(c.err))
		if want := fmt.Sprintf(`{"code":"in_use","message":%q}`, c.want); err != nil || string(got) != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}

func TestWhatHasNoHintIsLeftAlone(t *testing.T) {
	for _, err := range []error{nil, fs.ErrNotExist, fault.Invalid("no")} {
		if got := remedies.Explain(err); got != err {
			t.Errorf("%v became %v", err, got)
		}
	}
	if got := remedies.Text(fault.Notef("it has %d tracks", 2)); got != "it has 2 tracks" {
		t.Errorf("the note reads %q", got)
	}
}

package entity

import (
	"fmt"
	"slices"
	"testing"
)

func TestADraftListsOnlyRealChangesAndLeavesItsSourceAlone(t *testing.T) {
	stored := NewTable[lampID, string]()
	for _, key := range []lampID{"lamp_1", "lamp_2", "lamp_3"} {
		stored.Put(key, "off")
	}
	draft := stored.Draft()
	draft.Put("lamp_10", "new")
	draft.Put("lamp_1", "dim")
	draft.Put("lamp_1", "on")
	draft.Delete("lamp_2")
	draft.Put("lamp_3", "off")
	draft.Put("lamp_4", "fleeting")
	draft.Delete("lamp_4")
	draft.Delete("lamp_5")

	changes, err := draft.Changes()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	replay := stored.Draft()
	for _, change := range changes {
		got = append(got, fmt.Sprintf("%s %s: %s > %s", change.Kind, change.ID, change.Before, change.Body))
		if err := replay.Load(change.Row); err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{`lamp lamp_1: "off" > "on"`, `lamp lamp_2: "off" > `, `lamp lamp_10:  > "new"`}; !slices.Equal(got, want) {
		t.Errorf("the changes are %q, want %q", got, want)
	}
	if got := slices.Collect(replay.Values()); !slices.Equal(got, []string{"on", "off", "new"}) {
		t.Errorf("loading the changes gives %q", got)
	}
	if got := slices.Collect(stored.Values()); !slices.Equal(got, []string{"off", "off", "off"}) {
		t.Errorf("the source now holds %q", got)
	}
	if old, existed := draft.Original("lamp_1"); old != "off" || !existed {
		t.Errorf("lamp_1 began as %q (%v)", old, existed)
	}
	if touched := draft.Draft().Touched(); len(touched) != 0 {
		t.Errorf("the next draft begins with %v touched", touched)
	}
}

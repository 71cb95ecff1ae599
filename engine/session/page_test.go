package session

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"caskfilm/engine/project"

	"caskfilm/internal/lists"
)

func TestPageOf(t *testing.T) {
	for _, c := range []struct {
		page Page
		want []int
		next int
	}{
		{Page{}, []int{0, 1, 2, 3, 4}, 0},
		{Page{Limit: 2}, []int{0, 1}, 2},
		{Page{Offset: 3, Limit: 2}, []int{3, 4}, 0},
		{Page{Offset: 9}, []int{}, 0},
	} {
		got, paging := PageOf([]int{0, 1, 2, 3, 4}, c.page, lists.Identity)
		if got == nil || !slices.Equal(got, c.want) || paging != (Paging{Total: 5, NextOffset: c.next}) {
			t.Errorf("%+v gave %v, %+v", c.page, got, paging)
		}
	}
}

func TestPagesEndEarlyToFitAndStillReachEveryItem(t *testing.T) {
	large := strings.Repeat("x", MaxAnswerBytes*2/5)
	all := []string{large, large, large, strings.Repeat("x", 2*MaxAnswerBytes), "small"}
	var sizes []int
	for page := (Page{}); len(sizes) < len(all); {
		got, paging := PageOf(all, page, lists.Identity)
		sizes = append(sizes, len(got))
		if paging.NextOffset == 0 {
			break
		}
		page.Offset = paging.NextOffset
	}
	if want := []int{2, 1, 1, 1}; !slices.Equal(sizes, want) {
		t.Errorf("the pages have %v items, want %v", sizes, want)
	}
}

func TestAnEditCountsTheChangesThatDoNotFitItsAnswer(t *testing.T) {
	outcome, err := holdNotes(t, nil).Current().Commit(t.Context(), project.Origin{}, func(draft *notebook) error {
		for _, key := range []noteID{"note_1", "note_2", "note_3", "note_4"} {
			draft.notes.Put(key, strings.Repeat("x", MaxAnswerBytes*2/5))
		}
		return nil
	})
	must(t, err)
	changes := Describe(Change[*notebook]{Outcome: outcome})
	encoded, err := json.Marshal(changes)
	must(t, err)
	if len(changes.Added) != 2 || changes.NotListed != 2 || len(encoded) > MaxAnswerBytes {
		t.Errorf("%d are listed and %d not, in %d bytes", len(changes.Added), changes.NotListed, len(encoded))
	}
}

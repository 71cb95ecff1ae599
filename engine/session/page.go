package session

import (
	"cmp"
	"encoding/json"
)

// Page asks for part of a long list.
type Page struct {
	Offset int `json:"offset,omitempty" min:"0" doc:"Where to start: the last answer's next_offset."`
	Limit  int `json:"limit,omitempty" min:"1" max:"2000"`
}

// Paging says how a page relates to its list.
type Paging struct {
	Total int `json:"total"`
	// NextOffset is absent on the last page.
	NextOffset int `json:"next_offset,omitempty"`
}

const (
	defaultLimit = 2000
	// MaxAnswerBytes keeps an answer under 10,000 tokens even when it is mostly digits.
	MaxAnswerBytes = 22_000
	// MaxIDs is the longest bare list of ids that fits in that.
	MaxIDs = 1500
)

// PageOf shows one page of a list. A page ends early rather than grow too large.
func PageOf[T, View any](all []T, page Page, show func(T) View) ([]View, Paging) {
	return PageWithin(MaxAnswerBytes, all, page, show)
}

// PageWithin is PageOf for an answer that has other things in it too.
func PageWithin[T, View any](room ByteBudget, all []T, page Page, show func(T) View) ([]View, Paging) {
	views := []View{}
	next := min(page.Offset, len(all))
	for ; next < len(all) && len(views) < cmp.Or(page.Limit, defaultLimit); next++ {
		shown := show(all[next])
		if !room.Spend(shown) && len(views) > 0 {
			break
		}
		views = append(views, shown)
	}
	if next == len(all) {
		next = 0
	}
	return views, Paging{Total: len(all), NextOffset: next}
}

// ByteBudget is the bytes that an answer has left.
type ByteBudget int

// Spend spends the bytes of a value, and reports whether there were enough.
func (b *ByteBudget) Spend(value any) bool {
	encoded, _ := json.Marshal(value) // a value that cannot be encoded fails the whole answer later
	*b -= ByteBudget(len(encoded) + 1)
	return *b >= 0
}

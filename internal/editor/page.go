package editor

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
	// answerBytes keeps an answer under 10,000 tokens even when it is mostly digits.
	answerBytes = 22_000
	// mostIDs is the longest bare list of ids that fits in that.
	mostIDs = 1500
)

// pageOf shows one page of a list. A page ends early rather than grow too large.
func pageOf[T, View any](all []T, page Page, show func(T) View) ([]View, Paging) {
	views, room := []View{}, budget(answerBytes)
	next := min(page.Offset, len(all))
	for ; next < len(all) && len(views) < cmp.Or(page.Limit, defaultLimit); next++ {
		shown := show(all[next])
		if !room.admits(shown) && len(views) > 0 {
			break
		}
		views = append(views, shown)
	}
	if next == len(all) {
		next = 0
	}
	return views, Paging{len(all), next}
}

// budget is the bytes that an answer has left.
type budget int

func (b *budget) admits(value any) bool {
	encoded, _ := json.Marshal(value) // a value that cannot be encoded fails the whole answer later
	*b -= budget(len(encoded) + 1)
	return *b >= 0
}

func itself[T any](value T) T { return value }

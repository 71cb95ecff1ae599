// Package canvas is where a film is planned: an endless plane of cards, and boards that put them in order. It does no I/O.
package canvas

import (
	"caskfilm/engine/entity"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// Limits on a canvas.
const (
	MaxCards      = 20_000
	MaxBoards     = 1000
	MaxSlots      = 1000
	MaxReferences = 16
	MaxText       = 8000
	// MaxCoordinate is how far from the origin a thing can lie.
	MaxCoordinate = 100_000_000
)

// Set is a project's canvas. Once checked it is a snapshot; edits go to a [Set.Draft].
type Set struct {
	Cards entity.Table[id.Card, Card]

	boards entity.Table[id.Board, Board]
	takes  entity.Table[id.Take, Take]
	// slotIndex and takeIndex are worked out from those two when first needed, and are never changed in place.
	slotIndex map[id.Card]SlotRef
	takeIndex map[id.Card][]Take
	ids       id.Counters
}

// NewSet returns an empty canvas that takes its ids from the counters.
func NewSet(ids id.Counters) *Set {
	return &Set{
		Cards:  entity.NewTable[id.Card, Card](),
		boards: entity.NewTable[id.Board, Board](),
		takes:  entity.NewTable[id.Take, Take](),
		ids:    ids,
	}
}

// Draft returns a copy to edit, in constant time.
func (s *Set) Draft(ids id.Counters) *Set {
	return &Set{
		Cards:     s.Cards.Draft(),
		boards:    s.boards.Draft(),
		takes:     s.takes.Draft(),
		slotIndex: s.slotIndex,
		takeIndex: s.takeIndex,
		ids:       ids,
	}
}

// Collections lists the tables that a project stores.
func (s *Set) Collections() []entity.Collection {
	return []entity.Collection{s.Cards, s.boards, s.takes}
}

// Check validates what a draft touched. After it, the draft is a snapshot that is safe to share.
func (s *Set) Check() error {
	if len(s.boards.Touched()) > 0 { // rows that were loaded did not update the indexes
		s.slotIndex = nil
	}
	if len(s.takes.Touched()) > 0 {
		s.takeIndex = nil
	}
	// Build both indexes now, since readers of a snapshot must not write to it.
	s.SlotOf("")
	s.Takes("")
	if s.Cards.Len() > MaxCards || s.boards.Len() > MaxBoards {
		return fault.New(fault.OutOfRange, "a canvas has at most %d cards and %d boards", MaxCards, MaxBoards)
	}
	for _, name := range s.Cards.Touched() {
		if card, _ := s.Cards.Get(name); !card.inBounds() {
			return errTooFar(string(name))
		}
	}
	for _, name := range s.boards.Touched() {
		board, exists := s.boards.Get(name)
		if len(board.Slots) > MaxSlots {
			return fault.New(fault.OutOfRange, "%s would have %d slots; the limit is %d, so go on in another board", name, len(board.Slots), MaxSlots)
		}
		if exists && !board.Frame().inBounds() {
			return errTooFar(string(name))
		}
	}
	return nil
}

func errTooFar(name string) error {
	return fault.New(fault.OutOfRange, "%s would lie over %d from the origin, which is the limit", name, MaxCoordinate)
}

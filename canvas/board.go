package canvas

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/draw"
)

// Board is a named region whose slots lay their cards out in reading order, all at one size.
type Board struct {
	ID         id.Board     `json:"id"`
	Name       string       `json:"name" max:"200"`
	X          int          `json:"x"`
	Y          int          `json:"y"`
	Columns    int          `json:"columns" min:"1" max:"100"`
	CardWidth  int          `json:"card_width" min:"80" max:"2000"`
	CardHeight int          `json:"card_height" min:"80" max:"2000"`
	Colour     *draw.Colour `json:"colour,omitempty"`
	// Slots has no id for one that is empty.
	Slots []id.Card `json:"slots,omitempty" max:"1000" ref:"true"`
}

// DefaultBoard has the defaults.
var DefaultBoard = Board{Columns: 4, CardWidth: CardSize.X, CardHeight: CardSize.Y}

// HeadingHeight is the room over a board's slots, for its name.
const HeadingHeight = 72

// SlotRef is the slot that a card is in, counting from 1. A loose card has none.
type SlotRef struct {
	Board id.Board `json:"board_id,omitempty"`
	Slot  int      `json:"slot,omitempty"`
}

func (b Board) step() image.Point { return image.Pt(b.CardWidth+Gap, b.CardHeight+Gap) }

// Frame is the board's region. It has as many rows as its slots need.
func (b Board) Frame() Frame {
	rows := max((len(b.Slots)+b.Columns-1)/b.Columns, 1)
	return Frame{X: b.X, Y: b.Y, Width: Gap + b.Columns*b.step().X, Height: HeadingHeight + rows*b.step().Y}
}

// SlotFrame is where a slot lies.
func (b Board) SlotFrame(slot int) Frame {
	column, row := (slot-1)%b.Columns, (slot-1)/b.Columns
	return Frame{X: b.X + Gap + column*b.step().X, Y: b.Y + HeadingHeight + row*b.step().Y, Width: b.CardWidth, Height: b.CardHeight}
}

// Boards yields them, oldest first.
func (s *Set) Boards() iter.Seq[Board] { return s.boards.Values() }

// Board returns the board with the id, if there is one.
func (s *Set) Board(name id.Board) (Board, bool) { return s.boards.Get(name) }

// FindBoard is Board for an id that a user gave.
func (s *Set) FindBoard(name id.Board) (Board, error) { return s.boards.Find(name) }

// SlotOf says where a card is slotted.
func (s *Set) SlotOf(card id.Card) SlotRef {
	if s.slotIndex == nil {
		s.slotIndex = map[id.Card]SlotRef{}
		for board := range s.boards.Values() {
			for i, card := range board.Slots {
				s.slotIndex[card] = SlotRef{board.ID, i + 1}
			}
		}
		delete(s.slotIndex, "")
	}
	return s.slotIndex[card]
}

// CardsOn lists a board's cards in order, as they are placed.
func (s *Set) CardsOn(board Board) (cards []Card) {
	for _, name := range board.Slots {
		if card, ok := s.Cards.Get(name); ok {
			cards = append(cards, s.Placed(card))
		}
	}
	return cards
}

// AddBoard stores a new board where it says, or in free space.
func (s *Set) AddBoard(board Board, anywhere bool) id.Board {
	leaving := idSet(s.CardsOn(board))
	if anywhere {
		corner := s.newAllocator(board.Columns*board.Columns, leaving).allocate(board.Frame().Size())
		board.X, board.Y = corner.X, corner.Y
	}
	if board.ID == "" {
		board.ID = id.Next[id.Board](s.ids)
	}
	s.clearSlots(leaving)
	s.putBoard(board)
	return board.ID
}

func (s *Set) putBoard(board Board) {
	s.boards.Put(board.ID, board)
	s.slotIndex = nil
}

// SetBoard stores a changed board. Whatever it has grown over is pushed down, out of its way.
func (s *Set) SetBoard(board Board) {
	was, _ := s.boards.Get(board.ID)
	was.X, was.Y = board.X, board.Y
	s.putBoard(board)
	if !board.Frame().Rect().In(was.Frame().Rect()) {
		s.pushOverlapped(was.Frame().Rect(), board)
	}
}

// DeleteBoard leaves its cards where they are.
func (s *Set) DeleteBoard(board Board) {
	cards := s.CardsOn(board)
	s.boards.Delete(board.ID)
	s.slotIndex = nil
	s.putUnslotted(cards)
}

// SlotCards puts cards in a board, one after another from a slot.
// The cards that are in their way move along, as far as the next empty slots.
//
//	before  [A][B][ ][C]
//	after   [N][A][B][C]   N to 1
//	after   [B][A][ ][C]   A to 2
//
// With no slot, those that are not on the board yet take its empty slots, and then new ones.
func (s *Set) SlotCards(board Board, cards []Card, slot int) {
	moving, slots := idSet(cards), slices.Clone(board.Slots)
	newcomers := slices.DeleteFunc(slices.Clone(cards), func(card Card) bool { return s.SlotOf(card.ID).Board == board.ID })
	s.clearSlots(idSet(newcomers))
	if slot == 0 {
		next := 0
		for _, card := range newcomers {
			for next < len(slots) && slots[next] != "" {
				next++
			}
			slots = padded(slots, next+1)
			slots[next] = card.ID
		}
	} else {
		slots = insertCards(slots, cards, moving, slot-1, len(newcomers))
	}
	board.Slots = slots
	s.SetBoard(board)
}

func padded(slots []id.Card, length int) []id.Card {
	return append(slots, make([]id.Card, max(length-len(slots), 0))...)
}

func insertCards(slots []id.Card, cards []Card, moving map[id.Card]bool, from, newcomers int) []id.Card {
	names := lists.Map(cards, func(card Card) id.Card { return card.ID })
	to := from + len(names)
	slots = padded(slots, to)
	if !slices.ContainsFunc(slots[from:to], func(name id.Card) bool { return name != "" && !moving[name] }) {
		slots = withoutCards(slots, moving)
		copy(slots[from:], names)
		return slots
	}
	slots = padded(slices.DeleteFunc(slots, func(name id.Card) bool { return moving[name] }), from)
	displaced := slices.DeleteFunc(slices.Clone(slots[from:]), func(name id.Card) bool {
		taken := name == "" && newcomers > 0
		if taken {
			newcomers--
		}
		return taken
	})
	return slices.Concat(slots[:from], names, displaced)
}

func withoutCards(slots []id.Card, of map[id.Card]bool) []id.Card {
	slots = slices.Clone(slots)
	for i, name := range slots {
		if of[name] {
			slots[i] = ""
		}
	}
	return slots
}

// clearSlots empties the slots of some cards.
func (s *Set) clearSlots(cards map[id.Card]bool) {
	left := map[id.Board]bool{}
	for card := range cards {
		left[s.SlotOf(card).Board] = true
	}
	for name := range left {
		if board, ok := s.boards.Get(name); ok {
			board.Slots = withoutCards(board.Slots, cards)
			s.putBoard(board)
		}
	}
}

// UnslotCards takes cards out of their boards, into free space. Their slots stay, empty.
func (s *Set) UnslotCards(cards []Card) {
	cards = slices.DeleteFunc(slices.Clone(cards), func(card Card) bool { return s.SlotOf(card.ID).Board == "" })
	free := s.newAllocator(len(cards), nil)
	for i, card := range cards {
		cards[i].Frame = frameAt(free.allocate(card.Size()), card.Size())
	}
	s.putUnslotted(cards)
}

// Resized returns the board with so many slots, or as few as hold its cards. Empty ones go from its end first.
func (b Board) Resized(count int) Board {
	b.Slots = padded(slices.Clone(b.Slots), count)
	for i := len(b.Slots) - 1; i >= 0 && len(b.Slots) > count; i-- {
		if b.Slots[i] == "" {
			b.Slots = slices.Delete(b.Slots, i, i+1)
		}
	}
	return b
}

// pushOverlapped pushes down what a board has newly grown over, and what that then covers. Things that already overlapped are left so.
//
//	before  [ board ]    after  [ board ]
//	        [A]  [B]            [       ]
//	        [C]                 [A]  [B]
//	                            [C]
func (s *Set) pushOverlapped(was image.Rectangle, grown Board) {
	type push struct{ from, to image.Rectangle }
	pushes, occupants := []push{{was, grown.Frame().Rect()}}, s.occupants(nil)
	slices.SortStableFunc(occupants, func(a, b occupant) int { return cmp.Compare(a.Min.Y, b.Min.Y) })
	for _, p := range occupants {
		to := p.Rectangle
		pushes = slices.DeleteFunc(pushes, func(above push) bool { return max(above.from.Max.Y, above.to.Max.Y) <= p.Min.Y })
		for moved := p.board != grown.ID; moved; {
			moved = false
			for _, other := range pushes {
				passed := other.to.Union(other.from)
				if passed.Overlaps(to) && !other.from.Overlaps(p.Rectangle) {
					to, moved = to.Add(image.Pt(0, passed.Max.Y+Gap-to.Min.Y)), true
				}
			}
		}
		if to == p.Rectangle {
			continue
		}
		pushes = append(pushes, push{p.Rectangle, to})
		if board, ok := s.boards.Get(p.board); ok {
			board.Y = to.Min.Y
			s.putBoard(board)
		} else {
			card, _ := s.Cards.Get(p.card)
			card.Y = to.Min.Y
			s.Cards.Put(card.ID, card)
		}
	}
}

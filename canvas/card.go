package canvas

import (
	"cmp"
	"image"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// Kind is a sort of card.
type Kind string

const (
	Note     Kind = "note"
	Prompt   Kind = "prompt"
	Media    Kind = "media"
	Shot     Kind = "shot"
	Timeline Kind = "timeline"
)

// Kinds lists them all.
var Kinds = []Kind{Note, Prompt, Media, Shot, Timeline}

// Card is a thing on the canvas. A card of any kind can have takes.
type Card struct {
	ID   id.Card `json:"id"`
	Kind Kind    `json:"kind"`
	Name string  `json:"name,omitempty" max:"200" check:"input"`
	Text string  `json:"text,omitempty"`
	// Frame does not count while the card is in a slot, so a board moves as one row.
	Frame
	// Z orders cards that overlap. Of two with the same, the newer is in front.
	Z      int          `json:"z,omitempty"`
	Colour *draw.Colour `json:"colour,omitempty"`

	// Asset is a media card's file, or a shot card's latest render.
	Asset    id.Asset    `json:"asset,omitempty" ref:"true"`
	Shot     id.Shot     `json:"shot,omitempty" ref:"true"`
	Timeline id.Timeline `json:"timeline,omitempty" ref:"true"`
	// In and Duration are the range to use. Without a Duration, its media decides.
	In       mediatime.Ticks `json:"in,omitempty" min:"0" max:"86400"`
	Duration mediatime.Ticks `json:"duration,omitempty" min:"0" max:"86400"`

	Sources
	// Picture and Sound are the takes that were picked.
	Picture id.Take `json:"picture,omitempty"`
	Sound   id.Take `json:"sound,omitempty"`
}

// Sources are the cards whose pictures a generated take draws on.
type Sources struct {
	References []id.Card `json:"references,omitempty" max:"16" ref:"true"`
	FirstFrame id.Card   `json:"first_frame,omitempty" ref:"true"`
	LastFrame  id.Card   `json:"last_frame,omitempty" ref:"true"`
}

// All lists them, with the frames first.
func (s Sources) All() []id.Card {
	return slices.DeleteFunc(append([]id.Card{s.FirstFrame, s.LastFrame}, s.References...), func(name id.Card) bool { return name == "" })
}

func (s Sources) without(gone map[id.Card]bool) Sources {
	s.References = slices.DeleteFunc(slices.Clone(s.References), func(name id.Card) bool { return gone[name] })
	for _, frame := range []*id.Card{&s.FirstFrame, &s.LastFrame} {
		if gone[*frame] {
			*frame = ""
		}
	}
	return s
}

// Check refuses a card that has what its kind does not, or that draws on itself.
func (c Card) Check() error {
	switch size := c.Size(); {
	case c.Kind == Media && c.Asset == "", c.Kind == Timeline && c.Timeline == "":
		return fault.Invalid("a %s card needs its %s", c.Kind, map[Kind]string{Media: "asset", Timeline: "timeline"}[c.Kind])
	case c.Asset != "" && c.Kind != Media && c.Kind != Shot:
		return fault.Invalid("a %s card has no asset of its own; make a media card, or give it a take with generation_pick_take", c.Kind)
	case c.Shot != "" && c.Kind != Shot, c.Timeline != "" && c.Kind != Timeline:
		return fault.Invalid("only a shot card names a shot, and only a timeline card a timeline; this is a %s card", c.Kind)
	case size != image.Point{} && (min(size.X, size.Y) < MinSide || max(size.X, size.Y) > MaxSide):
		return fault.New(fault.OutOfRange, "a card's width and height are from %d to %d", MinSide, MaxSide)
	case len(c.References) > MaxReferences:
		return fault.New(fault.OutOfRange, "a card has at most %d references", MaxReferences)
	case slices.Contains(c.All(), c.ID):
		return fault.Invalid("%s cannot draw on itself", c.ID)
	}
	return nil
}

// Add stores new cards. Those with no size get the default one, in free space.
func (s *Set) Add(cards ...Card) (names []id.Card) {
	var free *allocator
	for _, card := range cards {
		if card.Frame == (Frame{}) {
			if free == nil {
				free = s.newAllocator(len(cards), nil)
			}
			card.Frame = frameAt(free.allocate(CardSize), CardSize)
		}
		if card.ID == "" {
			card.ID = id.Next[id.Card](s.ids)
		}
		s.Cards.Put(card.ID, card)
		names = append(names, card.ID)
	}
	return names
}

// Placed returns a card with the frame that it is seen in, which its board may decide.
func (s *Set) Placed(card Card) Card {
	if slot := s.SlotOf(card.ID); slot.Board != "" {
		board, _ := s.boards.Get(slot.Board)
		card.Frame = board.SlotFrame(slot.Slot)
	}
	return card
}

// Within lists the cards that can be seen in an area, as they are placed, oldest first.
func (s *Set) Within(area image.Rectangle) (cards []Card) {
	for card := range s.Cards.Values() {
		card = s.Placed(card)
		if card.Rect().Overlaps(area) {
			cards = append(cards, card)
		}
	}
	return cards
}

// SortByZ sorts cards from the back to the front.
func SortByZ(cards []Card) []Card {
	return slices.SortedStableFunc(slices.Values(cards), func(a, b Card) int { return cmp.Compare(a.Z, b.Z) })
}

func (s *Set) putUnslotted(cards []Card) {
	s.clearSlots(idSet(cards))
	for _, card := range cards {
		s.Cards.Put(card.ID, card)
	}
}

func idSet(cards []Card) map[id.Card]bool {
	names := make(map[id.Card]bool, len(cards))
	for _, card := range cards {
		names[card.ID] = true
	}
	return names
}

// Delete removes cards with their takes, empties their slots, and takes them out of other cards' sources.
func (s *Set) Delete(cards []Card) {
	gone := idSet(cards)
	s.clearSlots(gone)
	s.DeleteTakes(func(take Take) bool { return gone[take.Card] })
	for name := range gone {
		s.Cards.Delete(name)
	}
	usesDeleted := func(card Card) bool {
		return slices.ContainsFunc(card.All(), func(name id.Card) bool { return gone[name] })
	}
	for _, card := range s.Where(usesDeleted) {
		card.Sources = card.without(gone)
		s.Cards.Put(card.ID, card)
	}
}

// Where lists the cards that pass a test, oldest first.
func (s *Set) Where(test func(Card) bool) (cards []Card) {
	for card := range s.Cards.Values() {
		if test(card) {
			cards = append(cards, card)
		}
	}
	return cards
}

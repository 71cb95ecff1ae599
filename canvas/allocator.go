package canvas

import (
	"cmp"
	"image"
	"math"
	"slices"

	"caskfilm/internal/id"
)

// occupant is a thing that takes room of its own: a board, or a card that is not in one.
type occupant struct {
	image.Rectangle
	card  id.Card
	board id.Board
}

func (s *Set) occupants(without map[id.Card]bool) []occupant {
	all := make([]occupant, 0, s.boards.Len()+s.Cards.Len())
	for board := range s.boards.Values() {
		all = append(all, occupant{Rectangle: board.Frame().Rect(), board: board.ID})
	}
	for card := range s.Cards.Values() {
		if s.SlotOf(card.ID).Board == "" && !without[card.ID] {
			all = append(all, occupant{Rectangle: card.Rect(), card: card.ID})
		}
	}
	return all
}

// Extent is the least rectangle that holds everything.
func (s *Set) Extent() (extent image.Rectangle) {
	for _, p := range s.occupants(nil) {
		extent = extent.Union(p.Rectangle)
	}
	return extent
}

// allocator hands out room in reading order from the origin, in rows as tall as a card of the default size.
// The rows lengthen with the number of things, so that the canvas stays about as wide as it is tall.
type allocator struct {
	width int
	// rows holds, for each, the things that reach into it.
	rows map[int][]image.Rectangle
	// row is where the last search ended.
	row int
}

var cardPitch = CardSize.Add(image.Pt(Gap, Gap))

// newAllocator returns what is free, with some cards taken away, for about so many more.
func (s *Set) newAllocator(coming int, without map[id.Card]bool) *allocator {
	const minColumns = 4
	occupants := s.occupants(without)
	columns := max(int(math.Ceil(math.Sqrt(float64(len(occupants)+coming)))), minColumns)
	free := &allocator{width: columns*cardPitch.X - Gap, rows: map[int][]image.Rectangle{}}
	for _, p := range occupants {
		free.occupy(p.Rectangle)
	}
	return free
}

// occupy takes an area, and the gap around it.
func (r *allocator) occupy(area image.Rectangle) {
	area = area.Inset(-Gap)
	for row := max(area.Min.Y/cardPitch.Y, 0); row*cardPitch.Y < area.Max.Y; row++ {
		r.rows[row] = append(r.rows[row], area)
	}
}

// allocate takes the first place that a size fits in. One that is wider than the rows starts at their left.
func (r *allocator) allocate(size image.Point) image.Point {
	for ; ; r.row++ {
		area := image.Rectangle{Max: size}.Add(image.Pt(0, r.row*cardPitch.Y))
		var near []image.Rectangle
		for row := r.row; row*cardPitch.Y < area.Max.Y; row++ {
			near = append(near, r.rows[row]...)
		}
		slices.SortFunc(near, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
		for _, taken := range near {
			if taken.Overlaps(area) {
				area = area.Add(image.Pt(taken.Max.X-area.Min.X, 0))
			}
		}
		if area.Min.X == 0 || area.Max.X <= r.width {
			r.occupy(area)
			return area.Min
		}
	}
}

package canvas

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
)

// Layout is a way to arrange cards.
type Layout string

// Arrangement says how to arrange some cards.
type Arrangement struct {
	Layout Layout
	// Gap and Corner may be nil. Columns is for a grid, and at 0 makes it about square.
	Gap     *int
	Columns int
	Corner  *image.Point
}

// layoutRule moves cards. With fromOrigin it lays them out from the origin, whatever their places were.
type layoutRule struct {
	fromOrigin bool
	move       func(cards []Card, a Arrangement)
}

var layouts = map[Layout]layoutRule{
	"row":    {true, func(cards []Card, a Arrangement) { grid(cards, len(cards), a.gap()) }},
	"column": {true, func(cards []Card, a Arrangement) { grid(cards, 1, a.gap()) }},
	"grid": {true, func(cards []Card, a Arrangement) {
		grid(cards, cmp.Or(a.Columns, int(math.Ceil(math.Sqrt(float64(len(cards)))))), a.gap())
	}},
	"pack":              {true, pack},
	"align_left":        {false, horizontal.align(0)},
	"align_centre":      {false, horizontal.align(1)},
	"align_right":       {false, horizontal.align(2)},
	"align_top":         {false, vertical.align(0)},
	"align_middle":      {false, vertical.align(1)},
	"align_bottom":      {false, vertical.align(2)},
	"distribute_across": {false, horizontal.distribute},
	"distribute_down":   {false, vertical.distribute},
}

// Layouts lists them all.
func Layouts() []Layout { return slices.Sorted(maps.Keys(layouts)) }

func (a Arrangement) gap() int { return *cmp.Or(a.Gap, new(Gap)) }

// Arrange moves cards, which leave their slots.
// With no corner, a fresh layout starts where they did, or in free space if it would cover something.
func (s *Set) Arrange(cards []Card, a Arrangement) {
	rule, corner := layouts[a.Layout], Bounds(cards).Min
	rule.move(cards, a)
	switch size, moving := Bounds(cards).Size(), idSet(cards); {
	case a.Corner != nil:
		corner = *a.Corner
	case !rule.fromOrigin:
		corner = Bounds(cards).Min
	case slices.ContainsFunc(s.occupants(moving), func(p occupant) bool { return p.Overlaps(frameAt(corner, size).Rect()) }):
		corner = s.newAllocator(len(cards), moving).allocate(size)
	}
	s.Move(cards, corner)
}

// grid makes each column as wide as its widest card, and each row as tall as its tallest.
func grid(cards []Card, columns, gap int) {
	widths := make([]int, min(columns, len(cards)))
	for i, card := range cards {
		widths[i%columns] = max(widths[i%columns], card.Width)
	}
	y := 0
	for row := range slices.Chunk(cards, columns) {
		x, height := 0, 0
		for i := range row {
			row[i].X, row[i].Y = x, y
			x, height = x+widths[i]+gap, max(height, row[i].Height)
		}
		y += height + gap
	}
}

// pack fills shelves, with the tallest cards first, to about the shape of a screen.
func pack(cards []Card, a Arrangement) {
	slices.SortStableFunc(cards, func(a, b Card) int { return cmp.Compare(b.Height, a.Height) })
	area := 0.0
	for _, card := range cards {
		area += float64(card.Width+a.gap()) * float64(card.Height+a.gap())
	}
	width, at, below := int(math.Sqrt(area*16/9)), image.Point{}, 0
	for i, card := range cards {
		if at.X > 0 && at.X+card.Width > width {
			at = image.Pt(0, below)
		}
		cards[i].X, cards[i].Y = at.X, at.Y
		at.X += card.Width + a.gap()
		below = max(below, at.Y+card.Height+a.gap())
	}
}

// axis gives a frame's start and its length in one direction.
type axis func(*Frame) (start *int, length int)

var (
	horizontal axis = func(f *Frame) (*int, int) { return &f.X, f.Width }
	vertical   axis = func(f *Frame) (*int, int) { return &f.Y, f.Height }
)

// align lines cards up at so many halves of their length.
func (along axis) align(halves int) func([]Card, Arrangement) {
	return func(cards []Card, _ Arrangement) {
		first, whole := along(new(FrameOf(Bounds(cards))))
		for i := range cards {
			start, length := along(&cards[i].Frame)
			*start = *first + whole*halves/2 - length*halves/2
		}
	}
}

// distribute evens out the gaps between the outermost cards, which stay unless a gap is given or they are too close.
func (along axis) distribute(cards []Card, a Arrangement) {
	slices.SortStableFunc(cards, func(a, b Card) int {
		first, _ := along(&a.Frame)
		second, _ := along(&b.Frame)
		return cmp.Compare(*first, *second)
	})
	first, free := along(new(FrameOf(Bounds(cards))))
	for i := range cards {
		_, length := along(&cards[i].Frame)
		free -= length
	}
	gaps := max(len(cards)-1, 1)
	if a.Gap != nil || free < 0 {
		free = gaps * a.gap()
	}
	for i := range cards {
		start, length := along(&cards[i].Frame)
		*start, *first = *first+free*i/gaps, *first+length
	}
}

// Move puts the top left of some cards, taken together, at a point. They leave their slots.
func (s *Set) Move(cards []Card, to image.Point) {
	by := to.Sub(Bounds(cards).Min)
	for i, card := range cards {
		cards[i].Frame = FrameOf(card.Rect().Add(by))
	}
	s.putUnslotted(cards)
}

package property

import (
	"slices"
	"strings"
	"unicode"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/internal/lists"
	"caskfilm/media/vector"
)

// maxNumbers is the longest list.
const maxNumbers = 64

// Numbers is a list of any length.
type Numbers []float64

// Corners go clockwise from the top left.
type Corners [4]float64

// Insets are distances in from the sides of a box.
type Insets struct{ Top, Right, Bottom, Left float64 }

// ViewBox is empty where none is given.
type ViewBox struct{ vector.Rect }

// readNumbers takes a JSON list, or numbers between spaces or commas.
func readNumbers(p *Property, given Value, theme Theme) (Numbers, error) {
	items := strings.FieldsFunc(given.String(), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`[],"`, r) })
	if len(items) == 1 && items[0] == None {
		return nil, nil
	}
	if err := limit.CheckList(string(p.Name), len(items), maxNumbers); err != nil {
		return nil, err
	}
	var numbers Numbers
	for _, item := range items {
		if strings.HasPrefix(item, "{") {
			return nil, fault.Invalid("%s must be a number or a list of them, not %.80s. %s", p.Name, given, p.Doc)
		}
		number, err := readNumber(p, Text(item), theme)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

func writeNumbers(numbers Numbers) Value {
	if len(numbers) == 1 {
		return Number(numbers[0])
	}
	return Text(strings.Join(lists.Map(numbers, func(number float64) string { return Number(number).String() }), " "))
}

// blendNumbers goes item by item. The shorter list repeats, as dashes do.
func blendNumbers(p *Property, from, to Numbers) func(float64) Numbers {
	if len(from) == 0 || len(to) == 0 {
		return nil
	}
	return func(progress float64) Numbers {
		between := make(Numbers, max(len(from), len(to)))
		for i := range between {
			between[i] = p.clamp(lerp(from[i%len(from)], to[i%len(to)], progress))
		}
		return between
	}
}

var numbersCodec = typed[Numbers]{of: ListType, read: readNumbers, write: writeNumbers, blend: blendNumbers}

// shorthandCodec is for four numbers that CSS lets one write as one, two or three.
func shorthandCodec[T any](pack func(Numbers) T, unpack func(T) Numbers) typed[T] {
	return typed[T]{
		of: ListType,
		read: func(p *Property, given Value, theme Theme) (T, error) {
			n, err := readNumbers(p, given, theme)
			if err == nil && len(n) > 4 {
				err = fault.Invalid("%s has %d numbers; give one, two or four", p.Name, len(n))
			}
			if len(n) == 0 {
				n = Numbers{0}
			}
			for len(n) < 4 {
				n = append(n, n[max(len(n)-2, 0)])
			}
			return pack(n), err
		},
		write: func(value T) Value {
			n := unpack(value)
			for len(n) > 1 && slices.Equal(n[:len(n)/2], n[len(n)/2:]) {
				n = n[:len(n)/2]
			}
			return writeNumbers(n)
		},
		blend: func(p *Property, from, to T) func(float64) T {
			between := blendNumbers(p, unpack(from), unpack(to))
			return func(progress float64) T { return pack(between(progress)) }
		},
	}
}

var cornersCodec = shorthandCodec(
	func(n Numbers) Corners { return Corners(n) },
	func(c Corners) Numbers { return c[:] },
)

var insetsCodec = shorthandCodec(
	func(n Numbers) Insets { return Insets{Top: n[0], Right: n[1], Bottom: n[2], Left: n[3]} },
	func(i Insets) Numbers { return Numbers{i.Top, i.Right, i.Bottom, i.Left} },
)

var viewBoxCodec = typed[ViewBox]{
	of: ListType,
	read: func(p *Property, given Value, theme Theme) (ViewBox, error) {
		n, err := readNumbers(p, given, theme)
		if err != nil || len(n) == 0 {
			return ViewBox{}, err
		}
		if len(n) != 4 || n[2] <= 0 || n[3] <= 0 {
			return ViewBox{}, fault.Invalid(`%s cannot be %.80q; give x, y, and a width and height above 0, as "0 0 24 24"`, p.Name, given)
		}
		return ViewBox{vector.Rect{Min: vector.Point{X: n[0], Y: n[1]}, Max: vector.Point{X: n[0] + n[2], Y: n[1] + n[3]}}}, nil
	},
	write: func(box ViewBox) Value {
		if box.Empty() {
			return Text("")
		}
		return writeNumbers(Numbers{box.Min.X, box.Min.Y, Computed(box.Size().X).number, Computed(box.Size().Y).number})
	},
}

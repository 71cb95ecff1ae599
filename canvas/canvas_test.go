package canvas_test

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"caskfilm/canvas"
	"caskfilm/internal/id"
)

// A board is written with a letter for each card and a dot for an empty slot. A is card_1.
func cardID(letter rune) id.Card {
	if letter == '.' {
		return ""
	}
	return id.Card(fmt.Sprint("card_", letter-'A'+1))
}

func cardsOf(set *canvas.Set, letters string) (cards []canvas.Card) {
	for _, letter := range letters {
		card, _ := set.Cards.Get(cardID(letter))
		cards = append(cards, card)
	}
	return cards
}

func slotsOf(letters string) (slots []id.Card) {
	for _, letter := range letters {
		slots = append(slots, cardID(letter))
	}
	return slots
}

func newWithNotes(count int) *canvas.Set {
	set := canvas.NewSet(id.Counters{})
	set.Add(slices.Repeat([]canvas.Card{{Kind: canvas.Note}}, count)...)
	return set
}

func TestSlotting(t *testing.T) {
	for _, c := range []struct {
		before, cards string
		slot          int
		after         string
	}{
		{"A.B.", "CDE", 0, "ACBDE"},
		{"A.B.", "B", 0, "A.B."},
		{"AB.C", "E", 1, "EABC"},
		{"AB.C.", "EF", 2, "AEFBC"},
		{"ABC", "E", 2, "AEBC"},
		{"AB.C", "A", 2, "BA.C"},
		{"ABC", "C", 1, "CAB"},
		{"ABCD", "AB", 3, "CDAB"},
		{"AB.C", "A", 3, ".BAC"},
		{"A", "B", 4, "A..B"},
		{"AB", "BA", 1, "BA"},
	} {
		set, board := newWithNotes(6), canvas.DefaultBoard
		board.Slots = slotsOf(c.before)
		name := set.AddBoard(board, true)
		for range 2 {
			board, _ = set.Board(name)
			set.SlotCards(board, cardsOf(set, c.cards), c.slot)
			board, _ = set.Board(name)
			if !slices.Equal(board.Slots, slotsOf(c.after)) {
				t.Errorf("%s with %s at %d is %q, not %s", c.before, c.cards, c.slot, board.Slots, c.after)
			}
		}
	}
}

func TestNothingCoversAnythingUnlessItWasPutThere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		set := newWithNotes(3)
		some := func(t *rapid.T) []canvas.Card {
			all := slices.Collect(set.Cards.Values())
			idOf := func(c canvas.Card) id.Card { return c.ID }
			return rapid.SliceOfNDistinct(rapid.SampledFrom(all), 1, min(len(all), 6), idOf).Draw(t, "cards")
		}
		board := func(t *rapid.T) canvas.Board {
			all := slices.Collect(set.Boards())
			if len(all) == 0 {
				t.Skip()
			}
			return rapid.SampledFrom(all).Draw(t, "board")
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) { set.Add(make([]canvas.Card, rapid.IntRange(1, 5).Draw(t, "count"))...) },
			"add a board": func(t *rapid.T) {
				made := canvas.DefaultBoard
				made.Columns = rapid.IntRange(1, 6).Draw(t, "columns")
				set.AddBoard(made, true)
			},
			"reshape": func(t *rapid.T) {
				changed := board(t)
				changed.Columns = rapid.IntRange(1, 6).Draw(t, "columns")
				changed.CardHeight = rapid.IntRange(80, 600).Draw(t, "height")
				set.SetBoard(changed)
			},
			"slot":           func(t *rapid.T) { set.SlotCards(board(t), some(t), rapid.IntRange(0, 9).Draw(t, "slot")) },
			"unslot":         func(t *rapid.T) { set.UnslotCards(some(t)) },
			"delete a board": func(t *rapid.T) { set.DeleteBoard(board(t)) },
			"arrange": func(t *rapid.T) {
				layouts := rapid.SampledFrom([]canvas.Layout{"row", "column", "grid", "pack"})
				set.Arrange(some(t), canvas.Arrangement{Layout: layouts.Draw(t, "layout")})
			},
			"": func(t *rapid.T) {
				if err := set.Check(); err != nil {
					t.Fatal(err)
				}
				cards, boards := set.Within(set.Extent()), slices.Collect(set.Boards())
				for i, card := range cards {
					j := slices.IndexFunc(cards[:i], func(other canvas.Card) bool { return other.Rect().Overlaps(card.Rect()) })
					if j >= 0 {
						t.Fatalf("%s covers %s", card.ID, cards[j].ID)
					}
					for _, board := range boards {
						seated, region := slices.Contains(board.Slots, card.ID), board.Frame().Rect()
						if seated != card.Rect().Overlaps(region) || seated != card.Rect().In(region) {
							t.Fatalf("%s is at %v and %s at %v, with the slots %q", card.ID, card.Frame, board.ID, region, board.Slots)
						}
					}
				}
			},
		})
	})
}

func TestArranging(t *testing.T) {
	frames := []canvas.Frame{
		{X: 500, Y: 10, Width: 100, Height: 80},
		{X: 0, Y: 300, Width: 201, Height: 200},
		{X: 900, Y: 700, Width: 100, Height: 100},
	}
	want := map[canvas.Layout]string{
		"row": "0,10 140,10 381,10", "column": "0,10 0,130 0,370", "grid": "0,10 140,10 0,250", "pack": "0,250 0,10 241,10",
		"align_left": "0,10 0,300 0,700", "align_centre": "450,10 400,300 450,700", "align_right": "900,10 799,300 900,700",
		"align_top": "500,10 0,10 900,10", "align_middle": "500,365 0,305 900,355", "align_bottom": "500,720 0,600 900,700",
		"distribute_across": "500,10 0,300 900,700", "distribute_down": "500,10 0,295 900,700",
	}
	for _, layout := range canvas.Layouts() {
		set := canvas.NewSet(id.Counters{})
		for _, frame := range frames {
			set.Add(canvas.Card{Frame: frame})
		}
		if layout == "distribute_across" {
			set.Move(cardsOf(set, "A"), image.Pt(250, 10))
		}
		set.Arrange(cardsOf(set, "ABC"), canvas.Arrangement{Layout: layout})
		once, places := cardsOf(set, "ABC"), []string{}
		for _, card := range once {
			places = append(places, fmt.Sprintf("%d,%d", card.X, card.Y))
		}
		set.Arrange(cardsOf(set, "ABC"), canvas.Arrangement{Layout: layout})
		if strings.Join(places, " ") != want[layout] || !reflect.DeepEqual(once, cardsOf(set, "ABC")) {
			t.Errorf("%s gives %v, not %s, and then %v", layout, places, want[layout], cardsOf(set, "ABC"))
		}
	}
}

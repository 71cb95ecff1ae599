package limit

import (
	"fmt"
	"math"
	"reflect"
	"testing"
)

type lamp struct {
	Name  string
	Watts float64 `min:"5" max:"150"`
	Age   int     `min:"0"`
	Count int
}

type room[T any] struct {
	Lamps []*T `max:"3"`
	Next  *room[T]
}

func field(tag reflect.StructTag) reflect.StructField {
	return reflect.StructField{Name: "Field", Tag: tag}
}

func TestChecks(t *testing.T) {
	watts, age := Of(field(`min:"5" max:"150"`)), Of(field(`min:"0"`))
	for i, c := range []struct {
		got  error
		want string
	}{
		{watts.CheckNumber("watts", 5), "<nil>"},
		{watts.CheckNumber("watts", 150), "<nil>"},
		{watts.CheckNumber("watts", 150.5), "watts is 150.5; it must be from 5 to 150"},
		{watts.CheckNumber("watts", math.NaN()), "watts is NaN; it must be from 5 to 150"},
		{age.CheckNumber("age", -1), "age is -1; it must be from 0 to 1e+08"},
		{Range{}.CheckNumber("count", -2e8), "count is -2e+08; it must be from -1e+08 to 1e+08"},
		{CheckText("name", "日本語", 3), "<nil>"},
		{CheckText("name", "four", 3), "name has 4 characters; the limit is 3"},
		{CheckList("lamps", 150, watts.MaxLength(2)), "<nil>"},
		{CheckList("lamps", 3, age.MaxLength(2)), "lamps has 3 items; the limit is 2"},
	} {
		if got := fmt.Sprint(c.got); got != c.want {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
}

func TestControlCharactersAndSpellings(t *testing.T) {
	if got := Printable("a\x1b[2J\tb\x00\n"); got != "a[2J\tb\n" || !IsPrintable(got) || IsPrintable("\u009b") {
		t.Errorf("got %q", got)
	}
	if got := Respell("center_color"); got != "centre_colour" {
		t.Errorf("got %q", got)
	}
}

func TestAnArgumentTakesTheRangeOfAStoredField(t *testing.T) {
	catalog := CatalogOf(reflect.TypeFor[room[lamp]]())
	for tag, want := range map[reflect.StructTag][2]float64{
		`like:"limit.lamp.Watts"`:         {5, 150},
		`like:"limit.room.Lamps" min:"1"`: {1, 3},
		`like:"limit.lamp.Name" min:"0"`:  {0, MaxStoredText},
		`min:"2" max:"4"`:                 {2, 4},
	} {
		if low, high := catalog.Of(field(tag)).Bounds(); [2]float64{low, high} != want {
			t.Errorf("%s is from %v to %v, want %v", tag, low, high, want)
		}
	}
	for _, tag := range []reflect.StructTag{`like:"limit.lamp.Wats"`, `like:"limit.lamp.Count"`, `max:"ten"`} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%s was accepted", tag)
				}
			}()
			catalog.Of(field(tag))
		}()
	}
}

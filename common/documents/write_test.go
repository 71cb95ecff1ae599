package documents

import (
	"reflect"
	"testing"

	"github.com/tailscale/hujson"

	"caskfilm/internal/limit"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// A still's provenance has such a span for the first or last frame of a stream whose clock does not start at zero.
func TestOpenEndsThatWereShiftedAreReadBack(t *testing.T) {
	for _, by := range []mediatime.Ticks{16 * mediatime.Millisecond, -mediatime.Second, 90000 * mediatime.Second} {
		text := encode(reflect.ValueOf(effect.Always.Shifted(by)), "")
		tree, err := hujson.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var got mediatime.Range
		reader := decoder{Dialect: Dialect{SetDefaults: func(any) {}, Validate: func(any) error { return nil }}}
		if err := reader.decode(tree, reflect.ValueOf(&got).Elem(), limit.Range{}); err != nil || got != effect.Always {
			t.Errorf("%s is read as %v: %v", text, got, err)
		}
	}
}

package host

import (
	"context"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"caskfilm/internal/app"
	"caskfilm/internal/fault"
	"caskfilm/mcp/engineclient"
)

func TestAPanicIsAnAnswerAndIsRecorded(t *testing.T) {
	broken := Declare(Spec{Name: "broken", Kind: Edit}, Types{}, func(context.Context, Call, struct{}) (struct{}, error) {
		panic("out of cheese")
	})
	h := New(app.App{Program: "test"}, []Tool{broken}, "", zerolog.Nop())
	_, err := engineclient.Answer(h.Invoke(t.Context(), engineclient.Caller{Name: "someone"}, "broken", nil, nil))
	if !fault.Is(err, fault.Internal) || !strings.Contains(err.Error(), "out of cheese") {
		t.Errorf("got %v", err)
	}
	if calls := h.Activity.Recent().Calls; len(calls) != 1 || calls[0].Outcome != "internal" || calls[0].Client != "someone" {
		t.Errorf("the record is %+v", calls)
	}
}

func TestPathsBecomeAbsolute(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	type paths struct {
		Paths []Path `json:"paths"`
	}
	echo := Declare(Spec{Name: "echo"}, Types{}, func(_ context.Context, _ Call, in paths) (paths, error) { return in, nil })
	h := New(app.App{Program: "test"}, []Tool{echo}, "", zerolog.Nop())
	for given, want := range map[string]string{
		`{"paths": ["a.mp4", "../b.mp4", "~/c.mp4", "/d.mp4", "~e.mp4"]}`: `["/films/today/a.mp4","/films/b.mp4","/home/me/c.mp4","/d.mp4","/films/today/~e.mp4"]`,
		`{"paths": "[take 1] 2024"}`:                                      `["/films/today/[take 1] 2024"]`,
		`{"paths": "2024"}`:                                               `["/films/today/2024"]`,
		`"{\"paths\": [\"/a\"]}"`:                                         `["/a"]`,
	} {
		got, err := engineclient.Answer(h.Invoke(t.Context(), engineclient.Caller{Dir: "/films/today"}, "echo", []byte(given), nil))
		if string(got) != `{"paths":`+want+`}` {
			t.Errorf("%s gave %s (%v)", given, got, err)
		}
	}
}

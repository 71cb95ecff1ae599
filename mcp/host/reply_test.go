package host

import (
	"context"
	"slices"
	"testing"

	"github.com/rs/zerolog"

	"caskfilm/internal/app"
	"caskfilm/mcp/engineclient"
)

func TestAJoinedAnswerIsOneObject(t *testing.T) {
	type titled struct {
		Title string `json:"title,omitempty"`
	}
	type counted struct {
		Count int `json:"count,omitempty"`
	}
	type both = Joined[titled, counted]
	for want, answer := range map[string]both{
		`{"title":"<A & B>","count":2}`: {titled{"<A & B>"}, counted{2}},
		`{"title":"A"}`:                 {First: titled{"A"}},
		`{"count":2}`:                   {Second: counted{2}},
		`{}`:                            {},
	} {
		tool := Declare(Spec{Name: "both"}, Types{}, func(context.Context, Call, struct{}) (both, error) { return answer, nil })
		if fields := tool.Output.Fields(); !slices.Equal(fields, []string{"title", "count"}) {
			t.Fatalf("the schema has %v", fields)
		}
		h := New(app.App{Program: "test"}, []Tool{tool}, "", zerolog.Nop())
		if got, err := engineclient.Answer(h.Invoke(t.Context(), engineclient.Caller{}, "both", nil, nil)); string(got) != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}

package flow_test

import (
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/flow/assets"
	"caskfilm/internal/fault"
)

func TestIconsAreFoundAPageAtATime(t *testing.T) {
	t.Parallel()
	e := flowtest.Closed(t)
	first := testenv.Ask[assets.IconList](e, "icon_search", args{"query": "right arrows"})
	if len(first.Icons) != 20 || first.Icons[0].Name != "arrow-right" || first.NextOffset != 20 {
		t.Errorf("%+v", first)
	}
	e.Contains(e.JSON("icon_search", args{"query": "right arrows", "offset": 1, "limit": 1}), `"name":"`+first.Icons[1].Name+`","tags":["`)
	e.Contains(e.JSON("icon_search", args{"query": "qzqzqz"}), `"icons":[]`)
	e.Refuses("icon_search", nil, fault.InvalidArgument, "query")
}

package flow_test

import (
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/internal/fault"
)

func TestFontsAreListedWithTheirAxes(t *testing.T) {
	t.Parallel()
	e := flowtest.Closed(t)
	e.Contains(e.JSON("font_list", args{"query": "geist m"}),
		`{"fonts":[{"family":"Geist Mono","italic":true,"axes":[{"tag":"wght","min":100,"default":400,"max":900}],"from":"built_in"}`)
	e.Refuses("font_list", args{"limit": -1}, fault.InvalidArgument, "limit")
}

package flow_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
)

func TestAChartTakesItsDataInManyWays(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	sheet := testkit.Write(t, filepath.Join(t.TempDir(), "sales.csv"), "\ufeffMonth;\r\nJan;3\r\nFeb;5,0\r\n")
	const want = `{"labels":["Jan","Feb"],"series":[{"values":[3,5]}]}`
	for _, given := range []args{
		{"data": json.RawMessage(`{"Jan": 3, "Feb": 5}`)}, {"labels": []string{"Jan", "Feb"}, "values": []int{3, 5}, "kind": "stacked_bar"},
		{"csv": sheet}, {"data": sheet, "kind": "doughnut"},
	} {
		chart := e.Add("chart", given)
		if got := e.State().Node(chart).Values["data"].String(); got != want {
			t.Errorf("%v is stored as %s", given, got)
		}
		e.Do("node_set", args{"node_id": chart, "properties": args{"data": []int{4, 6}}})
		if got := e.State().Node(chart).Values["data"].String(); got != strings.Replace(want, "3,5", "4,6", 1) {
			t.Errorf("bare numbers make it %s", got)
		}
	}
	e.Refuses("node_add_chart", args{"kind": "bar"}, fault.InvalidArgument, "give data")
	e.Refuses("node_add_chart", args{"kind": "donut", "data": []int{3, -1}}, fault.InvalidArgument, "negative")
	answer := e.JSON("node_add_chart", args{"data": []float64{0.2, 0.45}, "number": "0%"})
	if !strings.Contains(answer, "does not multiply") {
		t.Errorf("fractions as percentages give %s", answer)
	}
}

func TestAChartGrowsAndFollowsItsKeyframes(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	chart := e.Add("chart", args{"data": []int{10}, "max": 10, "colours": "#f00", "axis": false, "value_labels": false, "place": "centre"})
	e.Do("animation_apply_preset", args{"node_id": chart, "preset": "grow", "at": 0})
	keys := []args{{"time": 1, "value": []int{10}}, {"time": 1.8, "value": []int{2}}}
	e.Do("keyframe_set", args{"node_id": chart, "property": "data", "keys": keys})
	height := func(at string) int { return e.Frame(at).Where(testenv.RGB{255, 0, 0}).Dy() }
	growing, whole, half := height("0.3"), height("1"), height("1.4")
	if growing == 0 || growing >= whole || half < whole/2 || half > whole*7/10 {
		t.Errorf("the bar is %d, %d and %d pixels high", growing, whole, half)
	}
}

func TestCodeIsTypedOrComesByLines(t *testing.T) {
	t.Parallel()
	e := flowtest.New(t)
	code := e.Add("code", args{"code": "\na = 1\r\nb = 2\n", "language": ".py", "theme": "github-dark", "focus": []int{2}})
	if values := e.State().Node(code).Values; values["code"].String() != "a = 1\nb = 2" || values["language"].String() != "python" {
		t.Errorf("it is stored as %v", values)
	}
	e.Do("animation_apply_to_text", args{"node_id": code, "preset": "type_on"})
	e.Do("animation_apply_to_text", args{"node_id": code, "preset": "fade_out", "at": 1})
	if operations := e.State().Node(code).Operations; operations[0].By != "letter" || operations[1].By != "line" {
		t.Errorf("its animations are %+v", operations)
	}
	e.Refuses("node_add_code", args{"code": "x", "language": "pyton"}, fault.NotFound, "python")
	if catalog := e.JSON("node_catalog", args{"kind": "code"}); !strings.Contains(catalog, "haskell") {
		t.Error("the catalogue lacks the languages")
	}
}

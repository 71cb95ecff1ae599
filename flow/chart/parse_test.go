package chart

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func describe(d *Data, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%v %v%s%s", d.Labels, d.Series, d.Prefix, d.Suffix)
}

var shapes = map[string][]string{
	"[] [{ [3 5]}]": {`[3, 5]`, `3, 5`, `["3", "5"]`, `{"values": [3, 5]}`, `[{"value": 3}, {"value": 5}]`},
	"[Jan Feb] [{ [3 5]}]": {
		`{"Jan": 3, "Feb": 5}`, `{"labels": ["Jan", "Feb"], "values": [3, 5]}`, `[["Jan", 3], ["Feb", 5]]`, "Jan,3\nFeb,5",
		`[{"label": "Jan", "value": 3}, {"label": "Feb", "value": 5, "note": "hi"}]`, `[{"x": "Jan", "y": 3}, {"x": "Feb", "y": 5}]`,
	},
	"[2025 2026] [{a [3 5]} {b [NaN -1]}]": {
		`{"labels": [2025, 2026], "series": [{"name": "a", "values": [3, 5]}, {"name": "b", "values": [null, -1]}]}`,
		`{"labels": [2025, 2026], "datasets": [{"label": "a", "data": [3, 5]}, {"label": "b", "data": [null, -1]}]}`,
		`{"year": [2025, 2026], "a": [3, 5], "b": [null, -1]}`, `{"a": {"2025": 3, "2026": 5}, "b": {"2026": -1}}`,
		`[{"year": 2025, "a": 3}, {"year": 2026, "a": 5, "b": -1}]`, `[["year", "a", "b"], [2025, 3, null], [2026, 5, -1]]`,
		`[{"x": 2025, "series": "a", "y": 3}, {"x": 2026, "series": "a", "y": 5}, {"x": 2026, "series": "b", "y": -1}]`,
	},
	"[] [{ [1 2 3]} { [4 5 6]}]": {`[[1, 2, 3], [4, 5, 6]]`},
	"has 1 values":               {`{"labels": ["a", "b"], "values": [1]}`},
	`"ten" is not a number`:      {`[1, "ten"]`},
	"no numbers":                 {`[]`, `[null]`, `{}`},
	"limit":                      {"[" + strings.Repeat("1,", MaxPoints) + "1]", "[" + strings.Repeat("[1],", MaxSeries) + "[1]]"},
	"nested":                     {strings.Repeat("[", 50)},
}

func TestDataInTheUsualShapes(t *testing.T) {
	for want, texts := range shapes {
		for _, text := range texts {
			if got := describe(Parse(text)); !strings.Contains(got, want) {
				t.Errorf("%.200s gives %s, not %s", text, got, want)
			}
		}
	}
}

var sheets = map[string][]string{
	"[Jan Feb Mar] [{Sales [1234.5 NaN -20]}]": {
		"Month,Sales\nJan,1234.5\nFeb,\nMar,-20", "Month;Sales\r\nJan;1.234,50\r\nFeb;-\r\nMar;(20)\r\n",
		"Report, 2026\t\n\nMonth\tSales\tNote\nJan\t1\u202f234,5\tok\nFeb\tn/a\nMar\t−20\nTotal\t1214,5\nSource: us",
		"sep=|\n|Month|Sales\n|Jan|1'234.5\n|Feb\n|Mar|20-", "Month,Sales\n,EUR\nJan,１２３４．５\nFeb,\nMar,-20",
	},
	"[{Sales [1200 -5]}]$":           {"Month,Sales\nJan,\"$1,200\"\nFeb,-$5"},
	"[{Share [12.5 40]}] %":          {"Team;Share\nA;12,5 %\nB;40 %"},
	"[UK US] [{Sales [3 5]}]":        {"Sales,Country\n3,UK\n5,US"},
	"[UK] [{2026 [5]}]":              {"Country,2026\nUK,5"},
	"[{2025 [1 3]} {2026 [2 4]}]":    {"Growth\nCountry,2025,2026\nUK,1,2\nUS,3,4"},
	"[Q1 Q2] [{ [3 5]}]":             {"Q1,Q2\n3,5"},
	"[] [{Sales [3 5]}]":             {"Sales\n3\n5"},
	`B2 ("1.234") could have`:        {"Month;Sales\nJan;1.234\nFeb;2.345"},
	`B1 ("2000") could be a year`:    {"Jan,2000\nFeb,2500"},
	`B3 ("12 apples") is not a`:      {"Month,Sales\nJan,1\nFeb,12 apples"},
	`B3 ("2.5") does not have ","`:   {"Month;Sales\nJan;1,5\nFeb;2.5"},
	`B3 ("0.4") is not in the same`:  {"Month,Share\nJan,30%\nFeb,0.4"},
	"1001 columns":                   {strings.Repeat("a,", maxColumns) + "a\nJan,1\nFeb,2"},
	"line 2 has 3 cells, and the he": {"Month,Sales\nJan,1,200\nFeb,900"},
}

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	for want, texts := range sheets {
		for _, text := range texts {
			data, _, err := ParseCSV(text, CSVOptions{})
			if got := describe(data, err); !strings.Contains(got, want) {
				t.Errorf("%q gives %s, not %s", text, got, want)
			}
		}
	}
	data, _, err := ParseCSV("id;Month;Sales\n1;Jan;1.234\n2;Feb;5", CSVOptions{Columns: []string{"month", "sales"}, Decimal: Comma})
	if got := describe(data, err); got != "[Jan Feb] [{Sales [1234 5]}]" {
		t.Errorf("chosen columns give %s", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, table := range []map[string][]string{shapes, sheets} {
		for _, texts := range table {
			for _, text := range texts {
				f.Add(text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		data, err := Parse(text)
		if err != nil {
			return
		}
		stored, _ := json.Marshal(data)
		if again := describe(Parse(string(stored))); again != describe(data, nil) {
			t.Fatalf("%s is stored as %s", describe(data, nil), again)
		}
		other, _ := Parse(`{"Jan": -3, "b": 5}`)
		for _, kind := range []Kind{Bar, Line, Area, Donut} {
			style := styleOf(kind)
			style.Stacked = len(text)%2 == 0
			if _, err := json.Marshal(Draw(Change{From: data, To: other, Progress: 0.3}, style)); err != nil {
				t.Fatalf("a %s has a number that is not finite: %v", kind, err)
			}
		}
	})
}

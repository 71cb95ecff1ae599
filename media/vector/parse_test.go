package vector

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for data, want := range map[string]string{
		" \t\r\n\f":                "",
		"M1 2":                     "",
		"m1 2 3 4 5,6":             "M1 2L4 6L9 12",
		"M.5.5-1-2e1+1E-1 , 007":   "M0.5 0.5L-1 -20L0.1 7",
		"M1 1h2 3v4H0V1":           "M1 1L3 1L6 1L6 5L0 5L0 1",
		"M1 1 2 2zl1 0zm1 1z":      "M1 1L2 2ZM1 1L2 1ZM2 2Z",
		"M0 0c1 1 2 1 3 0s2 1 3 0": "M0 0C1 1 2 1 3 0C4 -1 5 1 6 0",
		"M0 0Q3 3 6 0t6 0":         "M0 0C2 2 4 2 6 0C8 -2 10 -2 12 0",
		"M0 0Q3 3 6 0S7 1 8 0":     "M0 0C2 2 4 2 6 0C6 0 7 1 8 0",
		"M10 0a10 10 0 0110 10":    "M10 0C15.523 0 20 4.477 20 10",
		"M10 0a-10 10 0 0010 10":   "M10 0C10 5.523 14.477 10 20 10",
		"M0 0A0 5 0 0 0 3 4":       "M0 0L3 4",
		"M1 1A5 5 0 1 1 1 1":       "",
		"M0 20A1 2 90 0 1 40 20":   "M0 20C0 14.477 8.954 10 20 10C31.046 10 40 14.477 40 20",
		"M10 0A10 10 0 1 1 0 10":   "M10 0C15.523 0 20 4.477 20 10C20 15.523 15.523 20 10 20C4.477 20 0 15.523 0 10",
	} {
		wantPath(t, mustParse(t, data), want)
	}
}

func TestParseErrors(t *testing.T) {
	for _, c := range []struct{ data, message, kept string }{
		{"L1 1", `character 1: expected M or m to start the path, found "L1 1"`, ""},
		{"M0 0L1 1 2", "character 11: expected a number, found the end (argument 2 of 2 for L)", "M0 0L1 1"},
		{"M0 0L1 1,L2 2", "character 10: expected a number", "M0 0L1 1"},
		{"M,0 0", "character 2: expected a number", ""},
		{"M0,,0", "character 4: expected a number", ""},
		{"M0 0H1Z1", "character 8: expected a command", "M0 0L1 0Z"},
		{"M0 0H1.", "expected a digit after the decimal point", ""},
		{"M0 0H1e", "expected the digits of an exponent", ""},
		{"M0 0H1e99", "character 6: expected a number between", ""},
		{"M0 0HNaN", "expected a number", ""},
		{"M0 0A1 1 0 2 0 1 1", "character 12: expected a flag", ""},
		{strings.Repeat(" ", MaxDataBytes+1), "the limit is 4194304", ""},
	} {
		if p, err := Parse(c.data); p != nil || err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%.20q gave %v, want %s", c.data, err, c.message)
		}
		kept, _ := ParseLenient(c.data)
		wantPath(t, kept, c.kept)
	}
}

func TestPathSurvivesJSON(t *testing.T) {
	type shape struct{ Path, None *Path }
	before, after := shape{Path: Star(square, 5, 0.4, 3)}, shape{}
	data, err := json.Marshal(before)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &after); err != nil {
		t.Fatal(err)
	}
	if after.Path.Digest() != before.Path.Digest() || after.None != nil {
		t.Errorf("%s came back as %v", data, after)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(heart)
	f.Add("m.5-1e-9h2v3q1 2 3 4t1 1s1 2 3 4a5 6 7 108 9zl-0 1")
	f.Fuzz(func(t *testing.T, data string) {
		p, _ := ParseLenient(data)
		for s := range p.Segments() {
			for _, point := range s.cubic() {
				if writable := point.Length() < math.MaxFloat32; !writable {
					return
				}
			}
		}
		if again := mustParse(t, p.String()); again.Digest() != p.Digest() {
			t.Errorf("%s came back as %s", p, again)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	data := strings.Repeat(heart, 100)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		mustParse(b, data)
	}
}

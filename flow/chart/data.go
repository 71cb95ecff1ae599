// Package chart reads tables of numbers, and lays them out as the shapes and labels of a chart.
//
// Each table has a plan: its axis, and the room that its labels need. A chart on its way between two tables blends their plans
// and their values, so that marks always agree with the axis.
package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
)

// Limits on a table.
const (
	MaxPoints  = 500
	MaxSeries  = 12
	maxColumns = 1000
	maxLabel   = 200
	maxValue   = 1e15
	maxBytes   = 1 << 20
)

// Data is a table with a value of each series at each point. It is not changed once it is made.
type Data struct {
	// Labels name the points. There may be none.
	Labels []string `json:"labels,omitempty"`
	Series []Series `json:"series"`
	Unit
	// Colours are those that came with the series, or with the points of the only one. They are not stored.
	Colours []string `json:"-"`
}

// Series has a value for each point.
type Series struct {
	Name   string  `json:"name,omitempty"`
	Values []Value `json:"values"`
}

// Unit is what was written before and after the numbers.
type Unit struct {
	Prefix string `json:"prefix,omitempty"`
	Suffix string `json:"suffix,omitempty"`
}

// Value is a number, or NaN for a blank.
type Value float64

var blank = Value(math.NaN())

func (v Value) isBlank() bool { return math.IsNaN(float64(v)) }

// orZero is for where values are added up.
func (v Value) orZero() float64 {
	if v.isBlank() {
		return 0
	}
	return float64(v)
}

func (v Value) MarshalJSON() ([]byte, error) {
	if v.isBlank() {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(v), 'f', -1, 64), nil
}

// Points is how many values each series has.
func (d *Data) Points() int { return len(d.Series[0].Values) }

// Bounds returns the least and the greatest value.
func (d *Data) Bounds() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, series := range d.Series {
		for _, value := range series.Values {
			if !value.isBlank() {
				low, high = min(low, float64(value)), max(high, float64(value))
			}
		}
	}
	return low, high
}

func (d *Data) label(point int) string {
	if len(d.Labels) == 0 {
		return ""
	}
	return d.Labels[point]
}

func (d *Data) names() []string {
	names := make([]string, len(d.Series))
	for i, series := range d.Series {
		names[i] = series.Name
	}
	return names
}

// NamedLike returns the table with the labels, names and unit that it lacks taken from another, where they fit it.
func (d *Data) NamedLike(other *Data) *Data {
	if other == nil || other == d {
		return d
	}
	named := *d
	named.Unit = cmp.Or(d.Unit, other.Unit)
	if len(d.Labels) == 0 && len(other.Labels) >= d.Points() {
		named.Labels = other.Labels[:d.Points()]
	}
	named.Series = slices.Clone(d.Series)
	for i := range min(len(d.Series), len(other.Series)) {
		named.Series[i].Name = cmp.Or(d.Series[i].Name, other.Series[i].Name)
	}
	return &named
}

// Labelled returns the table with other labels.
func (d *Data) Labelled(labels []string) (*Data, error) {
	if len(labels) != d.Points() {
		return nil, fault.Invalid("there are %d labels for %d values", len(labels), d.Points())
	}
	labelled := *d
	labelled.Labels, labelled.Series = labels, slices.Clone(d.Series)
	return &labelled, labelled.settle()
}

// settle checks a table that has been read, and tidies its words.
func (d *Data) settle() error {
	if len(d.Series) == 0 {
		return errNoNumbers
	}
	if err := limit.CheckList("the list of series", len(d.Series), MaxSeries); err != nil {
		return err
	}
	points := len(d.Labels)
	if points == 0 {
		points = d.Points()
	}
	if err := limit.CheckList("the list of points", points, MaxPoints); err != nil {
		return err
	}
	words := []*string{&d.Prefix, &d.Suffix}
	for i := range d.Series {
		series := &d.Series[i]
		if len(series.Values) != points {
			return fault.Invalid("series %d has %d values, and there are %d points; write null for a blank", i+1, len(series.Values), points)
		}
		series.Name = oneLine(series.Name)
		words = append(words, &series.Name)
	}
	for i := range d.Labels {
		d.Labels[i] = oneLine(d.Labels[i])
		words = append(words, &d.Labels[i])
	}
	for _, word := range words {
		*word = limit.Printable(*word)
		if err := limit.CheckText("a label", *word, maxLabel); err != nil {
			return err
		}
	}
	if strings.Join(d.Labels, "") == "" {
		d.Labels = nil
	}
	low, high := d.Bounds()
	if low > high {
		return errNoNumbers
	}
	return limit.Between(-maxValue, maxValue).CheckNumber("a value", math.Copysign(max(-low, high), low+high))
}

var errNoNumbers = fault.Invalid(`there are no numbers; give a list such as [3, 5, 8], or {"labels": ["Q1", "Q2"], "values": [3, 5]}`)

func oneLine(text string) string { return strings.Join(strings.Fields(limit.Printable(text)), " ") }

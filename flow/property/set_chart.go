package property

import (
	"cmp"

	"caskfilm/flow/chart"
	"caskfilm/flow/numbers"
	"caskfilm/media/display"
)

// Chart is a table of numbers, and how it is drawn.
type Chart struct {
	ChartKind     chart.Kind        `name:"kind" default:"bar" keys:"no" choices:"bar line area donut pie" doc:"The kind of chart."`
	Data          chart.Change      `name:"data" doc:"[3, 5], {\"labels\": [..], \"values\": [..]}, or {\"labels\": [..], \"series\": [{\"name\", \"values\"}]}. Keyframes on it move the marks and axes."`
	Progress      float64           `name:"progress" unit:"fraction" default:"1" min:"0" max:"1" doc:"From 0 to 1 brings it in, as the preset draw_on does."`
	Stacked       bool              `name:"stacked" keys:"no" doc:"Piles up the series of bars or areas."`
	Horizontal    bool              `name:"horizontal" keys:"no" doc:"Bars lie down. Unless it is given, they do if their labels are long."`
	Smooth        bool              `name:"smooth" default:"true" keys:"no" doc:"Lines curve between their points."`
	ChartTitle    string            `name:"title" max:"200" doc:"Above it."`
	Colours       Colours           `name:"colours" doc:"Of the series, or of a lone one's bars or slices. By default the theme's accents, and others unlike them."`
	ChartNumber   numbers.Pattern   `name:"number" keys:"no" doc:"A sample of how values are written: $0,0.00, 0.0a (1.2k, 3.4M) or 0% (45 is 45%). By default it suits the data."`
	ValueLabels   chart.ValueLabels `name:"value_labels" default:"auto" keys:"no" choices:"auto all none" doc:"Values by their marks. Auto has those of bars if they fit, and each line's last."`
	Axis          bool              `name:"axis" default:"true" keys:"no" doc:"The numbers of the value axis."`
	Gridlines     bool              `name:"grid" default:"true" keys:"no" doc:"A line at each of those."`
	Legend        bool              `name:"legend" default:"true" keys:"no" doc:"Names several series, or the slices."`
	AxisMin       float64           `name:"min" min:"-1e15" max:"1e15" doc:"If given, where the axis starts, unless values are lower. Bars always have zero."`
	AxisMax       float64           `name:"max" min:"-1e15" max:"1e15" doc:"If given, where it ends, unless values are higher; or a donut's full circle."`
	ChartFont     Font              `name:"font" default:"body" keys:"no" doc:"Of its labels."`
	ChartFontSize float64           `name:"font_size" unit:"px" min:"0" max:"1000" doc:"Of its labels. 0 follows its size."`
	TextColour    display.Colour    `name:"text_colour" default:"text" doc:"Of its labels and, faintly, its grid."`
}

// FormatOfValues returns the one that was given, or else one that suits both tables.
func (c *Chart) FormatOfValues(resting *chart.Data) numbers.Pattern {
	const longFrom = 1e5
	if !c.ChartNumber.IsZero() {
		return c.ChartNumber
	}
	from, to := c.Data.From.NamedLike(resting), c.Data.To.NamedLike(resting)
	pattern := numbers.Plain(cmp.Or(from.Prefix, to.Prefix), cmp.Or(from.Suffix, to.Suffix), max(from.Decimals(), to.Decimals()))
	if c.reach() >= longFrom {
		return pattern.Abbreviated()
	}
	return pattern
}

// FormatOfTicks returns a format like that of the values, with as many decimals as each tick needs.
// Unless one was given, it shortens thousands on an axis that goes far into them. The shared range may be nil.
func (c *Chart) FormatOfTicks(values numbers.Pattern, shared *chart.Range) numbers.Pattern {
	const longFrom = 1e4
	if c.ChartNumber.IsZero() && (c.reach() >= longFrom || shared != nil && shared.Reach() >= longFrom) {
		values = values.Abbreviated()
	}
	return values.ForTicks()
}

// reach is how far the values of both tables go from zero.
func (c *Chart) reach() float64 {
	fromLow, fromHigh := c.Data.From.Bounds()
	toLow, toHigh := c.Data.To.Bounds()
	return max(-fromLow, fromHigh, -toLow, toHigh)
}

// dataCodec stores a table in one shape, whichever it was given in.
var dataCodec = typed[chart.Change]{
	of: TableType,
	read: func(p *Property, given Value, _ Theme) (chart.Change, error) {
		data, err := chart.Parse(given.String())
		return chart.Change{From: data, To: data}, named(p, err)
	},
	write: func(change chart.Change) Value {
		if change.Progress < 0.5 {
			return DataValue(change.From)
		}
		return DataValue(change.To)
	},
	blend: func(_ *Property, from, to chart.Change) func(float64) chart.Change {
		if from.From == nil || to.From == nil {
			return nil
		}
		return func(progress float64) chart.Change {
			return chart.Change{From: from.From, To: to.From, Progress: progress}
		}
	},
}

// DataValue returns a table as it is stored.
func DataValue(data *chart.Data) Value {
	if data == nil {
		return Text("")
	}
	return Text(plainJSON(data))
}

package evaluate

import (
	"cmp"
	"math"
	"sync"

	"caskfilm/flow/chart"
	"caskfilm/flow/layout"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// chartDefaults gives a chart the ink that suits what it lies on, and a grid only if it has an axis.
func chartDefaults(d defaults) {
	d.assume("text_colour", string(d.ink))
	if !gives(d.node, "grid") {
		d.Gridlines = d.Axis
	}
}

// measureChart gives one that has no size most of the frame, with room for a headline.
func measureChart(s *Scene, n *layout.Node, _ *entry, p *property.Set) {
	frame := s.Frame().Size()
	size := frame.Mul(vector.Pt(0.75, 2.0/3))
	if frame.X < 1.2*frame.Y {
		size = vector.Pt(0.86*frame.X, min(0.86*frame.X, size.Y))
	}
	if p.ChartKind.IsRound() && p.Data.To != nil && (!p.Legend || p.Data.To.Points() == 1 && p.ChartKind == chart.Donut) {
		size = vector.Pt(size.MinSide(), size.MinSide())
	}
	n.Picture = &layout.Picture{Size: size, Shrinks: true}
}

// sharedRangeOf is that of the tables in a chart's keys.
func sharedRangeOf(node *model.Node, p *property.Set) *chart.Range {
	var tables []*chart.Data
	for _, key := range node.Tracks["data"] {
		if table, _ := chart.Parse(key.Value.String()); table != nil { // it was checked when it was stored
			tables = append(tables, table)
		}
	}
	return chart.SharedRange(tables, p.ChartKind, p.Stacked)
}

// Chart lays out a chart node. It returns a function that sets each of the figure's captions too.
func (s *Scene) Chart(n *Node) (*chart.Figure, func(chart.Caption) *typeset.Block) {
	p, size := n.Properties, n.Box.Size()
	if p.Data.From == nil {
		return &chart.Figure{}, nil
	}
	resting, shared := n.Resting().Data.From, n.entry.chartRange()
	unit, format := motion.Unit(s.Frame().Size()), p.FormatOfValues(resting)
	typesetCaption := func(caption chart.Caption) *typeset.Block { return s.caption(n.entry, caption) }
	style := chart.Style{
		Kind: p.ChartKind, Size: size, Resting: resting, Shared: shared, Entered: p.Progress,
		Title: s.Filled(p.ChartTitle), Stacked: p.Stacked, Horizontal: p.Horizontal, Smooth: p.Smooth, MayTurn: !n.Gives("horizontal"),
		Axis: p.Axis, Grid: p.Gridlines, Legend: p.Legend, ValueLabels: p.ValueLabels,
		FontSize: cmp.Or(p.ChartFontSize, min(max(math.Sqrt(size.X*size.Y)/29, 26*unit), 42*unit)),
		Ink:      p.TextColour, Colours: p.Colours, ColourPoints: len(p.Colours) > 1,
		Percent: format.IsPercent(), Format: format.Format, FormatTick: p.FormatOfTicks(format, shared).Format,
		Measure: func(caption chart.Caption) vector.Point { return typesetCaption(caption).Size },
	}
	if manySeries := max(len(p.Data.From.Series), len(p.Data.To.Series)) > 1; manySeries || p.ChartKind.IsRound() || len(p.Colours) == 0 {
		style.Colours = s.Composition.Theme.Accents(p.Colours[:min(len(p.Colours), chart.MaxSeries)])
	}
	if n.Gives("min") {
		style.Min = &p.AxisMin
	}
	if n.Gives("max") {
		style.Max = &p.AxisMax
	}
	return chart.Draw(p.Data, style), typesetCaption
}

// MissingGlyphs lists the characters of a text, a chart or code that no font has.
func (s *Scene) MissingGlyphs(n *Node) (missing []rune) {
	if words := n.Words(); words != nil {
		return words.Missing
	}
	if n.Model.Kind != property.ChartKind {
		return nil
	}
	entered, properties := *n, *n.Properties
	properties.Progress, entered.Properties = 1, &properties
	figure, set := s.Chart(&entered)
	for _, label := range figure.Labels {
		missing = append(missing, set(label.Caption).Missing...)
	}
	return missing
}

// captionMemo keeps a chart's captions as they were set.
type captionMemo struct {
	sync.Mutex
	blocks map[chart.Caption]*typeset.Block
}

// maxCaptions is how many a chart keeps. Values that count make new ones in every frame.
const maxCaptions = 4096

func (s *Scene) caption(e *entry, caption chart.Caption) *typeset.Block {
	captions := &e.captions
	captions.Lock()
	defer captions.Unlock()
	if known := captions.blocks[caption]; known != nil {
		return known
	}
	if captions.blocks == nil || len(captions.blocks) >= maxCaptions {
		captions.blocks = map[chart.Caption]*typeset.Block{}
	}
	style := typeset.Style{
		Typeface: s.Typeface(e.resting.ChartFont, property.Weight(caption.Weight), false), Size: caption.Size, Tabular: caption.Figures,
	}
	set := setOrStandIn(s.options.Fonts, typeset.Text{
		Runs: []typeset.Run{{Text: caption.Text, Style: style}}, LineHeight: chart.LineHeight, Align: typeset.Align(caption.Align),
		MaxSize: vector.Pt(max(caption.Width, 0), 0), MaxLines: caption.Lines, Balance: caption.Align > 0,
	})
	captions.blocks[caption] = set.Block
	return set.Block
}

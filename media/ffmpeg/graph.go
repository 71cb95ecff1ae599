package ffmpeg

import (
	"fmt"
	"strings"
)

// Filter is one filter with its options, ready for a graph.
type Filter string

// A value passes two parsers: the graph's, and then the filter's.
var (
	escapeOption = strings.NewReplacer(`\`, `\\`, `'`, `\'`, `:`, `\:`, `=`, `\=`)
	escapeGraph  = strings.NewReplacer(`\`, `\\`, `'`, `\'`, `[`, `\[`, `]`, `\]`, `,`, `\,`, `;`, `\;`)
)

// F builds a filter. Each %v takes a value, which is escaped so that it stays one value.
func F(format string, values ...any) Filter {
	escaped := make([]any, len(values))
	for i, value := range values {
		escaped[i] = escapeGraph.Replace(escapeOption.Replace(fmt.Sprint(value)))
	}
	return Filter(fmt.Sprintf(format, escaped...))
}

// Chain joins filters that feed one another.
func Chain(filters ...Filter) string {
	parts := make([]string, len(filters))
	for i, filter := range filters {
		parts[i] = string(filter)
	}
	return strings.Join(parts, ",")
}

// Pad is a stream in a graph. Each is used once.
type Pad string

// Graph builds a command with any number of inputs and one output. Inputs keep their own timestamps.
type Graph struct {
	inputs []Input
	chains []string
	// passedThrough numbers the inputs that pass the filters by.
	passedThrough []int
}

// Open adds an input and returns one of its streams.
func (g *Graph) Open(input Input, stream int) Pad { return g.OpenAll(input, stream)[0] }

// OpenAll adds an input and returns some of its streams.
func (g *Graph) OpenAll(input Input, streams ...int) (pads []Pad) {
	for _, stream := range streams {
		pads = append(pads, Pad(fmt.Sprintf("[%d:%d]", len(g.inputs), stream)))
	}
	g.inputs = append(g.inputs, input)
	return pads
}

// PassThrough adds inputs whose streams, if they have any, go to the output after the graph's.
func (g *Graph) PassThrough(inputs ...Input) *Graph {
	for _, input := range inputs {
		g.passedThrough = append(g.passedThrough, len(g.inputs))
		g.inputs = append(g.inputs, input)
	}
	return g
}

// Source adds filters that begin with one that needs no input.
func (g *Graph) Source(filters ...Filter) Pad { return g.Join(nil, filters...) }

// Pipe passes a stream through filters.
func (g *Graph) Pipe(from Pad, filters ...Filter) Pad { return g.Join([]Pad{from}, filters...) }

// Join passes several streams into the first of some filters.
func (g *Graph) Join(from []Pad, filters ...Filter) Pad {
	var chain strings.Builder
	for _, pad := range from {
		chain.WriteString(string(pad))
	}
	out := Pad(fmt.Sprintf("[s%d]", len(g.chains)))
	g.chains = append(g.chains, chain.String()+Chain(filters...)+string(out))
	return out
}

// To returns the arguments that write a stream of the graph to an output.
func (g *Graph) To(out Pad, url string, options Options) []string {
	args := []string{"-copyts"}
	for _, input := range g.inputs {
		args = append(args, input.args()...)
	}
	if out != "" {
		args = append(args, "-filter_complex", strings.Join(g.chains, ";"), "-map", string(out))
	}
	for _, input := range g.passedThrough {
		args = append(args, "-map", fmt.Sprint(input, "?"))
	}
	return append(append(args, options.Args()...), url)
}

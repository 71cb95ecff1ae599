package property

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
)

// Limits on a styled text.
const (
	maxRuns     = 1000
	maxRunsText = 20000
)

// Runs are the parts of a text that has several styles.
type Runs []Run

// Run is one of them. What is zero or nil in it follows the node.
type Run struct {
	Text          string
	Font          Font
	FontSize      float64
	FontWeight    Weight
	Italic        *bool
	LetterSpacing *float64
	Fill          *Paint
}

var runProperties = []Name{"text", "fill", "font", "font_size", "font_weight", "italic", "letter_spacing"}

// Words returns what a text node says.
func (t *Typography) Words() string {
	if !t.Number.IsZero() {
		return t.Number.Format(t.Value)
	}
	if len(t.Runs) == 0 {
		return t.Text
	}
	var words strings.Builder
	for _, run := range t.Runs {
		words.WriteString(run.Text)
	}
	return words.String()
}

// StoredRuns returns the properties of each run in a stored value.
func StoredRuns(stored Value) (runs []Values) {
	if stored.text != "" {
		_ = json.Unmarshal([]byte(stored.text), &runs) // it was checked when it was written
	}
	return runs
}

// RunsValue is the reverse of [StoredRuns].
func RunsValue(runs []Values) Value {
	if len(runs) == 0 {
		return Text("")
	}
	return Text(plainJSON(runs))
}

type runsCodec struct{}

func (runsCodec) valueType() Type { return RunsType }

func (runsCodec) parse(p *Property, given Value, theme Theme) (Value, error) {
	var items []Value
	if text := given.String(); text != "" && json.Unmarshal([]byte(text), &items) != nil {
		return Value{}, fault.Invalid(`%s must be a list such as [{"text": "Ship "}, {"text": "faster", "fill": "accent"}]`, p.Name)
	}
	if err := limit.CheckList(string(p.Name), len(items), maxRuns); err != nil {
		return Value{}, err
	}
	var words strings.Builder
	runs := make([]Values, len(items))
	for i, item := range items {
		run, err := parseRun(item, theme)
		if err != nil {
			return Value{}, fmt.Errorf("%s[%d]: %w", p.Name, i, err)
		}
		runs[i] = run
		words.WriteString(run["text"].text)
	}
	return RunsValue(runs), limit.CheckText(string(p.Name), words.String(), maxRunsText)
}

// parseRun takes an object, or bare words.
func parseRun(item Value, theme Theme) (Values, error) {
	var given Values
	if json.Unmarshal([]byte(item.text), &given) != nil {
		given = Values{"text": item}
	}
	run, err := TextKind.Parse(given, theme)
	if err != nil {
		return nil, err
	}
	for _, name := range run.Names() {
		if !slices.Contains(runProperties, name) {
			return nil, fault.Invalid("a run cannot have its own %s; it takes %s", name, joinNames(runProperties))
		}
	}
	if !run.Has("text") {
		return nil, fault.Invalid("a run needs its text")
	}
	return run.With(nil), nil
}

func (runsCodec) tween(_ *Property, from, _ Value, theme Theme) Tween {
	var runs Runs
	for _, values := range StoredRuns(from) {
		var own Set
		TextKind.Assign(&own, values, theme)
		run := Run{Text: own.Text, Font: own.Font, FontSize: own.FontSize, FontWeight: own.FontWeight}
		if values.Has("italic") {
			run.Italic = new(own.Italic)
		}
		if values.Has("letter_spacing") {
			run.LetterSpacing = new(own.LetterSpacing)
		}
		if values.Has("fill") {
			run.Fill = new(own.Fill)
		}
		runs = append(runs, run)
	}
	return func(set *Set, _ float64) { set.Runs = runs }
}

// get gives only the words: runs cannot be animated, so their styles are as stored.
func (runsCodec) get(_ *Property, set *Set) Value {
	var runs []Values
	for _, run := range set.Runs {
		runs = append(runs, Values{"text": Text(run.Text)})
	}
	return RunsValue(runs)
}

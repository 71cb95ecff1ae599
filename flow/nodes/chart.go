package nodes

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/flow/chart"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/numbers"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
)

// SheetArg says how to read a chart's CSV file.
type SheetArg struct {
	Columns  []string          `json:"columns,omitempty" doc:"The file's columns to draw, by their headers. By default all that have numbers."`
	Decimal  chart.DecimalMark `json:"decimal,omitempty" doc:"The file's decimal mark, if it leaves doubt."`
	Encoding string            `json:"encoding,omitempty" doc:"The file's, if not UTF-8 or UTF-16."`
}

// AddChart is [Add], with the data in a CSV file if a path is given. The chart keeps the numbers, and not the path.
func AddChart(e *edit.Edit, in AddArg, path string, sheet SheetArg) error {
	if in.Properties = in.Properties.With(nil); path != "" {
		in.Properties["csv"] = property.Text(path)
	}
	if err := readSheet(e, in.Properties, sheet); err != nil {
		return err
	}
	return Add(e, property.ChartKind, in)
}

// readSheet replaces the path of a file, under any of the names that it might be given by, with its table.
func readSheet(e *edit.Edit, given property.Values, sheet SheetArg) error {
	for _, name := range []property.Name{"csv", "path", "file", "csv_path", "csv_file", "data_path", "data_file", "data"} {
		text := given[name].String()
		isFile := slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx"}, strings.ToLower(filepath.Ext(text)))
		switch {
		case text == "", name == "data" && !isFile:
			continue
		case name != "data" && given["data"].String() != "":
			return fault.Invalid("give data or %s, not both", name)
		case !filepath.IsAbs(text):
			return fault.Invalid("%s must be a file's full path, not %.80q; node_add_chart's csv takes any path", name, text)
		}
		data, notes, err := chart.ReadCSV(text, chart.CSVOptions{Encoding: sheet.Encoding, Columns: sheet.Columns, Decimal: sheet.Decimal})
		if err != nil {
			return err
		}
		for _, note := range notes[:min(len(notes), 5)] {
			e.Note("%s", note)
		}
		delete(given, name)
		given["data"] = property.DataValue(data)
	}
	return nil
}

// gatherChart makes data of the parts of a table that were given apart, and properties of the words in a kind such as stacked_bar.
// Bare numbers keep the labels and the names that the chart has.
func gatherChart(e *edit.Edit, node model.Node, given property.Values) (property.Values, error) {
	given = maps.Clone(given)
	if err := readSheet(e, given, SheetArg{}); err != nil {
		return nil, err
	}
	for _, name := range []property.Name{"kind", "type", "chart_type"} {
		for _, flag := range []string{"stacked", "horizontal"} {
			if before, after, found := strings.Cut(given[name].String(), flag); found {
				given[name], given[property.Name(flag)] = property.Text(strings.Trim(before+after, "_- ")), property.Flag(true)
			}
		}
	}
	if labels := given["labels"]; labels == property.Flag(true) || labels == property.Flag(false) {
		given["value_labels"] = labels
		delete(given, "labels")
	}
	labels, err := takeOne(given, "labels", "categories")
	if err != nil {
		return nil, err
	}
	values, err := takeOne(given, "data", "values", "series", "datasets")
	if err != nil || values.IsZero() && labels.IsZero() {
		return given, err
	}
	old, _ := chart.Parse(node.Values["data"].String()) // nil for a new node
	if values.IsZero() {
		values = property.DataValue(old)
	}
	data, err := chart.Parse(values.String())
	if err == nil && !labels.IsZero() {
		data, err = data.Labelled(labelsIn(labels))
	}
	if err != nil {
		return nil, fmt.Errorf("data: %w", err)
	}
	given["data"] = property.DataValue(data.NamedLike(old))
	if len(data.Colours) > 0 && !given.Has("colours", "colors") {
		given["colours"] = property.Text(strings.Join(data.Colours, ", "))
	}
	return given, nil
}

// takeOne removes and returns whichever of some synonyms was given.
func takeOne(given property.Values, names ...property.Name) (value property.Value, err error) {
	for _, name := range names {
		if given.Has(name) {
			if !value.IsZero() {
				return value, fault.Invalid("give %s or %s, not both", names[0], name)
			}
			value = given[name]
			delete(given, name)
		}
	}
	return value, nil
}

// labelsIn reads a JSON list, or words between commas.
func labelsIn(given property.Value) (labels []string) {
	var items []property.Value
	if json.Unmarshal([]byte(given.String()), &items) != nil {
		return strings.Split(given.String(), ",")
	}
	for _, item := range items {
		labels = append(labels, item.String())
	}
	return labels
}

// checkNumbers looks at a counter's or a chart's, and refuses a ring that would misstate its data.
func checkNumbers(e *edit.Edit, node model.Node) error {
	p := e.Composition().Resting(&node)
	data := p.Data.From
	if data == nil {
		warnOfFractions(e, p.Number, p.Value, p.Value)
		return nil
	}
	low, high := data.Bounds()
	warnOfFractions(e, p.ChartNumber, low, high)
	switch {
	case !p.ChartKind.IsRound():
	case len(data.Series) > 1:
		return fault.Invalid("a %s shows one series, and there are %d; give one, or use stacked bars", p.ChartKind, len(data.Series))
	case low < 0:
		return fault.Invalid("a %s shows parts of a whole, and %v is negative; use bars", p.ChartKind, low)
	case data.Points() > chart.MaxSlices:
		e.Note("The smallest %d slices are drawn as one, called Other.", data.Points()-chart.MaxSlices+1)
	}
	return nil
}

// warnOfFractions is for those who expect a percent sign to multiply, as it does in a spreadsheet.
func warnOfFractions(e *edit.Edit, format numbers.Pattern, low, high float64) {
	if format.IsPercent() && low > -1 && high <= 1 && (high > 0 && high < 1 || low > 0 && low < 1) {
		e.Warn("%% in number does not multiply, so %v shows as %s; for 45%%, give 45.", high, format.Format(high))
	}
}

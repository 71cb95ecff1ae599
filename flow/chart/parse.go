package chart

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/internal/lists"
)

// The names that charting libraries give to each part of a table.
var (
	labelsKeys = []string{"labels", "categories", "x"}
	valuesKeys = []string{"series", "datasets", "values", "data", "rows", "y"}
	labelKeys  = []string{"label", "x", "category", "name", "year", "date", "month", "quarter", "week", "day"}
	nameKeys   = []string{"name", "label"}
	colourKeys = []string{"colour", "color", "fill"}
)

// Parse reads a table from JSON in any of the usual shapes, from the lines of a CSV file, or from numbers between commas or spaces.
func Parse(text string) (*Data, error) {
	if len(text) > maxBytes {
		return nil, fault.New(fault.OutOfRange, "it has %d bytes; the limit is %d", len(text), maxBytes)
	}
	var root element
	var err error
	switch text = strings.TrimSpace(text); {
	case strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{"):
		if root, err = decode(text); err != nil {
			return nil, err
		}
	case strings.Contains(text, "\n"):
		data, _, err := ParseCSV(text, CSVOptions{})
		return data, err
	default:
		cells := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",; \t", r) })
		root = element{form: list, items: lists.Map(cells, func(cell string) element { return element{text: cell} })}
	}
	data := &Data{}
	if err := data.add(root, ""); err != nil {
		return nil, err
	}
	return data, data.settle()
}

// add takes in one series, which gets a name, or several.
func (d *Data) add(e element, name string) error {
	if err := limit.CheckList("a list", len(e.items), MaxPoints*MaxSeries); err != nil {
		return err
	}
	if err := limit.CheckList("the list of series", len(d.Series), MaxSeries); err != nil {
		return err
	}
	switch {
	case e.isScalar():
		return d.addSeries(name, nil, []element{e})
	case e.form == object && !e.member(valuesKeys...).isScalar():
		return d.addDescribed(e, name)
	case e.form == object && e.key("value") != "" && e.key(labelKeys...) != "":
		return d.addRecords([]element{e}, name)
	case e.form == object && slices.ContainsFunc(e.items, func(item element) bool { return !item.isScalar() }):
		return d.addColumns(e)
	case e.allAre(object) && e.items[0].member(valuesKeys...).isScalar():
		return d.addRecords(e.items, name)
	case e.allAre(list) && areRows(e.items):
		return d.addRows(e.items, name)
	case e.allAre(object) || e.allAre(list):
		for _, series := range e.items {
			if err := d.add(series, ""); err != nil {
				return err
			}
		}
		return nil
	}
	return d.addSeries(name, e.keys, e.items)
}

// addDescribed takes {"labels": […], "series": […]}, or one series such as {"name": "Sales", "values": […]}.
func (d *Data) addDescribed(e element, name string) error {
	if labels := e.member(labelsKeys...); labels.form == list {
		d.Labels = lists.Map(labels.items, func(label element) string { return label.text })
	}
	if colour := e.member(colourKeys...).text; colour != "" && len(d.Colours) == len(d.Series) {
		d.Colours = append(d.Colours, colour)
	}
	d.Unit = cmp.Or(d.Unit, Unit{Prefix: e.member("prefix").text, Suffix: e.member("suffix").text})
	return d.add(e.member(valuesKeys...), cmp.Or(e.member(nameKeys...).text, name))
}

// addColumns takes series by name, and labels under any name: {"month": ["Jan", "Feb"], "sales": [3, 5]}.
func (d *Data) addColumns(e element) error {
	labels := e.key(slices.Concat(labelsKeys, labelKeys)...)
	for i, column := range e.items {
		if column.form == list && (e.keys[i] == labels || labels == "" && len(column.items) > 0 && column.items[0].isWords()) {
			labels = e.keys[i]
			d.Labels = lists.Map(column.items, func(label element) string { return label.text })
		} else if err := d.add(column, e.keys[i]); err != nil {
			return err
		}
	}
	return nil
}

// addSeries matches values that have labels to the points that there are already.
func (d *Data) addSeries(name string, labels []string, cells []element) error {
	if err := limit.CheckList("the list of points", len(cells), MaxPoints); err != nil {
		return err
	}
	values := make([]Value, len(cells))
	for i, cell := range cells {
		var err error
		if values[i], err = d.valueOf(cell); err != nil {
			return err
		}
	}
	if labels == nil || len(d.Series) == 0 || slices.Equal(labels, d.Labels) {
		if labels != nil {
			d.Labels = labels
		}
		d.Series = append(d.Series, Series{Name: name, Values: values})
		return nil
	}
	added := Series{Name: name, Values: slices.Repeat([]Value{blank}, len(d.Labels))}
	d.Series = append(d.Series, added)
	for i, label := range labels {
		if !slices.Contains(d.Labels, label) {
			d.addPoint(label)
		}
		d.Series[len(d.Series)-1].Values[slices.Index(d.Labels, label)] = values[i]
	}
	return nil
}

func (d *Data) addPoint(label string) {
	d.Labels = append(slices.Clip(d.Labels), label)
	for i := range d.Series {
		d.Series[i].Values = append(d.Series[i].Values, blank)
	}
}

func (d *Data) valueOf(cell element) (Value, error) {
	if cell.form == number {
		value, err := strconv.ParseFloat(cell.text, 64)
		if err != nil {
			return 0, fault.New(fault.OutOfRange, "%.40s is too large", cell.text)
		}
		return Value(value), nil
	}
	if !cell.isScalar() {
		return 0, fault.Invalid("a list of values has a list or an object in it")
	}
	if isBlank(cell.text) {
		return blank, nil
	}
	n, ok := readNumeral(cell.text)
	if !ok {
		return 0, fault.Invalid("%.80q is not a number", cell.text)
	}
	d.Unit = cmp.Or(d.Unit, n.unit)
	value, _ := n.value(n.marks()[0])
	return value, nil
}

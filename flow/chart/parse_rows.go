package chart

import (
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/internal/lists"
)

// areRows reports whether lists each begin with a label. Those of numbers alone are series, unless they are many pairs.
func areRows(rows []element) bool {
	labelled, pairs := true, len(rows) > 2
	for _, row := range rows {
		if len(row.items) < 2 {
			return false
		}
		labelled = labelled && row.items[0].form == words && (row.items[0].text != "" || row.items[1].form == words)
		pairs = pairs && len(row.items) == 2
	}
	return labelled || pairs || rows[0].items[1].isWords()
}

// addRows takes [["Q1", 3, 4], ["Q2", 5, 6]], with or without a header.
func (d *Data) addRows(rows []element, name string) error {
	width := len(rows[0].items)
	if err := limit.CheckList("the list of series", width-1, MaxSeries); err != nil {
		return err
	}
	if i := slices.IndexFunc(rows, func(row element) bool { return len(row.items) != width }); i >= 0 {
		return fault.Invalid("row %d has %d cells, and the first %d; write null for a blank", i+1, len(rows[i].items), width)
	}
	names := slices.Repeat([]element{{text: name}}, width)
	if len(rows) > 1 && heads(rows[0].items[1], rows[1].items[1]) {
		names, rows = rows[0].items, rows[1:]
	}
	labels := lists.Map(rows, func(row element) string { return row.items[0].text })
	for column := 1; column < width; column++ {
		cells := lists.Map(rows, func(row element) element { return row.items[column] })
		if err := d.addSeries(names[column].text, labels, cells); err != nil {
			return err
		}
	}
	return nil
}

// heads reports whether a cell is the header of the one below it: words, or a year in quotes above a number.
func heads(cell, below element) bool {
	return cell.isWords() || cell.form == words && cell.text != "" && below.form == number
}

// addRecords takes [{"month": "Jan", "sales": 3, "costs": 2}, …], in which each field of numbers is a series.
func (d *Data) addRecords(records []element, name string) error {
	first := records[0]
	group := first.key("series", "group")
	label := first.key(labelKeys...)
	if i := slices.IndexFunc(first.items, element.isWords); label == "" && i >= 0 && first.keys[i] != first.key(colourKeys...) {
		label = first.keys[i]
	}
	var fields []string
	for _, record := range records {
		for i, key := range record.keys {
			if cell := record.items[i]; key != label && key != group && !slices.Contains(fields, key) && isNumeral(cell.text) {
				fields = append(fields, key)
			}
			if err := limit.CheckList("the list of series", len(fields), MaxSeries); err != nil {
				return err
			}
		}
	}
	if group != "" && group != label && len(fields) == 1 {
		return d.addGroups(records, group, label, fields[0])
	}
	if colours := textsOf(records, first.key(colourKeys...)); len(fields) == 1 && !slices.Contains(colours, "") {
		d.Colours = colours
	}
	for _, field := range fields {
		if len(fields) > 1 {
			name = field
		}
		if err := d.addSeries(name, textsOf(records, label), fieldOf(records, field)); err != nil {
			return err
		}
	}
	return nil
}

// addGroups takes records that each say which series they belong to.
func (d *Data) addGroups(records []element, group, label, field string) error {
	var names []string
	for _, name := range textsOf(records, group) {
		if slices.Contains(names, name) {
			continue
		}
		names = append(names, name)
		if err := limit.CheckList("the list of series", len(names), MaxSeries); err != nil {
			return err
		}
		own := slices.DeleteFunc(slices.Clone(records), func(record element) bool { return record.member(group).text != name })
		if err := d.addSeries(name, textsOf(own, label), fieldOf(own, field)); err != nil {
			return err
		}
	}
	return nil
}

func fieldOf(records []element, key string) []element {
	return lists.Map(records, func(record element) element { return record.member(key) })
}

// textsOf is nil for no key.
func textsOf(records []element, key string) []string {
	if key == "" {
		return nil
	}
	return lists.Map(records, func(record element) string { return record.member(key).text })
}

package chart

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
	"caskfilm/internal/sheet"
)

func (t *table) hasNumbers(column int) bool {
	return slices.ContainsFunc(t.rows, func(row sheet.Record) bool { return isNumeral(cellOf(row, column)) })
}

func (t *table) chooseColumns() (labels int, series []int, err error) {
	used := func(column int) bool {
		return slices.ContainsFunc(t.rows, func(row sheet.Record) bool { return cellOf(row, column) != "" })
	}
	for labels < t.width-1 && !used(labels) {
		labels++
	}
	if labels == t.width-1 {
		return noColumn, []int{labels}, nil
	}
	if len(t.options.Columns) > 0 {
		return t.namedColumns(labels)
	}
	labels = t.betterLabels(labels)
	for column := range t.width {
		if column == labels {
			continue
		}
		if t.hasNumbers(column) {
			series = append(series, column)
		} else if used(column) {
			t.notes = append(t.notes, fmt.Sprintf("Column %s has no numbers, and was left out.", t.nameColumn(column)))
		}
	}
	return labels, series, nil
}

// betterLabels passes over a first column of numbers other than years, if a later one is all words or there is only one row.
func (t *table) betterLabels(first int) int {
	all := func(column int, are func(cell string) bool) bool {
		return !slices.ContainsFunc(t.rows, func(row sheet.Record) bool { return !are(cellOf(row, column)) })
	}
	if !all(first, isNumeral) || all(first, year.MatchString) {
		return first
	}
	for column := first + 1; column < t.width; column++ {
		if all(column, func(cell string) bool { return !isBlank(cell) && !isNumeral(cell) }) {
			return column
		}
	}
	if len(t.rows) == 1 {
		return noColumn
	}
	t.notes = append(t.notes, fmt.Sprintf("The numbers in column %s are taken as labels.", t.nameColumn(first)))
	return first
}

func (t *table) namedColumns(labels int) (_ int, series []int, err error) {
	for i, name := range t.options.Columns {
		switch column := slices.IndexFunc(t.header.Cells, func(head string) bool { return naming.Same(head, strings.TrimSpace(name)) }); {
		case column < 0:
			return 0, nil, fault.New(fault.NotFound, "there is no column %.40q; the header has %s",
				name, fault.List(t.header.Cells, 20, func(head string) string { return fmt.Sprintf("%.40q", head) }))
		case i == 0 && (column == labels || !t.hasNumbers(column)):
			labels = column
		default:
			series = append(series, column)
		}
	}
	return labels, series, nil
}

var total = regexp.MustCompile(`(?i)^((grand )?totals?|totale|totaal|sum|summe|gesamt|合計|合计):?$`)

// dropFooter leaves out the notes and the total under a table.
func (t *table) dropFooter(labels int, series []int) {
	for len(t.rows) > 2 {
		last := t.rows[len(t.rows)-1]
		hasValue := slices.ContainsFunc(series, func(column int) bool { return !isBlank(cellOf(last, column)) })
		if hasValue && !total.MatchString(cellOf(last, labels)) {
			return
		}
		t.notes = append(t.notes, fmt.Sprintf("Line %d (%.40q) is a total or has no numbers, and was left out.", last.Line, cellOf(last, labels)))
		t.rows = t.rows[:len(t.rows)-1]
	}
}

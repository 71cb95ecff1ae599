package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/internal/sheet"
)

// nameCell names one as a spreadsheet does, and quotes it.
func nameCell(row sheet.Record, column int) string {
	return fmt.Sprintf("cell %s%d (%.40q)", columnLetters(column), row.Line, cellOf(row, column))
}

func columnLetters(column int) (letters string) {
	for ; column >= 0; column = column/26 - 1 {
		letters = string(rune('A'+column%26)) + letters
	}
	return letters
}

func (t *table) nameColumn(column int) string {
	return fmt.Sprintf("%s (%.40q)", columnLetters(column), cellOf(t.header, column))
}

func (t *table) read(labels int, columns []int) (*Data, error) {
	if len(t.rows) > 1 {
		if err := limit.CheckList("the list of columns of numbers", len(columns), MaxSeries); err != nil {
			return nil, fmt.Errorf("%w; choose some with columns", err)
		}
	} else if err := limit.CheckList("the row", len(columns), MaxPoints); err != nil {
		return nil, err
	}
	data, usual := &Data{}, t.usualMark(columns)
	for _, row := range t.rows {
		data.Labels = append(data.Labels, cellOf(row, labels))
	}
	for i, column := range columns {
		values, unit, err := t.readColumn(column, cmp.Or(t.options.Decimal, t.provenMark(column), usual))
		if err != nil {
			return nil, err
		}
		data.Series = append(data.Series, Series{Name: cellOf(t.header, column), Values: values})
		if i > 0 && unit != data.Unit {
			unit = Unit{}
		}
		data.Unit = unit
	}
	if len(t.rows) == 1 && len(columns) > 1 {
		data.turnRow()
	}
	return data, nil
}

// turnRow makes the only row a series, whose labels are the headers.
func (d *Data) turnRow() {
	row := Series{Name: d.label(0)}
	for _, series := range d.Series {
		row.Values = append(row.Values, series.Values[0])
	}
	d.Labels, d.Series = d.names(), []Series{row}
}

// provenMark returns the decimal mark of a column's first number that can be read in only one way, if it has one.
func (t *table) provenMark(column int) DecimalMark {
	for _, row := range t.rows {
		if n, ok := readNumeral(cellOf(row, column)); ok && len(n.marks()) == 1 {
			return n.marks()[0]
		}
	}
	return ""
}

// usualMark is that of the other columns. Spreadsheets that put commas between cells put points in numbers.
func (t *table) usualMark(columns []int) DecimalMark {
	var proven []DecimalMark
	for _, column := range columns {
		if mark := t.provenMark(column); mark != "" && !slices.Contains(proven, mark) {
			proven = append(proven, mark)
		}
	}
	switch {
	case len(proven) == 1:
		return proven[0]
	case len(proven) == 0 && t.separator == ',':
		return Point
	}
	return ""
}

func (t *table) readColumn(column int, mark DecimalMark) (values []Value, unit Unit, err error) {
	var first *numeral
	for _, row := range t.rows {
		if isBlank(cellOf(row, column)) {
			values = append(values, blank)
			continue
		}
		n, ok := readNumeral(cellOf(row, column))
		if !ok {
			return nil, unit, fault.Invalid("%s is not a number; mend it, or leave it blank", nameCell(row, column))
		}
		value, ok := n.value(cmp.Or(mark, Point))
		first = cmp.Or(first, &n)
		switch {
		case mark == "" && n.isAmbiguous():
			return nil, unit, fault.Invalid(`%s could have thousands or decimals; give decimal as "." or ","`, nameCell(row, column))
		case !ok:
			return nil, unit, fault.Invalid("%s does not have %q before its decimals, as the others do", nameCell(row, column), mark)
		case n.unit.IsPercent() != first.unit.IsPercent() && value != 0 && first.digits != "0",
			n.unit.sign() != "" && unit.sign() != "" && n.unit.sign() != unit.sign():
			return nil, unit, fault.Invalid("%s is not in the same unit as those above it", nameCell(row, column))
		}
		values, unit = append(values, value), cmp.Or(unit, n.unit)
	}
	return values, unit, nil
}

func (u Unit) sign() string { return strings.TrimSpace(u.Prefix + u.Suffix) }

// IsPercent reports whether the numbers are percentages.
func (u Unit) IsPercent() bool { return strings.Contains(u.sign(), "%") }

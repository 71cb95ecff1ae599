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

// CSVOptions are all optional.
type CSVOptions struct {
	Encoding string
	// Columns are those to draw, by their headers. A first one that has no numbers gives the labels.
	Columns []string
	Decimal DecimalMark
}

// ReadCSV reads a file whose first column has labels, and each other one a series. The notes say what was left out.
func ReadCSV(path string, options CSVOptions) (data *Data, notes []string, err error) {
	text, err := sheet.Read(path, options.Encoding, maxBytes)
	if err != nil {
		return nil, nil, err
	}
	if data, notes, err = ParseCSV(text, options); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, notes, nil
}

// ParseCSV is ReadCSV, for a text.
func ParseCSV(text string, options CSVOptions) (data *Data, notes []string, err error) {
	t := table{options: options}
	if err := t.split(text); err != nil {
		return nil, nil, err
	}
	if err := t.findHeader(); err != nil {
		return nil, nil, err
	}
	labels, series, err := t.chooseColumns()
	if err != nil {
		return nil, nil, err
	}
	t.dropFooter(labels, series)
	if data, err = t.read(labels, series); err != nil {
		return nil, nil, err
	}
	return data, t.notes, data.settle()
}

// table is a sheet that is being read.
type table struct {
	options   CSVOptions
	separator rune
	// header has no cells if the sheet has none.
	header sheet.Record
	rows   []sheet.Record
	width  int
	notes  []string
}

// noColumn stands for that of the labels, in a sheet of only numbers.
const noColumn = -1

func cellOf(row sheet.Record, column int) string {
	if column == noColumn || column >= len(row.Cells) {
		return ""
	}
	return row.Cells[column]
}

// split takes the separator that divides the most rows. A comma must do better than the others, since numbers have them too.
func (t *table) split(text string) (err error) {
	text, separators := sheet.Separators(text)
	best := -1.0
	for _, separator := range separators {
		rows, broken := sheet.Split(text, separator, MaxPoints)
		score := 0.0
		for _, row := range rows {
			if len(row.Cells) > 1 {
				score++
			}
		}
		if separator == ',' {
			score *= 0.6
		}
		if score > best {
			best, t.separator, t.rows, err = score, separator, rows, broken
		}
	}
	for _, row := range t.rows {
		t.width = max(t.width, len(row.Cells))
	}
	return err
}

// findHeader takes the widest row above the numbers, since a title is narrower.
func (t *table) findHeader() error {
	first := slices.IndexFunc(t.rows, func(row sheet.Record) bool { return slices.ContainsFunc(t.valuesOf(row), isNumeral) })
	if first < 0 {
		return fault.Invalid("it has no column of numbers beside its labels")
	}
	header := -1
	for i, row := range t.rows[:first] {
		if header < 0 || len(row.Cells) > len(t.rows[header].Cells) {
			header = i
		}
	}
	if row := t.rows[first]; header < 0 || len(t.rows[header].Cells) < len(row.Cells) {
		switch heads, err := t.hasYearsAsHeads(first); {
		case err != nil:
			return err
		case heads:
			header = first
		case header >= 0 && len(t.rows[header].Cells) == 1 && !isNumeral(row.Cells[0]): // only a title
			t.rows, header = t.rows[first:], -1
		}
	}
	if header < 0 {
		return nil
	}
	t.header, t.rows = t.rows[header], t.rows[header+1:]
	for _, row := range t.rows {
		if err := row.CheckWidth(t.header); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) valuesOf(row sheet.Record) []string { return row.Cells[min(t.width-1, 1):] }

var year = regexp.MustCompile(`^(19|20)\d\d$`)

// hasYearsAsHeads reports whether the first row of numbers is a header like "Country, 2025, 2026".
func (t *table) hasYearsAsHeads(first int) (bool, error) {
	row, below := t.rows[first], t.rows[first+1:]
	years := slices.DeleteFunc(slices.Clone(t.valuesOf(row)), func(cell string) bool { return !isNumeral(cell) })
	if len(below) == 0 || t.width == 1 || slices.ContainsFunc(years, func(cell string) bool { return !year.MatchString(cell) }) {
		return false, nil
	}
	if len(years) == 1 && row.Cells[0] != "" && len(cellOf(below[0], 1)) == len(years[0]) {
		return false, fault.Invalid("%s could be a year that heads its column, or a value; put a header in words above the numbers",
			nameCell(row, slices.Index(row.Cells, years[0])))
	}
	return true, nil
}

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
	if len(t.rows) == 1 && isNumeral(cellOf(t.rows[0], labels)) && !year.MatchString(cellOf(t.rows[0], labels)) {
		labels = noColumn
	}
	for column := labels + 1; column < t.width; column++ {
		if t.hasNumbers(column) {
			series = append(series, column)
		} else if used(column) {
			t.notes = append(t.notes, fmt.Sprintf("Column %s has no numbers, and was left out.", t.nameColumn(column)))
		}
	}
	return labels, series, nil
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

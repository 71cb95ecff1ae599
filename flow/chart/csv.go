package chart

import (
	"fmt"
	"regexp"
	"slices"

	"caskfilm/internal/fault"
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
	if t.width > maxColumns {
		return fault.New(fault.OutOfRange, "it has %d columns; the limit is %d", t.width, maxColumns)
	}
	return err
}

// findHeader takes the widest row above the numbers, since a title is narrower.
func (t *table) findHeader() error {
	first := slices.IndexFunc(t.rows, func(row sheet.Record) bool { return slices.ContainsFunc(t.valuesOf(row), isNumeral) })
	if first < 0 {
		first = slices.IndexFunc(t.rows, func(row sheet.Record) bool { return isNumeral(row.Cells[0]) })
	}
	if first < 0 {
		return fault.Invalid("it has no rows of numbers")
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
	if header+1 < first && t.rows[0].Cells[0] == "" { // a second line of the header, such as one of units
		t.rows = t.rows[1:]
	}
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
	isOther := func(cell string) bool { return !year.MatchString(cell) }
	if len(below) == 0 || len(years) == 0 || t.width == 1 || slices.ContainsFunc(years, isOther) {
		return false, nil
	}
	if len(years) == 1 && row.Cells[0] != "" && len(cellOf(below[0], 1)) == len(years[0]) {
		return false, fault.Invalid("%s could be a year that heads its column, or a value; put a header in words above the numbers",
			nameCell(row, slices.Index(row.Cells, years[0])))
	}
	return true, nil
}

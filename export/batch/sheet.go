package batch

import (
	"cmp"
	"fmt"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
	"caskfilm/internal/sheet"
)

const maxSheetBytes = 16 << 20

// ReadSheet returns the cells that each row of a CSV file has in some columns. The encoding may be empty.
// An optional column may be missing, and its cells blank.
func ReadSheet(path, encoding string, columns []Column, optional ...Column) ([]Row, error) {
	text, err := sheet.Read(path, encoding, maxSheetBytes)
	if err != nil {
		return nil, err
	}
	rows, err := parseSheet(text, columns, optional...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}

// parseSheet divides the text at each separator that it could have, and takes the result that fits best.
func parseSheet(text string, needed []Column, optional ...Column) ([]Row, error) {
	text, separators := sheet.Separators(text)
	columns := slices.Concat(needed, optional)
	var results []parseResult
	for _, separator := range separators {
		results = append(results, parseWith(text, separator, columns, needed))
	}
	best := slices.MaxFunc(results, func(a, b parseResult) int {
		return cmp.Or(a.header.compare(b.header, columns), cmp.Compare(len(a.rows), len(b.rows)))
	})
	return best.rows, best.err
}

// record is a row that may be the header.
type record sheet.Record

func (r record) matchingColumns(columns []Column) (found []Column) {
	for _, cell := range r.Cells {
		if slices.Contains(columns, ColumnOf(cell)) {
			found = append(found, ColumnOf(cell))
		}
	}
	return found
}

// compare says which record is more like the header: a title above that may repeat a column's name, but is narrower.
func (r record) compare(other record, columns []Column) int {
	distinct := func(r record) int {
		return len(slices.Compact(slices.Sorted(slices.Values(r.matchingColumns(columns)))))
	}
	return cmp.Or(distinct(r)-distinct(other), len(r.Cells)-len(other.Cells))
}

// parseResult is what comes of one separator. It has rows or an error.
type parseResult struct {
	header record
	rows   []Row
	err    error
}

func parseWith(text string, separator rune, columns, needed []Column) (r parseResult) {
	split, broken := sheet.Split(text, separator, MaxFilms)
	records := lists.Map(split, func(r sheet.Record) record { return record(r) })
	if len(records) == 0 {
		return parseResult{err: cmp.Or(broken, fault.Invalid("it is empty"))}
	}
	r.header = slices.MaxFunc(records[:min(len(records), sheet.MaxHeaderRow)], func(a, b record) int { return a.compare(b, columns) })
	if len(r.header.matchingColumns(columns)) == 0 && broken != nil {
		return parseResult{err: broken}
	}
	places, err := r.header.columnIndexes(columns, needed)
	r.err = cmp.Or(err, broken)
	if r.err != nil {
		return r
	}
	body := slices.DeleteFunc(records, func(other record) bool { return other.Line <= r.header.Line })
	r.rows, r.err = rowsOf(body, r.header, places, needed)
	return r
}

func (r record) columnIndexes(columns, needed []Column) (map[Column]int, error) {
	places := map[Column]int{}
	for i, cell := range r.Cells {
		if _, again := places[ColumnOf(cell)]; again {
			return nil, fault.Invalid("line %d: two columns are called %.40q", r.Line, cell)
		}
		if slices.Contains(columns, ColumnOf(cell)) {
			places[ColumnOf(cell)] = i
		}
	}
	for _, column := range needed {
		if _, found := places[column]; !found {
			return nil, fault.New(fault.NotFound, "there is no column for {{%s}}; the header, on line %d, has %s",
				column, r.Line, fault.List(r.Cells, 20, func(cell string) string { return fmt.Sprintf("%.40q", cell) }))
		}
	}
	return places, nil
}

func rowsOf(records []record, header record, places map[Column]int, needed []Column) (rows []Row, err error) {
	for _, r := range records {
		if err := sheet.Record(r).CheckWidth(sheet.Record(header)); err != nil {
			return nil, err
		}
		row := Row{Line: r.Line, cells: map[Column]string{}}
		for column, i := range places {
			if i < len(r.Cells) && r.Cells[i] != "" {
				row.cells[column] = r.Cells[i]
			} else if slices.Contains(needed, column) {
				row.cells[column] = ""
			}
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, fault.Invalid("it has no rows under its header, which is on line %d", header.Line)
	}
	return rows, nil
}

package batch

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
)

// Limits on a sheet.
const (
	maxSheetBytes = 16 << 20
	// maxHeaderRow is how far down the header may be, not counting empty rows.
	maxHeaderRow = 20
)

// ReadSheet returns the cells that each row of a CSV file has in some columns. The encoding may be empty.
// An optional column may be missing, and its cells blank.
func ReadSheet(path, encoding string, columns []Column, optional ...Column) ([]Row, error) {
	data, err := textfile.Bytes(path, maxSheetBytes)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(data, encoding)
	var rows []Row
	if strings.HasPrefix(string(data[:min(len(data), 4)]), "PK\x03\x04") {
		err = fault.Invalid("it is a workbook; save it as CSV")
	} else if err == nil {
		rows, err = parseSheet(text, columns, optional...)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}

var separatorLine = regexp.MustCompile(`^(?i)\s*"?sep=(.)"?[,;\t ]*\n`)

// parseSheet divides the text at each separator that it could have, and takes the result that fits best.
func parseSheet(text string, needed []Column, optional ...Column) ([]Row, error) {
	text, separators := textfile.WithLineFeeds(text), ",;\t|"
	if stated := separatorLine.FindStringSubmatch(text); stated != nil {
		text, separators = strings.Repeat("\n", strings.Count(stated[0], "\n"))+text[len(stated[0]):], stated[1]
	}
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

// record is a row that is not empty, without the spaces round its cells.
type record struct {
	line  int
	cells []string
}

func (r record) matchingColumns(columns []Column) (found []Column) {
	for _, cell := range r.cells {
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
	return cmp.Or(distinct(r)-distinct(other), len(r.cells)-len(other.cells))
}

// parseResult is what comes of one separator. It has rows or an error.
type parseResult struct {
	header record
	rows   []Row
	err    error
}

func parseWith(text string, separator rune, columns, needed []Column) (r parseResult) {
	records, broken := splitRecords(text, separator)
	if len(records) == 0 {
		return parseResult{err: cmp.Or(broken, fault.Invalid("it is empty"))}
	}
	r.header = slices.MaxFunc(records[:min(len(records), maxHeaderRow)], func(a, b record) int { return a.compare(b, columns) })
	if len(r.header.matchingColumns(columns)) == 0 && broken != nil {
		return parseResult{err: broken}
	}
	places, err := r.header.columnIndexes(columns, needed)
	r.err = cmp.Or(err, broken)
	if r.err != nil {
		return r
	}
	body := slices.DeleteFunc(records, func(other record) bool { return other.line <= r.header.line })
	r.rows, r.err = rowsOf(body, r.header, places, needed)
	return r
}

func (r record) columnIndexes(columns, needed []Column) (map[Column]int, error) {
	places := map[Column]int{}
	for i, cell := range r.cells {
		if _, again := places[ColumnOf(cell)]; again {
			return nil, fault.Invalid("line %d: two columns are called %.40q", r.line, cell)
		}
		if slices.Contains(columns, ColumnOf(cell)) {
			places[ColumnOf(cell)] = i
		}
	}
	for _, column := range needed {
		if _, found := places[column]; !found {
			return nil, fault.New(fault.NotFound, "there is no column for {{%s}}; the header, on line %d, has %s",
				column, r.line, fault.List(r.cells, 20, func(cell string) string { return fmt.Sprintf("%.40q", cell) }))
		}
	}
	return places, nil
}

func rowsOf(records []record, header record, places map[Column]int, needed []Column) (rows []Row, err error) {
	for _, r := range records {
		if len(r.cells) > len(header.cells) {
			return nil, fault.Invalid("line %d has %d cells, and the header %d; a cell with a separator in it needs double quotes", r.line, len(r.cells), len(header.cells))
		}
		row := Row{Line: r.line, cells: map[Column]string{}}
		for column, i := range places {
			if i < len(r.cells) && r.cells[i] != "" {
				row.cells[column] = r.cells[i]
			} else if slices.Contains(needed, column) {
				row.cells[column] = ""
			}
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, fault.Invalid("it has no rows under its header, which is on line %d", header.line)
	}
	return rows, nil
}

// splitRecords returns the records up to any that is broken.
func splitRecords(text string, separator rune) (records []record, err error) {
	// A lenient reader takes a quote inside a cell as people mean it, but lets an unclosed one swallow the rows below.
	// So a strict one goes beside it, and says when that is happening.
	text = quotedCell(separator).ReplaceAllString(text, "$1$2")
	strict, lenient := csv.NewReader(strings.NewReader(text)), csv.NewReader(strings.NewReader(text))
	for _, reader := range []*csv.Reader{strict, lenient} {
		reader.Comma = separator
		reader.FieldsPerRecord = -1
		reader.TrimLeadingSpace = separator != '\t'
		reader.LazyQuotes = reader == lenient
	}
	for len(records) <= MaxFilms+maxHeaderRow {
		_, strictErr := strict.Read()
		cells, err := lenient.Read()
		if wrong, ok := errors.AsType[*csv.ParseError](strictErr); ok && wrong.Err == csv.ErrQuote {
			return records, fault.Invalid(`line %d: a cell that begins with a double quote must end with one, and have any inside it doubled`, wrong.StartLine)
		}
		if err == io.EOF {
			return records, nil
		}
		if err != nil {
			return records, fault.Invalid("%v", err)
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if line, _ := lenient.FieldPos(0); len(cells) > 0 {
			records = append(records, record{line: line, cells: cells})
		}
	}
	return records, fault.New(fault.OutOfRange, "it has over %d rows, which is the limit", MaxFilms)
}

// quotedCell matches one with the stray spaces round it.
func quotedCell(separator rune) *regexp.Regexp {
	return regexp.MustCompile(`(?m)(^|` + regexp.QuoteMeta(string(separator)) + `) *("(?:[^"]|"")*") *`)
}

// Package sheet divides a CSV file, as spreadsheets save it, into rows of cells.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
)

// MaxHeaderRow is how far down the header may be, not counting empty rows.
const MaxHeaderRow = 20

// Read returns a file's text. The encoding may be empty.
func Read(path, encoding string, maxBytes int64) (string, error) {
	data, err := textfile.Bytes(path, maxBytes)
	if err != nil {
		return "", err
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return "", fault.Invalid("%s: it is a workbook; save it as CSV", path)
	}
	text, err := textfile.Decode(data, encoding)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

var separatorLine = regexp.MustCompile(`^(?i)\s*"?sep=(.)"?[,;\t ]*\n`)

// Separators returns those that a text could have, and the text as [Split] takes it. Excel's line "sep=;" leaves only one.
func Separators(text string) (body, separators string) {
	text = textfile.WithLineFeeds(text)
	if stated := separatorLine.FindStringSubmatch(text); stated != nil {
		return strings.Repeat("\n", strings.Count(stated[0], "\n")) + text[len(stated[0]):], stated[1]
	}
	return text, ",;\t|"
}

// Record is a row that is not empty, without the spaces round its cells or the blank cells at its end.
type Record struct {
	Line  int
	Cells []string
}

// CheckWidth refuses a record that has more cells than its header.
func (r Record) CheckWidth(header Record) error {
	if len(r.Cells) > len(header.Cells) {
		return fault.Invalid("line %d has %d cells, and the header %d; a cell with a separator in it needs double quotes",
			r.Line, len(r.Cells), len(header.Cells))
	}
	return nil
}

// Split returns the records up to any that is broken. There may be some number of rows under the header.
func Split(text string, separator rune, maxRows int) (records []Record, err error) {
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
	for len(records) <= maxRows+MaxHeaderRow {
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
			records = append(records, Record{Line: line, Cells: cells})
		}
	}
	return records, fault.New(fault.OutOfRange, "it has over %d rows, which is the limit", maxRows)
}

// quotedCell matches one with the stray spaces round it.
func quotedCell(separator rune) *regexp.Regexp {
	return regexp.MustCompile(`(?m)(^|` + regexp.QuoteMeta(string(separator)) + `) *("(?:[^"]|"")*") *`)
}

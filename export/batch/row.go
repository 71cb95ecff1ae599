package batch

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
)

// Column is the name of one, without its case or stray spaces.
type Column string

// ColumnOf returns the column that a name stands for.
func ColumnOf(name string) Column { return Column(naming.Key(strings.Join(strings.Fields(name), " "))) }

// NameOf returns the one spelling of a {{name}}, which may be given with its braces.
func NameOf(spelled string) string { return string(ColumnOf(strings.Trim(spelled, "{} "))) }

var placeholder = regexp.MustCompile(`\{\{\s*([^{}\s][^{}]*)\}\}`)

// Columns lists those that some texts ask for, as in {{name}}.
func Columns(texts ...string) (columns []Column) {
	for _, text := range texts {
		for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
			columns = append(columns, ColumnOf(match[1]))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(columns)))
}

// Row is the cells for one film. The zero value, for a film that has no sheet, fills nothing.
type Row struct {
	Line  int
	cells map[Column]string
}

// RowOf returns the row that has some cells, by their columns' names.
func RowOf(cells map[string]string) Row {
	row := Row{cells: map[Column]string{}}
	for name, cell := range cells {
		row.cells[ColumnOf(name)] = cell
	}
	return row
}

// failedFormula is what a spreadsheet saves in place of a value that it could not work out.
var failedFormula = regexp.MustCompile(`^#(N/A|NAME\?|(DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC|ERROR)!)$`)

// Check refuses a row with a cell that has no value.
func (r Row) Check() error {
	for _, column := range slices.Sorted(maps.Keys(r.cells)) {
		if r.cells[column] == "" {
			return fault.Invalid("the cell for {{%s}} is blank", column)
		}
		if failedFormula.MatchString(r.cells[column]) {
			return fault.Invalid("the cell for {{%s}} is %s, a formula that failed", column, r.cells[column])
		}
	}
	return nil
}

// Cell returns what the row has in a column, which is empty if it has nothing.
func (r Row) Cell(column Column) string { return r.cells[column] }

// fill goes over a text once, so a cell that looks like a placeholder stays text.
func (r Row) fill(text string, adapt func(string) string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		if cell, ok := r.cells[ColumnOf(strings.Trim(match, "{}"))]; ok {
			return adapt(cell)
		}
		return match
	})
}

// Text fills the words of a title.
func (r Row) Text(text string) string { return r.fill(text, func(cell string) string { return cell }) }

// Media fills the path of a file to read. Where its last part is one cell, that may be an absolute path.
func (r Row) Media(path string) string {
	if last := filepath.Base(path); placeholder.FindString(last) == last && filepath.IsAbs(r.Text(last)) {
		path = last
	}
	return naming.OnDisk(filepath.Clean(r.Text(path)))
}

// Name fills the path of a file to write. No cell can add a folder to it, or lead out of one.
func (r Row) Name(path string) string { return r.fill(path, SafeName) }

// unsafeInNames is what some file system or other would refuse, hide, or take for a path.
var unsafeInNames = regexp.MustCompile(`[\x00-\x1f\x7f/\\:*?"<>|]|^\.+`)

// SafeName makes some text fit to be part of a file's name.
func SafeName(text string) string { return unsafeInNames.ReplaceAllString(text, "-") }

// FolderOf returns the deepest folder of a path that is the same for every row.
func FolderOf(path string) string {
	if first := placeholder.FindStringIndex(path); first != nil {
		path = path[:first[0]+1]
	}
	return filepath.Dir(path)
}

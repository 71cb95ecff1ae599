package batch

import "testing"

func TestAnOptionalColumnMayBeMissingOrBlank(t *testing.T) {
	rows, err := parseSheet("Name,Accent\nAda,red\nBo,\n", []Column{"name"}, "accent", "logo")
	if err != nil || len(rows) != 2 {
		t.Fatal(rows, err)
	}
	if rows[0].Cell("accent") != "red" || rows[1].Cell("accent") != "" || rows[1].Check() != nil {
		t.Errorf("the rows are %v", rows)
	}
}

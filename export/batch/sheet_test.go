package batch_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"caskfilm/e2e/testkit"
	"caskfilm/export/batch"
)

// filled returns a pattern as each row of a sheet fills it, or the sheet's refusal.
func filled(t *testing.T, sheet, encoding, pattern string) string {
	rows, err := batch.ReadSheet(testkit.Write(t, filepath.Join(t.TempDir(), "rows.csv"), sheet), encoding, batch.Columns(pattern))
	if err != nil {
		return err.Error()
	}
	var texts []string
	for _, row := range rows {
		texts = append(texts, row.Text(pattern))
	}
	return fmt.Sprint(texts)
}

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	const clean, want = "name,city\nZoë,Köln\n\"Lee, \"\"Al\"\"\",Rome\n", `[Zoë/Köln Lee, "Al"/Rome]`
	tabs := "name\tcity\r\nZoë\tKöln\r\nLee, \"Al\"\tRome\r\n"
	for _, sheet := range []string{
		clean, "\ufeff" + clean, tabs, strings.ReplaceAll(clean, "\n", "\r"), "sep=,\n" + clean, "Name\n,\n" + clean + ",\n\n",
		testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tabs))(t),
		"Guests, by city;;\n;;\nCity;note;NAME;\nKöln;a, b, c, d;Zoë;\n;;\nRome;;Lee, \"Al\";",
		" name , city \n Zoë\u00a0, Köln \n \"Lee, \"\"Al\"\"\" , \"Rome\" \n",
	} {
		if got := filled(t, sheet, "", "{{name}}/{{ City }}"); got != want {
			t.Errorf("%q gives %s", sheet, got)
		}
	}
	for _, c := range []struct{ sheet, encoding, want string }{
		{"name\nLee, Al\n{{name}}\n", "", "[Lee, Al {{name}}]"},
		{"name\nZo\xeb\n", "windows-1252", "[Zoë]"},
		{"name\nZo\xeb\n", "", "line 2 is not UTF-8"},
		{"name,city\nLee, Al,Rome\n", "", "line 2 has 3 cells"},
		{"name,city\nAl,Rome\n\"Bo,Oslo\nCy,Bern\n", "", "line 3: a cell that begins with a double quote"},
		{"name,Name\na,b\n", "", "two columns"},
		{"nmae;city\na;b\n", "", `no column for {{name}}; the header, on line 1, has "nmae", "city"`},
		{"name,city\n", "", "no rows"},
		{"name\n" + strings.Repeat("a\n", batch.MaxFilms+50), "", "the limit"},
	} {
		if got := filled(t, c.sheet, c.encoding, "{{name}}"); !strings.Contains(got, c.want) {
			t.Errorf("%.60q gives %.200s, not %s", c.sheet, got, c.want)
		}
	}
}

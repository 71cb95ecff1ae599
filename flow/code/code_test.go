package code

import (
	"slices"
	"strings"
	"testing"
)

func TestLanguagesByAnyName(t *testing.T) {
	for name, want := range map[string]Language{
		"Go": "go", "ts": "typescript", ".rs": "rust", "main.py": "python", "C#": "c#", "sh": "bash", "md": "markdown",
		"Dockerfile": "docker", "text": "plaintext", "tsx": "typescript",
	} {
		if got, err := FindLanguage(name); got != want {
			t.Errorf("%s is %q: %v", name, got, err)
		}
	}
	if _, err := FindLanguage("pyton"); err == nil || !strings.Contains(err.Error(), "nearest is python") {
		t.Errorf("a slip gives %v", err)
	}
	for _, name := range Languages() {
		if got, _ := FindLanguage(name); string(got) != name {
			t.Errorf("%s is stored as %q", name, got)
		}
	}
}

func TestTokensHaveRoles(t *testing.T) {
	for language, text := range map[Language]string{
		"go": "return f(`s`, 1) // c", "python": "return f('s', 1) # c",
		"javascript": "return f('s', 1) // c", "rust": `return f("s", 1) // c`,
	} {
		var got []Role
		for _, token := range Tokenize(text, language) {
			got = append(got, token.Role)
		}
		want := []Role{Keyword, Function, Punctuation, String, Punctuation, Number, Punctuation, Comment}
		if !slices.Equal(slices.Compact(got), want) {
			t.Errorf("%s has the roles %v", language, got)
		}
	}
}

func TestAnEditKeepsWhatStays(t *testing.T) {
	for _, c := range []struct{ before, after, fresh string }{
		{"f(a)", "await f(a, b)", "await , b"},
		{"one(1, 1)\ntwo(2, 2)\nend", "two(2, 2)\n  one(1, 1)\nend", ""},
		{"a(x);", "b(y);", "b ( y ) ;"},
	} {
		after := Tokenize(c.after, "")
		var fresh []string
		for i, source := range Diff(Tokenize(c.before, ""), after) {
			if source == Gone {
				fresh = append(fresh, after[i].Text)
			}
		}
		if got := strings.Join(fresh, " "); got != c.fresh {
			t.Errorf("from %q to %q, the new tokens are %q", c.before, c.after, got)
		}
	}
}

func TestLinesAndTabs(t *testing.T) {
	if lines, err := ParseLines(`[7, "2 - 4", 3]`); err != nil || lines.String() != "2-4, 7" {
		t.Errorf("the lines are %v: %v", lines, err)
	}
	if _, err := ParseLines("4-2"); err == nil {
		t.Error("a range may go backwards")
	}
	if got := Expand("\ta\tb\nab\tc", 4); got != "    a   b\nab  c" {
		t.Errorf("tabs give %q", got)
	}
}

func FuzzTokenize(f *testing.F) {
	f.Add("func f() { return `é` /* x", "if (a) {\n\t<b c='d'>$e</b>", uint16(97))
	languages := Languages()
	f.Fuzz(func(t *testing.T, first, second string, language uint16) {
		_, _ = ParseLines(first)
		var versions [2][]Token
		for i, text := range []string{first, second} {
			text, err := Tidy(strings.ToValidUTF8(text, ""))
			if err != nil {
				return
			}
			text = Expand(text, 4)
			versions[i] = Tokenize(text, Language(languages[int(language)%len(languages)]))
			var joined strings.Builder
			for _, token := range versions[i] {
				joined.WriteString(token.Before + token.Text)
			}
			if joined.String() != text {
				t.Fatalf("the tokens of %q make %q", text, joined.String())
			}
		}
		taken := map[int]bool{}
		for i, source := range Diff(versions[0], versions[1]) {
			if source != Gone && (taken[source] || versions[0][source].Text != versions[1][i].Text) {
				t.Fatalf("token %d comes from %d", i, source)
			}
			taken[source] = true
		}
	})
}

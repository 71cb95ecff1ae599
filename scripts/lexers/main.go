// Command lexers packs chroma's lexers, and the styles that flow/code offers, into one archive:
//
//	go run ./scripts/lexers flow/code
//
// Importing chroma's own packages of them would have every program read them all as it starts.
package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// styles has chroma's names by ours.
var styles = map[string]string{
	"github_dark": "github-dark", "github_light": "github", "one_dark": "onedark", "dracula": "dracula", "monokai": "monokai",
	"nord": "nord", "tokyo_night": "tokyonight-night", "catppuccin_mocha": "catppuccin-mocha", "catppuccin_latte": "catppuccin-latte",
	"solarized_light": "solarized-light",
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: lexers FOLDER")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "lexers:", err)
		os.Exit(1)
	}
}

func run(folder string) error {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/alecthomas/chroma/v2").Output()
	if err != nil {
		return fmt.Errorf("find chroma: %w", err)
	}
	files, err := collect(os.DirFS(strings.TrimSpace(string(dir))))
	if err != nil {
		return err
	}
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := writer.Create(name)
		if err != nil {
			return err
		}
		if _, err := file.Write(files[name]); err != nil {
			return err
		}
	}
	if err := writer.Close(); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "chroma.zip"), archive.Bytes(), 0o644)
}

func collect(module fs.FS) (files map[string][]byte, err error) {
	sources := map[string]string{"COPYING": "COPYING"}
	embedded, err := fs.Glob(module, "lexers/embedded/*.xml")
	if err != nil {
		return nil, err
	}
	for _, source := range embedded {
		sources["lexers/"+path.Base(source)] = source
	}
	for ours, theirs := range styles {
		sources["styles/"+ours+".xml"] = "styles/" + theirs + ".xml"
	}
	files = map[string][]byte{}
	for name, source := range sources {
		if files[name], err = fs.ReadFile(module, source); err != nil {
			return nil, err
		}
	}
	// Chroma has these two only as Go, and Markdown inside a wrapper.
	markdown := reflect.ValueOf(lexers.Markdown).Elem().FieldByName("Lexer").Interface()
	for name, lexer := range map[string]any{"go": lexers.Go, "markdown": markdown} {
		if files["lexers/"+name+".xml"], err = marshal(lexer.(*chroma.RegexLexer)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

// marshal takes Go's raw strings for plain ones, since the rule that finds templates in them cannot be written as XML.
func marshal(lexer *chroma.RegexLexer) ([]byte, error) {
	rules := lexer.MustRules().Clone()
	for i, rule := range rules["root"] {
		if strings.HasPrefix(rule.Pattern, "(`)") {
			rules["root"][i].Type = chroma.LiteralString
		}
	}
	return chroma.Marshal(chroma.MustNewLexer(lexer.Config(), func() chroma.Rules { return rules }))
}

// Command longlines names the lines of some Go files that are too wide to read, and fails if there are any.
package main

import (
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"strings"
	"unicode/utf8"
)

const (
	maxWidth = 140
	tabWidth = 4
	// proseWidth is the most that a string of several words or a struct tag counts for. A message that is broken cannot be searched for.
	proseWidth = 40
)

func main() {
	status := 0
	for _, path := range os.Args[1:] {
		source, err := os.ReadFile(path)
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(2)
		}
		for _, line := range longLines(string(source)) {
			fmt.Printf("%s:%d: over %d columns\n", path, line, maxWidth)
			status = 1
		}
	}
	os.Exit(status)
}

func longLines(source string) (numbers []int) {
	for i, line := range strings.Split(withShortProse(source), "\n") {
		if utf8.RuneCountInString(line)+(tabWidth-1)*strings.Count(line, "\t") > maxWidth {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// withShortProse cuts each line of each string that has a space in it down to proseWidth.
func withShortProse(source string) string {
	var tokens scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	tokens.Init(file, []byte(source), nil, 0)
	var short strings.Builder
	copied := 0
	for at, kind, text := tokens.Scan(); kind != token.EOF; at, kind, text = tokens.Scan() {
		if kind != token.STRING || !strings.Contains(text, " ") {
			continue
		}
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = fmt.Sprintf("%.*s", proseWidth, line)
		}
		short.WriteString(source[copied:file.Offset(at)] + strings.Join(lines, "\n"))
		copied = file.Offset(at) + len(text)
	}
	return short.String() + source[copied:]
}

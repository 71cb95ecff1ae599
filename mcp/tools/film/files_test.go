package film_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// sources returns the text of each file that matches a pattern, but for tests.
func sources(t *testing.T, pattern string) map[string]string {
	paths, _ := filepath.Glob(pattern)
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(path, "_test.go") {
			texts[path] = string(text)
		}
	}
	return texts
}

func TestAToolsFileHasTheNameOfTheOneThatItCalls(t *testing.T) {
	function := regexp.MustCompile(`(?m)^func ([A-Z]\w*)`)
	declaredIn := map[string]string{}
	for path, text := range sources(t, "../../../film/*/*.go") {
		for _, match := range function.FindAllStringSubmatch(text, -1) {
			declaredIn[filepath.Base(filepath.Dir(path))+"."+match[1]] = filepath.Base(path)
		}
	}
	qualified, calls := regexp.MustCompile(`\b[a-z]+\.[A-Z]\w*`), 0
	for file, text := range sources(t, "*.go") {
		_, declarations, _ := strings.Cut(text, "Tools = []tool{")
		for _, name := range qualified.FindAllString(declarations, -1) {
			if want, isFeature := declaredIn[name]; isFeature {
				calls++
				if file != want {
					t.Errorf("the tool in %s that calls %s belongs in %s", file, name, want)
				}
			}
		}
	}
	if calls == 0 {
		t.Error("no tool was found")
	}
}

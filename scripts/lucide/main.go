// Lucide remakes Flow's file of icons from npm's lucide-static:
//
//	npm pack lucide-static && tar xf lucide-static-*.tgz
//	go run ./scripts/lucide package flow/icons
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: lucide PACKAGE OUTPUT")
	}
	from, to := args[0], args[1]
	table, err := makeTable(from)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // that level exists, and a buffer takes any write
	packer.Write(table)
	packer.Close()
	if err := os.WriteFile(filepath.Join(to, "lucide.tsv.gz"), packed.Bytes(), 0o644); err != nil {
		return err
	}
	licence, err := os.ReadFile(filepath.Join(from, "LICENSE"))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(to, "LICENSE"), licence, 0o644)
}

// makeTable gives each icon a line: its name, former names, tags, stroked path and filled path.
func makeTable(dir string) ([]byte, error) {
	var tags map[string][]string
	file, err := os.ReadFile(filepath.Join(dir, "tags.json"))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(file, &tags); err != nil {
		return nil, err
	}
	files, err := filepath.Glob(filepath.Join(dir, "icons", "*.svg"))
	if err != nil {
		return nil, err
	}
	// A former name has a file with the same drawing, and no tags.
	drawings, formerNames := map[string]drawing{}, map[drawing][]string{}
	for _, path := range files {
		drawn, err := readDrawing(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		name := strings.TrimSuffix(filepath.Base(path), ".svg")
		if _, current := tags[name]; current {
			drawings[name] = drawn
		} else {
			formerNames[drawn] = append(formerNames[drawn], name)
		}
	}
	var table []byte
	for _, name := range slices.Sorted(maps.Keys(drawings)) {
		drawn := drawings[name]
		fields := []string{name, strings.Join(formerNames[drawn], ";"), strings.Join(tags[name], ";"), drawn.stroked, drawn.filled}
		table = fmt.Appendln(table, strings.Join(fields, "\t"))
	}
	return table, nil
}

// drawing is SVG path data.
type drawing struct{ stroked, filled string }

func readDrawing(path string) (drawn drawing, err error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return drawn, err
	}
	var svg struct {
		Elements []element `xml:",any"`
	}
	if err := xml.Unmarshal(file, &svg); err != nil {
		return drawn, err
	}
	for _, e := range svg.Elements {
		data, err := e.pathData()
		if err != nil {
			return drawn, err
		}
		drawn.stroked += data
		if e.Fill != "" && e.Fill != "none" {
			drawn.filled += data
		}
	}
	return drawn, nil
}

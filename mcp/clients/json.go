package clients

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tailscale/hujson"

	"caskfilm/mcp/bridge"
)

// jsonFormat is JSON, with or without comments, that has its servers under a key.
type jsonFormat struct{ key string }

// parse takes a file that is blank, or holds only comments, as an empty object.
func parse(text string) (string, hujson.Value, error) {
	root, err := hujson.Parse([]byte(text + "\n")) // a last comment needs its line ended
	if filled := strings.TrimLeft(text+newlineOf(text)+"{}"+newlineOf(text), " \t\r\n"); err != nil {
		if empty, stillBroken := hujson.Parse([]byte(filled)); stillBroken == nil {
			return filled, empty, nil
		}
	}
	return text, root, err
}

func (f jsonFormat) find(text string) (entry *Entry, err error) {
	_, root, err := parse(text)
	if err != nil {
		return nil, err
	}
	found := root.Find("/" + f.key + "/" + bridge.ServerName)
	if found == nil {
		return nil, nil
	}
	found.Standardize()
	err = json.Unmarshal(found.Pack(), &entry)
	return entry, err
}

var firstIndent = regexp.MustCompile(`(?m)^\{\s*?\n([ \t]+)\S`)

// set splices text rather than printing the file anew, so that comments, order and spacing all stay.
func (f jsonFormat) set(text string, entry Entry) (string, error) {
	text, root, err := parse(text)
	if err != nil {
		return "", err
	}
	indent, newline := "  ", newlineOf(text)
	if found := firstIndent.FindStringSubmatch(text); found != nil {
		indent = found[1]
	}
	render := func(value any, depth int) string {
		encoded, _ := json.MarshalIndent(value, strings.Repeat(indent, depth), indent) // only strings
		return strings.ReplaceAll(string(encoded), "\n", newline)
	}
	if old := root.Find("/" + f.key + "/" + bridge.ServerName); old != nil {
		return text[:old.StartOffset] + render(entry, 2) + text[old.EndOffset:], nil
	}
	parent, name, value, depth := root.Find("/"+f.key), bridge.ServerName, render(entry, 2), 2
	if parent == nil {
		parent, name, value, depth = &root, f.key, render(map[string]Entry{bridge.ServerName: entry}, 1), 1
	}
	object, ok := parent.Value.(*hujson.Object)
	if !ok {
		return "", errors.New("it has something other than an object where the servers belong")
	}
	// The new member goes first, where it needs no change to the commas and comments of the others.
	member := fmt.Sprintf("%s%s%q: %s", newline, strings.Repeat(indent, depth), name, value)
	if len(object.Members) > 0 {
		member += ","
	} else if len(object.AfterExtra) == 0 {
		member += newline + strings.Repeat(indent, depth-1)
	}
	return text[:parent.StartOffset+1] + member + text[parent.StartOffset+1:], nil
}

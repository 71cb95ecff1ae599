package clients

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonFormat is JSON, with or without comments, that has its servers under a key.
type jsonFormat struct{ key, server string }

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
	found := root.Find("/" + f.key + "/" + f.server)
	if found == nil {
		return nil, nil
	}
	found.Standardize()
	if err := json.Unmarshal(found.Pack(), &entry); err != nil || entry == nil {
		return nil, err
	}
	var keys map[string]any
	if err := json.Unmarshal(found.Pack(), &keys); err != nil {
		return nil, err
	}
	entry.customised = hasOtherKeys(keys)
	return entry, nil
}

func (f jsonFormat) set(text string, entry Entry) (string, error) {
	return setValue(text, entry, f.key, f.server)
}

func (f jsonFormat) amend(text string, entry Entry) (string, error) {
	text, err := setValue(text, append([]string{}, entry.Args...), f.key, f.server, "args")
	if err != nil {
		return "", err
	}
	return setValue(text, entry.Env, f.key, f.server, "env")
}

var firstIndent = regexp.MustCompile(`(?m)^\{\s*?\n([ \t]+)\S`)

// setValue sets the value at a path by changing text rather than printing the file anew, so that comments, order and spacing all stay.
func setValue(text string, value any, path ...string) (string, error) {
	text, root, err := parse(text)
	if err != nil {
		return "", err
	}
	find := func(path []string) *hujson.Value { return root.Find(strings.Join(append([]string{""}, path...), "/")) }
	depth := len(path)
	for ; find(path[:depth-1]) == nil; depth-- {
		value = map[string]any{path[depth-1]: value}
	}
	indent, newline := "  ", newlineOf(text)
	if found := firstIndent.FindStringSubmatch(text); found != nil {
		indent = found[1]
	}
	encoded, _ := json.MarshalIndent(value, strings.Repeat(indent, depth), indent) // only strings
	rendered := strings.ReplaceAll(string(encoded), "\n", newline)
	if old := find(path); old != nil {
		return text[:old.StartOffset] + rendered + text[old.EndOffset:], nil
	}
	parent := find(path[:depth-1])
	object, ok := parent.Value.(*hujson.Object)
	if !ok {
		return "", errors.New("it has something other than an object where the servers belong")
	}
	// The new member goes first, where it needs no change to the commas and comments of the others.
	member := fmt.Sprintf("%s%s%q: %s", newline, strings.Repeat(indent, depth), path[depth-1], rendered)
	if len(object.Members) > 0 {
		member += ","
	} else if len(object.AfterExtra) == 0 {
		member += newline + strings.Repeat(indent, depth-1)
	}
	return text[:parent.StartOffset+1] + member + text[parent.StartOffset+1:], nil
}

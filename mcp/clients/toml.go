package clients

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// tomlFormat is Codex's: a table for each server.
type tomlFormat struct{ server string }

const serversTable = "mcp_servers"

func (f tomlFormat) find(text string) (*Entry, error) {
	_, own, err := f.split(text)
	if err != nil || own == nil {
		return nil, err
	}
	table, err := toml.Marshal(own)
	if err != nil {
		return nil, err
	}
	entry := &Entry{customised: hasOtherKeys(own)}
	if err := toml.Unmarshal(table, entry); err != nil {
		return nil, err
	}
	return entry, nil
}

// split parses a file into the bridge's own settings and all the others.
func (f tomlFormat) split(text string) (others, own map[string]any, err error) {
	others = map[string]any{}
	err = toml.Unmarshal([]byte(text), &others)
	servers, _ := others[serversTable].(map[string]any)
	own, _ = servers[f.server].(map[string]any)
	delete(servers, f.server)
	if len(servers) == 0 {
		delete(others, serversTable)
	}
	return others, own, err
}

// statement is a header or a key with its value, as it was written, and the full name of what it defines.
type statement struct {
	text string
	name []string
}

func (s statement) within(name ...string) bool {
	return len(s.name) >= len(name) && slices.Equal(s.name[:len(name)], name)
}

var (
	leadingKey      = regexp.MustCompile(`^\s*\[*([^\]=#\r\n]*)`)
	trailingComment = regexp.MustCompile(`(?m)(?:^|\s)(#[^"'\r\n]*|#[^\r\n]*[^"'\],}\s])\s*$`)
)

// statements splits a valid file. Blank lines and comments have no name.
func statements(text string) (all []statement) {
	var table []string
	var pending string
	for line := range strings.Lines(text) {
		pending += line
		if toml.Unmarshal([]byte(pending), new(map[string]any)) != nil {
			continue // a value that goes on over several lines
		}
		key := leadingKey.FindStringSubmatch(pending)[1]
		name := strings.FieldsFunc(key, func(r rune) bool { return strings.ContainsRune(". \t\"'", r) })
		if strings.HasPrefix(strings.TrimSpace(pending), "[") {
			table = name
		} else if len(name) > 0 {
			name = slices.Concat(table, name)
		}
		all = append(all, statement{text: pending, name: name})
		pending = ""
	}
	return all
}

// without returns the statement, or only its comments if it is within one of the bridge's settings. With none named, that is all of them.
func (f tomlFormat) without(s statement, settings ...string) string {
	dropped := s.within(serversTable, f.server) && len(settings) == 0
	for _, setting := range settings {
		dropped = dropped || s.within(serversTable, f.server, setting)
	}
	if !dropped {
		return s.text
	}
	var comments string
	for _, match := range trailingComment.FindAllStringSubmatch(s.text, -1) {
		comments += match[1] + newlineOf(s.text)
	}
	return comments
}

func (f tomlFormat) set(text string, entry Entry) (string, error) {
	var kept string
	for _, s := range statements(text) {
		kept += f.without(s)
	}
	newline := newlineOf(text)
	if kept = strings.TrimRight(kept, "\r\n"); kept != "" {
		kept += newline + newline
	}
	return f.checked(text, kept+"["+serversTable+"."+f.server+"]"+newline+lines(entry, newline), entry)
}

func (f tomlFormat) amend(text string, entry Entry) (string, error) {
	var changed string
	for _, s := range statements(text) {
		changed += f.without(s, "args", "env")
		if slices.Equal(s.name, []string{serversTable, f.server}) {
			changed += lines(Entry{Args: entry.Args, Env: entry.Env}, newlineOf(text))
		}
	}
	return f.checked(text, changed, entry)
}

func lines(entry Entry, newline string) string {
	encoded, _ := toml.Marshal(entry) // only strings
	return strings.ReplaceAll(string(encoded), "\n", newline)
}

// checked makes sure that a change did what it should and no more, since TOML has other ways to write a table.
func (f tomlFormat) checked(text, changed string, entry Entry) (string, error) {
	before, _, _ := f.split(text)
	after, _, err := f.split(changed)
	if got, _ := f.find(changed); err != nil || got == nil || !slices.Equal(got.Args, entry.Args) || !reflect.DeepEqual(before, after) {
		return "", errors.New("its servers are written in a form that cannot be changed safely")
	}
	return changed, nil
}

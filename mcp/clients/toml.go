package clients

import (
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"caskfilm/mcp/bridge"
)

// tomlFormat is Codex's: a table for each server.
type tomlFormat struct{}

const serversTable = "mcp_servers"

func (tomlFormat) find(text string) (*Entry, error) {
	var settings struct {
		Servers struct {
			Bridge *Entry `toml:"cask-studio"`
		} `toml:"mcp_servers"`
	}
	err := toml.Unmarshal([]byte(text), &settings)
	return settings.Servers.Bridge, err
}

var ownHeader = regexp.MustCompile(`^\[\s*["']?` + serversTable + `["']?\s*\.\s*["']?` + bridge.ServerName + `["']?\s*[.\]]`)

// set drops the lines of the old entry's tables but for comments, and appends a new table.
// TOML has other ways to write a table, so it then checks that nothing else has changed meaning.
func (tomlFormat) set(text string, entry Entry) (string, error) {
	var kept strings.Builder
	own := false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if strings.HasPrefix(trimmed, "[") {
			own = ownHeader.MatchString(trimmed)
		}
		if !own || strings.HasPrefix(trimmed, "#") {
			kept.WriteString(line)
		}
	}
	body, err := toml.Marshal(entry)
	if err != nil {
		return "", err
	}
	newline := newlineOf(text)
	changed := strings.ReplaceAll("["+serversTable+"."+bridge.ServerName+"]\n"+string(body), "\n", newline)
	if rest := strings.TrimRight(kept.String(), "\r\n"); rest != "" {
		changed = rest + newline + newline + changed
	}
	before, _ := otherSettings(text)
	if after, err := otherSettings(changed); err != nil || !reflect.DeepEqual(before, after) {
		return "", errors.New("its servers are written in a form that cannot be changed safely")
	}
	return changed, nil
}

func otherSettings(text string) (map[string]any, error) {
	settings := map[string]any{}
	err := toml.Unmarshal([]byte(text), &settings)
	servers, _ := settings[serversTable].(map[string]any)
	if delete(servers, bridge.ServerName); len(servers) == 0 {
		delete(settings, serversTable)
	}
	return settings, err
}

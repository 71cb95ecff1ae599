package clients

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"caskfilm/film/filmapp"
	"caskfilm/internal/app"
)

var wanted = Entry{Command: `/opt/it's "here"\cask-mcp`, Args: []string{"--launch"}, Env: map[string]string{"CASKFILM_HOME": "/é"}}

// subsequence reports whether text is still all there, in order, in changed.
func subsequence(text, changed string) bool {
	for _, letter := range text {
		_, rest, found := strings.Cut(changed, string(letter))
		if changed = rest; !found {
			return false
		}
	}
	return true
}

func TestOnlyTheEntryIsAdded(t *testing.T) {
	for format, texts := range map[format][]string{
		jsonFormat{"servers", "cask-studio"}: {
			"", "\n", "{}", "// nothing yet", `{"servers":{}}`, `{"a": 1e400, "big": 12345678901234567890}`,
			"{\r\n\t\"servers\": {\r\n\t\t\"other\": {\"command\": \"x\"} // mine\r\n\t},\r\n\t/* inputs */ \"inputs\": [],\r\n}\r\n// end",
			`{"nested": {"servers": {"cask-studio": {"command": "not this one"}}}}`,
		},
		tomlFormat{"cask-studio"}: {
			"", "model = 'm' # mine", "# top\r\n[mcp_servers.other]\r\ncommand = 'x'\r\n\r\n[profiles.a]\r\nb = 1\r\n",
			"[mcp_servers.cask-studio-old]\ncommand = 'x'\n",
		},
	} {
		for _, text := range texts {
			if old, err := format.find(text); old != nil || err != nil {
				t.Errorf("%q: found %v, %v", text, old, err)
			}
			changed, err := format.set(text, wanted)
			got, _ := format.find(changed)
			if err != nil || got == nil || !reflect.DeepEqual(*got, wanted) || !subsequence(text, changed) {
				t.Errorf("%q became %q (%v)", text, changed, err)
			}
			if json.Valid([]byte(text)) && !json.Valid([]byte(changed)) {
				t.Errorf("strict JSON became %q", changed)
			}
			if strings.Contains(text, "\r\n") && strings.Count(changed, "\n") != strings.Count(changed, "\r\n") {
				t.Errorf("line ends are mixed in %q", changed)
			}
			other, _ := format.set(changed, Entry{URL: "http://127.0.0.1:1"})
			if again, _ := format.set(other, wanted); again != changed {
				t.Errorf("replacing the entry twice made %q of %q", again, changed)
			}
		}
	}
}

func TestATableWithSubtablesIsReplacedWhole(t *testing.T) {
	changed, err := tomlFormat{"cask-studio"}.set("[mcp_servers.'cask-studio']\nurl = 'u'\n[mcp_servers.cask-studio.env]\nOLD = '1'\n# about b\n[b]\nc = 1\n", wanted)
	got, _ := (tomlFormat{"cask-studio"}).find(changed)
	if err != nil || !reflect.DeepEqual(*got, wanted) || !strings.HasPrefix(changed, "# about b\n[b]\nc = 1\n") {
		t.Errorf("got %q (%v)", changed, err)
	}
}

func TestUpdatingKeepsWhatThePersonAdded(t *testing.T) {
	for format, text := range map[format]string{
		jsonFormat{"servers", "cask-studio"}: `{"servers": {"cask-studio": {"command": "b", // the bridge
			"args": ["--instance", "project:Reel", "--tools=cut"], "disabled_tools": ["clip_delete"], "env": {"MINE": "#1"}}}}`,
		tomlFormat{"cask-studio"}: "[mcp_servers.cask-studio]\ncommand = 'b'\nargs = [\n  '--instance', 'project:Reel', # the bridge\n  '--tools=cut',\n]\n" +
			"disabled_tools = ['clip_delete']\n[mcp_servers.cask-studio.env]\nMINE = '#1'\n[mcp_servers.cask-studio.tools.clip_delete]\napproval_mode = 'prompt'\n",
	} {
		old, _ := format.find(text)
		fresh := Entry{Args: []string{"--tools", "core"}, Env: map[string]string{"CASKFILM_HOME": "/h"}}
		changed, err := format.amend(text, old.updated(app.App{}, fresh, true))
		got, _ := format.find(changed)
		if err != nil || fmt.Sprint(*got) != "{ b [--instance project:Reel --tools core] map[CASKFILM_HOME:/h MINE:#1]  true}" ||
			strings.Count(changed, "clip_delete") != strings.Count(text, "clip_delete") || !strings.Contains(changed, " the bridge") {
			t.Errorf("got %s (%v)", changed, err)
		}
	}
}

func connectTo(t *testing.T, format format, contents string) (path string, err error) {
	dir := t.TempDir()
	path = filepath.Join(dir, "settings")
	os.WriteFile(filepath.Join(dir, "dotfile"), []byte(contents), 0o640)
	os.Symlink("dotfile", path)
	client := Client{file: func() string { return path }, format: format}
	_, err = client.Connect(t.Context(), wanted, Choices{Replace: func(Entry) bool { return true }})
	return path, err
}

func TestAFileThatCannotBeChangedSafelyIsLeftAlone(t *testing.T) {
	inJSON, inTOML := jsonFormat{"servers", "cask-studio"}, tomlFormat{"cask-studio"}
	for contents, format := range map[string]format{
		`{"servers": {`: inJSON, `{"servers": []}`: inJSON, `[]`: inJSON, "{\"caf\xe9\": 1}": inJSON,
		"a = ": inTOML, "mcp_servers = { other = { command = 'x' } }": inTOML,
	} {
		path, err := connectTo(t, format, contents)
		files, _ := os.ReadDir(filepath.Dir(path))
		after, _ := os.ReadFile(path)
		if err == nil || !strings.Contains(err.Error(), "--print") || string(after) != contents || len(files) != 2 {
			t.Errorf("%q: %v", contents, err)
		}
	}
}

func TestLinksModesAndByteOrderMarks(t *testing.T) {
	const settings = `{"name": "é"}`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(settings)
	for _, contents := range []string{"\ufeff" + settings, wide} {
		path, err := connectTo(t, jsonFormat{"servers", "cask-studio"}, contents)
		after, _ := os.ReadFile(path)
		link, _ := os.Lstat(path)
		file, _ := os.Stat(path)
		if err != nil || !json.Valid(after) || !strings.Contains(string(after), `"name": "é"`) ||
			link.Mode().IsRegular() || file.Mode().Perm() != 0o640 {
			t.Errorf("got %q as %v (%v)", after, file.Mode(), err)
		}
		backups, _ := filepath.Glob(path + ".*.bak")
		if kept, _ := os.ReadFile(backups[0]); string(kept) != contents {
			t.Errorf("the backup holds %q", kept)
		}
	}
}

func TestAnEntryCarriesWhereThingsAre(t *testing.T) {
	for _, name := range []string{"CASKFILM_HOME", "CASKFILM_FFMPEG", "CASKFILM_WHISPER_MODEL"} {
		path := filepath.Join(t.TempDir(), "chosen")
		t.Setenv(name, path)
		if entry, _ := BridgeEntry(filmapp.App, ""); entry.Env[name] != path { // a test has no bridge beside it
			t.Errorf("%s is %q in the entry, want %q", name, entry.Env[name], path)
		}
	}
}

package home

import (
	"os"
	"strings"
	"testing"

	"caskfilm/internal/app"
)

func TestASwitchKeepsWhatElseThePersonWrote(t *testing.T) {
	user := At(t.TempDir())
	os.WriteFile(user.Settings().Path, []byte(`{"Access_Off": false, "cache_gb": 1e10, "note": {"why": "mine"}}`), 0o600)
	for _, off := range []bool{true, false} {
		if err := user.Of(app.App{Original: true}).SetAccess(!off); err != nil {
			t.Fatal(err)
		}
		settings, err := user.Settings().Read()
		text, _ := os.ReadFile(user.Settings().Path)
		if err != nil || *settings.AccessOff != off || !strings.Contains(string(text), `"why": "mine"`) {
			t.Errorf("after setting %v, the file has %s: %v", off, text, err)
		}
	}
	if limit, err := user.CacheLimit(); err != nil || limit < 1e15 {
		t.Errorf("the cache's limit is %d: %v", limit, err)
	}
}

package library

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAFileThatWasNeverHashedIsKnownByItsPlace(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "take.wav")
	os.WriteFile(path, []byte("the same samples"), 0o666)
	imported, err := FingerprintOf(path)
	if err != nil {
		t.Fatal(err)
	}
	asset := Asset{Location: Location{Path: path}, Fingerprint: imported}
	os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour))
	if _, presence := asset.Find(dir); presence != Present {
		t.Errorf("copied from another machine, it is %v", presence)
	}
	hashes.store(hashStartedKey(path, imported), imported)
	if _, presence := asset.Find(dir); presence != Changed {
		t.Errorf("written again on this one, it is %v", presence)
	}
}

package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAReaderSeesTheLastCommitOfAFileThatWasLeftMidEdit(t *testing.T) {
	path, crashed := oldFile(t), filepath.Join(t.TempDir(), "crashed.db")
	s, err := Open(path, format())
	check(t, err)
	defer s.Close()
	_, err = s.db.Exec("PRAGMA cache_size = 1") // so that the edit reaches the file before its commit
	check(t, err)
	tx, err := s.db.Begin()
	check(t, err)
	defer tx.Rollback()
	_, err = tx.Exec("UPDATE entities SET body = ?", strings.Repeat("half made ", 50_000))
	check(t, err)
	for _, suffix := range []string{"", "-journal"} {
		data, err := os.ReadFile(path + suffix)
		check(t, err)
		check(t, os.WriteFile(crashed+suffix, data, 0o600))
	}

	file, err := OpenReadOnly(crashed, format())
	check(t, err)
	defer file.Close()
	_, rows, err := file.Rows()
	if err != nil || len(rows) != 1 || string(rows[0].Body) != "two" {
		t.Errorf("got %.20q, %v", rows, err)
	}
}

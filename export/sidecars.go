package export

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"caskfilm/export/destination"
	"caskfilm/internal/atomicfile"
	"caskfilm/media/subtitle"
)

// writeSidecars returns the files' paths.
func (e *Exporter) writeSidecars(film destination.Destination, all []Subtitles) (paths []string, err error) {
	for _, track := range all {
		file := film.Sidecar(track.Suffix)
		data, err := subtitle.Write(file.Path, track.Cues, string(track.Language))
		if err != nil {
			return nil, err
		}
		if err := file.CheckSidecar(); err != nil {
			return nil, err
		}
		if err := atomicfile.WriteFile(e.receiptPath(data), nil, 0o600); err != nil {
			return nil, err
		}
		if err := file.Write(data); err != nil {
			return nil, err
		}
		paths = append(paths, file.Path)
	}
	return paths, nil
}

func (e *Exporter) receiptPath(contents []byte) string {
	return filepath.Join(e.Receipts, fmt.Sprintf("%.16x", sha256.Sum256(contents)))
}

// Exported reports whether a file is subtitles that an export wrote, unchanged.
func (e *Exporter) Exported(path string) bool {
	contents, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	_, err = os.Stat(e.receiptPath(contents))
	return err == nil
}

//go:build browser

package testkit

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Photograph returns the top left of a page as Chromium draws it.
func Photograph(t *testing.T, page string, size image.Point) *image.RGBA {
	dir := t.TempDir()
	shot := filepath.Join(dir, "shot.png")
	browser := exec.CommandContext(t.Context(), "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars",
		"--force-color-profile=srgb", "--host-resolver-rules=MAP * ~NOTFOUND", "--disable-component-update", "--user-data-dir="+dir,
		fmt.Sprintf("--window-size=%d,%d", size.X, size.Y+300), "--screenshot="+shot,
		Write(t, filepath.Join(dir, "page.html"), page))
	if output, err := browser.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	file := Must(os.ReadFile(shot))(t)
	draw.Draw(pixels, pixels.Rect, Must(png.Decode(bytes.NewReader(file)))(t), image.Point{}, draw.Src)
	return pixels
}

package probe

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/internal/cache"
)

func rasterised(t *testing.T, drawing string) (image.Point, error) {
	dir := t.TempDir()
	from, to := testkit.Write(t, filepath.Join(dir, "a.svg"), drawing), filepath.Join(dir, "a.png")
	if err := NewProber(cache.New(dir, 1<<30)).rasteriseSVG(t.Context(), from, to); err != nil {
		return image.Point{}, err
	}
	file := testkit.Must(os.Open(to))(t)
	defer file.Close()
	config, err := png.DecodeConfig(file)
	return image.Pt(config.Width, config.Height), err
}

func TestSVGNeedsItsHelperOnlyForWhatCannotBeDrawn(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("CASKFILM_FFMPEG", "")
	// These are the sizes that rsvg-convert gives, and so that projects have stored.
	for size, want := range map[string]image.Point{`width="469.2" height="39.1"`: {3840, 320}, `viewBox="0 0 692.8 43.3"`: {3841, 241}} {
		if got, err := rasterised(t, `<svg `+size+`><circle r="9"><set/></circle></svg>`); got != want {
			t.Errorf("%s is %v: %v", size, got, err)
		}
	}
	_, err := rasterised(t, `<svg viewBox="0 0 9 1"><filter id="f"><feTurbulence/></filter><circle r="9" filter="url(#f)"/></svg>`)
	if err == nil || !strings.Contains(err.Error(), "feTurbulence") || !strings.Contains(err.Error(), "librsvg") {
		t.Errorf("noise gives %v", err)
	}
}

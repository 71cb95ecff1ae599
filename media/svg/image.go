package svg

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"

	"caskfilm/media/display"
	"caskfilm/media/raster"
	"caskfilm/media/svg/dom"
	"caskfilm/media/svg/scene"
	"caskfilm/media/svg/syntax"
	"caskfilm/media/vector"
)

// MaxPixels is the most in all of a drawing's images together.
const MaxPixels = 128 << 20

// source is what an <image> shows: a picture, or else another drawing. With no size, it could not be read.
type source struct {
	size    vector.Point
	picture display.ImageID
	drawing *scene.Node
}

func (r reader) image(e *dom.Element, s *style) *scene.Node {
	if r.images[e] == nil {
		r.images[e] = r.sourceAt(e.Attributes["href"])
	}
	shown := r.images[e]
	natural := shown.size
	if natural.MinSide() <= 0 || s.invisible || !r.spend(shown.drawing.Count()) {
		return nil
	}
	size := vector.Pt(s.lengthOr(e.Attributes["width"], s.viewport.X, -1), s.lengthOr(e.Attributes["height"], s.viewport.Y, -1))
	switch {
	case size.MaxSide() < 0:
		size = natural
	case size.X < 0:
		size.X = size.Y * natural.X / natural.Y
	case size.Y < 0:
		size.Y = size.X * natural.Y / natural.X
	}
	port, whole := raster.RectAt(s.point(e.Attributes, "x", "y"), size), vector.Rect{Max: natural}
	content := scene.NewImage(display.Image{ID: shown.picture, Rect: whole})
	if shown.picture == "" {
		content = scene.Clipped(shown.drawing, scene.RectangleOutline(whole))
	}
	toPort := syntax.FitView(whole, port, e.Attributes["preserveAspectRatio"])
	n := scene.Clipped(scene.Transformed(toPort, content), scene.RectangleOutline(port))
	n.Box = &port
	return n
}

func (r reader) sourceAt(address string) *source {
	if address == "" {
		return &source{}
	}
	name, kind := fmt.Sprintf("the image %.60q", address), Linked
	if strings.HasPrefix(address, "data:") {
		name, kind = "an embedded image", Undrawn
	}
	file, err := r.fetch(address)
	if err != nil {
		r.omit(kind, "%s: %v", name, err)
		return &source{}
	}
	if picture := r.addPicture(file); picture != nil {
		return picture
	}
	folder := r.Folder
	r.Folder = "" // as in a browser, a drawing that is an image links to nothing
	drawing, size, err := r.read(file)
	if r.Folder = folder; err != nil {
		r.omit(Undrawn, "%s, which is not a sound PNG, JPEG, GIF, WebP, BMP or SVG", name)
		return &source{}
	}
	return &source{size: size, drawing: drawing}
}

func (r reader) fetch(address string) (file []byte, err error) {
	if data, isEmbedded := strings.CutPrefix(address, "data:"); isEmbedded {
		file, err = decodeData(data)
	} else {
		file, err = r.readLinked(address)
	}
	if r.imageBytes += len(file); r.imageBytes > dom.MaxBytes {
		return nil, fmt.Errorf("its images are larger than %d MB in all, which is the limit", dom.MaxBytes>>20)
	}
	return file, err
}

// decodeData reads what follows "data:".
func decodeData(data string) ([]byte, error) {
	kind, data, _ := strings.Cut(data, ",")
	if unescaped, err := url.PathUnescape(data); err == nil {
		data = unescaped
	}
	if !strings.HasSuffix(kind, ";base64") {
		return []byte(data), nil
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(data), ""), "="))
}

var errOutside = errors.New("only files in the drawing's own folder are read")

// readLinked reads a file in the drawing's folder or below it. No link leads out of that.
func (r reader) readLinked(address string) ([]byte, error) {
	if r.Folder == "" {
		return nil, errors.New("it is not embedded")
	}
	link, err := url.Parse(address)
	if err != nil || link.Scheme != "" || link.Host != "" || !filepath.IsLocal(link.Path) {
		return nil, errOutside
	}
	folder, err := os.OpenRoot(r.Folder)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if info, err := folder.Stat(link.Path); errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("it is not there")
	} else if err != nil || !info.Mode().IsRegular() {
		return nil, errOutside
	}
	file, err := folder.Open(link.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(dom.MaxBytes+1-r.imageBytes)))
}

// addPicture returns nil for a file that is no image.
func (r reader) addPicture(file []byte) *source {
	config, format, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	id := display.ImageID(fmt.Sprintf("%x", xxh3.Hash128(file).Bytes()))
	if r.drawing.Pictures[id] == nil {
		if r.pixels += float64(config.Width) * float64(config.Height); r.pixels > MaxPixels {
			r.omit(Undrawn, "images past the limit of %d megapixels in all", MaxPixels>>20)
			return &source{}
		}
		r.drawing.Pictures[id] = &scene.Picture{File: file, Format: format}
	}
	_, size := scene.Upright(file, image.Pt(config.Width, config.Height))
	return &source{size: raster.PointOf(size), picture: id}
}

package compile

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/png"
	"strings"

	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	flowlottie "caskfilm/flow/lottie"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/display"
	"caskfilm/media/lottie"
	"caskfilm/media/mediatime"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// Animation returns the drawer of a Lottie asset. It is nil if the file is missing or cannot be read.
func (f *files) Animation(asset id.Asset) *drawing.Drawer {
	source := f.source(asset)
	if source == nil || source.Media.Kind != library.Lottie {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	drawer, known := f.animations[asset]
	if !known {
		var err error
		if drawer, err = f.openAnimation(source); err != nil && f.err == nil {
			f.err = fmt.Errorf("%s (%s) cannot be drawn: %w", source.Path, asset, err)
		}
		f.animations[asset] = drawer
	}
	return drawer
}

func (f *files) openAnimation(source *decode.Source) (*drawing.Drawer, error) {
	file, err := lottie.Open(source.Path)
	if err != nil {
		return nil, err
	}
	tree, err := flowlottie.Convert(file, f.renderer.Fonts)
	if err != nil {
		return nil, err
	}
	state, err := flowlottie.StateOf(tree)
	if err != nil {
		return nil, err
	}
	if len(tree.LeftOut) > 0 {
		f.warnings = append(f.warnings, fmt.Sprintf("%s is drawn without: %s", source.Path, strings.Join(tree.LeftOut, "; ")))
	}
	images := embeddedImages{}
	for asset, media := range tree.Media {
		images[asset] = display.ImageID(fmt.Sprintf("%x", sha256.Sum256(media.Data)))
		if f.pngs[images[asset]], err = asPNG(media.Data); err != nil {
			return nil, fmt.Errorf("its %s: %w", asset, err)
		}
	}
	scene := evaluate.New(state, evaluate.Options{Fonts: f.renderer.Fonts})
	size := image.Pt(source.Media.Picture.DisplaySize())
	return drawing.New(scene, drawing.Options{Size: size, Region: vector.Rect{Max: tree.Size}, Images: images}), nil
}

// asPNG returns a picture in the one format that a catalog holds.
func asPNG(file []byte) ([]byte, error) {
	if bytes.HasPrefix(file, []byte("\x89PNG")) {
		return file, nil
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.NoCompression}
	err = encoder.Encode(&encoded, picture)
	return encoded.Bytes(), err
}

// embeddedImages names those in a Lottie file.
type embeddedImages map[id.Asset]display.ImageID

func (e embeddedImages) Image(asset id.Asset, _ mediatime.Ticks) (display.ImageID, int) {
	return e[asset], 0
}

func (embeddedImages) Glyph(picture typeset.PictureID) display.ImageID {
	return display.ImageID(picture)
}

func (embeddedImages) Animation(id.Asset) *drawing.Drawer { return nil }

package display

import (
	"encoding/binary"
	"encoding/hex"
	"math"

	"github.com/zeebo/xxh3"

	"caskfilm/media/vector"
)

// Digest names something by its content. It is the same on every run.
type Digest [16]byte

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// MarshalText writes hexadecimal.
func (d Digest) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads that.
func (d *Digest) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(d)) {
		return hex.ErrLength
	}
	_, err := hex.Decode(d[:], text)
	return err
}

// Hasher gathers the parts of a [Digest]. The zero value is ready.
type Hasher struct{ data []byte }

// Sum returns the digest of what has been added, and starts again.
func (h *Hasher) Sum() Digest {
	sum := xxh3.Hash128(h.data).Bytes()
	h.data = h.data[:0]
	return sum
}

// Numbers adds some numbers.
func (h *Hasher) Numbers(numbers ...float64) {
	for _, number := range numbers {
		h.Word(math.Float64bits(number))
	}
}

// Word adds a whole number.
func (h *Hasher) Word(word uint64) { h.data = binary.LittleEndian.AppendUint64(h.data, word) }

// Text adds a name.
func (h *Hasher) Text(text string) {
	h.data = append(binary.AppendUvarint(h.data, uint64(len(text))), text...)
}

// Digest adds another digest.
func (h *Hasher) Digest(d Digest) { h.data = append(h.data, d[:]...) }

// Flag adds whether something is so, and returns that.
func (h *Hasher) Flag(is bool) bool {
	h.data = append(h.data, 0)
	if is {
		h.data[len(h.data)-1] = 1
	}
	return is
}

// Affine adds a map.
func (h *Hasher) Affine(m vector.Affine) { h.Numbers(m.XX, m.XY, m.X, m.YX, m.YY, m.Y) }

// Rect adds a rectangle.
func (h *Hasher) Rect(r vector.Rect) { h.Numbers(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y) }

// Colour adds a colour.
func (h *Hasher) Colour(c Colour) { h.Numbers(float64(c.R), float64(c.G), float64(c.B), float64(c.A)) }

// Box adds a box.
func (h *Hasher) Box(box *Box) {
	h.Rect(box.Rect)
	h.Numbers(box.Radii[:]...)
}

// Outline adds an outline, and the pen that follows it, if there is one.
func (h *Hasher) Outline(o *Outline, pen *vector.Stroke) {
	if h.Flag(o.Path != nil) {
		digest := o.Path.Digest()
		h.data = append(h.data, digest[:]...)
		h.Flag(o.Rule == vector.EvenOdd)
	} else {
		h.Box(&o.Box)
	}
	if h.Flag(pen != nil) {
		h.Text(string(pen.Cap))
		h.Text(string(pen.Join))
		h.Numbers(pen.Width, pen.MiterLimit, pen.DashOffset, float64(len(pen.Dashes)))
		h.Numbers(pen.Dashes...)
	}
}

// Paint adds a paint.
func (h *Hasher) Paint(p Paint) {
	g := p.Gradient
	if !h.Flag(g != nil) {
		h.Colour(p.Colour)
		return
	}
	h.Text(string(g.Kind))
	h.Text(string(g.Spread))
	h.Affine(g.Transform)
	h.Numbers(g.Focus.X, g.Focus.Y, float64(len(g.Stops)))
	for _, stop := range g.Stops {
		h.Numbers(stop.Offset)
		h.Colour(stop.Colour)
	}
}

// Image adds an image.
func (h *Hasher) Image(image *Image) {
	h.Text(string(image.ID))
	h.Numbers(float64(image.Frame))
	h.Rect(image.Rect)
}

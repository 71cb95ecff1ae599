package picture

import (
	"context"
	"encoding/json"
	"image"
	"slices"

	"caskfilm/media/display"
	"caskfilm/media/paint"
	"caskfilm/media/raster"
)

// Painted is frames that are painted from display trees. It names each by its digest, and the catalog has the trees,
// so the same frames have the same recipe in any place of any project.
type Painted struct {
	// Frames are in order, and the last is held.
	Frames []display.Digest `json:"frames"`
	Size   image.Point      `json:"size"`
	// Painter is the version that paints them. Another would give other pixels.
	Painter int `json:"painter"`
	// Alpha keeps what is transparent so. Without it, the frames are over black.
	Alpha bool `json:"alpha,omitempty"`
}

// Tree is a catalog's display tree. It is made only when it is painted or marshalled, so a long film takes little memory.
type Tree struct {
	Frame func() display.Frame
	// Images are those that it shows. Each is one of the catalog's sources or of its PNGs.
	Images []display.ImageID
	// Verify, if it is set, fails once Frame may no longer give the tree that its digest names.
	Verify func() error
}

// storedTree is a Tree as data.
type storedTree struct {
	Frame  display.Frame     `json:"frame"`
	Images []display.ImageID `json:"images,omitempty"`
}

// MarshalJSON writes the whole tree.
func (t Tree) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedTree{Frame: t.Frame(), Images: t.Images})
}

// UnmarshalJSON reads it back.
func (t *Tree) UnmarshalJSON(data []byte) error {
	var stored storedTree
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*t = Tree{Frame: func() display.Frame { return stored.Frame }, Images: stored.Images}
	return nil
}

// NewPainted returns the picture of some frames.
func NewPainted(frames []display.Digest, size image.Point, alpha bool) Picture {
	return Painted{Frames: frames, Size: size, Painter: paint.Version, Alpha: alpha}.shortest()
}

// shortest returns the picture in the form in which a last frame that is held is listed once.
func (p Painted) shortest() Picture {
	last := len(p.Frames) - 1
	for last > 0 && p.Frames[last-1] == p.Frames[last] {
		last--
	}
	p.Frames = p.Frames[:last+1]
	return Picture{Painted: &p}
}

func (p Painted) later(frames int) Picture {
	p.Frames = p.Frames[min(frames, len(p.Frames)-1):]
	return Picture{Painted: &p}
}

func (Painted) footage() []Footage { return nil }

func (p Painted) size() image.Point { return p.Size }

func (p Painted) opaque() bool { return !p.Alpha }

func (p Painted) frames(ctx context.Context, c *compositor) frameSource {
	painter, video := c.painter(), paint.Video{Workspace: c.work, Depth: c.Target.raw(p.Size).Depth, Alpha: p.Alpha}
	return paintChanged(p, c.Catalog, func(frame display.Frame) (*raster.Frame, error) { return painter.Video(ctx, frame, video) })
}

// paintChanged has a function paint each frame that differs from the one before, and gives that one again for the others.
func paintChanged[T any](p Painted, catalog Catalog, paint func(display.Frame) (T, error)) func(frame int) (T, error) {
	var last T
	var painted *display.Digest
	return func(n int) (_ T, err error) {
		digest := &p.Frames[min(n, len(p.Frames)-1)]
		if painted == nil || *painted != *digest {
			painted = digest
			tree := catalog.Trees[*digest]
			frame := tree.Frame()
			if tree.Verify != nil {
				if err := tree.Verify(); err != nil {
					return last, err
				}
			}
			last, err = paint(frame)
		}
		return last, err
	}
}

// mapPainted returns a picture whose painted parts have each been through a function.
func (p Picture) mapPainted(change func(Painted) Picture) Picture {
	switch {
	case p.Painted != nil:
		return change(*p.Painted)
	case p.Transition != nil:
		t := *p.Transition
		t.From, t.To = t.From.mapPainted(change), t.To.mapPainted(change)
		return Picture{Transition: &t}
	case p.Backdrop != nil:
		b := *p.Backdrop
		b.Layer.Picture = b.Layer.Picture.mapPainted(change)
		return Picture{Backdrop: &b}
	case p.Stack != nil:
		s := *p.Stack
		s.Layers = slices.Clone(s.Layers)
		for i, layer := range s.Layers {
			s.Layers[i].Picture = layer.Picture.mapPainted(change)
		}
		return Picture{Stack: &s}
	}
	return p
}

// first returns a picture that names no painted frame past its first few.
func (p Picture) first(frames int) Picture {
	return p.mapPainted(func(painted Painted) Picture {
		painted.Frames = painted.Frames[:min(frames, len(painted.Frames))]
		return painted.shortest()
	})
}

package scenes

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// PropKind is the shape of a prop.
type PropKind string

const (
	Box      PropKind = "box"
	Sphere   PropKind = "sphere"
	Cylinder PropKind = "cylinder"
	Wall     PropKind = "wall"
	Figure   PropKind = "figure"
	Picture  PropKind = "picture"
	Model    PropKind = "model"
)

// PropKinds lists them all.
var PropKinds = []PropKind{Box, Sphere, Cylinder, Wall, Figure, Picture, Model}

// NeedsAsset reports whether a prop of the kind shows an asset.
func (k PropKind) NeedsAsset() bool { return k == Picture || k == Model }

// Pose is how a figure holds itself.
type Pose string

const (
	// Standing figures walk when their keys move them.
	Standing Pose = "standing"
	Sitting  Pose = "sitting"
	// Walking figures stride on the spot, if no keys move them. Otherwise they stand when they stop.
	Walking Pose = "walking"
)

// Poses lists them all.
var Poses = []Pose{Standing, Sitting, Walking}

// MinSize is the least size of anything.
const MinSize = 0.001

// Prop is a thing on a set. Its own position, rotation, size and pose are those at time 0.
type Prop struct {
	ID    id.Prop  `json:"id"`
	Scene id.Scene `json:"scene" ref:"true"`
	Name  string   `json:"name"`
	Kind  PropKind `json:"kind"`
	// Parent carries the prop, whose position and rotation are then measured from the parent's.
	Parent id.Prop `json:"parent,omitempty" ref:"true"`
	// Position is the middle of its base.
	Position Vec `json:"position,omitzero"`
	// Rotation is as for [RotationMatrix].
	Rotation Vec `json:"rotation,omitzero"`
	Size     Vec `json:"size"`
	// Colour is that of a figure's clothes, and tints a picture or a model.
	Colour draw.Colour `json:"colour"`
	// Glows means that it shows its own colour whatever the light, and casts no shadow.
	Glows bool     `json:"glows,omitempty"`
	Asset id.Asset `json:"asset,omitempty" ref:"true"`

	Pose Pose `json:"pose,omitempty"`
	// Watches is what a figure turns its head to.
	Watches id.Prop `json:"watches,omitempty" ref:"true"`

	Openings []Opening `json:"openings,omitempty"`
	// Wild walls are taken away, with all that they carry, for a camera that is behind them.
	Wild bool `json:"wild,omitempty"`

	Keys []PropKey `json:"keys,omitempty"`
}

// PropKey is some of a prop's values at a time. Each value goes by the keys that have it.
type PropKey struct {
	anim.Timing
	Position *Vec `json:"position,omitempty"`
	Rotation *Vec `json:"rotation,omitempty"`
	Size     *Vec `json:"size,omitempty"`
	Pose     Pose `json:"pose,omitempty"`
}

// FigureSize is that of a grown person.
var FigureSize = Vec{0.5, 1.75, 0.3}

// figureColours has colours that are easy to tell apart, in a picture or on a plan.
var figureColours = []draw.Colour{
	Hex(0xc8503c), Hex(0x3a76b8), Hex(0xdfa92e), Hex(0x47966a), Hex(0x8a5cab), Hex(0xe08aa4), Hex(0x35a3ad), Hex(0xe8e4da),
}

// WithDefaults gives a prop the size, colour and pose of its kind where it has none. A figure is dressed unlike those among some others.
func (p Prop) WithDefaults(others []Prop) Prop {
	size, colour := Vec{1, 1, 1}, Hex(0xc4bfb6)
	switch p.Kind {
	case Wall:
		size, colour = Vec{4, 2.8, 0.15}, Hex(0xd9d3c7)
	case Figure:
		size = FigureSize
		colour = leastUsedColour(others)
		p.Pose = cmp.Or(p.Pose, Standing)
	case Picture, Model:
		colour = draw.White
	}
	p.Size, p.Colour = cmp.Or(p.Size, size), cmp.Or(p.Colour, colour)
	return p
}

func leastUsedColour(props []Prop) draw.Colour {
	uses := map[draw.Colour]int{}
	for _, prop := range props {
		uses[prop.Colour]++
	}
	return slices.MinFunc(figureColours, func(a, b draw.Colour) int { return uses[a] - uses[b] })
}

// ClampSize rounds a size, and gives a flat thing the least thickness.
func ClampSize(size Vec) Vec {
	return Rounded(Vec{max(size.X(), MinSize), max(size.Y(), MinSize), max(size.Z(), MinSize)})
}

// WithInitial returns the prop with some other values at time 0. A key at that time takes them too, since it would hide them.
func (p Prop) WithInitial(with PropKey) Prop {
	p.Position = *cmp.Or(with.Position, &p.Position)
	p.Rotation = *cmp.Or(with.Rotation, &p.Rotation)
	p.Size = *cmp.Or(with.Size, &p.Size)
	p.Pose = cmp.Or(with.Pose, p.Pose)
	if len(p.Keys) > 0 && p.Keys[0].Time == 0 {
		key := p.Keys[0]
		key.Position = cmp.Or(with.Position, key.Position)
		key.Rotation = cmp.Or(with.Rotation, key.Rotation)
		key.Size = cmp.Or(with.Size, key.Size)
		key.Pose = cmp.Or(with.Pose, key.Pose)
		p.Keys = anim.Splice(p.Keys, 0, 0, key)
	}
	return p
}

// HoldKey returns a key that has the prop's position, rotation and size at a time.
func (p Prop) HoldKey(time mediatime.Ticks) PropKey {
	animation := p.Animation()
	return PropKey{
		Timing:   anim.Timing{Time: time},
		Position: new(Rounded(animation.position.at(time))),
		Rotation: new(Rounded(animation.rotation.at(time))),
		Size:     new(ClampSize(animation.size.at(time))),
	}
}

// YawBefore is the last turn about Y that the prop is given before a time.
func (p Prop) YawBefore(time mediatime.Ticks) float64 {
	rotation := p.Animation().rotation
	last, _ := anim.Segment(rotation, time-1)
	return rotation[last].value.Y()
}

// Transformed returns the prop with its positions and rotations, keys included, as they are after a rigid transformation.
func (p Prop) Transformed(by mgl64.Mat4) Prop {
	moved := func(point Vec) Vec { return Rounded(mgl64.TransformCoordinate(point, by)) }
	turned := func(was Vec) Vec {
		now := eulerAngles(by.Mul4(RotationMatrix(was)))
		now[1] = NearestAngle(now.Y(), was.Y()+eulerAngles(by).Y()) // so that a spin keeps its turns
		return Rounded(now)
	}
	p.Position, p.Rotation, p.Keys = moved(p.Position), turned(p.Rotation), slices.Clone(p.Keys)
	for i, key := range p.Keys {
		if key.Position != nil {
			p.Keys[i].Position = new(moved(*key.Position))
		}
		if key.Rotation != nil {
			p.Keys[i].Rotation = new(turned(*key.Rotation))
		}
	}
	return p
}

func (p Prop) check() error {
	switch {
	case p.Kind == "":
		return fault.Invalid("a prop needs a kind")
	case p.Kind.NeedsAsset() && p.Asset == "":
		return fault.Invalid("a %s needs an asset_id; library_import brings the file in", p.Kind)
	case !p.Kind.NeedsAsset() && p.Asset != "":
		return fault.Invalid("only a picture or a model has an asset, and this is a %s", p.Kind)
	case p.Kind != Wall && (p.Wild || len(p.Openings) > 0):
		return fault.Invalid("only a wall has openings or is wild, and this is a %s", p.Kind)
	case p.Watches != "" && (p.Kind != Figure || p.Watches == p.ID):
		return fault.Invalid("only a figure watches something, and never itself")
	}
	err := cmp.Or(checkOpaque(p.Colour), checkKeys(p.Keys), checkCount(len(p.Openings), MaxOpenings, "openings in a wall"))
	for _, key := range append([]PropKey{p.initialKey()}, p.Keys...) {
		err = cmp.Or(err, p.checkKey(key))
	}
	return err
}

// initialKey returns the prop's own values.
func (p Prop) initialKey() PropKey {
	return PropKey{Position: &p.Position, Rotation: &p.Rotation, Size: &p.Size, Pose: p.Pose}
}

func (p Prop) checkKey(key PropKey) error {
	const maxDegrees = 360_000
	if key.Pose != "" && p.Kind != Figure {
		return fault.Invalid("only a figure has a pose, and this is a %s", p.Kind)
	}
	if key == (PropKey{Timing: key.Timing}) {
		return fault.Invalid("a key needs a position, a rotation, a size or a pose")
	}
	size := *cmp.Or(key.Size, &p.Size)
	return cmp.Or(
		checkPosition("position", *cmp.Or(key.Position, &p.Position)),
		checkRange("rotation", *cmp.Or(key.Rotation, &p.Rotation), -maxDegrees, maxDegrees),
		checkRange("size", size, MinSize, MaxCoordinate),
		checkOpenings(p.Openings, size),
	)
}

package property

import "caskfilm/media/vector"

// pathCodec keeps path data as it was typed, so that an agent finds its own numbers again.
var pathCodec = typed[*vector.Path]{
	of: PathType,
	read: func(p *Property, given Value, _ Theme) (*vector.Path, error) {
		path, err := vector.Parse(given.String())
		return path, named(p, err)
	},
	write: func(path *vector.Path) Value { return Text(path.String()) },
	store: trimmed,
	blend: func(_ *Property, from, to *vector.Path) func(float64) *vector.Path {
		return func(progress float64) *vector.Path { return vector.Morph(from, to, progress) }
	},
}

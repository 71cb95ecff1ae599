package edit

import (
	"caskfilm/common/exports"
	"caskfilm/export/destination"
	"caskfilm/film"
	"caskfilm/film/flowlink"
)

// Guard keeps destinations off a project's media.
var Guard = exports.Guard[*film.State]{
	Format: film.Format,
	Assets: func(state *film.State) exports.Assets { return state.Assets },
	Linked: flowlink.Protect,
}

// Protect returns a destination that refuses to replace the open project's media.
func (c Call) Protect(to destination.Destination) (destination.Destination, error) {
	open, err := c.Project()
	if err != nil {
		return to, err
	}
	to.Exported = c.Renderer.Exported
	return Guard.Protect(open, to)
}

// WriteFile writes a small file, unless that would cost the user one.
func (c Call) WriteFile(to destination.Destination, contents []byte) error {
	to, err := c.Protect(to)
	if err != nil {
		return err
	}
	return to.Write(contents)
}

package film

import (
	"context"

	"caskfilm/engine/session"
	"caskfilm/film/boards"
	"caskfilm/film/edit"
)

var canvasTools = []tool{
	read(spec{
		Name: "canvas_get", Title: "Read the canvas", Profile: all,
		Description: "The boards and cards on the canvas, where a film is planned, with their places and references. All of it, a `region` or a board. Paged.",
	}, func(ctx context.Context, c edit.Call, in struct {
		boards.AreaArg
		session.Page
	}) (boards.CanvasPage, error) {
		return boards.ReadCanvas(c, in.AreaArg, in.Page)
	}),
}

package shots

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/draw"
	"caskfilm/scenes"
	"caskfilm/scenes/continuity"
	"caskfilm/scenes/video"
)

// JoinReview is a page of the cuts between a scene's shots.
type JoinReview struct {
	edit.Picture
	Joins []Join `json:"joins"`
	// Findings are about those joins, and about the shots on either side of them.
	Findings []continuity.Finding `json:"findings"`
	session.Paging
}

// Join is a cut from one shot to the next.
type Join struct {
	From id.Shot `json:"from"`
	To   id.Shot `json:"to"`
}

// joinsPerPage keeps each frame large enough to judge.
const joinsPerPage = 4

// ReviewJoins shows the frames on both sides of some of a scene's cuts. A lone shot is shown by its own first and last.
func ReviewJoins(ctx context.Context, c edit.Call, name id.Scene, offset int, picture edit.PictureArg) (r JoinReview, err error) {
	v, _, err := viewScene(c, name)
	if err != nil {
		return r, err
	}
	shots := v.Scenes.ShotsOf(name)
	if len(shots) == 0 {
		return r, fault.New(fault.NothingToDo, "%s has no shots; shot_create makes one", name)
	}
	r.Total = len(shots) - 1
	if offset > 0 && offset >= r.Total {
		return r, fault.New(fault.OutOfRange, "offset is %d, and %s has %d joins", offset, name, r.Total)
	}
	if offset+joinsPerPage < r.Total {
		r.NextOffset = offset + joinsPerPage
	}
	loaded, err := loadScene(ctx, c, v, name)
	if err != nil {
		return r, err
	}
	shots = shots[offset:min(offset+joinsPerPage+1, len(shots))]
	r.Joins = []Join{}
	r.Findings = []continuity.Finding{}
	var sides []joinSide
	for i, shot := range shots {
		if i > 0 {
			join := continuity.JoinOf(loaded.Graph, shots[i-1], shot)
			r.Joins = append(r.Joins, Join{shots[i-1].ID, shot.ID})
			r.Findings = append(r.Findings, join.Findings()...)
			sides = append(sides, joinSide{join.Out, "last"}, joinSide{join.In, "first"})
		}
		r.Findings = append(r.Findings, continuity.CheckShot(loaded.Graph, shot)...)
	}
	if len(shots) == 1 {
		own := continuity.JoinOf(loaded.Graph, shots[0], shots[0])
		sides = []joinSide{{own.In, "first"}, {own.Out, "last"}}
	}
	sheet := draw.NewGrid(len(sides), 2, loaded.Format.Size(), cmp.Or(picture.Width, draw.DefaultWidth))
	var cells []draw.Cell
	for i, side := range sides {
		frame := video.NewPass(loaded.Graph, side.Shot, scenes.ColourPass).Frame(side.Time, sheet.CellSize)
		if i == 0 || side.edge == "first" { // each shot's findings go on the first frame of it that is shown
			ofOtherShot := func(f continuity.Finding) bool { return f.Shot != side.Shot.ID }
			drawFindings(c.Renderer.Fonts, frame, slices.DeleteFunc(slices.Clone(r.Findings), ofOtherShot))
		}
		cells = append(cells, draw.Cell{
			Image:  frame,
			Title:  fmt.Sprintf("%d. %s", side.Shot.Order, side.Shot.Name),
			Detail: fmt.Sprintf("%s frame, %s", side.edge, edit.FormatTime(side.Time)),
		})
	}
	r.Picture, err = c.Picture(sheet.Draw(c.Renderer.Fonts, cells), picture, loaded.warnings()...)
	return r, err
}

// joinSide is a frame at an edge of a shot.
type joinSide struct {
	continuity.Frame
	edge string
}

// drawFindings names some findings in a red band along the foot of a frame.
func drawFindings(fonts *draw.Fonts, frame *image.RGBA, findings []continuity.Finding) {
	if len(findings) == 0 {
		return
	}
	text, band := max(frame.Rect.Dx()/30, 9), frame.Rect
	band.Min.Y = band.Max.Y - text*7/4
	draw.Fill(frame, band, draw.ErrorColour.Faded(0.9))
	words := fault.List(findings, len(findings), func(f continuity.Finding) string { return strings.ReplaceAll(string(f.Kind), "_", " ") })
	draw.Labeller{Fonts: fonts, Size: text, Bold: true, Colour: draw.White}.Write(frame, words, band, draw.Centre)
}

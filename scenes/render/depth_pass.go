package render

import (
	"image"
	"math"

	"caskfilm/scenes"
)

// DepthRange is in metres along the view. A depth pass's levels go as inverse depth, from white at Near to black at Far.
type DepthRange struct {
	Near float64 `json:"near"`
	Far  float64 `json:"far"`
}

// DrawDepth draws how far away everything is, over all of a canvas. The sky is black.
// A pixel has the depth of one of its samples, since an average at an edge would be that of nothing.
func (r *Renderer) DrawDepth(canvas *image.RGBA, view View, within DepthRange) {
	white, black := scenes.NearPlane/within.Near, scenes.NearPlane/within.Far
	r.rasterize(canvas.Rect.Size(), view, func(p *bandShader, y int) {
		p.selectRow(y)
		for x, seen := range p.rows[runSample] {
			level := clamp((seen.inverseDepth()-black)/(white-black), 0, 1)
			packRounded(vec{level, level, level}).put(canvas.Pix[y*canvas.Stride:], x)
		}
	})
}

// MeasureDepthRange returns a range that holds all that is visible in some views.
func (r *Renderer) MeasureDepthRange(views []View, aspect float64) DepthRange {
	const across, farthest = 128, 1000
	size := image.Pt(across, max(int(across/aspect), 1))
	rows := make([]DepthRange, size.Y)
	for y := range rows {
		rows[y].Near = farthest
	}
	for _, view := range views {
		r.rasterize(size, view, func(p *bandShader, y int) {
			p.selectRow(y)
			for _, seen := range p.rows[runSample] {
				depth := min(scenes.NearPlane/seen.inverseDepth(), farthest)
				rows[y] = DepthRange{min(rows[y].Near, depth), max(rows[y].Far, depth)}
			}
		})
	}
	all := rows[0]
	for _, row := range rows {
		all = DepthRange{min(all.Near, row.Near), max(all.Far, row.Far)}
	}
	// The margins are for what lies between the samples and between the views.
	return DepthRange{math.Floor(all.Near*95) / 100, math.Ceil(all.Far*105) / 100}
}

package exports

import (
	"context"

	common "caskfilm/common/exports"
	"caskfilm/export"
	"caskfilm/export/preset"
	"caskfilm/flow/edit"
)

// Plan says what an export would do, and what else it could be.
type Plan struct {
	export.Preview
	Width  int `json:"width"`
	Height int `json:"height"`
	common.Presets
}

// Preview plans an export to a path, which may be empty, and renders nothing.
func Preview(ctx context.Context, c edit.Call, output OutputArg, path string) (Plan, error) {
	v, err := c.View()
	if err != nil {
		return Plan{}, err
	}
	path = output.pathFor(path)
	request, err := output.request(v, path)
	if err != nil {
		return Plan{}, err
	}
	request.Path = path
	plan := Plan{Width: request.Format.Width, Height: request.Format.Height}
	if plan.Preview, err = c.Renderer.Preview(ctx, request); err != nil {
		return Plan{}, err
	}
	plan.Presets, err = common.ListPresets(ctx, preset.Graphics())
	return plan, err
}

package edit

import (
	"context"

	"caskfilm/flow"
	"caskfilm/flow/evaluate"
)

// View is a state of the open project.
type View struct {
	*flow.State
	Dir string
	services
}

// ViewOf returns a view of a state of the project in a folder.
func (c Call) ViewOf(dir string, state *flow.State) View {
	return View{State: state, Dir: dir, services: c.services}
}

// Scene returns the state ready to measure. It costs little, but learns as it is used, so keep it for as long as the state is unchanged.
func (v View) Scene() *evaluate.Scene {
	return v.Renderer.Scene(v.Subject())
}

// RestingScene is Scene without keys and operations.
func (v View) RestingScene() *evaluate.Scene {
	return evaluate.New(v.State, evaluate.Options{Fonts: v.Fonts, Cache: v.Renderer.Scenes, Dir: v.Dir, AtRest: true})
}

// View returns the open project's latest state.
func (c Call) View() (View, error) {
	open, err := c.Project()
	if err != nil {
		return View{}, err
	}
	return c.ViewOf(open.Dir, open.Snapshot()), nil
}

// ViewToMeasure is View with each asset in the shape that its file has now, as a look or an export would show it.
func (c Call) ViewToMeasure(ctx context.Context) (View, error) {
	v, err := c.View()
	if err == nil {
		v.State = v.Renderer.AsOnDisk(ctx, v.Subject()).State
	}
	return v, err
}

// WritableView returns the open project's state once it is sure that an edit would be let through, before any slow work towards one.
func (c Call) WritableView(ctx context.Context) (View, error) {
	open, err := c.Project()
	if err != nil {
		return View{}, err
	}
	err = open.AcquireLease(ctx)
	return c.ViewOf(open.Dir, open.Snapshot()), err
}

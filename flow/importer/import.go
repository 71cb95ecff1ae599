// Package importer turns drawings, animations and other projects into nodes. A format is one line in a table.
package importer

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"caskfilm/engine/projectdir"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/imported"
	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
)

// Options say where and when a file's nodes go, and in what colours.
type Options struct {
	ParentID id.Node           `json:"parent_id,omitempty" doc:"A container. By default the top level."`
	Name     string            `json:"name,omitempty" max:"200" doc:"Of the container that holds it all. By default the file's."`
	X        *float64          `json:"x,omitempty" min:"-1e6" max:"1e6" doc:"Left edge in the parent. By default it is centred."`
	Y        *float64          `json:"y,omitempty" min:"-1e6" max:"1e6"`
	Width    float64           `json:"width,omitempty" min:"1" max:"1e5" doc:"It keeps its shape within width and height. By default it fits its parent."`
	Height   float64           `json:"height,omitempty" min:"1" max:"1e5"`
	At       edit.Time         `json:"at,omitempty" doc:"When it appears, and its animation begins. By default 0."`
	Colours  map[string]string `json:"colours,omitempty" doc:"The file's colours and what replaces each, as {\"#ff7262\": \"accent\"}."`
}

// Result is the answer to an import.
type Result struct {
	edit.Report
	Nodes    int                `json:"nodes"`
	Duration edit.Seconds       `json:"duration,omitempty"`
	Outline  []edit.OutlineNode `json:"outline"`
	// Colours has the most used first.
	Colours []string `json:"colours"`
	LeftOut []string `json:"left_out"`
}

// Import adds a file's content in one container, as one commit.
func Import(ctx context.Context, c edit.Call, path string, in Options) (result Result, err error) {
	v, err := c.WritableView(ctx)
	if err != nil {
		return result, err
	}
	place, err := placementOf(v, in)
	if err != nil {
		return result, err
	}
	palette, err := newPalette(in.Colours, v.Composition().Theme)
	if err != nil {
		return result, err
	}
	tree, err := read(imported.Request{Path: filepath.Clean(naming.OnDisk(path)), Fonts: c.Fonts, Fit: place.fit})
	if err != nil {
		return result, err
	}
	media := mediaFiles{dir: v.Dir}
	if err = media.gather(ctx, c, tree); err == nil {
		result.Report, err = c.Edit(ctx, func(e *edit.Edit) error {
			top := place.frame(tree)
			if top.Name = in.Name; top.Name == "" {
				top.Name = nameOf(path)
			}
			b := builder{Edit: e, assets: media.addTo(e), palette: palette, delay: place.at}
			if err := b.add(tree, top, place.parent); err != nil {
				return err
			}
			result.describe(e, tree, top.ID, place)
			result.Colours = palette.report(e)
			return nil
		})
	}
	if err != nil {
		media.discard()
		return Result{}, err
	}
	result.Added, result.NotListed = nil, 0 // the outline stands for them
	return result, nil
}

func read(request imported.Request) (*imported.Tree, error) {
	if _, err := os.Stat(request.Path); os.IsNotExist(err) {
		return nil, fault.New(fault.NotFound, "there is no file at %s", request.Path)
	}
	format, err := formatOf(request.Path)
	if err != nil {
		return nil, err
	}
	tree, err := format.read(request)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", request.Path, err)
	}
	count := 0
	for range tree.All {
		count++
	}
	if count > flow.MaxNodes {
		return nil, fault.New(fault.OutOfRange, "%s would make %d nodes; the limit is %d", request.Path, count, flow.MaxNodes)
	}
	return tree, nil
}

func nameOf(path string) string {
	if filepath.Base(path) == projectdir.FileName {
		path = filepath.Dir(path)
	}
	return filepath.Base(library.Stem(filepath.Clean(path)))
}

func (r *Result) describe(e *edit.Edit, tree *imported.Tree, top id.Node, place placement) {
	e.Report.ID = string(top)
	e.Report.Box = new(edit.ShowBox(e.RestingScene().Locate(top, place.at).Bounds()))
	r.Duration = edit.Seconds(tree.Duration)
	r.LeftOut = append([]string{}, tree.LeftOut...)
	for range e.Subtree(top) {
		r.Nodes++
	}
	for _, flaw := range tree.Flaws {
		e.Warn("In the file, %s.", flaw)
	}
	if tree.Markers != nil {
		e.Warn("Its markers were not added to the composition's: %s.", fault.List(tree.Markers, 20, func(marker imported.Marker) string {
			return fmt.Sprintf("%.60q at %v", marker.Name, place.at+marker.Time)
		}))
	}
	const maxOutline = 24
	for queue := []*model.Node{e.Node(top)}; len(queue) > 0 && len(r.Outline) < maxOutline; queue = queue[1:] {
		r.Outline = append(r.Outline, e.ShowOutline(queue[0]))
		for _, child := range queue[0].Children {
			queue = append(queue, e.Node(child))
		}
	}
	if end := place.at + tree.Duration; end > e.Composition().Duration {
		e.Warn("It plays until %v, when the composition has ended; composition_set makes that longer.", end)
	}
}

package compositions

import (
	"cmp"

	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
)

// BackgroundArg is a paint, or an image over one.
type BackgroundArg struct {
	Fill     property.Value `json:"fill,omitempty" doc:"A colour, a theme's colour, a CSS gradient (which lies on the theme's background), or none for a film with alpha."`
	Gradient property.Value `json:"gradient,omitempty" doc:"The same as fill: linear-gradient(135deg, #1e1b4b, accent)."`
	AssetID  id.Asset       `json:"asset_id,omitempty" doc:"An image or a video, which becomes a node that covers the frame behind all others."`
}

// SetBackground replaces the background. A fill alone takes its image away.
func SetBackground(e *edit.Edit, in BackgroundArg) error {
	fill := cmp.Or(in.Gradient, in.Fill)
	if fill.IsZero() && in.AssetID == "" {
		return fault.Invalid(`give fill (a colour, a gradient or "none") or asset_id`)
	}
	if !fill.IsZero() {
		root := *e.Node(model.Root)
		values, err := e.ParseProperties(root.Kind, property.Values{"fill": fill})
		if err != nil {
			return err
		}
		if len(root.Tracks["fill"]) > 0 {
			e.Warn("root has keyframes on fill, which override this background; keyframe_clear removes them.")
		}
		root.Values = root.Values.With(values)
		e.Nodes.Put(model.Root, root)
	}
	if in.AssetID != "" {
		return setBackdrop(e, in.AssetID)
	}
	if backdrop := e.Composition().Backdrop; backdrop != "" {
		return e.Remove([]id.Node{backdrop})
	}
	return nil
}

func setBackdrop(e *edit.Edit, asset id.Asset) error {
	values, err := e.ParseProperties(property.ImageKind, property.Values{"asset_id": property.Text(asset)})
	if err != nil {
		return err
	}
	c := e.Composition()
	if node, exists := e.Nodes.Get(c.Backdrop); exists {
		node.Values = node.Values.With(values)
		e.Nodes.Put(node.ID, node)
		return nil
	}
	c.Backdrop = id.Next[id.Node](e.IDs)
	e.SetComposition(c)
	whole, on := property.Text("100%"), property.Flag(true)
	values = values.With(property.Values{"width": whole, "height": whole, "absolute": on, "fixed": on, "loop": on})
	var at flow.Position
	if children := e.Node(model.Root).Children; len(children) > 0 {
		at.Before = children[0]
	}
	return e.Insert(at, model.Node{ID: c.Backdrop, Kind: property.ImageKind, Name: "background", Values: values})
}

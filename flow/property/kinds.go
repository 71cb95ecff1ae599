package property

import (
	"reflect"
	"slices"
)

// Kind is a kind of node.
type Kind string

const (
	ContainerKind Kind = "container"
	TextKind      Kind = "text"
	ImageKind     Kind = "image"
	PathKind      Kind = "path"
	IconKind      Kind = "icon"
	PointerKind   Kind = "pointer"
	ChartKind     Kind = "chart"
	CodeKind      Kind = "code"
	CameraKind    Kind = "camera"
)

// declaration is a kind's groups of properties, and how it differs from what their tags say.
type declaration struct {
	kind     Kind
	doc      string
	groups   []reflect.Type
	defaults map[Name]string
	// aliases add to the common ones, and win over them.
	aliases map[Name]Name
}

func group[T any]() reflect.Type { return reflect.TypeFor[T]() }

// commonGroups are those of every node in the tree.
var commonGroups = []reflect.Type{
	group[Placement](), group[Rotating](), group[Transform](), group[Visibility](), group[Effects](), group[Masking](),
}

func inTree(own ...reflect.Type) []reflect.Type { return slices.Concat(own, commonGroups) }

var declarations = []declaration{
	{
		kind:    ContainerKind,
		doc:     "A box or an ellipse that may hold, clip and lay out other nodes.",
		groups:  inTree(group[Container](), group[Arrangement](), group[Filled](), group[Rounded](), group[Stroked]()),
		aliases: map[Name]Name{"background": "fill", "background_colour": "fill", "url": "title", "address": "title"},
	},
	{
		kind:     TextKind,
		doc:      "Words in one style or several, or a counter.",
		groups:   inTree(group[Typography](), group[Filled](), group[Stroked]()),
		defaults: map[Name]string{"fill": "text", "stroke_join": "round"},
		aliases: map[Name]Name{
			"size": "font_size", "weight": "font_weight", "font_family": "font", "family": "font", "content": "text", "fit": "text_fit",
			"align": "text_align", "alignment": "text_align", "tracking": "letter_spacing", "format": "number", "number_format": "number",
		},
	},
	{
		kind:    ImageKind,
		doc:     "An image or a video from the library.",
		groups:  inTree(group[Picture](), group[Rounded](), group[Stroked]()),
		aliases: map[Name]Name{"asset": "asset_id", "object_fit": "fit"},
	},
	{
		kind:     PathKind,
		doc:      "SVG path data, or a line, an arrow, an arc, a polygon or a star.",
		groups:   inTree(group[Figure](), group[Filled](), group[Stroked](), group[Rounded]()),
		defaults: map[Name]string{"fill": "accent", "stroke_width": "4"},
		aliases:  map[Name]Name{"path": "d", "points": "sides", "viewbox": "view_box"},
	},
	{
		kind:     IconKind,
		doc:      "A Lucide icon, drawn in lines of its fill.",
		groups:   inTree(group[Symbol](), group[Sized](), group[Filled](), group[Stroked]()),
		defaults: map[Name]string{"fill": "text", "stroke_cap": "round", "stroke_join": "round"},
	},
	{
		kind:     PointerKind,
		doc:      "A mouse pointer or a touch, whose tip is at x, y.",
		groups:   inTree(group[Cursor](), group[Sized](), group[Filled](), group[Stroked]()),
		defaults: map[Name]string{"size": "48", "fill": "#111111", "stroke": "#ffffff", "stroke_join": "round"},
		aliases:  map[Name]Name{"shape": "style", "kind": "style", "cursor": "style"},
	},
	{
		kind:   ChartKind,
		doc:    "Bars, lines, areas or a donut, with their axes and labels.",
		groups: inTree(group[Chart]()),
		aliases: map[Name]Name{
			"type": "kind", "chart_type": "kind", "colour": "colours", "fill": "colours", "palette": "colours",
			"format": "number", "number_format": "number", "value_format": "number",
			"show_values": "value_labels", "data_labels": "value_labels",
			"axes": "axis", "show_axis": "axis", "show_axes": "axis", "gridlines": "grid", "show_grid": "grid", "show_legend": "legend",
			"y_min": "min", "y_max": "max", "axis_min": "min", "axis_max": "max", "curved": "smooth", "label_colour": "text_colour",
		},
	},
	{
		kind:   CodeKind,
		doc:    "Source code in colour, on a card.",
		groups: inTree(group[Listing](), group[Filled](), group[Rounded](), group[Stroked]()),
		aliases: map[Name]Name{
			"text": "code", "source": "code", "lang": "language", "size": "font_size", "background": "fill",
			"show_line_numbers": "line_numbers", "tab_width": "tab_size",
			"focus_lines": "focus", "lines_in_focus": "focus", "lines": "focus", "highlight": "focus", "highlight_lines": "focus",
		},
	},
	{
		kind:    CameraKind,
		doc:     "The one camera, whose id is camera.",
		groups:  []reflect.Type{group[Lens](), group[Rotating]()},
		aliases: map[Name]Name{"x": "centre_x", "y": "centre_y", "scale": "zoom"},
	},
}

// commonAliases are the names that CSS, SVG and design tools use. One counts for each kind that has the property.
var commonAliases = map[Name]Name{
	"colour": "fill", "fill_colour": "fill", "gradient": "fill", "stroke_colour": "stroke", "border": "stroke", "border_colour": "stroke",
	"border_width": "stroke_width", "radius": "corner_radius", "border_radius": "corner_radius", "corners": "corner_radius",
	"w": "width", "h": "height", "left": "x", "top": "y", "rotate": "rotation", "angle": "rotation", "skew_x": "skew", "alpha": "opacity",
	"dashes": "dash", "dash_array": "dash", "stroke_dasharray": "dash", "stroke_dashoffset": "dash_offset",
	"cap": "stroke_cap", "line_cap": "stroke_cap", "stroke_linecap": "stroke_cap",
	"join": "stroke_join", "line_join": "stroke_join", "stroke_linejoin": "stroke_join", "stroke_miterlimit": "miter_limit",
	"backdrop_blur": "background_blur", "blend": "blend_mode", "mix_blend_mode": "blend_mode", "mask": "mask_id",
	"shadow_offset_x": "shadow_x", "shadow_offset_y": "shadow_y", "glow_radius": "glow_blur", "fixed_to_screen": "fixed",
	"direction": "layout", "mode": "layout", "spacing": "gap", "align_items": "align", "alignment": "align", "justify_content": "justify",
}

package nodes

import (
	"encoding/json"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
)

// shorthands are names that stand for several properties, where a kind has no property of that name.
var shorthands = map[property.Name]func(property.Value) (property.Values, error){
	"shadow":   expandShadow,
	"glow":     expandGlow,
	"size":     pair("width", "height"),
	"anchor":   expandAnchor,
	"centre":   pair("centre_x", "centre_y"),
	"center":   pair("centre_x", "centre_y"),
	"trim":     expandTrim,
	"position": pair("x", "y"),
	"overflow": func(given property.Value) (property.Values, error) {
		return property.Values{"clip": property.Flag(given.String() == "hidden" || given.String() == "clip")}, nil
	},
	"bold": func(on property.Value) (property.Values, error) {
		if isOff(on) {
			return property.Values{"font_weight": property.Number(400)}, nil
		}
		return property.Values{"font_weight": property.Number(700)}, nil
	},
}

// nestings are names under which properties may come as an object, with the prefix that they then get.
var nestings = map[property.Name]property.Name{
	"effects": "", "layout": "", "style": "", "shadow": "shadow_", "glow": "glow_", "trim": "trim_", "anchor": "anchor_",
	"centre": "centre_", "center": "centre_", "position": "", "number": "",
}

// expand replaces shorthands and objects with the properties that they stand for. What is given by its own name wins.
func expand(kind property.Kind, given property.Values) (property.Values, error) {
	expanded, plain := property.Values{}, property.Values{}
	for _, name := range given.Names() {
		value := given[name]
		prefix, nests := nestings[name]
		var members property.Values
		var err error
		switch {
		case nests && strings.HasPrefix(value.String(), "{") && json.Unmarshal([]byte(value.String()), &members) == nil:
			members, err = expandMembers(kind, prefix, members)
		case shorthands[name] != nil && kind.Lookup(name) == nil:
			members, err = shorthands[name](value)
		default:
			plain[name] = value
		}
		if err != nil {
			return nil, err
		}
		maps.Copy(expanded, members)
	}
	for name := range plain {
		if p := kind.Lookup(name); p != nil {
			delete(expanded, p.Name)
		}
	}
	maps.Copy(expanded, plain)
	return expanded, nil
}

func expandMembers(kind property.Kind, prefix property.Name, members property.Values) (property.Values, error) {
	prefixed := property.Values{}
	for name, value := range members {
		if _, nests := nestings[name]; nests && prefix == "" && shorthands[name] == nil && strings.HasPrefix(value.String(), "{") {
			return nil, fault.Invalid("%s cannot be inside another object; give it beside the other properties", name)
		}
		prefixed[prefix+name] = value
	}
	return expand(kind, prefixed)
}

func isOff(value property.Value) bool {
	return value.IsZero() || value.String() == "false" || value.String() == property.None || value.String() == "0"
}

// shadows are those that have names: the offset downwards, and the blur.
var shadows = map[string][2]float64{"small": {4, 12}, "soft": {16, 48}, "true": {16, 48}, "medium": {16, 48}, "large": {36, 100}}

// cssShadow is two to four lengths and a colour.
var cssShadow = regexp.MustCompile(`^((?:-?[\d.]+(?:px)?(?:\s+|$)){2,4})(.*)$`)

func expandShadow(given property.Value) (property.Values, error) {
	values := property.Values{"shadow_x": {}, "shadow_y": {}, "shadow_blur": {}, "shadow_spread": {}, "shadow_colour": {}}
	if isOff(given) {
		return values, nil
	}
	if size, named := shadows[given.String()]; named {
		values["shadow_y"] = property.Number(size[0])
		values["shadow_blur"] = property.Number(size[1])
		return values, nil
	}
	parts := cssShadow.FindStringSubmatch(strings.TrimSpace(given.String()))
	if parts == nil {
		return nil, fault.Invalid(`shadow cannot be %.80q; use small, soft, large, none, or CSS's form: "0 16 48 #0006"`, given)
	}
	for i, length := range strings.Fields(parts[1]) {
		values[[]property.Name{"shadow_x", "shadow_y", "shadow_blur", "shadow_spread"}[i]] = property.Text(length)
	}
	if parts[2] != "" {
		values["shadow_colour"] = property.Text(parts[2])
	}
	return values, nil
}

const defaultGlowBlur = 40

// expandGlow takes true, a blur or a colour.
func expandGlow(given property.Value) (property.Values, error) {
	switch text := given.String(); {
	case isOff(given):
		return property.Values{"glow_blur": {}, "glow_colour": {}}, nil
	case text == "true":
		return property.Values{"glow_blur": property.Number(defaultGlowBlur)}, nil
	case strings.Trim(text, "0123456789.px") == "":
		return property.Values{"glow_blur": given}, nil
	}
	return property.Values{"glow_colour": given}, nil
}

// pair is a shorthand for two properties, which takes one value for both or one for each.
func pair(first, second property.Name) func(property.Value) (property.Values, error) {
	return func(given property.Value) (property.Values, error) {
		switch items := splitList(given); len(items) {
		case 0:
			return property.Values{first: {}, second: {}}, nil
		case 1, 2:
			return property.Values{first: property.Text(items[0]), second: property.Text(items[len(items)-1])}, nil
		}
		return nil, fault.Invalid("%.80q cannot be read as %s and %s; give those by name", given, first, second)
	}
}

func splitList(given property.Value) []string {
	return strings.FieldsFunc(given.String(), func(r rune) bool { return strings.ContainsRune("[], \"\n\t", r) })
}

func expandAnchor(given property.Value) (property.Values, error) {
	if place, err := property.ContainerKind.Property("place").Parse(given, property.Theme{}); err == nil {
		if at, ok := property.Place(place.String()).Fraction(); ok {
			return property.Values{"anchor_x": property.Number(at.X), "anchor_y": property.Number(at.Y)}, nil
		}
	}
	return pair("anchor_x", "anchor_y")(given)
}

func expandTrim(given property.Value) (property.Values, error) {
	if len(splitList(given)) == 1 {
		return property.Values{"trim_end": given}, nil
	}
	return pair("trim_start", "trim_end")(given)
}

// withCounter takes a number other than 0, which is no sample of a format, as the value of a counter.
func withCounter(node model.Node, given property.Values) property.Values {
	value, err := strconv.ParseFloat(given["number"].String(), 64)
	if err != nil || value == 0 || given.Has("value") || node.Kind != property.TextKind {
		return given
	}
	given = withoutNames(given, "number")
	given["value"] = property.Number(value)
	if !node.Values.Has("number") && !given.Has("format", "number_format") {
		_, decimals, _ := strings.Cut(given["value"].String(), ".")
		given["number"] = property.Text(strings.TrimSuffix("0,0."+strings.Repeat("0", len(decimals)), "."))
	}
	return given
}

// exclusive are the pairs of properties of which one would hide the other.
var exclusive = map[property.Kind][2]property.Name{property.TextKind: {"text", "runs"}, property.PathKind: {"d", "shape"}}

// complete adds to some checked changes what they need in order to show: a colour alone would give no shadow.
func complete(node model.Node, changes property.Values) error {
	if both, ok := exclusive[node.Kind]; ok {
		for i, name := range both {
			if other := both[1-i]; changes.Has(name) && changes[name].String() != property.None {
				if changes[other].String() != "" && changes[other].String() != property.None {
					return fault.Invalid("give %s or %s, not both", both[0], both[1])
				}
				changes[other] = property.Value{}
				break
			}
		}
	}
	has := func(names ...property.Name) bool {
		return changes.Has(names...) || node.Values.Has(names...) || len(node.Tracks[names[0]]) > 0
	}
	if changes.Has("shadow_colour") && !has("shadow_blur", "shadow_x", "shadow_y", "shadow_spread") {
		changes["shadow_y"] = property.Number(shadows["soft"][0])
		changes["shadow_blur"] = property.Number(shadows["soft"][1])
	}
	if changes.Has("glow_colour") && !has("glow_blur") {
		changes["glow_blur"] = property.Number(defaultGlowBlur)
	}
	return nil
}

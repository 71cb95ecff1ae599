package flowlink

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"caskfilm/export/batch"
	"caskfilm/internal/fault"
	"caskfilm/internal/limit"
	"caskfilm/library"
	"caskfilm/timeline"
)

// ValuesArg gives some {{names}} their words.
type ValuesArg map[string]Words

// Words are a text, or a number as it was written.
type Words string

// UnmarshalJSON takes either.
func (w *Words) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(w)) == nil || json.Unmarshal(data, (*json.Number)(w)) == nil {
		return nil
	}
	return fault.Invalid("each of values is a text or a number, and %.40s is neither", data)
}

// Over returns a clip's values with these on top. It refuses a name that the asset's project does not have, and drops any that it has lost.
func (given ValuesArg) Over(earlier timeline.Values, asset library.Asset) (timeline.Values, error) {
	if len(given) == 0 {
		return earlier, nil
	}
	if asset.Media.Linked == nil {
		return nil, fault.Invalid("values fill the {{names}} of a Flow project, and this clip does not play one")
	}
	names, values := asset.Media.Linked.Names, timeline.Values{}
	for _, spelled := range slices.Sorted(maps.Keys(given)) {
		name := batch.NameOf(spelled)
		if _, twice := values[name]; twice {
			return nil, fault.Invalid("values has {{%s}} twice", name)
		}
		if !slices.Contains(names, name) {
			return nil, fault.New(fault.NotFound, "%s (%s) has no {{%.80s}}; %s", asset.Name, asset.ID, name, describeNames(names))
		}
		values[name] = string(given[spelled])
		if err := limit.CheckText("values."+name, values[name], limit.MaxStoredText); err != nil {
			return nil, err
		}
	}
	for _, name := range Unfilled(values, names) {
		if words, filled := earlier[name]; filled {
			values[name] = words
		}
	}
	return values, nil
}

func describeNames(names []string) string {
	if len(names) == 0 {
		return "none of its texts has a {{name}}"
	}
	return "it has " + listNames(names)
}

func listNames(names []string) string {
	return fault.List(names, 40, func(name string) string { return "{{" + name + "}}" })
}

// Unfilled lists those of some names that have no value.
func Unfilled(values timeline.Values, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, filled := values[name]
		return filled
	})
}

// UnfilledWarning says which of its project's names a clip leaves as they are written, or is empty.
func UnfilledWarning(clip timeline.Clip, names []string) string {
	unfilled := Unfilled(clip.Values, names)
	var texts []string
	for _, words := range clip.Values {
		texts = append(texts, words)
	}
	switch columns := batch.Columns(texts...); {
	case len(unfilled) > 0:
		return fmt.Sprintf("%s shows %s as written, until `values` or an export with data fills that", clip.ID, listNames(unfilled))
	case len(columns) > 0:
		return fmt.Sprintf("%s shows {{%s}} as it is written, since only an export with data fills it", clip.ID, columns[0])
	}
	return ""
}

// With returns the project with its names filled.
func (p Project) With(values timeline.Values) Project {
	p.Fill = batch.RowOf(values).Text
	return p
}

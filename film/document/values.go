package document

import (
	"maps"
	"slices"

	"caskfilm/common/documents"
	"caskfilm/export/batch"
	"caskfilm/film/flowlink"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
	"caskfilm/library"
	"caskfilm/timeline"
)

// values returns a clip's values as they are stored. One may have a name that its project has since lost, so none is refused for that.
func (b builder) values(clip timeline.Clip) (timeline.Values, error) {
	if len(clip.Values) == 0 {
		return nil, nil
	}
	if asset, _ := b.Assets.Get(clip.Asset); asset.Media.Linked == nil {
		return nil, fault.Invalid("values fill the {{names}} of a Flow project, and this clip does not play one")
	}
	values := normalized(clip.Values)
	return values, documents.InvalidIf(len(values) < len(clip.Values), "values has one name twice, in two spellings")
}

func normalized(given timeline.Values) timeline.Values {
	values := timeline.Values{}
	for spelled, words := range given {
		values[batch.NameOf(spelled)] = words
	}
	return values
}

// linkedNames lists the {{names}} in each of the Flow projects that can be read.
func (d Document) linkedNames() map[id.Asset][]string {
	names := map[id.Asset][]string{}
	for _, asset := range d.Assets {
		if path := library.FileOf(asset.Path); library.IsProjectFile(path) {
			if project, err := flowlink.Read(path); err == nil {
				names[asset.ID] = project.Names()
			}
		}
	}
	return names
}

// fillValues has a function rewrite the values of every clip on a video track, in place.
func (d Document) fillValues(words func(string) string) (err error) {
	names := d.linkedNames()
	for _, film := range d.Timelines {
		for _, track := range film.Tracks {
			for i, clip := range track.Clips {
				if track.Kind != timeline.Video || clip.Hidden {
					continue
				}
				if track.Clips[i].Values, err = filledValues(clip.Values, names[clip.Asset], words); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// filledValues lets a name that has no value stand for itself, so that it takes the column of that name.
func filledValues(given timeline.Values, names []string, words func(string) string) (timeline.Values, error) {
	values := timeline.Values{}
	maps.Copy(values, given)
	for _, name := range flowlink.Unfilled(normalized(given), names) {
		values[name] = "{{" + name + "}}"
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		values[name] = words(values[name])
		if err := limit.CheckText("the value of {{"+name+"}}", values[name], limit.MaxStoredText); err != nil {
			return nil, err
		}
	}
	return values, nil
}

package assets

import (
	"strings"

	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
)

// LabelArgs are what people and agents write on media. What is left out stays as it is.
type LabelArgs struct {
	Name *string  `json:"name,omitempty"`
	Tags []string `json:"tags,omitempty" doc:"Replaces all its tags."`
	Note *string  `json:"note,omitempty" max:"2000"`
}

const maxTags = 50

// Label names, tags and annotates media.
func Label(e *edit.Edit, set edit.AssetsArg, labels LabelArgs) error {
	names, err := set.All()
	if err != nil {
		return err
	}
	assets, err := e.FindAssets(names)
	switch {
	case err != nil:
		return err
	case labels.Name == nil && labels.Tags == nil && labels.Note == nil:
		return fault.Invalid("give name, tags or note")
	case labels.Name != nil && session.CheckName(*labels.Name) != nil:
		return session.CheckName(*labels.Name)
	case len(labels.Tags) > maxTags:
		return fault.New(fault.OutOfRange, "a file has at most %d tags", maxTags)
	}
	var tags []string
	for _, tag := range labels.Tags {
		tag = strings.TrimSpace(tag)
		if tag != "" && !hasTag(tags, tag) {
			tags = append(tags, tag)
		}
	}
	for _, asset := range assets {
		if labels.Name != nil {
			asset.Name = strings.TrimSpace(*labels.Name)
		}
		if labels.Tags != nil {
			asset.Tags = tags
		}
		if labels.Note != nil {
			asset.Note = *labels.Note
		}
		e.Assets.Put(asset.ID, asset)
	}
	return nil
}

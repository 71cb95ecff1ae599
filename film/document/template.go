package document

import (
	"fmt"
	"iter"
	"slices"

	"caskfilm/common/documents"
	"caskfilm/internal/lists"
	"caskfilm/library"
)

func clipsOf(films ...Timeline) iter.Seq[*Clip] {
	return func(yield func(*Clip) bool) {
		for _, film := range films {
			for _, track := range film.Tracks {
				for i := range track.Clips {
					if !yield(&track.Clips[i]) {
						return
					}
				}
			}
		}
	}
}

// Filled returns a copy in which one function has rewritten the words of each title and each value,
// and another has given each asset its path.
func (d Document) Filled(words func(string) string, pathOf func(library.Asset) string) (Document, error) {
	d.Assets = lists.Map(d.Assets, func(asset Asset) Asset {
		if path := pathOf(asset.Asset); path != asset.Path { // of the old file only its place is kept, which is never overwritten
			asset.replaces = new(asset.Asset)
			asset.Location = library.Location{Path: path, Origin: asset.Path}
			if len(asset.Modifiers.Redactions()) == 0 { // or else it must be the same recording
				asset.Fingerprint, asset.Media = library.Fingerprint{}, library.Media{}
			}
			asset.Offline, asset.Provenance, asset.Transcript = nil, nil, nil
		}
		return asset
	})
	d.Timelines = lists.Map(d.Timelines, func(film Timeline) Timeline {
		film.Tracks = lists.Map(film.Tracks, func(track Track) Track { return Track{track.Track, slices.Clone(track.Clips)} })
		return film
	})
	if err := d.fillValues(words); err != nil {
		return d, err
	}
	for clip := range clipsOf(d.Timelines...) {
		if clip.Title == nil {
			continue
		}
		title := *clip.Title
		title.Text = words(title.Text)
		if title.Subtitle != nil {
			title.Subtitle = new(words(*title.Subtitle))
		}
		if err := documents.CheckTexts(title); err != nil {
			return d, fmt.Errorf("the title %.40q cannot be filled: %w", clip.Title.Text, err)
		}
		clip.Title = &title
	}
	return d, nil
}

package document

import (
	"cmp"

	"caskfilm/captions"
	"caskfilm/common/documents"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/timeline"
)

// Read reads the document at an absolute path. It may have comments and trailing commas.
func Read(path string) (Document, error) {
	d, from, err := documents.Read(path, parse)
	if err != nil {
		return d, err
	}
	d.Name = from.NameOr(d.Name)
	d.normalize(from.Folder)
	return d, nil
}

// dialect is Film's.
var dialect = documents.Dialect{
	Program: "caskfilm", Version: Version, Choices: Choices, SetDefaults: setDefaults, Validate: validate,
	MaxDepth: 100, MaxListLength: captions.MaxWords, MinSpeed: timeline.MinSpeed, MaxSpeed: timeline.MaxSpeed,
}

func parse(data []byte) (d Document, err error) {
	d.ids, err = dialect.Parse(data, &d)
	return d, err
}

// normalize makes paths absolute, gives timelines their ids, and lists the files that clips name only by their paths.
func (d *Document) normalize(folder string) {
	listed := map[string]id.Asset{}
	for i := range d.Assets {
		asset := &d.Assets[i]
		asset.Asset = documents.LocateAsset(asset.Asset, folder, d.ids)
		listed[library.FileOf(asset.Path)] = asset.ID
	}
	for i := range d.Timelines {
		film := &d.Timelines[i]
		film.ID = documents.IDOrNext(film.ID, d.ids)
		if i == 0 {
			film.Name = cmp.Or(film.Name, "Main")
		}
		film.Name = cmp.Or(film.Name, string(film.ID))
	}
	for clip := range clipsOf(d.Timelines...) {
		if clip.Asset == "" || documents.IsID(clip.Asset) {
			continue
		}
		path := documents.Absolute(folder, string(clip.Asset))
		file := library.FileOf(path)
		if listed[file] == "" {
			listed[file] = id.Next[id.Asset](d.ids)
			d.Assets = append(d.Assets, Asset{Asset: library.Asset{ID: listed[file], Location: library.Location{Path: path}}})
		}
		clip.Asset = listed[file]
	}
}

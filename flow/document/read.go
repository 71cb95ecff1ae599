package document

import (
	"reflect"
	"slices"

	"caskfilm/common/documents"
	"caskfilm/flow"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/anim"
)

// Read reads the document at an absolute path. It may have comments and trailing commas.
func Read(path string) (Document, error) {
	d, from, err := documents.Read(path, parse)
	if err != nil {
		return d, err
	}
	d.Name = from.NameOr(d.Name)
	for i, asset := range d.Assets {
		d.Assets[i].Asset = documents.LocateAsset(asset.Asset, from.Folder, d.ids)
	}
	return d, nil
}

func parse(data []byte) (d Document, err error) {
	d.ids, err = dialect.Parse(data, &d)
	return d, err
}

var dialect = documents.Dialect{
	Program: "caskflow", Version: Version, SetDefaults: setDefaults, Validate: validate,
	SharedIDs:     []string{id.Animation("").Kind()},
	MaxDepth:      2*flow.MaxDepth + 10, // each level is an object in a list
	MaxListLength: flow.MaxNodes,
	Choices: map[reflect.Type][]string{
		reflect.TypeFor[property.Kind]():      words(property.Kinds()),
		reflect.TypeFor[model.Role]():         words(model.Roles),
		reflect.TypeFor[library.Kind]():       words(append(slices.Clip(library.Kinds), library.Lottie)),
		reflect.TypeFor[library.FieldOrder](): words(library.FieldOrders),
		reflect.TypeFor[library.Gamut]():      words(library.Gamuts),
		reflect.TypeFor[library.Matrix]():     words(append([]library.Matrix{library.RGB}, library.Matrices...)),
		reflect.TypeFor[library.Transfer]():   words(library.Transfers),
	},
}

func words[T ~string](choices []T) []string {
	return lists.Map(choices, func(choice T) string { return string(choice) })
}

// setDefaults gives a value its defaults, before it is read.
func setDefaults(value any) {
	switch v := value.(type) {
	case *Document:
		v.Composition = model.NewComposition()
	case *model.Tempo:
		v.BeatsPerBar = 4
	case *model.Sound:
		v.Role = model.Music
	case *Animation:
		v.Kind = model.PresetOperation
	}
}

// validate refuses what needs nothing else of the document in order to be judged. The rest is for [Document.Build].
func validate(value any) (err error) {
	switch v := value.(type) {
	case *Asset:
		return documents.InvalidIf(v.Path == "", "it needs a path")
	case *library.Media:
		return documents.CheckMedia(*v)
	case *property.Theme:
		*v, err = property.DefaultTheme().With(*v)
	case *anim.Easing:
		*v, err = anim.ParseEasing(string(*v))
	case *model.Tempo:
		return documents.InvalidIf(v.BPM == 0, "it needs a bpm")
	case *model.Marker:
		return documents.InvalidIf(v.Name == "", "it needs a name")
	case *model.Sound:
		return documents.InvalidIf(v.Asset == "", "it needs an asset")
	case *model.Take:
		return documents.InvalidIf(v.Asset == "" || v.Cost < 0, "it needs an asset, and cannot have a negative cost")
	case *Node:
		return documents.InvalidIf(v.Kind == "" || v.Kind == property.CameraKind, "it needs a kind, other than camera")
	}
	return err
}

package film

import (
	"reflect"

	"caskfilm/canvas"
	"caskfilm/export/preset"
	"caskfilm/film/assets"
	"caskfilm/film/document"
	"caskfilm/film/edit"
	"caskfilm/film/effects"
	"caskfilm/film/generate"
	"caskfilm/generation"
	"caskfilm/internal/limit"
	"caskfilm/internal/money"
	"caskfilm/library"
	"caskfilm/mcp/host"
	"caskfilm/media/draw"
	"caskfilm/media/effect"
	"caskfilm/scenes/camerawork"
	"caskfilm/scenes/presets"
	"caskfilm/timeline"
)

// A document holds every stored type, so its fields are all those that a like tag can name.
var types = host.Types{Schemas: schemas, Stored: limit.CatalogOf(reflect.TypeFor[document.Document]())}

// schemas are those that reflection cannot work out.
var schemas = withStoredChoices(map[reflect.Type]host.Schema{
	reflect.TypeFor[edit.Seconds]():          {Type: "number"},
	reflect.TypeFor[money.Amount]():          {Type: "number"},
	reflect.TypeFor[generation.Kind]():       host.Enum(generation.Kinds),
	reflect.TypeFor[generate.EstimateKind](): host.Enum(generate.EstimateKinds()),
	reflect.TypeFor[canvas.Layout]():         host.Enum(canvas.Layouts()),
	reflect.TypeFor[draw.Format]():           host.Enum(draw.Formats),
	reflect.TypeFor[preset.Name]():           host.Enum(preset.Names()),
	reflect.TypeFor[assets.SortOrder]():      host.Enum(assets.SortOrders),
	reflect.TypeFor[library.Matrix]():        host.Enum(library.Matrices),
	reflect.TypeFor[timeline.Layout]():       host.Enum(timeline.Layouts),
	reflect.TypeFor[effects.Alignment]():     host.Enum(effects.Alignments),
	reflect.TypeFor[edit.Vec3]():             {Type: "array", Items: &host.Schema{Type: "number"}},
	reflect.TypeFor[presets.Name]():          host.Enum(presets.Names()),
	reflect.TypeFor[camerawork.Framing]():    host.Enum(camerawork.Framings),
	reflect.TypeFor[camerawork.MoveKind]():   host.Enum(camerawork.MoveKinds),
	reflect.TypeFor[effect.Motion]():         host.Enum(append(effect.Motions(), edit.NoMotion)),
	reflect.TypeFor[effect.MediaType]():      host.Enum([]effect.MediaType{effect.Picture, effect.Sound}),
})

func withStoredChoices(own map[reflect.Type]host.Schema) map[reflect.Type]host.Schema {
	for of, values := range document.Choices {
		if _, differs := own[of]; !differs {
			own[of] = host.Enum(values)
		}
	}
	return own
}

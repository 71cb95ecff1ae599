package flow

import (
	"reflect"

	"caskfilm/flow/animations"
	"caskfilm/flow/assets"
	"caskfilm/flow/cameras"
	"caskfilm/flow/chart"
	"caskfilm/flow/edit"
	"caskfilm/flow/generate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/nodes"
	"caskfilm/flow/property"
	"caskfilm/internal/limit"
	"caskfilm/internal/money"
	"caskfilm/library"
	"caskfilm/mcp/host"
)

// stored has the entities whose fields a like tag can name.
type stored struct {
	Composition model.Composition
	Node        model.Node
	Operation   model.Operation
	Sound       model.Sound
}

var types = host.Types{Schemas: schemas, Stored: limit.CatalogOf(reflect.TypeFor[stored]())}

// schemas are those that reflection cannot work out.
var schemas = map[reflect.Type]host.Schema{
	reflect.TypeFor[edit.Seconds]():      {Type: "number"},
	reflect.TypeFor[animations.Spot]():   host.Scalar(),
	reflect.TypeFor[model.Direction]():   loosely(model.Directions),
	reflect.TypeFor[model.Order]():       loosely(model.Orders),
	reflect.TypeFor[model.TextUnit]():    loosely(model.TextUnits),
	reflect.TypeFor[motion.Action]():     loosely(motion.Actions),
	reflect.TypeFor[motion.Move]():       loosely(cameras.Moves()),
	reflect.TypeFor[property.Value]():    host.Scalar(),
	reflect.TypeFor[chart.DecimalMark](): host.Enum([]chart.DecimalMark{chart.Point, chart.Comma}),
	reflect.TypeFor[nodes.Edge]():        host.Enum(nodes.Edges),
	reflect.TypeFor[nodes.Axis]():        host.Enum(nodes.Axes),
	reflect.TypeFor[nodes.Side]():        host.Enum(nodes.Sides),
	reflect.TypeFor[library.Kind]():      host.Enum(assets.Kinds),
	reflect.TypeFor[model.Role]():        host.Enum(model.Roles),
	reflect.TypeFor[generate.Kind]():     host.Enum(generate.Kinds),
	reflect.TypeFor[money.Amount]():      {Type: "number"},
	reflect.TypeFor[property.Kind]():     host.Enum(property.Kinds()),
}

// loosely lists some choices, but leaves it to the tool to check them, since it takes synonyms too.
func loosely[T ~string](choices []T) host.Schema {
	schema := host.Scalar()
	schema.Enum = host.Enum(choices).Enum
	return schema
}

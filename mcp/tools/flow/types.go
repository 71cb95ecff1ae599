package flow

import (
	"reflect"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/nodes"
	"caskfilm/flow/property"
	"caskfilm/internal/limit"
	"caskfilm/mcp/host"
)

// stored has the entities whose fields a like tag can name.
type stored struct {
	Composition model.Composition
	Node        model.Node
	Sound       model.Sound
}

var types = host.Types{Schemas: schemas, Stored: limit.CatalogOf(reflect.TypeFor[stored]())}

// schemas are those that reflection cannot work out.
var schemas = map[reflect.Type]host.Schema{
	reflect.TypeFor[edit.Seconds]():   {Type: "number"},
	reflect.TypeFor[property.Value](): host.Scalar(),
	reflect.TypeFor[nodes.Edge]():     host.Enum(nodes.Edges),
	reflect.TypeFor[nodes.Axis]():     host.Enum(nodes.Axes),
	reflect.TypeFor[nodes.Side]():     host.Enum(nodes.Sides),
	reflect.TypeFor[property.Kind]():  host.Enum(property.Kinds()),
}

package flow

import (
	"strings"

	"caskfilm/flow/edit"
	"caskfilm/flow/property"
	"caskfilm/mcp/host"
)

// withProperties lets a tool take properties as arguments of their own, which it gets in its properties argument.
// Its schema lists some of a kind's, and the names in otherArguments.
func withProperties(kind property.Kind, listed string, declared tool) tool {
	return func(e *edit.Editor) host.Tool {
		t := declared(e)
		t.Input.Gather("properties")
		for name := range strings.FieldsSeq(listed) {
			schema, isOther := otherArguments[name]
			if !isOther {
				schema = schemaOf(kind.Property(property.Name(name)))
			}
			t.Input.List(name, schema)
		}
		return t
	}
}

// otherArguments are set as properties are.
var otherArguments = map[string]host.Schema{
	"name":   {Type: "string", Description: "Stands for its id while no other node has it."},
	"start":  {Type: "string", Description: "When it first shows: seconds, a marker or a beat."},
	"end":    {Type: "string", Description: "When it is gone. By default never."},
	"shadow": {Type: "string", Description: `small, soft, large, none, or as in CSS: "0 16 48 #0006".`},
	"glow":   {Type: "string", Description: "A colour or a blur, or none."},
}

func schemaOf(p *property.Property) host.Schema {
	schema := host.Schema{Type: "string", Description: p.Doc}
	switch p.Type {
	case property.NumberType, property.IntegerType, property.FlagType:
		schema.Type = string(p.Type)
	case property.ChoiceType:
		schema.Enum = p.Choices
	case property.RunsType:
		schema.Type = "array"
		schema.Items = &host.Schema{Type: "object"}
	}
	if usual := p.Default.String(); usual != "" && usual != "0" && usual != "false" && usual != property.None {
		schema.Description += " Default: " + usual + "."
	}
	return schema
}

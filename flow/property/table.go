package property

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"caskfilm/internal/fault"
	"caskfilm/internal/lists"
)

// table is what reflection finds of one kind.
type table struct {
	declaration
	properties []*Property
	byName     map[Name]*Property
	// defaults has all of a new node's properties but the themed ones, whose defaults depend on the theme.
	defaults Set
	themed   []*Property
}

// tables are made on first use, so that a program which links Flow does not start slower for it.
var tables = map[Kind]func() *table{}

func init() {
	for _, declared := range declarations {
		tables[declared.kind] = sync.OnceValue(func() *table { return newTable(declared) })
	}
}

// zeroDefaults are the defaults of fields that declare none.
var zeroDefaults = map[Type]string{NumberType: "0", IntegerType: "0", FlagType: "false"}

func newTable(declared declaration) *table {
	t := &table{declaration: declared, byName: map[Name]*Property{}}
	for _, groupType := range declared.groups {
		group, _ := reflect.TypeFor[Set]().FieldByName(groupType.Name())
		for field := range groupType.Fields() {
			p := newProperty(group, field)
			t.properties = append(t.properties, p)
			t.byName[p.Name] = p
			t.setDefault(p, cmp.Or(declared.defaults[p.Name], field.Tag.Get("default"), zeroDefaults[p.Type]))
		}
	}
	return t
}

func (t *table) setDefault(p *Property, text string) {
	if text == "" {
		return
	}
	theme := DefaultTheme()
	value, err := p.Parse(Text(text), theme)
	if err != nil {
		panic("property: the default of " + err.Error())
	}
	p.Default = value
	if theme.Colours[text] != "" || theme.Fonts[text] != "" {
		t.themed = append(t.themed, p)
	} else {
		p.Assign(&t.defaults, value, theme)
	}
}

// Kinds lists the kinds of node.
func Kinds() []Kind { return lists.Map(declarations, func(d declaration) Kind { return d.kind }) }

// Known reports whether there is such a kind. Its other methods need one that is.
func (k Kind) Known() bool { return tables[k] != nil }

// Doc says what the kind is for.
func (k Kind) Doc() string { return tables[k]().doc }

// Properties lists the kind's own, and then the common ones. The list must not be changed.
func (k Kind) Properties() []*Property { return tables[k]().properties }

// Property returns the one with exactly this name, or nil.
func (k Kind) Property(name Name) *Property { return tables[k]().byName[name] }

// Common reports whether every node in the tree has the property.
func (p *Property) Common() bool {
	return slices.ContainsFunc(commonGroups, func(group reflect.Type) bool { return group.Name() == p.Group })
}

var camelHump = regexp.MustCompile(`([a-z])([A-Z])`)

// Lookup returns the property that a user means by a name, which may be an alias or spelled another way, or nil.
func (k Kind) Lookup(name Name) *Property {
	t := tables[k]()
	if p := t.byName[name]; p != nil {
		return p
	}
	name = Name(respell(camelHump.ReplaceAllString(string(name), "${1}_$2")))
	return cmp.Or(t.byName[name], t.byName[t.aliases[name]], t.byName[commonAliases[name]])
}

const (
	useAPreset = "animation_apply_preset animates a node once it has been added"
	useAnAsset = "library_import takes a file, and gives the asset_id for node_add_image"
)

// remedies answer names that are often guessed, and for which the nearest spelling would be no help.
var remedies = map[Name]string{
	"animation": useAPreset, "animations": useAPreset, "preset": useAPreset, "enter": useAPreset, "exit": useAPreset,
	"path": useAnAsset, "src": useAnAsset, "file": useAnAsset,
	"keyframes": "keyframe_set gives a node keyframes once it has been added",
	"position":  "use x and y, or place",
	"z_index":   "later children are in front, and node_reparent changes their order",
	"margin":    "use the parent's gap or padding, or x and y as offsets",
}

// Find is Lookup with an error that says what would work.
func (k Kind) Find(name Name) (*Property, error) {
	if p := k.Lookup(name); p != nil {
		return p, nil
	}
	nearest, _ := fault.Nearest(name, slices.Values(slices.Sorted(maps.Keys(tables[k]().byName))))
	owners := slices.DeleteFunc(Kinds(), func(other Kind) bool { return other.Property(name) == nil })
	if len(owners) > 0 {
		return nil, fault.Invalid("%s is a property of %s nodes, not of %s nodes; node_catalog lists each kind's", name, joinNames(owners), k)
	}
	if remedy := remedies[name]; remedy != "" {
		return nil, fault.Invalid("%s nodes have no property %q; %s", k, name, remedy)
	}
	return nil, fault.Invalid("%s nodes have no property %.80q; the nearest is %s, and node_catalog lists them all", k, name, nearest)
}

// Parse checks properties as a user gave them, and returns them under their real names as they are stored. A zero Value stays.
func (k Kind) Parse(given Values, theme Theme) (Values, error) {
	parsed, spelled := Values{}, map[Name]Name{}
	for _, name := range given.Names() {
		p, err := k.Find(name)
		if err != nil {
			return nil, err
		}
		value := given[name]
		if !value.IsZero() {
			if value, err = p.Parse(value, theme); err != nil {
				return nil, err
			}
		}
		if other, twice := spelled[p.Name]; twice && parsed[p.Name] != value {
			return nil, fault.Invalid("%s and %s both set %s; give one", other, name, p.Name)
		}
		parsed[p.Name] = value
		spelled[p.Name] = name
	}
	return parsed, nil
}

// Resolve returns the kind's defaults with some stored values over them.
func (k Kind) Resolve(values Values, theme Theme) Set {
	t := tables[k]()
	set := t.defaults
	for _, p := range t.themed {
		if !values.Has(p.Name) {
			p.Assign(&set, p.Default, theme)
		}
	}
	k.Assign(&set, values, theme)
	return set
}

// Assign puts some stored values in a set.
func (k Kind) Assign(set *Set, values Values, theme Theme) {
	for name, value := range values {
		k.Property(name).Assign(set, value, theme)
	}
}

func joinNames[T ~string](names []T) string {
	return strings.Join(lists.Map(names, func(name T) string { return string(name) }), ", ")
}

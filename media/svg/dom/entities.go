package dom

import (
	"encoding/xml"
	"html"
	"maps"
	"regexp"
	"strings"

	"caskfilm/internal/fault"
)

// maxEntity is the most bytes in one entity, with those inside it.
const maxEntity = 64 << 10

var (
	entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.:-]+)\s+("[^"]*"|'[^']*')`)
	entityReference   = regexp.MustCompile(`&[\w.:-]+;`)
)

// entitiesOf reads the entities that a DOCTYPE defines in place, as Illustrator's does. One that names a file is never read.
func (d *Document) entitiesOf(doctype, text []byte) (map[string]string, error) {
	declarations := entityDeclaration.FindAllSubmatch(doctype, -1)
	if declarations == nil {
		return xml.HTMLEntity, nil
	}
	entities, added := maps.Clone(xml.HTMLEntity), 0
	defer func() { d.Growth += added }()
	for _, declaration := range declarations {
		name, quoted := string(declaration[1]), string(declaration[2])
		if strings.Contains(quoted, "<") {
			return nil, fault.New(fault.BadMedia, "its entity %.40q holds elements, and only those that hold text can be read", name)
		}
		length := len(quoted)
		value := entityReference.ReplaceAllStringFunc(quoted[1:len(quoted)-1], func(reference string) string {
			inner, known := entities[reference[1:len(reference)-1]]
			if length += len(inner); !known || length > maxEntity {
				return reference
			}
			return inner
		})
		if length > maxEntity {
			return nil, fault.New(fault.OutOfRange, "its entity %.40q is longer than %d bytes, which is the limit", name, maxEntity)
		}
		entities[name] = html.UnescapeString(value)
		if added += length; added > MaxBytes {
			return nil, errEntities
		}
	}
	for rest := string(text); ; {
		_, after, found := strings.Cut(rest, "&")
		if !found {
			return entities, nil
		}
		if end := strings.IndexAny(after, ";&"); end >= 0 {
			added += len(entities[after[:end]])
		}
		if rest = after; added > MaxBytes {
			return nil, errEntities
		}
	}
}

var errEntities = fault.New(fault.OutOfRange, "its entities add more than %d MB, which is the limit", MaxBytes>>20)

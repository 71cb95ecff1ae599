// Package documents reads and writes an app's project as JSON for people: with times in seconds, with comments and trailing commas,
// and with errors that give their line and path. It goes by the json, min and max tags of the stored types. An omit tag on an embedded
// one names its fields that follow from where it stands in the document.
package documents

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
	"caskfilm/internal/textfile"
)

const (
	// Extension is that of a document's file.
	Extension = ".json"
	// MaxFileBytes is the largest that is read.
	MaxFileBytes = 64 << 20
)

// Dialect is one app's kind of document.
type Dialect struct {
	// Program names the field that has the format's Version.
	Program string
	Version int
	// Choices has the values of each type of text that has only a few.
	Choices map[reflect.Type][]string
	// SetDefaults is given a pointer to each value before that is read, and Validate afterwards.
	SetDefaults func(value any)
	Validate    func(value any) error
	// SharedIDs are the kinds of id that several things may have.
	SharedIDs []string

	// MaxDepth counts brackets. MaxListLength is for a list that declares no limit.
	MaxDepth, MaxListLength int
	MinSpeed, MaxSpeed      float64
}

// Parse fills the document that a pointer leads to, and returns the highest id of each kind that it mentions.
func (d Dialect) Parse(data []byte, document any) (id.Counters, error) {
	text, err := textfile.Read(bytes.NewReader(data))
	if err != nil {
		return nil, fault.Invalid("it is not UTF-8; save it again as that")
	}
	if err := checkSize(text, d.MaxDepth); err != nil {
		return nil, err
	}
	tree, err := hujson.Parse([]byte(text))
	if err != nil {
		return nil, fault.Invalid("it is not JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	version := tree.Find("/" + d.Program)
	if version == nil {
		return nil, fault.Invalid(`it is not a %s document, which begins {%[1]q: %d`, d.Program, d.Version)
	}
	if number(*version) != strconv.Itoa(d.Version) {
		return nil, fault.New(fault.TooNew, "it has format %.20s, and this %s reads format %d", []byte(literal(*version)), d.Program, d.Version)
	}
	reader := &decoder{Dialect: d, ids: id.Counters{}, usedIDs: map[string]bool{}}
	err = reader.decode(tree, reflect.ValueOf(document).Elem(), limit.Range{})
	if wrong, ok := errors.AsType[*pathError](err); ok {
		err = fmt.Errorf("line %d: %w", strings.Count(text[:wrong.offset], "\n")+1, err)
	}
	return reader.ids, err
}

// textAndComments are where a bracket means nothing.
var textAndComments = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|//.*|/\*(?s:.*?)(?:\*/|$)`)

// checkSize keeps the parser, which is recursive, from running out of stack or memory.
func checkSize(text string, maxDepth int) error {
	const maxValues = 4_000_000
	depth, values := 0, 0
	for _, mark := range textAndComments.ReplaceAllLiteralString(text, "") {
		switch mark {
		case '[', '{':
			depth++
			if depth > maxDepth {
				return fault.Invalid("its brackets are nested over %d deep", maxDepth)
			}
		case ']', '}':
			depth--
		}
		if mark == ',' || mark == '[' || mark == '{' {
			values++
			if values > maxValues {
				return fault.New(fault.OutOfRange, "it has over %d values, which is the limit", maxValues)
			}
		}
	}
	return nil
}

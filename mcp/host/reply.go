package host

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// reply turns an answer into a result: JSON as text and as structured content, or a picture with its JSON beside it.
func reply(answer any) (*mcp.CallToolResult, error) {
	encoded, err := encode(answer)
	if err != nil {
		return nil, err
	}
	text := &mcp.TextContent{Text: string(encoded)}
	if picture, ok := answer.(ImageAnswer); ok {
		mime, data := picture.Image()
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.ImageContent{MIMEType: mime, Data: data}, text}}, nil
	}
	return &mcp.CallToolResult{Content: []mcp.Content{text}, StructuredContent: json.RawMessage(text.Text)}, nil
}

// encode leaves <, > and & as they are, since an agent reads the text.
func encode(answer any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(answer)
	return bytes.TrimSpace(buffer.Bytes()), err
}

// Joined is an answer with the fields of two structs. It stands in for embedding, which a type parameter does not allow.
type Joined[A, B any] struct {
	First  A
	Second B
}

func (Joined[A, B]) parts() (first, second reflect.Type) {
	return reflect.TypeFor[A](), reflect.TypeFor[B]()
}

type joined interface {
	parts() (first, second reflect.Type)
}

// MarshalJSON writes one object, with First's fields and then Second's.
func (j Joined[A, B]) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for _, part := range []any{j.First, j.Second} {
		object, err := encode(part)
		if err != nil {
			return nil, err
		}
		if inner := object[1 : len(object)-1]; len(inner) > 0 {
			members = append(members, inner)
		}
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

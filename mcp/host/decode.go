package host

import (
	"bytes"
	"encoding/json"
)

// decodeLevel decodes JSON, but leaves the objects and lists inside it as they were sent. One that no schema looks into
// then reaches its tool with its members in order, as {"Jan": 3, "Feb": 5} must.
func decodeLevel(raw []byte) (value any, err error) {
	switch start := bytes.TrimSpace(raw); {
	case bytes.HasPrefix(start, []byte("{")):
		var members map[string]inner
		err = json.Unmarshal(raw, &members)
		object := make(map[string]any, len(members))
		for name, member := range members {
			object[name] = member.value
		}
		return object, err
	case bytes.HasPrefix(start, []byte("[")):
		var items []inner
		err = json.Unmarshal(raw, &items)
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = item.value
		}
		return list, err
	}
	err = json.Unmarshal(raw, &value)
	return value, err
}

// inner is a scalar, or else a json.RawMessage.
type inner struct{ value any }

func (i *inner) UnmarshalJSON(raw []byte) error {
	if raw[0] == '{' || raw[0] == '[' {
		i.value = json.RawMessage(bytes.Clone(raw))
		return nil
	}
	return json.Unmarshal(raw, &i.value)
}

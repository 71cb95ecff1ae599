package generation

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"

	"caskfilm/internal/money"
	"caskfilm/media/mediatime"
)

// Task is a request with its model and provider as they were when it was quoted. It is plain data, and holds no key.
type Task struct {
	Provider Provider `json:"provider"`
	Model    Model    `json:"model"`
	Request  Request  `json:"request"`
}

// Price returns what the task costs.
func (t Task) Price() money.Amount { return t.Model.Price.Of(t.Request) }

// Endpoint returns the model's name at the provider.
func (t Task) Endpoint() string {
	endpoint, _ := t.Model.endpointFor(t.Request)
	return endpoint.Name
}

// Fields go into the body of a request. A value of just $name stands for that part of the request in its own type,
// and ${name} for it within text. A field whose part the request lacks is left out.
type Fields map[string]any

var variables = []string{"prompt", "seconds", "milliseconds", "aspect", "size", "seed", "voice", "language"}

// usedVariables lists the variables in some fields.
func (f Fields) usedVariables() (names []string) {
	for _, value := range f {
		if text, ok := value.(string); ok {
			os.Expand(text, func(name string) string {
				names = append(names, name)
				return ""
			})
		}
	}
	return names
}

// Fields returns what the model's entry says to send. The links are where the request's inputs have been put, if they have.
func (t Task) Fields(links []string) Fields {
	endpoint, _ := t.Model.endpointFor(t.Request)
	values, filled := t.values(links), Fields{}
	maps.Copy(filled, t.Model.Send)
	maps.Copy(filled, endpoint.Send)
	for field, value := range filled {
		text, isText := value.(string)
		if !isText {
			continue
		}
		if slices.ContainsFunc(Fields{field: text}.usedVariables(), func(name string) bool { return values[name] == nil }) {
			delete(filled, field)
		} else if name, alone := strings.CutPrefix(text, "$"); alone && values[name] != nil {
			filled[field] = values[name]
		} else {
			filled[field] = os.Expand(text, func(name string) string { return FormatField(values[name]) })
		}
	}
	return filled
}

func (t Task) values(links []string) map[string]any {
	r := t.Request
	values := map[string]any{
		"prompt":   r.Prompt,
		"aspect":   string(r.Aspect),
		"size":     t.Model.Sizes[r.Aspect],
		"voice":    r.Voice,
		"language": r.Language.Base(),
	}
	maps.DeleteFunc(values, func(_ string, value any) bool { return value == "" })
	if r.Length > 0 {
		values["seconds"], values["milliseconds"] = r.Length, int64(r.Length.Ticks()/mediatime.Millisecond)
	}
	if r.Seed != nil {
		values["seed"] = *r.Seed
	}
	for i, link := range links {
		if role := r.Inputs[i].Role; role == Reference {
			earlier, _ := values[string(role)].([]string)
			values[string(role)] = append(earlier, link)
		} else {
			values[string(role)] = link
		}
	}
	return values
}

// Settings returns the request's params under the provider's names.
func (t Task) Settings() Fields {
	settings := Fields{}
	for name, value := range t.Request.Params {
		settings[cmp.Or(t.Model.Params[name].Field, name)] = value
	}
	return settings
}

// With returns the fields with more, which win.
func (f Fields) With(more ...Fields) Fields {
	all := Fields{}
	for _, fields := range append([]Fields{f}, more...) {
		maps.Copy(all, fields)
	}
	return all
}

// FormatField writes a field's value for a place that takes only text.
func FormatField(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	encoded, _ := json.Marshal(value) // it came from JSON
	return string(encoded)
}

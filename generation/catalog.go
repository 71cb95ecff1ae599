package generation

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tailscale/hujson"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
)

//go:embed models.json
var builtinCatalog []byte

// Catalog is the providers and the models. Of several models that fit an intent, the earlier is preferred.
type Catalog struct {
	Providers map[ProviderID]Provider
	Models    []Model
}

// catalogFile keeps its entries raw, because a user's may give only the fields that differ from a shipped one's.
type catalogFile struct {
	Providers map[ProviderID]json.RawMessage `json:"providers"`
	Models    []map[string]json.RawMessage   `json:"models"`
}

// Protocol is what the catalog must know of an API.
type Protocol struct {
	Kinds []Kind
	Roles []Role
	// Local means that it runs on this machine.
	Local bool
	// Templated means that it sends nothing but what a model's entry spells out.
	Templated bool
}

// Load returns the built-in catalog with a user's file over it, if there is one.
// The user's own models come first, and one that is only changed keeps its place.
func Load(path string, protocols map[API]Protocol) (Catalog, error) {
	const maxBytes = 4 << 20
	c := Catalog{Providers: map[ProviderID]Provider{}}
	if err := c.add(builtinCatalog); err != nil {
		return c, fmt.Errorf("the shipped models: %w", err)
	}
	data, err := textfile.Bytes(path, maxBytes)
	if fault.Is(err, fault.NotFound) {
		return c, c.check(protocols)
	}
	if err != nil {
		return c, err
	}
	if err := c.addUserFile(data, protocols); err != nil {
		return c, fault.Invalid("%s cannot be used until a person mends it: %v", path, err)
	}
	return c, nil
}

func (c *Catalog) addUserFile(data []byte, protocols map[API]Protocol) error {
	text, err := textfile.Read(bytes.NewReader(data))
	if err != nil {
		return errors.New("it is not UTF-8")
	}
	if err := c.add([]byte(text)); err != nil {
		return err
	}
	return c.check(protocols)
}

func (c *Catalog) add(text []byte) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil
	}
	plain, err := hujson.Standardize(slices.Clone(text))
	if err != nil {
		return err
	}
	var file catalogFile
	if err := decodeStrict(plain, &file); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(file.Providers)) {
		provider := c.Providers[name]
		if err := decodeStrict(file.Providers[name], &provider); err != nil {
			return fmt.Errorf("the provider %s: %w", name, err)
		}
		c.Providers[name] = provider
	}
	var added []Model
	seen := map[ModelID]bool{}
	for i, fields := range file.Models {
		var name ModelID
		_ = json.Unmarshal(fields["id"], &name) // one that is not text counts as missing
		if name == "" {
			return fmt.Errorf("model %d has no id", i+1)
		}
		if seen[name] {
			return fmt.Errorf("%s is there twice", name)
		}
		seen[name] = true
		if known := slices.IndexFunc(c.Models, name.matches); known >= 0 {
			err = c.Models[known].override(fields)
		} else {
			added = append(added, Model{})
			err = added[len(added)-1].override(fields)
		}
		if err != nil {
			return fmt.Errorf("the model %s: %w", name, err)
		}
	}
	c.Models = append(added, c.Models...)
	return nil
}

func (name ModelID) matches(m Model) bool { return m.ID == name }

// override replaces whole fields, so that a new price keeps neither the rates nor the source of the old one.
func (m *Model) override(fields map[string]json.RawMessage) error {
	var all map[string]json.RawMessage
	encoded, _ := json.Marshal(m) // it came from JSON, as did the fields
	json.Unmarshal(encoded, &all)
	maps.Copy(all, fields)
	encoded, _ = json.Marshal(all)
	*m = Model{}
	return decodeStrict(encoded, m)
}

// decodeStrict refuses a field that it does not know, since a misspelt one could be a price.
func decodeStrict(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// Find returns the model with an id.
func (c Catalog) Find(name ModelID) (Model, error) {
	if i := slices.IndexFunc(c.Models, name.matches); i >= 0 {
		return c.Models[i], nil
	}
	return Model{}, fault.Unknown("model", name, func(yield func(ModelID) bool) {
		for _, model := range c.Models {
			if !yield(model.ID) {
				return
			}
		}
	})
}

// Candidates lists the model that is named, or else those to choose from. Speech stays on this machine, and free, unless one is named.
func (c Catalog) Candidates(name ModelID, kind Kind) ([]Model, error) {
	if name != "" {
		model, err := c.Find(name)
		return []Model{model}, err
	}
	return slices.DeleteFunc(slices.Clone(c.Models), func(m Model) bool { return m.Kind != kind || kind == Speech && !m.Scratch }), nil
}

// Task joins a request to its model.
func (c Catalog) Task(model Model, request Request) Task {
	return Task{Provider: c.Providers[model.Provider], Model: model, Request: request}
}

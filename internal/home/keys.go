package home

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/release"
)

// Keys are those of hosted services, by the names of their variables. They are kept in a file because a client starts its servers
// with little of the person's environment. The zero value has only the environment.
type Keys struct{ file Document[map[string]string] }

// Keys returns the user's keys.
func (h Home) Keys() Keys { return Keys{Document[map[string]string]{h.Path("keys.json")}} }

// Path is where they are kept.
func (k Keys) Path() string { return k.file.Path }

var keyName = regexp.MustCompile(`^[A-Z][A-Z0-9_]*$`)

// IsKeyName reports whether a text is the name of a variable, and so unlikely to be a key itself.
func IsKeyName(text string) bool { return keyName.MatchString(text) }

// Get returns a key from the environment, or else the one that is kept, or else nothing.
func (k Keys) Get(name string) (string, error) {
	if key := strings.TrimSpace(os.Getenv(name)); key != "" || name == "" {
		return key, nil
	}
	kept, err := k.file.Read()
	return strings.TrimSpace(kept[name]), k.redact(err)
}

// Names lists those that are kept.
func (k Keys) Names() ([]string, error) {
	kept, err := k.file.Read()
	return slices.Sorted(maps.Keys(kept)), k.redact(err)
}

// Set keeps a key, in place of any of its name.
func (k Keys) Set(name, key string) error {
	return k.redact(k.file.Update(func(kept *map[string]string) {
		if *kept == nil {
			*kept = map[string]string{}
		}
		(*kept)[name] = key
	}))
}

// Remove forgets a key.
func (k Keys) Remove(name string) error {
	return k.redact(k.file.TryUpdate(func(kept *map[string]string) error {
		if _, found := (*kept)[name]; !found {
			return fault.New(fault.NotFound, "no key is kept as %s; `%s keys list` shows those that are", name, release.Program)
		}
		delete(*kept, name)
		return nil
	}))
}

// redact replaces the complaint about a damaged file, which may quote some of it.
func (k Keys) redact(err error) error {
	if fault.Is(err, fault.InvalidArgument) {
		return fault.Invalid("%s is damaged; delete it, and set the keys again with `%s keys set`", k.Path(), release.Program)
	}
	return err
}

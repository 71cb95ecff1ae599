package home

import (
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"

	"caskfilm/internal/app"
)

// Own is the part of a home that is one app's alone: its engines, its switches and its projects.
// The cache, the keys and the budget are the same for all.
type Own struct {
	State, Projects string
	app             app.App
}

// Of returns an app's own part.
func (h Home) Of(a app.App) Own {
	own := Own{State: h.State, Projects: h.Projects, app: a}
	switch {
	case a.Original:
	case h.system:
		own.State = filepath.Join(filepath.Dir(h.State), a.Title)
		own.Projects = filepath.Join(filepath.Dir(h.Projects), a.Title)
	default:
		own.State = h.Path(a.Name)
	}
	return own
}

// Path returns a place inside the app's state folder.
func (o Own) Path(parts ...string) string { return Home{State: o.State}.Path(parts...) }

// Settings returns the file of the app's switches. The original app's is also that of the shared settings.
func (o Own) Settings() Document[Settings] { return Home{State: o.State}.Settings() }

// AccessOn reports whether agents are let in to an engine with a config.
// They are not if the settings cannot be read, since those may have said no.
func (o Own) AccessOn(config string) (bool, error) {
	settings, err := o.Settings().Read()
	if err != nil {
		return false, err
	}
	if settings.AccessOff != nil {
		return !*settings.AccessOff, nil
	}
	return o.app.OpenAtFirst || strings.EqualFold(config, app.DebugConfig), nil
}

// SetAccess opens the app's engines to agents, or closes them.
func (o Own) SetAccess(on bool) error { return o.setSwitch("access_off", !on) }

// SetDesktopOffered records that Claude Desktop has been connected.
func (o Own) SetDesktopOffered() error { return o.setSwitch("claude_desktop_offered", true) }

// setSwitch changes one setting, and keeps all else that the person wrote, whether or not it means anything here.
func (o Own) setSwitch(name string, on bool) error {
	type written map[string]json.RawMessage
	return Document[written]{o.Settings().Path}.Update(func(all *written) {
		kept := written{name: json.RawMessage(strconv.FormatBool(on))}
		for key, value := range *all {
			if !strings.EqualFold(key, name) { // as names are matched in reading
				kept[key] = value
			}
		}
		*all = kept
	})
}

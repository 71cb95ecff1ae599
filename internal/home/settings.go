package home

// Settings are a person's standing choices. No tool changes them.
type Settings struct {
	// AccessOff closes the engine to agents.
	AccessOff bool `json:"access_off,omitempty"`
	// DesktopOffered records that Claude Desktop has been connected once, so that an entry
	// which the person removes is never put back.
	DesktopOffered bool `json:"claude_desktop_offered,omitempty"`
}

// Settings returns the settings file.
func (h Home) Settings() Document[Settings] { return Document[Settings]{h.Path("settings.json")} }

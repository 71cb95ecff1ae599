package home

// Settings are a person's standing choices. No tool changes them.
type Settings struct {
	// AccessOff closes the engine to agents.
	AccessOff bool `json:"access_off,omitempty"`
	// CacheGB is the cache's size limit.
	CacheGB float64 `json:"cache_gb,omitempty"`
	// DesktopOffered records that Claude Desktop has been connected once, so that an entry
	// which the person removes is never put back.
	DesktopOffered bool `json:"claude_desktop_offered,omitempty"`
}

// Settings returns the settings file.
func (h Home) Settings() Document[Settings] { return Document[Settings]{h.Path("settings.json")} }

// CacheLimit returns the most bytes that the cache may hold.
func (h Home) CacheLimit() (int64, error) {
	const gigabyte, fallback = 1e9, 20
	settings, err := h.Settings().Read()
	if settings.CacheGB <= 0 {
		settings.CacheGB = fallback
	}
	return int64(settings.CacheGB * gigabyte), err
}

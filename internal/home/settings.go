package home

import "caskfilm/internal/money"

// Settings are a person's standing choices. No tool changes them.
type Settings struct {
	// AccessOff closes an app's engines to agents. It is absent until a person has chosen.
	AccessOff *bool `json:"access_off,omitempty"`
	// CacheGB is the cache's size limit.
	CacheGB float64 `json:"cache_gb,omitempty"`
	// DesktopOffered records that Claude Desktop has been connected once, so that an entry
	// which the person removes is never put back.
	DesktopOffered bool `json:"claude_desktop_offered,omitempty"`
	// Recognisers are the hosted ones that agents may name. Only a person says where sound may be sent.
	Recognisers map[string]Recogniser `json:"recognisers,omitempty"`
}

// Recogniser is a service with OpenAI's transcription endpoint.
type Recogniser struct {
	// URL is what comes before /audio/transcriptions.
	URL   string `json:"url"`
	Model string `json:"model"`
	// KeyVariable names its key among the [Keys], if it needs one.
	KeyVariable string `json:"key_variable,omitempty"`
	// PerMinute is its price. Only one on this machine may go without.
	PerMinute *money.Amount `json:"dollars_per_minute,omitempty"`
}

// Settings returns the settings file.
func (h Home) Settings() Document[Settings] { return Document[Settings]{h.Path("settings.json")} }

// CacheLimit returns the most bytes that the cache may hold.
func (h Home) CacheLimit() (int64, error) {
	const gigabyte, fallback, moreThanAnyDisk = 1e9, 20, 1e9
	settings, err := h.Settings().Read()
	if settings.CacheGB <= 0 {
		settings.CacheGB = fallback
	}
	return int64(min(settings.CacheGB, moreThanAnyDisk) * gigabyte), err
}

package monitor

import (
	"encoding/json"

	"caskfilm/internal/fault"
)

// access says whether agents are let in. It is a setting that every engine follows, so it can be read and thrown with no engine.
type access struct {
	On *bool `json:"on"`
}

func (m *Monitor) readAccess() access {
	on, _ := m.home.Of(m.app).AccessOn("")
	return access{&on}
}

func (m *Monitor) setAccess(arguments []byte) error {
	var to access
	if json.Unmarshal(arguments, &to) != nil || to.On == nil {
		return fault.Invalid("on must be true or false")
	}
	return m.home.Of(m.app).SetAccess(*to.On)
}

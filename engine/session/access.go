package session

// AgentAccess says whether agents are let in.
type AgentAccess struct {
	On bool `json:"on"`
}

// SetAccess throws the switch, for every engine of this user.
func (c Call[S]) SetAccess(to AgentAccess) (AgentAccess, error) {
	return to, c.Own().SetAccess(to.On)
}

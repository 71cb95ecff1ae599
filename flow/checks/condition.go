package checks

import (
	common "caskfilm/common/checks"
	"caskfilm/flow/edit"
	"caskfilm/media/mediatime"
)

// noticeable is how long something must stay wrong to be more than a moment of a transition.
const noticeable = 300 * mediatime.Millisecond

// excuse is what would make a problem none, if it turned out so at any time in the film.
type excuse int

const (
	noExcuse excuse = iota
	ifSeenWhole
	ifSeenSafe
	ifSeenClearly
)

func (e excuse) holds(s *subject) bool {
	return e == ifSeenWhole && s.seenWhole || e == ifSeenSafe && s.seenSafe || e == ifSeenClearly && s.contrastWasGood
}

// conditionKey is one problem of one node, however many frames have it.
type conditionKey struct {
	subject *subject
	kind    common.Kind
	excuse  excuse
}

type condition struct {
	// run is the latest samples in a row that have it, and span holds all the runs that were noticeable.
	run, span mediatime.Range
	finding   Finding
	// extent is how bad it was when the finding was written.
	extent float64
}

// observe notes that a problem holds in this sample. Once that has lasted, it is described, and again whenever it is much worse.
func (s *shot) observe(key conditionKey, extent float64, describe func() Finding) {
	const worse = 1.1
	c := s.conditions[key]
	if c == nil {
		c = &condition{run: s.Range}
		s.conditions[key] = c
	}
	if c.run.End != s.Start {
		c.run.Start = s.Start
	}
	c.run.End = s.End
	if c.run.Length() < min(noticeable, key.subject.span.Length()/4) {
		return
	}
	first := c.span.Empty()
	if first {
		c.span.Start = c.run.Start
	}
	c.span.End = c.run.End
	if first || extent > worse*c.extent {
		c.finding, c.extent = describe(), extent
		c.finding.Kind, c.finding.Node, c.finding.At = key.kind, key.subject.first.Model.ID, edit.Seconds(s.Start)
	}
}

// concludeConditions reports those that lasted and have no excuse.
func (c *checker) concludeConditions() {
	for key, condition := range c.conditions {
		if !c.stands(key) {
			continue
		}
		repeated := false
		for other := range key.excuse {
			repeated = repeated || c.stands(conditionKey{subject: key.subject, kind: key.kind, excuse: other})
		}
		if !repeated {
			c.report(condition.finding, condition.span)
			key.subject.obscured = key.subject.obscured || condition.finding.Severity == Error
		}
	}
}

func (c *checker) stands(key conditionKey) bool {
	condition := c.conditions[key]
	return condition != nil && !condition.span.Empty() && !key.excuse.holds(key.subject)
}

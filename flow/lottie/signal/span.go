package signal

// LeastStep is the least time between two keys, in frames.
const LeastStep = 1e-3

// Span is some of the file's frames, from one up to but not including another.
type Span struct{ From, To float64 }

// Empty reports whether it is too short for two keys.
func (s Span) Empty() bool { return !(s.To-s.From > LeastStep) }

// Middle is the frame halfway through it.
func (s Span) Middle() float64 { return (s.From + s.To) / 2 }

// Within returns the part that is in another span too.
func (s Span) Within(other Span) Span {
	return Span{From: max(s.From, other.From), To: min(s.To, other.To)}
}

// Hull ignores a span that is empty.
func (s Span) Hull(other Span) Span {
	switch {
	case s.Empty():
		return other
	case other.Empty():
		return s
	}
	return Span{From: min(s.From, other.From), To: max(s.To, other.To)}
}

package mediatime

// Sampling is what is shown at a time that falls between two frames of a source. The zero value is [Repeat].
type Sampling string

const (
	// Repeat shows the earlier frame, Blend mixes the two, and Flow makes a frame along the motion between them.
	Repeat Sampling = "repeat"
	Blend  Sampling = "blend"
	Flow   Sampling = "flow"
)

// Samplings lists them.
var Samplings = []Sampling{Repeat, Blend, Flow}

// Interpolates reports whether frames are made that the source does not have.
func (s Sampling) Interpolates() bool { return s == Blend || s == Flow }

// Stored gives [Repeat] its one stored form.
func (s Sampling) Stored() Sampling {
	if s == Repeat {
		return ""
	}
	return s
}

package timeline

// Orders are spread out so that a new clip almost always fits between its neighbours.
const (
	appendStride = 1 << 32
	insertStride = 1 << 20
	minStride    = 1 << 10
)

// orderAfter returns an unused order just after a clip, or before the first one when previous has no id.
// Where there is none it renumbers the next few clips: the more of them it has to pass, the
// more room it demands, so renumbering stays rare however the insertions fall.
func (s *Set) orderAfter(previous Clip) int64 {
	var crowded []Clip
	stride := int64(appendStride)
	s.index(previous.Track).following(previous, func(next Clip) bool {
		passed := int64(len(crowded))
		if room := (next.Order - previous.Order) / (passed + 2); room > passed*minStride {
			stride = room
			if passed == 0 {
				stride = min(room, insertStride)
			}
			return false
		}
		crowded = append(crowded, next)
		return true
	})
	for i, clip := range crowded {
		clip.Order = previous.Order + int64(i+2)*stride
		s.put(clip)
	}
	return previous.Order + stride
}

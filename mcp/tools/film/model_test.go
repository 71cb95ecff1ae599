package film_test

import (
	"maps"
	"slices"
)

// The model is the plainest timeline there could be: each track is a list of frames.

// frame is one frame of a track. The zero value is a gap.
type frame struct {
	// asset is a file's number, or nested plus a timeline's.
	asset, source int
	opens         bool // the first frame of a clip
	speed         int
	reverse       bool
	// held is one more than the source frame that a freeze frame shows.
	held            int
	disabled, muted bool
	link            int
}

const nested = 100

type (
	track []frame
	model struct {
		tracks map[string]track
		// locked and synced say which tracks are locked, and which would otherwise follow ripples.
		locked, synced map[string]bool
		markers        []int
		// nests holds what each nested timeline plays.
		nests map[int]track
	}
)

// modelClip is a clip of the model: where it is, its earliest source frame, its length, and what all its frames have in common.
type modelClip struct {
	track             string
	start, in, length int
	like              frame
}

func (p modelClip) end() int { return p.start + p.length }

func (p modelClip) is(other modelClip) bool { return p.track == other.track && p.start == other.start }

func (p modelClip) frames() (frames track) {
	for i := range p.length {
		p.like.source = p.in + i*p.like.speed
		frames = append(frames, p.like)
	}
	if p.like.reverse {
		slices.Reverse(frames)
	}
	frames[0].opens = true
	return frames
}

// trimmed moves the edges so many frames later.
func (p modelClip) trimmed(start, end int) modelClip {
	if p.start, p.length = p.start+start, p.length+end-start; p.like.reverse {
		start = -end
	}
	p.in += start * p.like.speed
	return p
}

// fromZero drops the frames that lie before the film's start, unless that is all of them.
func (p modelClip) fromZero() modelClip {
	if p.start < 0 && p.end() > 0 {
		return p.trimmed(-p.start, 0)
	}
	return p
}

func rounded(n, by int) int { return (2*n + by) / (2 * by) }

func (m *model) longest(p modelClip) int {
	length := assetFrames
	if p.like.asset > nested {
		length = len(m.nests[p.like.asset])
	}
	return max(rounded(length-p.in, p.like.speed), 1)
}

// exists reports whether a clip has frames, and its source has them all.
func (m *model) exists(p modelClip) bool {
	switch {
	case p.length < 1 || p.like.held > 0:
		return p.length > 0 && p.track[0] == 'V'
	case p.like.asset > nested:
		return p.in >= 0
	}
	return p.in >= 0 && p.in < assetFrames && p.length <= m.longest(p)
}

// clone also tidies: it drops trailing gaps, and numbers the links that have several clips in the order that they come.
func (m *model) clone() *model {
	twin := &model{map[string]track{}, maps.Clone(m.locked), maps.Clone(m.synced), append([]int{}, m.markers...), maps.Clone(m.nests)}
	members, numbers := map[int]int{}, map[int]int{0: 0}
	for _, p := range m.all() {
		members[p.like.link]++
	}
	for name := range m.tracks {
		twin.tracks[name] = track{}
	}
	for _, p := range m.all() {
		if _, seen := numbers[p.like.link]; !seen && members[p.like.link] > 1 {
			numbers[p.like.link] = len(numbers)
		}
		p.like.link = numbers[p.like.link]
		twin.put(p)
	}
	return twin
}

func modelClipsOf(name string, frames track) (clips []modelClip) {
	for at, f := range frames {
		if f.opens {
			clips = append(clips, modelClip{name, at, f.source, 0, f})
		}
		if last := len(clips) - 1; f.asset != 0 {
			clips[last].length, clips[last].in = clips[last].length+1, min(clips[last].in, f.source)
			clips[last].like.source, clips[last].like.opens = 0, false
		}
	}
	return clips
}

func (m *model) all() (clips []modelClip) {
	for _, name := range slices.Sorted(maps.Keys(m.tracks)) {
		clips = append(clips, modelClipsOf(name, m.tracks[name])...)
	}
	return clips
}

func (m *model) find(test func(modelClip) bool) []modelClip {
	return slices.DeleteFunc(m.all(), func(p modelClip) bool { return !test(p) })
}

// with returns some clips and those linked to them.
func (m *model) with(alone bool, clips ...modelClip) []modelClip {
	return append(clips, m.find(func(other modelClip) bool {
		return !alone && !slices.ContainsFunc(clips, other.is) &&
			slices.ContainsFunc(clips, func(p modelClip) bool { return p.like.link != 0 && p.like.link == other.like.link })
	})...)
}

func (m *model) after(p modelClip) []modelClip {
	return m.find(func(next modelClip) bool { return next.track == p.track && next.start == p.end() })
}

func (m *model) before(p modelClip) []modelClip {
	return m.find(func(previous modelClip) bool { return previous.track == p.track && previous.end() == p.start })
}

func (m *model) reach(name string, end int) {
	m.tracks[name] = append(m.tracks[name], make(track, max(end-len(m.tracks[name]), 0))...)
}

func (m *model) put(p modelClip) {
	m.reach(p.track, p.end())
	copy(m.tracks[p.track][p.start:], p.frames())
}

func (m *model) remove(clips ...modelClip) {
	for _, p := range clips {
		clear(m.tracks[p.track][p.start:p.end()])
	}
}

// lay puts clips in free space, and reports whether there was any.
func (m *model) lay(clips ...modelClip) bool {
	for _, p := range clips {
		m.reach(p.track, p.end())
		if p.start < 0 || !m.exists(p) ||
			slices.ContainsFunc(m.tracks[p.track][p.start:p.end()], func(f frame) bool { return f.asset != 0 }) {
			return false
		}
		m.put(p)
	}
	return true
}

func (m *model) newLink() (link int) {
	for _, p := range m.all() {
		link = max(link, p.like.link)
	}
	return link + 1
}

// split cuts those of some clips that lie across a time. Right halves that were linked to each other still are.
func (m *model) split(clips []modelClip, at int) {
	fresh := m.newLink()
	for _, p := range clips {
		if p.start < at && at < p.end() {
			right := p.trimmed(at-p.start, 0)
			if p.like.link != 0 {
				right.like.link += fresh
			}
			m.put(right)
		}
	}
}

func (m *model) on(names []string) []modelClip {
	return m.find(func(p modelClip) bool { return slices.Contains(names, p.track) })
}

func (m *model) clear(names []string, start, end int) {
	m.split(slices.DeleteFunc(m.on(names), func(p modelClip) bool { return p.start >= start }), end)
	for _, name := range names {
		m.reach(name, end+1)
		clear(m.tracks[name][start:end])
		m.tracks[name][end].opens = m.tracks[name][end].asset != 0
	}
}

// rearrange lets change move or alter each clip. Clips may neither overlap nor pass one another.
func (m *model) rearrange(change func(modelClip) modelClip) bool {
	clips, ends := m.all(), map[string]int{}
	m.remove(clips...)
	for _, p := range clips {
		if p = change(p); p.start < ends[p.track] || !m.lay(p) {
			return false
		}
		ends[p.track] = p.end()
	}
	return true
}

// each is rearrange for only some clips.
func (m *model) each(clips []modelClip, change func(modelClip) modelClip) bool {
	return m.rearrange(func(p modelClip) modelClip {
		if slices.ContainsFunc(clips, p.is) {
			return change(p)
		}
		return p
	})
}

func (m *model) follows(name string) bool { return m.synced[name] && !m.locked[name] }

// group lists the tracks that ripple with one, or with no name those that follow ripples.
func (m *model) group(with string) (names []string) {
	for name := range m.tracks {
		if name == with || m.follows(name) && (with == "" || m.follows(with)) {
			names = append(names, name)
		}
	}
	return names
}

// ripple moves what starts from a time on, on the tracks that ripple with one.
type ripple struct {
	with     string
	from, by int
}

// moved returns how far some ripples take a clip.
func (m *model) moved(p modelClip, ripples ...ripple) (by int) {
	for _, r := range ripples {
		if p.start >= r.from && slices.Contains(m.group(r.with), p.track) {
			by += r.by
		}
	}
	return by
}

// carry takes the markers along. One in a stretch that closes stays at the cut.
func (m *model) carry(ripples ...ripple) {
	for i, at := range m.markers {
		for _, r := range ripples {
			switch {
			case r.with != "" && !m.follows(r.with), len(m.group(r.with)) == 0:
			case at >= r.from:
				m.markers[i] += r.by
			case at > r.from+r.by:
				m.markers[i] += r.from + r.by - at
			}
		}
		m.markers[i] = max(m.markers[i], 0)
	}
}

func (m *model) ripple(ripples ...ripple) bool {
	m.carry(ripples...)
	return m.rearrange(func(p modelClip) modelClip {
		p.start += m.moved(p, ripples...)
		return p
	})
}

// rippleAround is for an edit of some clips, which change says. On their own tracks, all that follows them moves by the ripples' sum.
func (m *model) rippleAround(own []modelClip, change func(modelClip) modelClip, ripples ...ripple) bool {
	m.carry(ripples...)
	return m.rearrange(m.around(own, change, ripples...))
}

func (m *model) around(own []modelClip, change func(modelClip) modelClip, ripples ...ripple) func(modelClip) modelClip {
	return func(p modelClip) modelClip {
		i := slices.IndexFunc(own, func(o modelClip) bool { return o.track == p.track })
		switch {
		case i < 0:
			p.start += m.moved(p, ripples...)
		case p.is(own[i]):
			return change(p)
		case p.start > own[i].start:
			for _, r := range ripples {
				p.start += r.by
			}
		}
		return p
	}
}

// stretch is rippleAround for a change of speed: markers and clips over the first clip stay with its frames.
func (m *model) stretch(own []modelClip, paced func(modelClip) modelClip) bool {
	lead, length, earlier := own[0], paced(own[0]).length, m.clone()
	move := func(at int) int {
		inside := min(max(at-lead.start, 0), lead.length)
		return at - inside + rounded(inside*length, lead.length)
	}
	for i, at := range m.markers {
		if m.follows(lead.track) {
			m.markers[i] = move(at)
		}
	}
	rest := m.around(own, paced, ripple{lead.track, lead.end(), length - lead.length})
	return m.rearrange(func(p modelClip) modelClip {
		if p.start < lead.start || p.start >= lead.end() || !slices.Contains(m.group(lead.track), p.track) ||
			slices.ContainsFunc(own, func(o modelClip) bool { return o.track == p.track }) {
			return rest(p)
		}
		var starts []int
		for _, q := range earlier.with(false, p) {
			starts = append(starts, q.start)
		}
		anchor := slices.Max(starts)
		if anchor < lead.end() {
			anchor = slices.Min(starts)
		}
		if !moving(p) && unlinked(p) {
			p.length = max(move(p.end())-move(p.start), 1)
		}
		p.start += move(anchor) - anchor
		return p
	})
}

func (m *model) openGap(with string, at, length int) bool {
	m.split(m.on(m.group(with)), at)
	return m.ripple(ripple{with, at, length})
}

// respects reports whether the tracks that were locked in an earlier state still play what they did.
func (m *model) respects(earlier *model) bool {
	locked := func(in *model) []modelClip {
		clips := in.find(func(p modelClip) bool { return earlier.locked[p.track] })
		for i := range clips {
			clips[i].like.link = 0
		}
		return clips
	}
	return slices.Equal(locked(m), locked(earlier))
}

func (m *model) duration() (end int) {
	for _, p := range m.all() {
		if p.track[0] != 'M' {
			end = max(end, p.end())
		}
	}
	return end
}

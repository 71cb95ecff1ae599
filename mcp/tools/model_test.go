package tools_test

import (
	"slices"
)

// The model is the plainest timeline there could be: each track is a list of frames.

// frame is one frame of a track. The zero value is a gap.
type frame struct {
	asset, source   int
	opens           bool // the first frame of a clip
	disabled, muted bool
}

type (
	track []frame
	model map[string]track
)

// piece is a clip's frames and where they are.
type piece struct {
	track  string
	start  int
	frames track
}

func (p piece) end() int { return p.start + len(p.frames) }

func footage(like frame, in, out int) (frames track) {
	for source := in; source < out; source++ {
		like.source, like.opens = source, source == in
		frames = append(frames, like)
	}
	return frames
}

func (m model) clone() model {
	twin := model{}
	for name, frames := range m {
		for len(frames) > 0 && frames[len(frames)-1] == (frame{}) {
			frames = frames[:len(frames)-1]
		}
		twin[name] = append(track{}, frames...)
	}
	return twin
}

func (m model) pieces(name string) (pieces []piece) {
	for at, f := range m[name] {
		if f.opens {
			pieces = append(pieces, piece{name, at, nil})
		}
		if f.asset != 0 {
			pieces[len(pieces)-1].frames = append(pieces[len(pieces)-1].frames, f)
		}
	}
	return pieces
}

func (m model) reach(name string, end int) {
	m[name] = append(m[name], make(track, max(end-len(m[name]), 0))...)
}

// cut makes a time the start of a clip, if there is one there.
func (m model) cut(name string, at int) {
	if m.reach(name, at+1); m[name][at].asset != 0 {
		m[name][at].opens = true
	}
}

func (m model) clear(name string, start, end int) {
	m.cut(name, end)
	clear(m[name][start:end])
}

// lay puts frames in free space, and reports whether there was any.
func (m model) lay(name string, at int, frames track) bool {
	if m.reach(name, at+len(frames)); at < 0 || slices.ContainsFunc(m[name][at:at+len(frames)], func(f frame) bool { return f.asset != 0 }) {
		return false
	}
	copy(m[name][at:], frames)
	return true
}

// rearrange lets change move or alter each clip of a track. Clips may neither overlap nor pass one another.
func (m model) rearrange(name string, change func(*piece)) bool {
	pieces, end := m.pieces(name), 0
	m[name] = nil
	for _, p := range pieces {
		if change(&p); p.start < end {
			return false
		}
		m.lay(name, p.start, p.frames)
		end = p.end()
	}
	return true
}

func isMusic(name string) bool { return name[0] == 'M' }

// group lists the tracks that ripple with one.
func (m model) group(with string) (names []string) {
	for name := range m {
		if name == with || (!isMusic(name) && !isMusic(with)) {
			names = append(names, name)
		}
	}
	return names
}

func (m model) duration() (end int) {
	for name, frames := range m.clone() {
		if !isMusic(name) {
			end = max(end, len(frames))
		}
	}
	return end
}

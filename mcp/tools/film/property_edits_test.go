package film_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"pgregory.net/rapid"

	"caskfilm/e2e/testenv"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/id"
)

// edits are what each edit means, said in terms of the model.
func (x *propertyRun) edits() map[string]func(*rapid.T) {
	actions := map[string]func(*rapid.T){}
	for name, edit := range map[string]func(){
		"": x.checkAgainstModel, "add": x.add, "append": x.append, "insert": x.insert, "overwrite": x.overwrite, "move": x.move,
		"duplicate": x.duplicate,
		"trim":      x.trim, "ripple trim": x.rippleTrim, "roll": x.roll, "slip": x.slip, "slide": x.slide, "reorder": x.reorder,
		"split": x.split, "join": x.join, "delete": x.delete, "ripple delete": x.rippleDelete, "replace": x.replace,
		"speed": x.speed, "freeze": x.freeze,
		"lift": x.lift, "extract": x.extract, "open gap": x.openGap, "close gaps": x.closeGaps, "mute": x.mute,
		"detach": x.detach, "link": x.link, "unlink": x.unlink, "nest": x.nest, "unnest": x.unnest, "lock": x.lock, "mark": x.mark,
		"undo": func() { x.step("history_undo", &x.past, &x.future) }, "redo": func() { x.step("history_redo", &x.future, &x.past) },
	} {
		actions[name] = func(*rapid.T) { edit() }
	}
	return actions
}

func moving(p modelClip) bool { return p.like.held == 0 }

func ofAFile(p modelClip) bool { return p.like.asset < nested }

func unlinked(p modelClip) bool { return p.like.link == 0 }

func onVideo(p modelClip) bool { return p.track[0] == 'V' }

// place makes up a new clip, which is usually a part of its source and sometimes not.
func (x *propertyRun) place(tool, name string, at int, edit func(m *model, p modelClip) bool) {
	p := modelClip{
		track:  name,
		start:  at,
		in:     6 + x.number("in", -7, assetFrames-5),
		length: 9 - x.number("length", -4, 8) - x.number("short", 0, 8)/8*3,
		like:   frame{asset: x.number("asset", 1, 2), speed: 1},
	}
	arguments := args{
		"asset_id": fmt.Sprint("asset_", p.like.asset), "track": name,
		"at": x.seconds(at), "in": x.seconds(p.in), "out": x.seconds(p.in + p.length),
	}
	x.play(tool, arguments, func(m *model) bool { return m.exists(p) && edit(m, p) && m.lay(p) })
}

func (x *propertyRun) add() {
	x.place("clip_add", x.track(), x.number("at", 0, 50), func(*model, modelClip) bool { return true })
}

func (x *propertyRun) append() {
	x.place("clip_add", "V1", len(x.now.tracks["V1"]), func(*model, modelClip) bool { return true })
}

func (x *propertyRun) insert() {
	x.place("clip_insert", x.track(), x.number("at", 0, 50), func(m *model, p modelClip) bool {
		return m.openGap(p.track, p.start, p.length)
	})
}

func (x *propertyRun) overwrite() {
	x.place("clip_overwrite", x.track(), x.number("at", 0, 50), func(m *model, p modelClip) bool {
		m.clear([]string{p.track}, p.start, p.end())
		return true
	})
}

// elsewhere returns some clips as they would be with the first at another place, and whether no two linked ones would then share a track.
func (x *propertyRun) elsewhere(arguments args, clips, linked []modelClip) (moved []modelClip, apart bool) {
	to, at := x.track(), x.number("at", -1, 60)
	arguments["track"], arguments["at"] = to, x.seconds(at)
	for _, p := range clips {
		p.start += at - clips[0].start
		moved = append(moved, p)
	}
	moved[0].track = to
	return moved, !slices.ContainsFunc(linked[1:], func(p modelClip) bool { return p.track == to })
}

func (x *propertyRun) move() {
	arguments, p, all := x.target()
	moved, apart := x.elsewhere(arguments, all, x.now.with(false, p))
	x.play("clip_move", arguments, func(m *model) bool {
		m.remove(all...)
		return apart && m.lay(moved...)
	})
}

func (x *propertyRun) duplicate() {
	arguments, _, all := x.target()
	copies, apart := x.elsewhere(arguments, all, all)
	x.play("clip_duplicate", arguments, func(m *model) bool {
		for i := range copies {
			copies[i].like.link = m.newLink()
		}
		return apart && m.lay(copies...)
	})
}

// drawTrimDelta makes up new edges for a clip, and returns how much later each goes.
func (x *propertyRun) drawTrimDelta(arguments args, p modelClip) (start, end int, exists bool) {
	start, end = x.number("start", -4, 4), x.number("end", -4, 4)
	trimmed := p.trimmed(start, end)
	arguments["in"], arguments["out"] = x.seconds(trimmed.in), x.seconds(trimmed.in+trimmed.length*p.like.speed)
	if trimmed.in < 0 && moving(p) {
		return start, end, false
	}
	if moving(p) && !ofAFile(p) { // it may keep an overhang, but not gain one
		reach := max(len(x.now.nests[p.like.asset]), p.in+p.length*p.like.speed)
		return start, end, trimmed.in < reach && trimmed.length <= max(rounded(reach-trimmed.in, p.like.speed), 1)
	}
	return start, end, true
}

func (x *propertyRun) trim() {
	arguments, p, all := x.target()
	start, end, exists := x.drawTrimDelta(arguments, p)
	x.play("clip_trim", arguments, func(m *model) bool {
		return exists && m.each(all, func(p modelClip) modelClip { return p.trimmed(start, end) })
	})
}

func (x *propertyRun) rippleTrim() {
	arguments, p, all := x.target()
	start, end, exists := x.drawTrimDelta(arguments, p)
	x.play("clip_ripple_trim", arguments, func(m *model) bool {
		return exists && m.rippleAround(all, func(p modelClip) modelClip {
			p = p.trimmed(start, end)
			p.start -= start
			return p
		}, ripple{p.track, p.start + min(max(start, 0), p.length), -start}, ripple{p.track, p.end(), end})
	})
}

// absorb ends some clips, starts others and moves yet others, all so many frames later.
func (x *propertyRun) absorb(m *model, ending, sliding, starting []modelClip, by int) bool {
	spare := func(edge func(modelClip) modelClip) func(modelClip) bool {
		return func(p modelClip) bool {
			q := edge(p)
			return !m.exists(q) || moving(p) && q.in+q.length*q.like.speed > p.in+p.length*p.like.speed && q.length > m.longest(q)
		}
	}
	end, start := func(p modelClip) modelClip { return p.trimmed(0, by) }, func(p modelClip) modelClip { return p.trimmed(by, 0) }
	return !slices.ContainsFunc(ending, spare(end)) &&
		!slices.ContainsFunc(starting, spare(start)) && m.rearrange(func(was modelClip) modelClip {
		p := was
		if slices.ContainsFunc(sliding, was.is) {
			p.start += by
		}
		if slices.ContainsFunc(ending, was.is) {
			p = end(p)
		}
		if slices.ContainsFunc(starting, was.is) {
			p = start(p)
		}
		return p
	})
}

func (x *propertyRun) roll() {
	arguments, p, all := x.target()
	by := x.number("by", -5, 5)
	arguments["at"] = x.seconds(p.end() + by)
	x.play("clip_roll", arguments, func(m *model) bool {
		return len(m.after(p)) > 0 && x.absorb(m, all, nil, m.with(arguments["alone"] == true, m.after(p)...), by)
	})
}

func (x *propertyRun) slide() {
	arguments, p, all := x.target()
	by, alone := x.number("by", -5, 5), arguments["alone"] == true
	arguments["at"] = x.seconds(p.start + by)
	x.play("clip_slide", arguments, func(m *model) bool {
		return x.absorb(m, m.with(alone, m.before(p)...), all, m.with(alone, m.after(p)...), by)
	})
}

// inStep is true of a clip whose linked clips all have its speed. The model counts whole frames, and cannot follow others.
func (x *propertyRun) inStep(p modelClip) bool {
	return !slices.ContainsFunc(x.now.with(false, p), func(q modelClip) bool {
		return q.like.speed != p.like.speed || !moving(q) || !ofAFile(q)
	})
}

func (x *propertyRun) slip() {
	arguments, p, all := x.target(x.inStep)
	by := x.number("by", -8, 8)
	arguments["in"] = x.seconds(p.in + by)
	x.play("clip_slip", arguments, func(m *model) bool {
		return m.each(all, func(q modelClip) modelClip {
			if q.in += by; q.like.reverse != p.like.reverse {
				q.in -= 2 * by
			}
			return q
		})
	})
}

func (x *propertyRun) speed() {
	arguments, p, all := x.target(x.inStep)
	speed, reverse, rippling := x.number("speed", 1, 3), x.rarely("reverse"), x.rarely("ripple")
	arguments["speed"], arguments["reverse"], arguments["ripple"] = speed, reverse, rippling
	x.play("clip_set_speed", arguments, func(m *model) bool {
		paced := func(q modelClip) modelClip {
			offset := q.start - p.start
			if reverse != p.like.reverse {
				offset, q.like.reverse = p.end()-q.end(), !q.like.reverse
			}
			q.start, q.like.speed = p.start+rounded((offset+100*speed)*p.like.speed, speed)-100*p.like.speed, speed
			q.length = min(max(rounded(q.length*p.like.speed, speed), 1), m.longest(q))
			return q
		}
		if !rippling {
			return m.each(all, paced)
		}
		return m.stretch(all, paced)
	})
}

func (x *propertyRun) freeze() {
	name, p := x.clip(onVideo)
	at, length := x.number("at", p.start, p.end()), x.number("length", 1, 5)
	shown := p.frames()[min(at-p.start, p.length-1)]
	x.play("clip_freeze", args{"clip_id": name, "at": x.seconds(at), "duration": x.seconds(length)}, func(m *model) bool {
		still := frame{asset: shown.asset, speed: 1, disabled: shown.disabled, held: cmp.Or(shown.held, shown.source+1)}
		return m.openGap(p.track, at, length) && m.lay(modelClip{track: p.track, start: at, length: length, like: still})
	})
}

func (x *propertyRun) replace() {
	arguments, p, all := x.target(moving, x.inStep)
	asset, in := x.number("asset", 1, 2), x.number("in", 0, assetFrames)
	arguments["asset_id"], arguments["in"] = fmt.Sprint("asset_", asset), x.seconds(in)
	x.play("clip_replace", arguments, func(m *model) bool {
		return m.each(all, func(q modelClip) modelClip {
			if q.like.asset == p.like.asset {
				q.like.asset, q.in = asset, q.in+in-p.in
			}
			return q
		})
	})
}

func (x *propertyRun) reorder() {
	name, p := x.clip()
	other, q := x.clip(func(q modelClip) bool { return q.track == p.track })
	side, to := "before", q.start
	if x.rarely("after") {
		side, to = "after", q.end()
	}
	x.play("clip_reorder", args{"clip_id": name, side: other}, func(m *model) bool {
		travel := func(start, end int) int {
			switch {
			case start >= p.start && end <= p.end() && to > p.start:
				return to - p.end()
			case start >= p.start && end <= p.end():
				return to - p.start
			case start >= p.end() && end <= to:
				return -p.length
			case start >= to && end <= p.start:
				return p.length
			}
			return 0
		}
		clips := m.all()
		moved := slices.Clone(clips)
		for i, r := range clips {
			lead := slices.IndexFunc(clips, func(own modelClip) bool {
				return own.track == p.track && own.like.link == r.like.link && r.like.link != 0 && travel(own.start, own.end()) != 0
			})
			if lead >= 0 && r.start < max(p.end(), to) && r.end() > min(p.start, to) {
				moved[i].start += travel(clips[lead].start, clips[lead].end())
			} else if slices.Contains(m.group(p.track), r.track) {
				moved[i].start += travel(r.start, r.end())
			}
			moved[i] = moved[i].fromZero()
		}
		for i, at := range m.markers {
			if m.follows(p.track) {
				m.markers[i] += travel(at, at+1)
			}
		}
		m.remove(clips...)
		return m.lay(moved...)
	})
}

func (x *propertyRun) split() {
	arguments, p, all := x.target()
	at := x.number("at", p.start, p.end())
	arguments["at"] = x.seconds(at)
	x.play("clip_split", arguments, func(m *model) bool {
		m.split(all, at)
		return p.start < at && at < p.end()
	})
}

func (x *propertyRun) join() {
	arguments, _, all := x.target(func(p modelClip) bool { return len(x.now.after(p)) > 0 })
	x.play("clip_join", arguments, func(m *model) bool {
		for i, p := range all {
			next := append(m.after(p), modelClip{})[0]
			whole := p.trimmed(0, next.length)
			if next.like.link = p.like.link; next.length > 0 && whole.trimmed(p.length, 0) == next {
				m.put(whole)
			} else if i == 0 {
				return false
			}
		}
		return true
	})
}

func (x *propertyRun) delete() {
	arguments, _, all := x.target()
	x.play("clip_delete", args{"clip_ids": arguments["clip_id"], "alone": arguments["alone"]}, func(m *model) bool {
		m.remove(all...)
		return true
	})
}

func (x *propertyRun) rippleDelete() {
	first, p := x.clip()
	second, q := x.clip()
	x.play("clip_ripple_delete", args{"clip_ids": []id.Clip{first, second}}, func(m *model) bool {
		m.remove(m.with(false, p, q)...)
		ripples := []ripple{{p.track, p.end(), -p.length}, {q.track, q.end(), -q.length}}
		if end := max(p.end(), q.end()); slices.Contains(m.group(p.track), q.track) && max(p.start, q.start) < min(p.end(), q.end()) {
			ripples = []ripple{{p.track, end, min(p.start, q.start) - end}}
		}
		earlier := m.clone()
		m.carry(ripples...)
		return m.rearrange(func(r modelClip) modelClip {
			by, early := m.moved(r, ripples...), false
			for _, closing := range ripples { // the sound of a J cut goes with its picture
				across := slices.DeleteFunc(earlier.on(m.group(closing.with)), func(c modelClip) bool {
					return c.start > closing.from || c.end() <= closing.from
				})
				i := slices.IndexFunc(across, r.is)
				if i >= 0 && r.start < closing.from && slices.ContainsFunc(earlier.with(false, across[i]), func(c modelClip) bool {
					return c.start == closing.from && slices.ContainsFunc(across, c.is)
				}) {
					by, early = by+closing.by, true
				}
			}
			if r.start += by; early {
				return r.fromZero()
			}
			return r
		})
	})
}

func (x *propertyRun) ranged(tool string, after func(m *model, start, end int) bool) {
	start := x.number("start", 0, 50)
	end := start + x.number("length", 0, 15)
	x.play(tool, args{"start": x.seconds(start), "end": x.seconds(end)}, func(m *model) bool {
		m.clear(m.group(""), start, end)
		return start < end && after(m, start, end)
	})
}

func (x *propertyRun) lift() { x.ranged("range_lift", func(*model, int, int) bool { return true }) }

func (x *propertyRun) extract() {
	x.ranged("range_extract", func(m *model, start, end int) bool { return m.ripple(ripple{"", end, start - end}) })
}

func (x *propertyRun) openGap() {
	at, length := x.number("at", 0, 50), x.number("length", 1, 9)
	x.play("range_insert_gap", args{"at": x.seconds(at), "duration": edit.Seconds(ntsc.Time(int64(length)))}, func(m *model) bool {
		return m.openGap("", at, length)
	})
}

func (x *propertyRun) closeGaps() {
	x.play("timeline_close_gaps", nil, func(m *model) bool {
		var ripples []ripple
		clips, end := m.on(m.group("")), 0
		slices.SortFunc(clips, func(a, b modelClip) int { return a.start - b.start })
		for _, p := range clips {
			ripples, end = append(ripples, ripple{"", p.start, min(end-p.start, 0)}), max(end, p.end())
		}
		return m.ripple(ripples...)
	})
}

func (x *propertyRun) mute() {
	name, p := x.clip()
	disabled, muted := x.rarely("disabled"), x.rarely("muted")
	x.play("clip_set_enabled", args{"clip_id": name, "enabled": !disabled, "muted": muted}, func(m *model) bool {
		sound := p
		if linked := m.with(false, p); onVideo(p) && moving(p) && p.like.muted {
			sound = linked[max(slices.IndexFunc(linked, func(q modelClip) bool { return !onVideo(q) && q.like.asset == p.like.asset }), 0)]
		}
		p.like.disabled, sound.like.disabled, sound.like.muted = disabled, disabled, muted
		m.put(p)
		m.put(sound)
		return true
	})
}

func (x *propertyRun) detach() {
	name, p := x.clip(onVideo)
	x.play("clip_detach_audio", args{"clip_id": name, "track": "A1"}, func(m *model) bool {
		taken := slices.ContainsFunc(m.with(false, p), func(q modelClip) bool { return q.track == "A1" })
		p.like.link = cmp.Or(p.like.link, m.newLink())
		sound, audible := p, !p.like.muted
		sound.track, p.like.muted = "A1", true
		m.put(p)
		return audible && !taken && m.lay(sound)
	})
}

func (x *propertyRun) link() {
	first, p := x.clip()
	second, q := x.clip(func(q modelClip) bool { return q.track != p.track })
	x.play("clip_link", args{"clip_ids": []id.Clip{first, second}}, func(m *model) bool {
		link, tracks := m.newLink(), map[string]bool{}
		for _, r := range m.with(false, p, q) {
			if tracks[r.track] {
				return false
			}
			r.like.link, tracks[r.track] = link, true
			m.put(r)
		}
		return true
	})
}

func (x *propertyRun) unlink() {
	name, p := x.clip(func(p modelClip) bool { return !unlinked(p) })
	x.play("clip_unlink", args{"clip_id": name}, func(m *model) bool {
		p.like.link = 0
		m.put(p)
		return true
	})
}

func (x *propertyRun) nest() {
	first, p := x.clip(unlinked)
	second, q := x.clip(unlinked, func(q modelClip) bool { return q.track == p.track && q.start >= p.start })
	arguments := args{"clip_ids": []id.Clip{first, second}}
	x.play("clip_nest", arguments, func(m *model) bool {
		number, _ := arguments["number"].(int)
		m.nests[nested+number] = slices.Clone(m.tracks[p.track][p.start:q.end()])
		m.remove(p, q)
		return p.track != "M1" && m.lay(modelClip{p.track, p.start, 0, q.end() - p.start, frame{asset: nested + max(number, 1), speed: 1}})
	})
}

func (x *propertyRun) unnest() {
	// Only a nest on the kind of track that its clips came from, and not locked, is sure to unfold onto its own track.
	name, p := x.clip(func(p modelClip) bool { return !ofAFile(p) && p.track != "M1" && !x.now.locked[p.track] })
	inner := testenv.Ask[timelines.Page](x.Client, "timeline_get", args{"timeline_id": fmt.Sprint("timeline_", p.like.asset-nested)})
	if inner.Tracks[0].Name[0] != p.track[0] {
		x.t.Skip("it has changed kind")
	}
	x.play("clip_unnest", args{"clip_id": name}, func(m *model) bool {
		length := m.duration()
		m.remove(p)
		for _, q := range modelClipsOf(p.track, m.nests[p.like.asset]) {
			if q = q.trimmed(max(p.in-q.start, 0), min(p.in+p.length-q.end(), 0)); q.length > 0 {
				q.start, q.like.muted = q.start+p.start-p.in, q.like.muted || p.like.muted
				m.put(q)
			}
		}
		return moving(p) && p.like.speed == 1 && !p.like.reverse && !p.like.disabled && m.duration() == length
	})
}

func (x *propertyRun) lock() {
	name, locked, synced := x.track(), x.number("locked", 0, 7) == 7, !x.rarely("free")
	x.play("track_set_locked", args{"track": name, "locked": locked, "sync_lock": synced}, func(m *model) bool {
		m.locked[name], m.synced[name] = locked, synced
		maps.DeleteFunc(m.locked, func(_ string, is bool) bool { return !is })
		maps.DeleteFunc(m.synced, func(_ string, is bool) bool { return !is })
		return true
	})
}

func (x *propertyRun) mark() {
	at := x.number("at", 0, 50)
	x.play("marker_add", args{"at": x.seconds(at), "name": "here"}, func(m *model) bool {
		m.markers = append(m.markers, at)
		return true
	})
}

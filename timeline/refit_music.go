package timeline

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/transition"
)

// MusicRun returns a clip with those on either side that play the same file with no gap between, as the parts of refitted music do.
func (s *Set) MusicRun(clip Placed) []Placed {
	reach := func(step func(Placed) (Placed, bool)) (clips []Placed) {
		for next, adjoins := step(clip); adjoins && next.Asset == clip.Asset; next, adjoins = step(next) {
			clips = append(clips, next)
		}
		return clips
	}
	before := reach(s.Previous)
	slices.Reverse(before)
	return slices.Concat(before, []Placed{clip}, reach(s.Next))
}

// MusicSection is an unbroken stretch of refitted music. It lasts until the next one.
type MusicSection struct {
	// Start need not be on a frame. In is the source time that belongs exactly there.
	Start, In mediatime.Ticks
}

// RefittedMusic is a piece of music, put together to end with a film.
type RefittedMusic struct {
	Sections []MusicSection
	// OnBeats means that each section but the first starts on a downbeat.
	OnBeats bool
	End     mediatime.Ticks
	Fades   Fades
}

// PlaceRefitted lays out the sections of some music as clips that are like a model. The first has the model's id, if that has one.
// A join on a beat is a brief crossfade that is over just before the beat is struck. Any other is a long one.
//
//	film   [ A       ][ B    ][ C       ]
//	music  [ opening     ]x[ ending     ]
func (s *Set) PlaceRefitted(model Placed, music RefittedMusic, extent Extent) (placed []id.Clip) {
	const briefSide, attack, longSide = 20 * mediatime.Millisecond, 15 * mediatime.Millisecond, mediatime.Second
	frame := s.FrameOf(model.Clip)
	side, lead := longSide.Round(frame), mediatime.Ticks(0)
	if music.OnBeats {
		side = briefSide.Ceil(frame)
		lead = side + attack
	}
	// Everything moves with the start onto a frame, so that no sound is lost there and no beat slips.
	start := music.Sections[0].Start.Floor(frame)
	early := music.Sections[0].Start - start
	for i, section := range music.Sections {
		clip := model.Clip
		clip.In = section.In + start - (section.Start - early)
		clip.KeyOffset = model.KeyOffset + start - model.Start
		clip.SoundFade = Fades{}
		if i == 0 {
			clip.SoundFade.In = music.Fades.In
		} else {
			clip.ID = ""
		}
		if i+1 < len(music.Sections) {
			clip.Length = max((music.Sections[i+1].Start-early-lead).Floor(frame)-start, frame)
			clip.Transition = &Transition{Style: transition.Style{Kind: transition.Kinds[0].Kind}, Sides: Sides{Before: side, After: side}}
		} else {
			clip.Length = min(music.End.Ceil(frame)-start, extent.MaxClipLength(clip, frame))
			clip.SoundFade.Out = music.Fades.Out
			clip.FittedTo = s.Duration(s.TrackOf(clip).Timeline)
		}
		clip.fitFades()
		placed = append(placed, s.place(clip, start))
		start += clip.Length
	}
	return placed
}

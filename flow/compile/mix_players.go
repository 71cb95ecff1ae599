package compile

import (
	"iter"

	"caskfilm/flow"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/internal/id"
	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

// player is a track, or a video node whose sound is heard.
type player struct {
	model.Playback
	route
	asset id.Asset
	gain  float64
	// Its first pass plays the asset from in, at start, for length. A loop makes more passes, until its span ends.
	start, in, length mediatime.Ticks
	speed             mediatime.Speed
}

// route is a sound's part in ducking: it is speech, or it is lowered under speech by some dB, or neither.
type route struct {
	speech bool
	duck   float64
}

// playing lists what is heard in a span.
func playing(state *flow.State, span mediatime.Range) (players []player) {
	add := func(p player) {
		if !p.Span.Intersect(span).Empty() {
			players = append(players, p)
		}
	}
	for sound := range state.Sounds.Values() {
		if !sound.Muted {
			add(trackPlayer(state, sound))
		}
	}
	for node := range state.Nodes.Values() {
		if node.Values.Has("volume") {
			add(videoPlayer(state, &node))
		}
	}
	return players
}

func trackPlayer(state *flow.State, sound model.Sound) player {
	played := state.Playback(sound)
	return player{
		Playback: played, route: route{speech: sound.Role == model.Voice && sound.Duck == 0, duck: sound.Duck},
		asset: sound.Asset, gain: sound.Gain, start: sound.At, in: sound.In, length: played.Span.Length(),
	}
}

// Outside these speeds a video's sound would be only noise.
const minAudibleSpeed, maxAudibleSpeed = 0.25, 4

// videoPlayer takes a video's sound for speech. It is heard while the node and the containers round it show.
func videoPlayer(state *flow.State, node *model.Node) player {
	composition := state.Composition()
	set := composition.Resting(node)
	asset, _ := state.Assets.Get(set.AssetID)
	audible := set.Volume > 0 && minAudibleSpeed <= set.Speed && set.Speed <= maxAudibleSpeed
	if !audible || !set.Visible || asset.Media.Sound == nil || set.In >= asset.Media.Duration {
		return player{}
	}
	animation, shown := timingOf(state, node)
	p := player{
		route: route{speech: true}, asset: asset.ID, gain: dsp.Decibels(set.Volume),
		start: animation.Shows().Start, in: set.In, speed: mediatime.SpeedNear(set.Speed, mediatime.Second),
	}
	p.length = max(p.speed.ToTimeline(asset.Media.Duration-set.In), mediatime.Millisecond)
	p.Span = shown.Intersect(mediatime.Range{End: composition.Duration})
	if !set.Loop {
		p.Span.End = min(p.Span.End, p.start+p.length)
	}
	for container := range state.Ancestors(node.ID) {
		if !composition.Resting(container).Visible {
			return player{}
		}
	}
	return p
}

// passes yields each playing of the asset that is heard in a span.
func (p player) passes(span mediatime.Range) iter.Seq[mediatime.Range] {
	heard := p.Span.Intersect(span)
	return func(yield func(mediatime.Range) bool) {
		for start := p.start + (heard.Start - p.start).Floor(p.length); start < heard.End; start += p.length {
			if !yield(mediatime.Span(start, p.length)) {
				return
			}
		}
	}
}

// timingOf returns a node's animation, which knows of any stagger, and the span in which it and the containers round it all show.
func timingOf(state *flow.State, node *model.Node) (*motion.Animation, mediatime.Range) {
	if node.Parent == "" {
		return motion.New(node, state.Composition(), motion.Inherited{}), node.Span()
	}
	parent, shown := timingOf(state, state.Node(node.Parent))
	own := motion.New(node, state.Composition(), parent.Child(node.ID))
	return own, own.Shows().Intersect(shown)
}

package compile

import (
	"iter"

	"caskfilm/flow"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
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
	scene := evaluate.New(state, evaluate.Options{}) // which needs no fonts, as nothing is laid out
	for node := range state.Nodes.Values() {
		if node.Values.Has("volume") {
			for _, p := range videoPlayers(scene, &node) {
				add(p)
			}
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

// cutFade softens the sound of a video that comes or goes while it plays.
const cutFade = 80 * mediatime.Millisecond

// videoPlayers takes a video's sound for speech. It has a player for each span in which the node and the containers round it show.
func videoPlayers(scene *evaluate.Scene, node *model.Node) (players []player) {
	composition := scene.Composition
	set := composition.Resting(node)
	asset, _ := scene.State.Assets.Get(set.AssetID)
	audible := set.Volume > 0 && minAudibleSpeed <= set.Speed && set.Speed <= maxAudibleSpeed
	if !audible || asset.Media.Sound == nil || set.In >= asset.Media.Duration {
		return nil
	}
	p := player{
		route: route{speech: true}, asset: asset.ID, gain: dsp.Decibels(set.Volume),
		start: scene.AnimationOf(node.ID).Shows().Start, in: set.In, speed: mediatime.SpeedNear(set.Speed, mediatime.Second),
	}
	p.length = max(p.speed.ToTimeline(asset.Media.Duration-set.In), mediatime.Millisecond)
	whole := mediatime.Range{End: composition.Duration}
	if !set.Loop {
		whole.End = min(whole.End, p.start+p.length)
	}
	for _, shown := range whole.Without(hiddenSpans(scene, node)) {
		fade := min(cutFade, shown.Length()/2)
		p.Playback = model.Playback{Span: shown}
		if shown.Start > p.start {
			p.FadeIn = fade
		}
		if shown.End < whole.End {
			p.FadeOut = fade
		}
		players = append(players, p)
	}
	return players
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

// hiddenSpans lists when a node, or a container round it, does not show.
func hiddenSpans(scene *evaluate.Scene, node *model.Node) (hidden []mediatime.Range) {
	for ; node != nil; node = scene.State.Node(node.Parent) {
		animation := scene.AnimationOf(node.ID)
		shows := animation.Shows()
		hidden = append(hidden, mediatime.Range{End: shows.Start}, mediatime.Range{Start: shows.End, End: mediatime.Forever})
		hidden = append(hidden, invisibleSpans(node, animation.Delay())...)
	}
	return hidden
}

// invisibleSpans lists when a node's visible is false. A key holds until the next, and the first also before its time.
func invisibleSpans(node *model.Node, delay mediatime.Ticks) (spans []mediatime.Range) {
	keys := node.Tracks["visible"]
	if keys == nil {
		keys = []model.Key{{Value: node.Value("visible")}}
	}
	start := mediatime.Ticks(0)
	for i, key := range keys {
		end := mediatime.Forever
		if i+1 < len(keys) {
			end = keys[i+1].Time + delay
		}
		if !key.Value.Bool() {
			spans = append(spans, mediatime.Range{Start: start, End: end})
		}
		start = end
	}
	return spans
}

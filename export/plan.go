package export

import (
	"slices"
	"sort"

	"caskfilm/export/picture"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/media/avc"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Plan is an export as a list of independent pieces and one sound mix.
type Plan struct {
	Composition
	Preset Preset
	File   File
	Frames int
	Pieces []Piece
	// Encoder is the options for every piece that is not copied.
	Encoder ffmpeg.Options

	splices map[library.SourceID]*Splice
}

// Piece is a run of frames that starts with an IDR picture and needs nothing outside itself.
type Piece struct {
	Start  mediatime.Ticks
	Recipe picture.Recipe
	// Copy is the GOPs of the recipe's footage that hold exactly these frames. If it is empty, Reason says why.
	Copy   []GOP
	Reason string
}

// longestPiece bounds how much is encoded again after a small change, and the distance between key frames.
const longestPiece = 4 * mediatime.Second

// NewPlan plans a film. It reads nothing and does not know what is cached.
func NewPlan(request Request, splices map[library.SourceID]*Splice) (*Plan, error) {
	preset, shots := request.Preset, request.Shots
	file, err := preset.file(request.Path)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Composition: request.Composition, Preset: preset, File: file, splices: splices}
	if plan.Soft != nil && file.Text == "" {
		plan.warn("Soft captions were left out, since the " + string(preset.Name) + " preset cannot hold them.")
		plan.Soft = nil
	}
	if file.Sound == nil {
		plan.Chapters = nil
	}
	copies := make([]copyable, len(shots))
	for i, shot := range shots {
		copies[i] = plan.copyable(shot.Recipe)
		plan.Frames += shot.Recipe.Frames
	}
	chosen, fit := busiestConfig(copies)
	plan.Encoder = preset.encoder(fit)
	for i, shot := range shots {
		switch c := copies[i]; {
		case len(c.gops) == 0:
			plan.encode(shot, 0, shot.Recipe.Frames, c.reason)
		case !c.splice.Config.Equal(chosen):
			plan.encode(shot, 0, shot.Recipe.Frames, "the source was encoded with other settings than the one copied most")
		default:
			plan.encode(shot, 0, c.from, besideACut)
			plan.Pieces = append(plan.Pieces, plan.piece(shot, c.from, c.to))
			plan.Pieces[len(plan.Pieces)-1].Copy = c.gops
			plan.encode(shot, c.to, shot.Recipe.Frames, besideACut)
		}
	}
	return plan, nil
}

const besideACut = "between a cut and the source's nearest key frame"

// copyable is the frames of a recipe that a source already holds as whole GOPs.
type copyable struct {
	splice   *Splice
	gops     []GOP
	from, to int
	reason   string
}

func (p *Plan) copyable(recipe picture.Recipe) copyable {
	footage := recipe.Picture.Footage
	if recipe.Captions != nil {
		return copyable{reason: "captions are burned in"}
	} else if footage == nil || footage.Modifiers != nil || footage.Cropped() {
		return copyable{reason: whyComposed(recipe.Picture)}
	}
	source := p.Sources[footage.Source]
	splice := p.splices[footage.Source]
	if splice == nil {
		return copyable{}
	} else if splice.Refusal != "" {
		return copyable{reason: splice.Refusal}
	}
	// A speed that only corrects a clock's drift leaves nearly all GOPs whole.
	if frame := p.Format.Rate.Frame(); (footage.Clock.Step - frame).Abs() > frame/1000 {
		return copyable{reason: "another speed, or a freeze frame"}
	}
	showing := func(frame int) int {
		return source.Index.OnScreen(source.Media.Picture.Zero + footage.Clock.Time(frame))
	}
	found, all := copyable{splice: splice, reason: besideACut}, splice.GOPs
	first := sort.Search(len(all), func(i int) bool { return all[i].First >= showing(0) })
	for _, gop := range all[first:] {
		from := found.to
		if len(found.gops) == 0 {
			from = sort.Search(recipe.Frames, func(frame int) bool { return showing(frame) >= gop.First })
		}
		// Every frame is checked against the rule that encoded frames follow, so copying can never change what is shown.
		whole := from+len(gop.Frames) <= recipe.Frames
		for n := 0; whole && n < len(gop.Frames); n++ {
			whole = showing(from+n) == gop.First+n
		}
		if !whole {
			break
		}
		if len(found.gops) == 0 {
			found.from = from
		}
		found.to, found.gops = from+len(gop.Frames), append(found.gops, gop)
	}
	return found
}

func whyComposed(shown picture.Picture) string {
	switch stack := shown.Stack; {
	case shown.Transition != nil:
		return "a transition"
	case shown.Footage != nil && shown.Footage.Modifiers != nil, stack != nil && len(stack.Layers) == 1 && stack.Layers[0].Steps != nil:
		return "a modifier or a fade"
	case stack != nil && len(stack.Layers) == 0:
		return "a gap"
	case stack != nil && len(stack.Layers) > 1, len(shown.AllFootage()) == 0:
		return "several layers, a title or a shape"
	}
	return "the source has another shape than the frame, or is transparent"
}

// busiestConfig picks the parameter sets under which the most frames can be copied.
// Only one source's can be used: nearly all files number theirs 0, with different contents.
func busiestConfig(copies []copyable) (avc.Config, avc.Fit) {
	frames, keys := map[cache.Key]int{}, map[*Splice]cache.Key{}
	best, most := &Splice{Fit: avc.DefaultFit}, 0
	for _, c := range copies {
		if len(c.gops) == 0 {
			continue
		}
		if keys[c.splice] == "" {
			keys[c.splice] = cache.KeyOf(c.splice.Config)
		}
		key := keys[c.splice]
		if frames[key] += c.to - c.from; frames[key] > most {
			best, most = c.splice, frames[key]
		}
	}
	fit := best.Fit
	for splice, key := range keys {
		if key == keys[best] { // sets that declare no reorder depth can be shared by files that differ in it
			fit.Reorder = max(fit.Reorder, splice.Fit.Reorder)
		}
	}
	return best.Config, fit
}

// encode adds pieces for some frames of a shot. They are divided by the source's clock, not the
// timeline's or the clip's, so that a ripple or a trim leaves the pieces away from the cut as they were.
func (p *Plan) encode(s Shot, from, to int, reason string) {
	stride, phase := int(p.Format.Rate.Count(longestPiece)), 0
	for _, footage := range slices.Backward(s.Recipe.Picture.AllFootage()) {
		if clock := footage.Clock; clock.Step != 0 {
			phase = (int(clock.At/clock.Step)%stride + stride) % stride
		}
	}
	for from < to {
		end := min(from+stride-(from+phase)%stride, to)
		piece := p.piece(s, from, end)
		piece.Reason = reason
		p.Pieces, from = append(p.Pieces, piece), end
	}
}

func (p *Plan) piece(s Shot, from, to int) Piece {
	return Piece{Start: s.Start + p.Format.Rate.Time(int64(from)), Recipe: s.Recipe.Part(from, to)}
}

// Copied reports whether the piece is taken from its source untouched.
func (p Piece) Copied() bool { return len(p.Copy) > 0 }

// keys names each piece by everything that shapes it, given the build of ffmpeg.
func (p *Plan) keys(build string) []cache.Key {
	task := p.task(build, nil)
	keys := make([]cache.Key, len(p.Pieces))
	for i, piece := range p.Pieces {
		keys[i] = task.Key(piece.Recipe)
		if piece.Copied() {
			keys[i] = cache.KeyOf("copied", keys[i])
		}
	}
	return keys
}

package export

import (
	"context"
	"image"
	"slices"

	"caskfilm/export/picture"
	"caskfilm/export/preset"
	"caskfilm/export/splice"
	"caskfilm/internal/cache"
	"caskfilm/library/decode"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// Plan is an export as a list of independent pieces and one sound mix.
type Plan struct {
	Composition
	Preset preset.Preset
	File   preset.File
	Frames int
	Pieces []Piece
	// Encoder is the options for every piece that is not copied.
	Encoder ffmpeg.Options

	splices splice.Sources
	// copiedFrom are the sources that give any frames, starting with the one that gives most.
	copiedFrom []decode.SourceID
}

// Piece is a run of frames that starts with a key frame and needs nothing outside itself.
type Piece struct {
	Start  mediatime.Ticks
	Recipe picture.Recipe
	// Copy is the frames of the recipe's footage that are exactly these. If it is empty, Reason says why.
	Copy   splice.Copy
	Reason string
}

// maxPieceLength bounds how much is encoded again after a small change, and the distance between key frames.
const maxPieceLength = 4 * mediatime.Second

// prepare gives a request's preset the form that it takes for this film, and finds what can be copied.
func (e *Exporter) prepare(ctx context.Context, request Request) (Request, splice.Sources) {
	request.Preset = request.Preset.MatchSource(request.mainFootage(), request.Format)
	// Pieces that the cache could never keep would only take the disk's room twice over.
	frames := request.Format.Rate.Count(request.Span.Length())
	request.Preset.Whole = request.Preset.Codec() == nil && request.Preset.TypicalBytes(request.Format, int(frames)) > e.Cache.Limit()/2
	return request, e.findSplices(ctx, request)
}

// findSplices works out what can be copied from each source.
func (e *Exporter) findSplices(ctx context.Context, request Request) splice.Sources {
	splices := splice.Sources{}
	for name, source := range request.Sources {
		if source.Media.Picture != nil && request.Preset.Picture != nil {
			splices[name] = splice.Analyse(ctx, e.Cache, source, request.Format, request.Preset)
		}
	}
	return splices
}

// Plan reads what the sources hold, and plans a film.
func (e *Exporter) Plan(ctx context.Context, request Request) (*Plan, error) {
	return NewPlan(e.prepare(ctx, request))
}

// NewPlan plans a film. It reads nothing and does not know what is cached.
func NewPlan(request Request, splices splice.Sources) (*Plan, error) {
	file, err := request.Preset.FileFor(request.Path)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Composition: request.Composition, Preset: request.Preset, File: file, splices: splices}
	if plan.Soft != nil && file.Text == "" {
		plan.warn("Soft captions were left out, since the " + string(plan.Preset.Name) + " preset cannot hold them.")
		plan.Soft = nil
	}
	if file.Sound == nil {
		plan.Chapters = nil
	}

	copyPlans := make([]copyPlan, len(plan.Sections))
	for i, section := range plan.Sections {
		copyPlans[i] = plan.planCopy(section.Recipe)
		plan.Frames += section.Recipe.Frames
	}
	var model *preset.SourceStream
	plan.copiedFrom, model = splices.Choose(countCopyableFrames(copyPlans))
	plan.Encoder = plan.Preset.EncoderOptions(model)
	for i, section := range plan.Sections {
		plan.addSection(section, copyPlans[i])
	}
	return plan, nil
}

// addSection adds a section's pieces.
func (p *Plan) addSection(section Section, c copyPlan) {
	if c.copies != nil && !slices.Contains(p.copiedFrom, c.source) {
		c = copyPlan{reason: "the source's parameter sets cannot be joined to those of the ones copied most"}
	}
	done := 0
	for _, placed := range c.copies {
		p.addEncodedPieces(section, done, placed.at, c.reason)
		done = placed.at + len(placed.Copy)
		piece := p.newPiece(section, placed.at, done)
		piece.Copy = placed.Copy
		p.Pieces = append(p.Pieces, piece)
	}
	p.addEncodedPieces(section, done, section.Recipe.Frames, c.reason)
}

// addEncodedPieces adds pieces for some frames of a section. They are divided by the source's clock, not the
// timeline's or the clip's, so that a ripple or a trim leaves the pieces away from the cut as they were.
func (p *Plan) addEncodedPieces(s Section, from, to int, reason string) {
	stride, phase := int(p.Format.Rate.Count(maxPieceLength)), 0
	for _, footage := range slices.Backward(s.Recipe.Picture.AllFootage()) {
		if clock := footage.Clock; clock.Step != 0 {
			phase = (clock.Count()%stride + stride) % stride
		}
	}
	for from < to {
		end := min(from+stride-(from+phase)%stride, to)
		piece := p.newPiece(s, from, end)
		piece.Reason = reason
		p.Pieces = append(p.Pieces, piece)
		from = end
	}
}

func (p *Plan) newPiece(s Section, from, to int) Piece {
	return Piece{Start: s.Start + p.Format.Rate.Time(int64(from)), Recipe: s.Recipe.Part(from, to)}
}

// Copied reports whether the piece is taken from its source untouched.
func (p Piece) Copied() bool { return len(p.Copy) > 0 }

// source returns the file that a copied piece comes from.
func (p Piece) source() decode.SourceID { return p.Recipe.Picture.Footage.Source }

func (p *Plan) length() mediatime.Ticks { return p.Format.Rate.Time(int64(p.Frames)) }

func (p *Plan) storedSize() image.Point { return p.Preset.Target.StoredSize(p.Format.Size()) }

// keys names each piece by everything that shapes it, given the build of ffmpeg.
func (p *Plan) keys(build string) []cache.Key {
	key := p.Task(build, nil).Keys()
	keys := make([]cache.Key, len(p.Pieces))
	for i, piece := range p.Pieces {
		keys[i] = key(piece.Recipe)
		if piece.Copied() {
			keys[i] = cache.KeyOf("copied", keys[i])
		}
	}
	return keys
}

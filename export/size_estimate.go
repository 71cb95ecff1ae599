package export

import (
	"context"
	"os"
	"slices"

	"caskfilm/export/ratecontrol"
	"caskfilm/export/splice"
	"caskfilm/internal/cache"
	"caskfilm/media/mediatime"
)

// estimateSize plans a film, and measures it by its sound, its copied frames and a sample of its other pieces.
// What it encodes is cached, so an export with the same settings loses no work. What it cannot sample, it counts as nothing.
func (x *exportRun) estimateSize(ctx context.Context, request Request, splices splice.Sources) (size ratecontrol.Size, err error) {
	whole, err := NewPlan(request, splices)
	if err != nil {
		return size, err
	}
	defer func() { x.plan = whole }()
	sample := *whole
	sample.Pieces = whole.samplePieces()
	if sample.Pieces == nil && whole.copiedBytes() <= request.Preset.MaxBytes {
		return size, nil
	}
	x.plan, x.keys, x.segments = &sample, sample.keys(x.build), map[cache.Key]segment{}
	soundKey := whole.soundKey(x.build)
	if _, err := x.renderMissing(ctx, soundKey); err != nil {
		return size, err
	}

	// A piece's first frame costs far more than the others, so those are counted apart.
	var firstBytes, otherBytes, firsts, others int64
	for _, key := range x.keys {
		if x.findSegment(key) {
			piece := x.segments[key]
			firstBytes += int64(piece.Frames[0].Size)
			otherBytes += piece.bytes() - int64(piece.Frames[0].Size)
			firsts++
			others += int64(len(piece.Frames) - 1)
		}
	}
	size.Variable = whole.copiedBytes()
	for _, piece := range whole.Pieces {
		if !piece.Copied() {
			size.Variable += firstBytes/max(firsts, 1) + otherBytes*int64(piece.Recipe.Frames-1)/max(others, 1)
		}
	}
	const tableBytesPerFrame = 16
	size.Fixed = tableBytesPerFrame * int64(whole.Frames)
	if sound, ok := x.Cache.Open(soundKey); ok {
		size.Fixed += sound.Size()
		sound.Close()
	}
	return size, nil
}

// samplePieces returns some of the pieces to encode, spread evenly over their frames, or nil if there are too few to save any time.
func (p *Plan) samplePieces() (sample []Piece) {
	const fewest, most, oneIn = 3, 24, 6
	pieces := slices.DeleteFunc(slices.Clone(p.Pieces), Piece.Copied)
	if !p.Preset.InPieces() || len(pieces) < 3*fewest {
		return nil
	}
	frames := 0
	for _, piece := range pieces {
		frames += piece.Recipe.Frames
	}
	stride := frames / min(max(len(pieces)/oneIn, fewest), most)
	passed := stride / 2
	for _, piece := range pieces {
		if passed += piece.Recipe.Frames; passed >= stride {
			sample = append(sample, piece)
			passed %= stride
		}
	}
	return sample
}

func (p *Plan) copiedBytes() (total int64) {
	for _, piece := range p.Pieces {
		for _, frame := range piece.Copy {
			total += int64(frame.Size)
		}
	}
	return total
}

// encodedBytes is the size of the other pieces, once they have been joined.
func (x *exportRun) encodedBytes() (total int64) {
	for _, key := range x.keys {
		total += x.segments[key].bytes()
	}
	return total
}

// checkSize offers a draft to whoever limits its size.
func (x *exportRun) checkSize(path string) error {
	if x.accept == nil {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	size := ratecontrol.Size{Variable: info.Size()}
	if x.plan.Preset.InPieces() {
		size.Variable = x.plan.copiedBytes() + x.encodedBytes()
	} else if x.plan.Preset.Picture != nil {
		sound := x.plan.File.SoundRate() / 8 * x.plan.Span.Length().Over(mediatime.Second)
		size.Variable = max(info.Size()-int64(sound), info.Size()/2)
	}
	size.Fixed = info.Size() - size.Variable
	if !x.accept(size) {
		return errWrongSize
	}
	return nil
}

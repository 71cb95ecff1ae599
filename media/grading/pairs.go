package grading

import (
	"cmp"
	"image"
	"math"
	"slices"

	"caskfilm/media/colourspace"
)

// pair is the colours that one spot of a scene has in a shot and in its reference.
type pair struct {
	shot, reference colourspace.Colour
	// share is of the picture, and weight is the pair's say in a fit. Pairs that are yet to be thinned have only a weight.
	share, weight float64
}

// leastAgreement tells two views of one scene from two scenes.
const leastAgreement = 0.3

// findPairs looks for what the frames of two shots both show, wherever it is in each and at whatever size.
func findPairs(shot, reference []*image.RGBA) (pairs []pair) {
	const beyondDoubt = 0.6
	others := framesOf(reference)
	for i, own := range framesOf(shot) {
		// Zooms take long to try. The likeliest frames for them are at the same moment, or where one shot ends and the other starts.
		likeliest := []*frame{others[i%len(others)]}
		if len(others) > 1 && (i == 0 || i == len(shot)-1) {
			likeliest = append(likeliest, others[(len(shot)-1-i)*(len(others)-1)/max(len(shot)-1, 1)])
		}
		var best []pair
		agreement := leastAgreement
		try := func(candidates []alignment) {
			for _, a := range candidates {
				if agreement > beyondDoubt {
					return
				}
				if o := a.finish(); o.agreement() > agreement {
					best, agreement = o.pairs(a.tight == own), o.agreement()
				}
			}
		}
		if try(shifted(own, others)); agreement <= beyondDoubt {
			try(zoomed(own, likeliest))
		}
		pairs = append(pairs, best...)
	}
	return thinned(pairs)
}

// shifted returns the likeliest alignments of a frame with others at the same size.
func shifted(own *frame, others []*frame) (tried []alignment) {
	for _, other := range others {
		tried = append(tried, alignCoarsely(own, other, 0))
	}
	tried = bestOf(tried, 2)
	// A camera on a tripod is worth trying, however much has moved before it.
	return append(tried, alignment{tight: own, wide: tried[0].wide, place: unmoved})
}

// zoomed returns the likeliest alignments of a frame with others that are closer or wider.
func zoomed(own *frame, others []*frame) (tried []alignment) {
	for _, other := range others {
		for zoom := 1; zoom <= maxZoom; zoom++ {
			tried = append(tried, alignCoarsely(own, other, zoom), alignCoarsely(other, own, zoom))
		}
	}
	return bestOf(tried, 4)
}

func bestOf(tried []alignment, count int) []alignment {
	slices.SortStableFunc(tried, func(a, b alignment) int { return cmp.Compare(b.score, a.score) })
	return tried[:min(len(tried), count)]
}

// pairs reads colours from the blocks that both frames have. Those at an edge count for less, since it may be a little out of place.
func (o overlay) pairs(shotIsTight bool) (pairs []pair) {
	const cell, edge = 3, 6.0 / 255
	trust := math.Pow(o.agreement(), 3)
	for _, b := range o.blocks {
		for y := b.Min.Y; y < b.Max.Y && (b.found || b.flat); y += cell {
			for x := b.Min.X; x < b.Max.X; x += cell {
				part := image.Rect(x, y, x+cell, y+cell)
				tight, tightVariance := o.tight.mean(part)
				wide, wideVariance := o.wide.mean(part.Add(b.shift))
				p := pair{shot: tight, reference: wide, weight: trust / (1 + (tightVariance+wideVariance)/(2*edge*edge))}
				if !shotIsTight {
					p.shot, p.reference = wide, tight
				}
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// mean returns the mean colour of a part, and the variance of its luma.
func (p *plane) mean(part image.Rectangle) (mean colourspace.Colour, variance float64) {
	count := float32(area(part))
	var squares float32
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for _, c := range p.colours[y*p.size.X+part.Min.X:][:part.Dx()] {
			mean, squares = mean.Plus(c.Times(1/count)), squares+c.Luma()*c.Luma()/count
		}
	}
	return mean, float64(squares - mean.Luma()*mean.Luma())
}

// thinned merges the pairs that are alike, and weighs a rare colour up, so that a wall does not outvote a face. The weights add up to 1.
func thinned(pairs []pair) (merged []pair) {
	const steps, most = 24, 700
	bin := func(c colourspace.Colour) [3]int { return [3]int{int(c.R * steps), int(c.G * steps), int(c.B * steps)} }
	places := map[[2][3]int]int{}
	for _, p := range pairs {
		key := [2][3]int{bin(p.shot), bin(p.reference)}
		i, found := places[key]
		if !found {
			i, places[key] = len(merged), len(merged)
			merged = append(merged, pair{})
		}
		m := &merged[i]
		m.weight += p.weight
		part := float32(p.weight / m.weight)
		m.shot, m.reference = m.shot.Lerp(p.shot, part), m.reference.Lerp(p.reference, part)
	}
	slices.SortStableFunc(merged, func(a, b pair) int { return cmp.Compare(b.weight, a.weight) })
	merged = merged[:min(len(merged), most)]
	var shares, weights float64
	for i := range merged {
		m := &merged[i]
		m.share, m.weight = m.weight, math.Pow(m.weight, 0.7)
		shares, weights = shares+m.share, weights+m.weight
	}
	for i := range merged {
		merged[i].share /= shares
		merged[i].weight /= weights
	}
	return merged
}

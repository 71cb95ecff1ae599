package face

import (
	"image"
	"math"
	"slices"

	"caskfilm/media/raster"
)

// The scores that a face must reach to be looked at closely, and then to be believed. A face that is being followed needs only the first.
const leastGlimpse, leastScore = 0.3, 0.5

// closeUp is a view around one face: its side, and the face's size in it. The network judges best at about 30 pixels.
type closeUp struct {
	side     int
	faceSize float64
	// afresh mirrors the view and evens its exposure. The network may see a profile one way round only, or a dark face only when it is lit.
	afresh bool
}

var (
	tight = closeUp{side: 64, faceSize: 28}
	// wide has room for a face that has moved by twice its size.
	wide = closeUp{side: 96, faceSize: 20}
	// second is for a face that the others have missed, or doubt.
	second = closeUp{side: 64, faceSize: 28, afresh: true}
	// confirming are unlike each other, since what only resembles a face seldom does so at each size.
	confirming = [3]closeUp{tight, {side: 96, faceSize: 24}, {side: 96, faceSize: 40}}
)

// near returns the face that is nearest to where one is expected, and of about its size.
func (d *Detector) near(frame *raster.Frame, expected Detection, look closeUp) (nearest Detection, found bool) {
	// Turning a view blurs it, and the network minds a small tilt less.
	const leastRoll, maxGrowth = 25, 1.7
	v := view{centre: expected.Centre, size: image.Pt(look.side, look.side), zoom: look.faceSize / expected.Size}
	v.mirrored, v.levelled = look.afresh, look.afresh
	if math.Abs(expected.Roll) >= leastRoll {
		v.roll = expected.Roll
	}
	distance := func(face Detection) float64 { return face.Centre.Sub(expected.Centre).Length() }
	for _, face := range d.detect(frame, v) {
		alike := max(face.Size/expected.Size, expected.Size/face.Size) <= maxGrowth
		if alike && (!found || distance(face) < distance(nearest)) {
			nearest, found = face, true
		}
	}
	return nearest, found
}

// confirm returns the glimpses that prove to be faces, but for those that are known.
func (d *Detector) confirm(frame *raster.Frame, glimpses, known []Detection) (faces []Detection) {
	isNew := func(face Detection) bool {
		return !slices.ContainsFunc(known, face.Same) && !slices.ContainsFunc(faces, face.Same)
	}
	for _, glimpse := range glimpses {
		if !isNew(glimpse) {
			continue
		}
		if face := d.judge(frame, glimpse); face.Score >= leastScore && isNew(face) {
			faces = append(faces, face)
		}
	}
	return faces
}

// judge returns a glimpse as its best close-up has it, with the mean of the scan's score and the close-ups' but the worst.
func (d *Detector) judge(frame *raster.Frame, glimpse Detection) Detection {
	best, bestScore, scores := glimpse, 0.0, []float64{glimpse.Score}
	// look returns nothing for a close-up that does not show the same face.
	look := func(through closeUp) Detection {
		if seen, found := d.near(frame, best, through); found && seen.Same(best) {
			return seen
		}
		return Detection{}
	}
	// One close-up may fail, if the scan was confident.
	mayFail := glimpse.Score >= leastScore
	for _, through := range confirming {
		seen := look(through)
		if through == tight && seen.Score < leastScore {
			if again := look(second); again.Score > seen.Score {
				seen = again
			}
		}
		if seen.Score == 0 {
			if !mayFail {
				return Detection{}
			}
			mayFail = false
		}
		if seen.Score > bestScore {
			best, bestScore = seen, seen.Score
		}
		scores = append(scores, seen.Score)
	}
	slices.Sort(scores)
	best.Score = (scores[1] + scores[2] + scores[3]) / 3
	return best
}

package face

import (
	"bytes"
	_ "embed"
	"encoding/gob"
	"math"
	"sync"

	"caskfilm/media/neural"
	"caskfilm/media/raster"
)

// blazeFace is MediaPipe's full-range BlazeFace, as scripts/blazeface rewrites it. model/NOTICE says where it is from.
//
//go:embed model/blazeface.gob
var blazeFace []byte

var network = sync.OnceValue(func() *neural.Network {
	var network neural.Network
	if err := gob.NewDecoder(bytes.NewReader(blazeFace)).Decode(&network); err != nil {
		panic("the embedded face model is damaged: " + err.Error())
	}
	return &network
})

const (
	// sideMultiple is what a picture's sides must divide by, since the network halves them five times.
	sideMultiple = 32
	// anchorSpacing is the side of the square of pixels that each of the network's answers is for.
	anchorSpacing = 4
)

// inputLevels returns the network's value, from -1 to 1, for each level of a colour that is raised to a power.
func inputLevels(power float64) (levels [256]float32) {
	for i := range levels {
		levels[i] = float32(2*math.Pow(float64(i)/255, power) - 1)
	}
	return levels
}

var plainLevels = inputLevels(1)

// The pairs of numbers in an answer. All are in pixels, and the places are from the middle of the answer's square.
const (
	centrePair = iota
	sizePair
	rightEyePair
	leftEyePair
	_ // the nose
	mouthPair
)

// decode returns the answers that reach a score, in the pixels of the picture that the network was given.
func decode(logits, answers neural.Tensor, least float64) (found []Detection) {
	leastLogit := float32(math.Log(least / (1 - least)))
	for y := range logits.Height {
		for x := range logits.Width {
			logit := logits.Pixel(x, y)[0]
			if logit < leastLogit {
				continue
			}
			answer := answers.Pixel(x, y)
			pair := func(i int) raster.Point { return raster.Point{X: float64(answer[2*i]), Y: float64(answer[2*i+1])} }
			anchor := raster.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Times(anchorSpacing)
			down := pair(mouthPair).Sub(pair(rightEyePair).Add(pair(leftEyePair)).Times(0.5))
			found = append(found, Detection{
				Centre: anchor.Add(pair(centrePair)),
				Size:   pair(sizePair).MaxSide(),
				Roll:   math.Atan2(-down.X, down.Y) * 180 / math.Pi,
				Score:  1 / (1 + math.Exp(-float64(logit))),
			})
		}
	}
	return found
}

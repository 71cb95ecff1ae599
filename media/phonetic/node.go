package phonetic

import "math"

// token is the best path into a state.
type token struct {
	score float64
	// entryScore and start are from where the path came into its word, or its unscripted sound.
	entryScore float64
	start      int
	// stayed counts the frames for which it has been in its state.
	stayed  int
	history *history
}

var noToken = token{score: -math.MaxFloat64}

// history is what a path has passed, latest first. Paths share it, and the garbage collector frees that of those that are pruned.
type history struct {
	word, start, end int
	gain             float64
	previous         *history
}

func better(a, b token) token {
	if b.score > a.score {
		return b
	}
	return a
}

// ended returns a path as it is once its word is over.
func (t token) ended(word, frame int) token {
	t.history = &history{word: word, start: t.start, end: frame, gain: t.score - t.entryScore, previous: t.history}
	return t
}

// begun returns a path as it is when it starts on a word, at a cost.
func (t token) begun(frame int, cost float64) token {
	t.score -= cost
	t.entryScore, t.start = t.score, frame
	return t
}

// node is a word and the gap before it. The last node is only a gap.
type node struct {
	Word
	// arrival is the best path that has ended the word before, and jump the best that comes from elsewhere.
	arrival, jump     token
	pause, unscripted token
	// states is nil while the node is not active.
	states []token
	// top is the best score of any of its paths.
	top float64
}

// breakCost is what it adds to leave the script, or come back to it, before this word.
func (n *node) breakCost() float64 {
	if n.OpensClause {
		return 0
	}
	return midClauseCost
}

// advanceGap moves the paths between words, and returns the best that starts the word in this frame.
func (n *node) advanceGap(frame int, pauseScore, floor float64) (entry token) {
	waiting := better(n.arrival, n.pause)
	free := waiting
	if n.unscripted.score > max(free.score, floor) {
		free = n.unscripted.ended(Unscripted, frame)
	}
	entry = better(free.begun(frame, 0), n.jump)
	n.unscripted = better(n.unscripted, waiting.begun(frame, unscriptedCost+n.breakCost()))
	n.unscripted.score += max(pauseScore, 0)
	n.pause = free
	n.pause.score += pauseScore
	if n.unscripted.score < floor {
		n.unscripted = noToken
	}
	if n.pause.score < floor {
		n.pause = noToken
	}
	n.arrival, n.jump = noToken, noToken
	return entry
}

// advanceWord moves the paths in a word, and returns their best score.
func (n *node) advanceWord(entry token, heard *scores, held bool) float64 {
	// A state that is held for longer than in speech costs so much a frame, or words would be found in the notes of a song.
	const usualStay, lingerCost = 9, 4
	best, before := noToken.score, entry
	for i, own := range n.states {
		score := float64(heard[int(n.Phones[i/statesPerPhone])*statesPerPhone+i%statesPerPhone])
		if n.Loose {
			score = max(score, looseFloor)
		}
		staying := own
		if staying.stayed++; staying.stayed > usualStay {
			staying.score -= lingerCost
		}
		if n.Filler && held {
			score, staying = max(score, fillerFloor), own
		}
		before.stayed = 0
		next := better(staying, before)
		next.score += score
		n.states[i], before = next, own
		best = max(best, next.score)
	}
	return best
}

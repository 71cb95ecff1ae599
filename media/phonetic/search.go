package phonetic

import "slices"

// These are in the units of scores.
const (
	// A path pays to take in sound that is not in the script, to skip some words, and to jump further or back.
	// Each costs more in the middle of a clause.
	unscriptedCost, skipCost, jumpCost, midClauseCost = 40, 100, 220, 50
	// shortenCost is for each state that a loose word leaves off its end.
	shortenCost = 2
	// beam is how far behind the best a path may fall. Between words, where it could wait for ever, it has only gapBeam.
	beam, gapBeam = 320, 210
	// A frame of a loose word, of a quiet pause, or of a filler that is held, scores at least so much.
	looseFloor, pauseFloor, fillerFloor = -4, 0.5, 3
)

// How many words away a speaker may go on: at any time, after a pause, and once the script has been lost.
const skipReach, jumpReach, searchReach = 40, 500, 10_000

// landingEvery is how often a far search tries a word, besides those that open clauses. A script may have no punctuation.
const landingEvery = 12

// search is a Viterbi beam search by token passing.
type search struct {
	nodes  []node
	active []int
	spare  [][]token
	// tops has each active node's score in the last frame, and best the highest. Paths under floor are pruned.
	tops        []float64
	best, floor float64
	// paused counts the frames of the present pause, and jumpedAt is when far jumps were last offered.
	paused, jumpedAt int
	// leader is the best path that is between words, at a node.
	leader     token
	leaderNode int
	leaderLost bool
	// leftAt is where the leader was before it last went far. A film that opens with a quotation from later comes back there.
	leftAt int
}

func newSearch(script []Word, frame int) *search {
	s := &search{nodes: make([]node, len(script)+1), leader: noToken, floor: -beam}
	for i, word := range script {
		s.nodes[i].Word = word
	}
	s.nodes[len(script)].OpensClause = true
	s.arrive(0, token{})
	s.nodes[0].unscripted = token{start: frame} // a recording may open with anything
	return s
}

func (s *search) activate(i int) *node {
	n := &s.nodes[i]
	if n.states != nil {
		return n
	}
	n.states = []token{}
	if last := len(s.spare) - 1; last >= 0 {
		n.states, s.spare = s.spare[last][:0], s.spare[:last]
	}
	for range len(n.Phones) * statesPerPhone {
		n.states = append(n.states, noToken)
	}
	n.arrival, n.jump, n.pause, n.unscripted = noToken, noToken, noToken, noToken
	n.top = noToken.score
	s.active = append(s.active, i)
	return n
}

// arrive brings a path to the gap before a word, and to those after any optional words there.
func (s *search) arrive(i int, path token) {
	for {
		n := s.activate(i)
		n.arrival = better(n.arrival, path)
		if n.Optional == 0 {
			return
		}
		i += n.Optional
	}
}

// advance takes every path through one more frame.
func (s *search) advance(frame int, heard *scores, quiet, held bool) {
	pauseScore := float64(heard.of(silence))
	if quiet || held {
		pauseScore = max(pauseScore, pauseFloor)
	}
	s.endWords(frame)
	if opens := s.opensPhrase(pauseScore > 0); opens || !quiet && !held {
		s.offerJumps(frame, opens)
	}
	floor, best, kept := s.floor, noToken.score, s.active[:0]
	s.tops = s.tops[:0]
	s.leader = noToken
	wasAt := s.leaderNode
	for _, i := range s.active {
		n := &s.nodes[i]
		if max(n.top, n.arrival.score, n.jump.score) < floor {
			s.spare, n.states = append(s.spare, n.states), nil
			continue
		}
		entry := n.advanceGap(frame, pauseScore, s.best-gapBeam)
		n.top = max(n.advanceWord(entry, heard, held), n.pause.score, n.unscripted.score)
		best, kept, s.tops = max(best, n.top), append(kept, i), append(s.tops, n.top)
		if between := better(n.pause, n.unscripted); between.score > s.leader.score {
			s.leader, s.leaderNode, s.leaderLost = between, i, n.unscripted.score > n.pause.score
		}
	}
	if max(s.leaderNode-wasAt, wasAt-s.leaderNode) > jumpReach {
		s.leftAt = wasAt
	}
	s.best, s.active = best, kept
	s.narrowBeam(frame)
}

// narrowBeam sets the floor for the next frame. Once the last jumps have had time to show their worth, only so many nodes stay.
func (s *search) narrowBeam(frame int) {
	const trial, maxActive = 10, 150 // frames and nodes
	s.floor = s.best - beam
	if len(s.tops) > maxActive && frame > s.jumpedAt+trial {
		slices.Sort(s.tops)
		s.floor = max(s.floor, s.tops[len(s.tops)-maxActive])
	}
}

// opensPhrase reports whether a frame is the first after a pause.
func (s *search) opensPhrase(pausing bool) bool {
	const shortestPause = 6 // frames
	paused := s.paused
	s.paused = 0
	if pausing {
		s.paused = paused + 1
	}
	return !pausing && paused >= shortestPause
}

// endWords passes each path that is in a word's last state on to the next word.
func (s *search) endWords(frame int) {
	for _, i := range s.active {
		n := &s.nodes[i]
		if len(n.states) == 0 {
			continue
		}
		last := n.states[len(n.states)-1]
		if n.Loose {
			for at := len(n.states) / 3; at < len(n.states); at++ {
				earlier := n.states[at]
				earlier.score -= float64(shortenCost * (len(n.states) - 1 - at))
				last = better(last, earlier)
			}
		}
		if last.score > s.floor {
			s.arrive(i+1, last.ended(i, frame))
		}
	}
}

// offerJumps lets the leading path go on at other words, if it is about the best of all. It goes far only where a phrase opens.
func (s *search) offerJumps(frame int, far bool) {
	const margin = 10
	if s.leader.score < s.best-margin {
		return
	}
	from, lost := s.leader, s.leaderLost || s.leader.history != nil && s.leader.history.word == Unscripted
	if s.leaderLost {
		from = from.ended(Unscripted, frame)
	}
	from.score -= s.nodes[s.leaderNode].breakCost()
	first, last := s.leaderNode+1, s.leaderNode+skipReach
	if far {
		reach := jumpReach
		if lost {
			reach = searchReach
		}
		first, last = s.leaderNode-reach, s.leaderNode+reach
		s.jumpedAt, s.floor = frame, s.best-beam
		for i := s.leftAt; i < min(s.leftAt+skipReach, len(s.nodes)-1); i++ {
			s.activate(i).jump = from.begun(frame, jumpCost+s.nodes[i].breakCost())
		}
	}
	for i := max(first, 0); i <= min(last, len(s.nodes)-2); i++ {
		switch ahead := i - s.leaderNode; {
		case 0 < ahead && ahead <= skipReach:
			s.activate(i).jump = from.begun(frame, skipCost+s.nodes[i].breakCost()+float64(ahead)/skipReach)
		case s.nodes[i].OpensClause || lost && (max(ahead, -ahead) <= jumpReach || i%landingEvery == 0):
			// Of two passages that read the same, the one that is next is meant.
			s.activate(i).jump = from.begun(frame, jumpCost+s.nodes[i].breakCost()+float64(max(ahead, -4*ahead))/searchReach)
		}
	}
}

// finish returns the history of the best path. One that stops short of the script's end has skipped the rest.
func (s *search) finish(frame int) *history {
	s.endWords(frame)
	best := noToken
	for _, i := range s.active {
		n := &s.nodes[i]
		path := better(better(n.arrival, n.pause), n.unscripted.ended(Unscripted, frame))
		for _, cutOff := range n.states { // the recording may end in the middle of a word
			cutOff.score -= gapBeam
			path = better(path, cutOff)
		}
		if i < len(s.nodes)-1 {
			path.score -= skipCost
		}
		best = better(best, path)
	}
	return best.history
}

package subject

import (
	"slices"

	"caskfilm/library/faces"
	"caskfilm/media/anim"
	"caskfilm/media/framing"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
)

// Person is a face in one shot, through the moments in which it is turned away or hidden.
type Person struct {
	faces.Track
	// Speaking goes from 0 to 1. It is measured only while somebody else is in view.
	Speaking anim.Keys
}

// FaceOf adds the head to a face's box.
func FaceOf(box raster.Rect) framing.Face { return framing.Face{Box: box, Head: faces.Head(box)} }

func (p Person) speakingAt(at mediatime.Ticks) float64 {
	if p.Speaking == nil {
		return 0
	}
	return p.Speaking.At(at)
}

// grace is how long the frame waits for somebody whose face has gone, or is about to come.
const grace = 3 * mediatime.Second / 2

// peopleOf joins the tracks of a face that comes back near where it was lost, and leaves out those that are only glimpsed.
func (s Study) peopleOf(tracks []faces.Track) (people []Person) {
	const glimpse = mediatime.Second / 2
	for _, shot := range s.shots() {
		var inShot []Person
		for _, track := range tracks {
			if track.Span = track.Span.Intersect(shot); track.Span.Empty() || !track.Sure() {
				continue
			}
			if i := slices.IndexFunc(inShot, func(p Person) bool { return p.returnsAs(track) }); i >= 0 {
				inShot[i].Span.End = track.Span.End
				inShot[i].Sightings = slices.Concat(inShot[i].Sightings, track.Sightings)
			} else {
				inShot = append(inShot, Person{Track: track})
			}
		}
		glimpsed := func(p Person) bool { return p.Span.Length() < min(glimpse, shot.Length()/2) }
		people = append(people, slices.DeleteFunc(inShot, glimpsed)...)
	}
	return people
}

func (p Person) returnsAs(next faces.Track) bool {
	const longestAway, nearby = 8 * mediatime.Second, 1.5 // faces' widths
	lost, found := p.Sightings[len(p.Sightings)-1], next.Sightings[0]
	moved := found.Box.Centre().Sub(lost.Box.Centre()).Div(lost.Box.Size()).Length()
	return found.At > lost.At && found.At-lost.At <= longestAway && moved <= nearby
}

// mainPeople says who should be in frame at each of some times: an index into people, or -1 for nobody.
//
// The larger face, the one nearer the middle, and above all the one who speaks, earn more for each second. Turning to another
// has a price, and the choice that earns most over the whole shot wins, so a short reply or a passer-by changes nothing.
func mainPeople(people []Person, clock mediatime.Clock, count int) []int {
	const switchCost = 1.1
	type choice struct {
		person, from int
		earned       float64
	}
	best := func(choices []choice, person int) (from int, earned float64) {
		for i, earlier := range choices {
			if earlier.person != person {
				earlier.earned -= switchCost
			}
			if i == 0 || earlier.earned > earned {
				from, earned = i, earlier.earned
			}
		}
		return from, earned
	}
	choices := make([][]choice, count+1)
	for i := range count {
		for _, c := range candidatesAt(people, clock.Time(i)) {
			from, earned := best(choices[i], c.person)
			earned += c.worth * clock.Step.Over(mediatime.Second)
			choices[i+1] = append(choices[i+1], choice{person: c.person, from: from, earned: earned})
		}
	}
	chosen := make([]int, count)
	at, _ := best(choices[count], -1)
	for i := count; i > 0; i-- {
		chosen[i-1], at = choices[i][at].person, choices[i][at].from
	}
	return chosen
}

type candidate struct {
	person int
	worth  float64
}

// candidatesAt lists those who could be in frame at a time, or else nobody.
func candidatesAt(people []Person, at mediatime.Ticks) (candidates []candidate) {
	const forMiddle, forSpeaking = 0.15, 0.8
	tallest := 0.0
	for i, p := range people {
		if p.Span.Contains(at) {
			tallest = max(tallest, p.BoxAt(at).Size().Y)
		}
		if at >= p.Span.Start-grace && at < p.Span.End+grace {
			candidates = append(candidates, candidate{person: i})
		}
	}
	for i, c := range candidates {
		if p := people[c.person]; p.Span.Contains(at) {
			box := p.BoxAt(at)
			central := 1 - 2*box.Centre().Sub(raster.Unit.Centre()).Length()
			candidates[i].worth = box.Size().Y/tallest + forMiddle*central + forSpeaking*p.speakingAt(at)
		}
	}
	if candidates == nil {
		return []candidate{{person: -1}}
	}
	return candidates
}

// companions lists the people who can share a window with somebody for nearly all the time that both are in view.
func companions(main Person, people []Person, window framing.Window) (group []Person) {
	const alikeInSize, nearlyAll, interval = 0.6, 0.85, mediatime.Second / 2
	for _, other := range people {
		together := main.Span.Intersect(other.Span)
		var moments, fitting float64
		for at := together.Start; at < together.End; at += interval {
			own, face := FaceOf(main.BoxAt(at)), FaceOf(other.BoxAt(at))
			if moments++; face.Box.Size().Y >= alikeInSize*own.Box.Size().Y && window.Holds(groupAt(own, group, at).Union(face)) {
				fitting++
			}
		}
		if moments > 0 && fitting >= nearlyAll*moments {
			group = append(group, other)
		}
	}
	return group
}

// groupAt widens a face to those of some others who are in view.
func groupAt(face framing.Face, others []Person, at mediatime.Ticks) framing.Face {
	for _, other := range others {
		if other.Span.Contains(at) {
			face = face.Union(FaceOf(other.BoxAt(at)))
		}
	}
	return face
}

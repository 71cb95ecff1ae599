package interchange

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// fcpxmlReader reads a project and its resources. The elements on a timeline are in fcpxml_story.go.
type fcpxmlReader struct {
	*reading
	resources map[string]*element
	assets    map[*element]*Media
	compounds map[*element]*Sequence
	// frame and frameRate are those of the sequence being read, and depth counts the references that led to it too.
	frame     image.Point
	frameRate mediatime.Rate
	depth     int
}

func readFCPXML(shared *reading, root *element) *Sequence {
	r := fcpxmlReader{reading: shared, resources: map[string]*element{}, assets: map[*element]*Media{}, compounds: map[*element]*Sequence{}}
	var projects, compounds []*element
	root.walk(func(e *element) bool {
		if e.name == "resources" {
			for _, resource := range e.children {
				r.resources[resource.attribute("id")] = resource
			}
		} else if e.name == "project" && e.child("sequence") != nil {
			projects = append(projects, e)
		} else if e.name == "ref-clip" {
			compounds = append(compounds, e)
		}
		return slices.Contains([]string{"fcpxml", "library", "event", "project"}, e.name)
	})
	if len(projects) == 0 { // a compound clip in the browser is a timeline too
		for _, clip := range compounds {
			projects = append(projects, r.resource(clip))
		}
	}
	if len(projects) == 0 || r.err != nil {
		r.fail("it holds no timeline: there is no <project> or compound clip in it, only browser clips; export a project from Final Cut")
		return nil
	}
	for _, other := range projects[1:] {
		r.lost.Add(lostTimelines, other.attribute("name"))
	}
	return r.sequence(projects[0])
}

// resource follows an element's ref.
func (r fcpxmlReader) resource(e *element) *element {
	found := r.resources[e.attribute("ref")]
	if found == nil {
		r.fail("<%s> %.80q refers to %.40q, which is not among the resources", e.name, e.attribute("name"), e.attribute("ref"))
		return &element{}
	}
	return found
}

// fraction reads seconds such as 1001/30000s. Some programs write decimals.
func (r fcpxmlReader) fraction(e *element, attribute string) (top, bottom int64) {
	text := e.attribute(attribute)
	above, below, divided := strings.Cut(strings.TrimSuffix(strings.TrimSpace(text), "s"), "/")
	top, err := strconv.ParseInt(above, 10, 64)
	if bottom = 1; err == nil && divided {
		bottom, err = strconv.ParseInt(below, 10, 64)
	} else if err != nil && !divided {
		var decimal ticks
		decimal, err = mediatime.ParseSeconds(above)
		top, bottom = int64(decimal), int64(mediatime.Second)
	}
	if err != nil || bottom <= 0 {
		r.fail("the %s of <%s> %.80q is %.40q; a time looks like 1001/30000s", attribute, e.name, e.attribute("name"), text)
		return 0, 1
	}
	return top, bottom
}

func (r fcpxmlReader) time(e *element, attribute string, fallback ticks) ticks {
	if e.attribute(attribute) == "" {
		return fallback
	}
	top, bottom := r.fraction(e, attribute)
	return r.bounded(ticks(top).Scaled(mediatime.Second, ticks(bottom)))
}

// format reads the one that an element names. It has no rate if it is a still's.
func (r fcpxmlReader) format(e *element) (format mediatime.Format) {
	stated := revisit(r.reading, r.resources[e.attribute("format")])
	format.Width, format.Height = int(r.number("a width", stated.attribute("width"))), int(r.number("a height", stated.attribute("height")))
	if across, down := r.number("paspH", stated.attribute("paspH")), r.number("paspV", stated.attribute("paspV")); across > 0 && down > 0 {
		format.Width = int(math.Round(min(float64(format.Width)*across/down, library.MaxSide)))
	}
	if stated.attribute("frameDuration") != "" {
		if top, bottom := r.fraction(stated, "frameDuration"); top > 0 {
			format.Rate = r.rate(float64(bottom) / float64(top))
		}
	}
	return format
}

// sequence reads that of a project or of a compound clip.
func (r fcpxmlReader) sequence(owner *element) *Sequence {
	if known := r.compounds[owner]; known != nil {
		return known
	}
	e := owner.child("sequence")
	s := &Sequence{Name: owner.attribute("name"), Format: r.format(e), Length: r.time(e, "duration", 0)}
	r.compounds[owner] = s
	if s.Format.Rate = cmp.Or(s.Format.Rate, r.frameRate); s.Format.Rate.Num == 0 || e == nil {
		r.fail("%.80q has no <sequence> whose format has a frameDuration", s.Name)
		return s
	}
	start := r.time(e, "tcStart", 0)
	r.frameRate, s.Start = s.Format.Rate, mediatime.Timecode{Frame: s.Format.Rate.Count(start), Drop: e.attribute("tcFormat") == "DF"}
	r.frame = s.Format.Size()
	told, end := r.storyline(e.child("spine"), start)
	told = told.moved(-start, 0)

	lanes := map[lane][]Item{}
	for _, item := range told.items {
		lanes[item.lane] = append(lanes[item.lane], item.Item)
	}
	if len(lanes) > 2*timeline.MaxTracks {
		r.refuse(fault.OutOfRange, "%.80q has %d lanes; a timeline has at most %d tracks", s.Name, len(lanes), timeline.MaxTracks)
	}
	for _, key := range slices.SortedFunc(maps.Keys(lanes), lane.compare) {
		s.Tracks = append(s.Tracks, Track{Kind: key.kind, Items: lanes[key]})
	}
	s.Markers, s.Length = told.markers, max(s.Length, end-start)
	return s
}

func (r fcpxmlReader) asset(e *element) *Media {
	if known := r.assets[e]; known != nil {
		return known
	}
	address := e.attribute("src")
	for _, copy := range slices.Backward(e.all("media-rep")) {
		if address == "" || copy.attribute("kind") != "proxy-media" {
			address = copy.attribute("src")
		}
	}
	if !fileURL.MatchString(address) { // it is a URL even when it is relative
		address = unescaped(address)
	}
	format := r.format(e)
	media := Media{
		Path: cmp.Or(pathOf(address), e.attribute("name")), Anchor: library.Anchor{Stated: true, Start: r.time(e, "start", 0)}, Length: r.time(e, "duration", 0),
		Rate: format.Rate, Width: format.Width, Height: format.Height, Picture: e.attribute("hasVideo") == "1",
	}
	if e.attribute("hasAudio") == "1" {
		media.Channels = max(int(r.number("audioChannels", e.attribute("audioChannels"))), 1)
	}
	media.Picture = media.Picture || media.Channels == 0
	media.Still = media.Channels == 0 && media.Length == 0 && e.attribute("duration") != ""
	r.assets[e] = r.file(media)
	return r.assets[e]
}

// conformed is the speed at which Final Cut plays media of a nearby rate, so that each of its frames is one of the sequence's.
func (r fcpxmlReader) conformed(conform *element) mediatime.Speed {
	own, err := mediatime.ParseRate(conform.attribute("srcFrameRate"))
	if err != nil || own.Nominal() < 1 || own.Nominal() > mediatime.MaxFPS || conform.attribute("scaleEnabled") == "0" {
		return mediatime.Speed{}
	}
	for _, frame := range []ticks{r.frameRate.Frame(), r.frameRate.Frame() * 2, r.frameRate.Frame() / 2} {
		if apart := (frame - own.Frame()).Abs(); apart > 0 && apart < frame/20 {
			return mediatime.Speed{Source: own.Frame(), Timeline: frame}
		}
	}
	return mediatime.Speed{}
}

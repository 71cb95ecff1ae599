// Package fcpxml reads and writes the XML of Final Cut Pro X and later.
package fcpxml

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmltree"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type (
	ticks = mediatime.Ticks
	span  = mediatime.Range
)

// reader reads a project and its resources. The elements on a timeline are in storyline.go.
type reader struct {
	*model.Reader
	resources map[string]*xmltree.Element
	assets    map[*xmltree.Element]*model.Media
	compounds map[*xmltree.Element]*model.Sequence
	// frame and frameRate are those of the sequence being read, and depth counts the references that led to it too.
	frame     image.Point
	frameRate mediatime.Rate
	depth     int
}

// Read returns the first project in a document, or else its first compound clip.
func Read(shared *model.Reader, root *xmltree.Element) *model.Sequence {
	r := reader{
		Reader:    shared,
		resources: map[string]*xmltree.Element{},
		assets:    map[*xmltree.Element]*model.Media{},
		compounds: map[*xmltree.Element]*model.Sequence{},
	}
	var projects, compounds []*xmltree.Element
	root.Walk(func(e *xmltree.Element) bool {
		switch {
		case e.Name == "resources":
			for _, resource := range e.Children {
				r.resources[resource.Attr("id")] = resource
			}
		case e.Name == "project" && e.Child("sequence") != nil:
			projects = append(projects, e)
		case e.Name == "ref-clip":
			compounds = append(compounds, e)
		}
		return slices.Contains([]string{"fcpxml", "library", "event", "project"}, e.Name)
	})
	if len(projects) == 0 { // a compound clip in the browser is a timeline too
		for _, clip := range compounds {
			projects = append(projects, r.resource(clip))
		}
	}
	if len(projects) == 0 || r.Err != nil {
		r.Fail("it holds no timeline: there is no <project> or compound clip in it, only browser clips; export a project from Final Cut")
		return nil
	}
	for _, other := range projects[1:] {
		r.Lost.Add(model.LostTimelines, other.Attr("name"))
	}
	return r.sequence(projects[0])
}

// resource follows an element's ref.
func (r reader) resource(e *xmltree.Element) *xmltree.Element {
	found := r.resources[e.Attr("ref")]
	if found == nil {
		r.Fail("<%s> %.80q refers to %.40q, which is not among the resources", e.Name, e.Attr("name"), e.Attr("ref"))
		return &xmltree.Element{}
	}
	return found
}

// fraction reads seconds such as 1001/30000s. Some programs write decimals.
func (r reader) fraction(e *xmltree.Element, attribute string) (top, bottom int64) {
	text := e.Attr(attribute)
	above, below, divided := strings.Cut(strings.TrimSuffix(strings.TrimSpace(text), "s"), "/")
	top, err := strconv.ParseInt(above, 10, 64)
	bottom = 1
	if err == nil && divided {
		bottom, err = strconv.ParseInt(below, 10, 64)
	} else if err != nil && !divided {
		var decimal ticks
		decimal, err = mediatime.ParseSeconds(above)
		top, bottom = int64(decimal), int64(mediatime.Second)
	}
	if err != nil || bottom <= 0 {
		r.Fail("the %s of <%s> %.80q is %.40q; a time looks like 1001/30000s", attribute, e.Name, e.Attr("name"), text)
		return 0, 1
	}
	return top, bottom
}

func (r reader) time(e *xmltree.Element, attribute string, fallback ticks) ticks {
	if e.Attr(attribute) == "" {
		return fallback
	}
	top, bottom := r.fraction(e, attribute)
	return r.Bounded(ticks(top).Scaled(mediatime.Second, ticks(bottom)))
}

// format reads the one that an element names. It has no rate if it is a still's.
func (r reader) format(e *xmltree.Element) (format mediatime.Format) {
	stated := xmltree.Revisit(r.Reader, r.resources[e.Attr("format")])
	format.Width, format.Height = int(r.Number("a width", stated.Attr("width"))), int(r.Number("a height", stated.Attr("height")))
	if across, down := r.Number("paspH", stated.Attr("paspH")), r.Number("paspV", stated.Attr("paspV")); across > 0 && down > 0 {
		format.Width = int(math.Round(min(float64(format.Width)*across/down, library.MaxSide)))
	}
	if stated.Attr("frameDuration") != "" {
		if top, bottom := r.fraction(stated, "frameDuration"); top > 0 {
			format.Rate = r.Rate(float64(bottom) / float64(top))
		}
	}
	return format
}

// sequence reads that of a project or of a compound clip.
func (r reader) sequence(owner *xmltree.Element) *model.Sequence {
	if known := r.compounds[owner]; known != nil {
		return known
	}
	e := owner.Child("sequence")
	s := &model.Sequence{Name: owner.Attr("name"), Format: r.format(e), Length: r.time(e, "duration", 0)}
	r.compounds[owner] = s
	s.Format.Rate = cmp.Or(s.Format.Rate, r.frameRate)
	if s.Format.Rate.Num == 0 || e == nil {
		r.Fail("%.80q has no <sequence> whose format has a frameDuration", s.Name)
		return s
	}
	start := r.time(e, "tcStart", 0)
	r.frameRate = s.Format.Rate
	s.Start = mediatime.Timecode{Frame: s.Format.Rate.Count(start), Drop: e.Attr("tcFormat") == "DF"}
	r.frame = s.Format.Size()
	found, end := r.storyline(e.Child("spine"), start)
	found = found.shifted(-start, 0)

	lanes := map[lane][]model.Item{}
	for _, item := range found.items {
		lanes[item.lane] = append(lanes[item.lane], item.Item)
	}
	if len(lanes) > 2*timeline.MaxTracks {
		r.FailWith(fault.OutOfRange, "%.80q has %d lanes; a timeline has at most %d tracks", s.Name, len(lanes), timeline.MaxTracks)
	}
	for _, key := range slices.SortedFunc(maps.Keys(lanes), lane.compare) {
		s.Tracks = append(s.Tracks, model.Track{Kind: key.kind, Items: lanes[key]})
	}
	s.Markers, s.Length = found.markers, max(s.Length, end-start)
	return s
}

func (r reader) asset(e *xmltree.Element) *model.Media {
	if known := r.assets[e]; known != nil {
		return known
	}
	address := e.Attr("src")
	for _, rep := range slices.Backward(e.All("media-rep")) {
		if address == "" || rep.Attr("kind") != "proxy-media" {
			address = rep.Attr("src")
		}
	}
	if !model.IsFileURL(address) { // it is a URL even when it is relative
		address = model.Unescape(address)
	}
	format := r.format(e)
	media := model.Media{
		Path:       cmp.Or(model.PathOf(address), e.Attr("name")),
		Anchor:     library.Anchor{HasStart: true, Start: r.time(e, "start", 0)},
		Length:     r.time(e, "duration", 0),
		Rate:       format.Rate,
		Width:      format.Width,
		Height:     format.Height,
		HasPicture: e.Attr("hasVideo") == "1",
	}
	if e.Attr("hasAudio") == "1" {
		media.Channels = max(int(r.Number("audioChannels", e.Attr("audioChannels"))), 1)
	}
	media.HasPicture = media.HasPicture || media.Channels == 0
	media.Still = media.Channels == 0 && media.Length == 0 && e.Attr("duration") != ""
	r.assets[e] = r.InternMedia(media)
	return r.assets[e]
}

// conformSpeed is the speed at which Final Cut plays media of a nearby rate, so that each of its frames is one of the sequence's.
func (r reader) conformSpeed(conform *xmltree.Element) mediatime.Speed {
	own, err := mediatime.ParseRate(conform.Attr("srcFrameRate"))
	if err != nil || own.Nominal() < 1 || own.Nominal() > mediatime.MaxFPS || conform.Attr("scaleEnabled") == "0" {
		return mediatime.Speed{}
	}
	for _, frame := range []ticks{r.frameRate.Frame(), r.frameRate.Frame() * 2, r.frameRate.Frame() / 2} {
		if apart := (frame - own.Frame()).Abs(); apart > 0 && apart < frame/20 {
			return mediatime.Speed{Source: own.Frame(), Timeline: frame}
		}
	}
	return mediatime.Speed{}
}

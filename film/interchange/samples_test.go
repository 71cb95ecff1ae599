package interchange_test

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// statedTimes is what a file says in seconds, worked out here without the readers.
type statedTimes struct {
	length float64
	cuts   []float64
}

var refusedSamples = map[string]string{
	"dissolve_test_fail.edl":      "not the same event's outgoing source",
	"timecode_mismatch.edl":       "timecodes of event 004 do not match",
	"premiere_example_filter.xml": "root element is <filter>",
	"sample_just_track.xml":       "has no clips",
	"Structure.fcpxml":            "has no clips",
	"StandaloneAssetClip.fcpxml":  "holds no timeline",
}

func TestRealFilesImportWithTheLengthAndCutsThatTheyState(t *testing.T) {
	for _, path := range testkit.Samples(t, "otio/*/*", "edl/*/*", "fcpxml/*/*", "fcp7xml/*/*") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			r := filmtest.New(t)
			r.Start(nil)
			if cause, refused := refusedSamples[filepath.Base(path)]; refused {
				r.Refuses("timeline_import", args{"path": path}, fault.InvalidArgument, cause)
				return
			}
			film := id.Timeline(importTimeline(r, path).ID)
			cut := r.Editor.Current().Snapshot().Timelines
			format, _ := cut.All.Get(film)
			rate, text := format.Format.Rate, testkit.Must(os.ReadFile(path))(t)
			want := map[string]func(*testing.T, []byte, mediatime.Rate) statedTimes{
				".otio": statedByOTIO, ".edl": statedByEDL, ".fcpxml": statedByFCPXML, ".xml": statedByXMEML,
			}[filepath.Ext(path)](t, text, rate)
			frame := func(seconds float64) int64 { return int64(math.Round(seconds * float64(rate.Num) / float64(rate.Den))) }
			if got := rate.Count(cut.Duration(film)); got != frame(want.length) || len(want.cuts) == 0 {
				t.Errorf("it has %d frames; the file states %d, and %d cuts", got, frame(want.length), len(want.cuts))
			}
			edges := edgesOf(cut, film)
			for _, at := range want.cuts {
				if !slices.Contains(edges, frame(at)) {
					t.Errorf("there is no cut at frame %d, only at %v", frame(at), edges)
				}
			}
			for _, ending := range extensions {
				if ending == ".edl" && filepath.Ext(path) != ending { // a list holds too little of the others
					continue
				}
				r.Do("export_interchange", args{"path": "again" + ending, "timeline_id": film})
				again := id.Timeline(importTimeline(r, "again"+ending).ID)
				if got, want := outline(r, again, placesOnly), outline(r, film, placesOnly); got != want {
					t.Errorf("through %s it became\n%s\nfrom\n%s", ending, got, want)
				}
			}
		})
	}
}

func edgesOf(cut *timeline.Set, film id.Timeline) (edges []int64) {
	format, _ := cut.All.Get(film)
	for _, track := range cut.TracksOf(film) {
		for _, clip := range cut.ClipsIn(track.ID, timeline.Always) {
			edges = append(edges, format.Format.Rate.Count(clip.Start), format.Format.Rate.Count(clip.End()))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(edges)))
}

func statedByOTIO(t *testing.T, text []byte, _ mediatime.Rate) (s statedTimes) {
	type time struct{ Value, Rate float64 }
	type span struct {
		Start    time `json:"start_time"`
		Duration time
	}
	type node struct {
		Schema    string `json:"OTIO_SCHEMA"`
		Range     *span  `json:"source_range"`
		Available *span  `json:"available_range"`
		Media     *node  `json:"media_reference"`
		Tracks    *node
		Children  []node
	}
	var film node
	if err := json.Unmarshal(regexp.MustCompile(`: -?(Inf\w*|NaN)`).ReplaceAll(text, []byte(": 0")), &film); err != nil {
		t.Fatal(err)
	}
	for _, track := range film.Tracks.Children {
		at := 0.0
		if own := track.Range; own != nil && own.Start.Value+own.Duration.Value > 0 {
			at = -own.Start.Value / own.Start.Rate
		}
		for _, child := range track.Children {
			if child.Range == nil && child.Media == nil {
				continue
			}
			length := cmp.Or(child.Range, cmp.Or(child.Media, &node{}).Available).Duration
			if end := at + length.Value/length.Rate; !strings.HasPrefix(child.Schema, "Gap") {
				s.cuts = append(s.cuts, at, end)
			}
			at += length.Value / length.Rate
		}
		s.length = max(s.length, at)
	}
	return s
}

func statedByEDL(_ *testing.T, text []byte, rate mediatime.Rate) (s statedTimes) {
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) >= 8 && strings.Trim(fields[0], "0123456789") == "" {
			for _, code := range fields[len(fields)-2:] {
				part := func(i int) float64 { return float64(code[i]-'0')*10 + float64(code[i+1]-'0') }
				s.cuts = append(s.cuts, part(0)*3600+part(3)*60+part(6)+part(9)/float64(rate.Num))
			}
		}
	}
	first := slices.Min(s.cuts)
	for i := range s.cuts {
		s.cuts[i] -= first
	}
	s.length = slices.Max(s.cuts)
	return s
}

type xmlNode struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []xmlNode  `xml:",any"`
}

// find returns the first element of a name, however deep.
func (n xmlNode) find(name string) *xmlNode {
	for _, child := range n.Children {
		if child.XMLName.Local == name {
			return &child
		}
	}
	for _, child := range n.Children {
		if found := child.find(name); found != nil {
			return found
		}
	}
	return nil
}

func (n xmlNode) seconds(name string) float64 {
	fraction, _ := new(big.Rat).SetString(strings.TrimSuffix(cmp.Or(n.attribute(name), "0"), "s"))
	seconds, _ := fraction.Float64()
	return seconds
}

func parseXML(t *testing.T, text []byte) (root xmlNode) {
	if err := xml.Unmarshal(text, &root); err != nil {
		t.Fatal(err)
	}
	return root
}

// statedByFCPXML takes the primary storyline, and what is connected to those of its clips that play at their own rate.
func statedByFCPXML(t *testing.T, text []byte, _ mediatime.Rate) (s statedTimes) {
	root := parseXML(t, text)
	sequence := cmp.Or(root.find("project"), root.find("media")).find("sequence")
	s.length = sequence.seconds("duration")
	for _, clip := range sequence.find("spine").Children {
		at := clip.seconds("offset") - sequence.seconds("tcStart")
		if name := clip.XMLName.Local; name != "gap" && name != "transition" {
			s.cuts = append(s.cuts, at, at+clip.seconds("duration"))
		}
		for _, hung := range clip.Children {
			name := hung.XMLName.Local
			if hung.seconds("lane") != 0 && name != "caption" && name != "spine" && clip.find("conform-rate") == nil {
				from := at + hung.seconds("offset") - clip.seconds("start")
				s.cuts = append(s.cuts, from, from+hung.seconds("duration"))
			}
		}
	}
	return s
}

func statedByXMEML(t *testing.T, text []byte, rate mediatime.Rate) (s statedTimes) {
	sequence := parseXML(t, text).find("sequence")
	seconds := func(n xmlNode, name string) float64 {
		return testkit.Must(strconv.ParseFloat(n.find(name).Text, 64))(t) * float64(rate.Den) / float64(rate.Num)
	}
	s.length = seconds(*sequence, "duration")
	for _, kind := range sequence.find("media").Children {
		for _, track := range kind.Children {
			for _, item := range track.Children {
				for _, edge := range []string{"start", "end"} {
					if name := item.XMLName.Local; (name == "clipitem" || name == "generatoritem") && seconds(item, edge) >= 0 {
						s.cuts = append(s.cuts, seconds(item, edge))
						s.length = max(s.length, seconds(item, edge))
					}
				}
			}
		}
	}
	return s
}

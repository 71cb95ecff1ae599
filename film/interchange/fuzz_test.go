package interchange_test

import (
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/film/interchange"
	"caskfilm/film/interchange/model"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

func FuzzOTIO(f *testing.F) {
	nest := `{"OTIO_SCHEMA":"Stack.1","metadata":{"caskfilm":{"nest":1}},"effects":[{"OTIO_SCHEMA":"LinearTimeWarp.1","time_scalar":-2}],` +
		`"markers":[{"marked_range":` + otioRange(1, 2, 25) + `}],"children":[` + otioClip(5, 50, 30) + `]}`
	transition := `{"OTIO_SCHEMA":"Transition.1","in_offset":{"value":2,"rate":25},"out_offset":{"value":3,"rate":25}}`
	fuzz(f, ".otio", foreignOTIO, otioTimeline(transition, otioClip(9, 9, 25), transition, nest, nest))
}

func FuzzFCPXML(f *testing.F) {
	fuzz(f, ".fcpxml", foreignFCPXML, exponentialFCPXML(2), `<fcpxml><resources><format id="f" frameDuration="1/30s" width="64" height="36"/>
<asset id="a" hasAudio="1" hasVideo="1"/>
<media id="c"><sequence format="f"><spine><asset-clip ref="a" duration="9s"/></spine></sequence></media></resources><project><sequence format="f"><spine>
<ref-clip ref="c" start="1s" duration="2s"><timeMap><timept time="0s" value="9s"/><timept time="5s" value="0s"/></timeMap>
<adjust-conform type="fill"/><adjust-transform position="1 2" scale="2 2" rotation="3"/>
<adjust-crop mode="trim"><trim-rect left="4"/></adjust-crop>
<adjust-blend amount="0.5"><param><fadeIn duration="1s"/></param></adjust-blend>
<spine lane="-1" offset="1s"><audition><audio ref="a" duration="1s"/></audition></spine></ref-clip>
<transition offset="3/2s" duration="1s"/><sync-clip duration="1s"><title duration="2s"><text>T</text></title></sync-clip></spine></sequence></project></fcpxml>`)
}

func FuzzFinalCut7(f *testing.F) {
	const size = `<samplecharacteristics><width>64</width><height>36</height></samplecharacteristics>`
	fuzz(f, ".xml", foreignXMEML, `<xmeml><sequence><rate><timebase>25</timebase></rate><media><video><format>`+size+`</format><track>
<transitionitem><start>0</start><end>5</end><alignment>start-black</alignment></transitionitem>
<clipitem><start>-1</start><end>9</end><file caskfilmRotation="90"><media><video>`+size+`</video></media></file>
<filter><effect><effectid>basic</effectid>
<parameter authoringApp="PremierePro"><parameterid>scale</parameterid><value>50</value></parameter></effect></filter>
<filter><effect><effectid>crop</effectid><parameter><parameterid>left</parameterid><value>5</value></parameter></effect></filter>
</clipitem></track></video></media></sequence></xmeml>`)
}

func FuzzEDL(f *testing.F) {
	fuzz(f, ".edl", foreignEDL, resolveMarkers,
		"FCM: DROP FRAME\n1 A B C 00:01:00;02 00:01:00;02 00:00:00;00 00:00:02;00\nM2 A -15.0 00:01:00;02\n"+
			"2 A B C 00:00:00;00 00:00:00;00 00:00:02;00 00:00:02;00\n2 C NONE D 9 00:00:00;00 00:00:01;00 00:00:02;00 00:00:03;00\nAUD 3\n* CUT AT: 00:00:02;04\n")
}

// fuzz holds a reader to its promise: a refusal with a cause, or a timeline that keeps the rules.
func fuzz(f *testing.F, ending string, seeds ...string) {
	format := testkit.Must(interchange.FormatOf(ending))(f)
	for _, seed := range seeds {
		testkit.Must(format.Read([]byte(seed), model.Rates{}))(f)
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		document, err := format.Read([]byte(text), model.Rates{})
		if fault.Is(err, fault.Internal) {
			t.Fatal(err)
		} else if err != nil {
			return
		}
		for _, sequence := range document.All() {
			frame := sequence.Format.Rate.Frame()
			for _, track := range sequence.Tracks {
				var end mediatime.Ticks
				for i, item := range track.Items {
					dangling := item.Transition != nil && (i+1 == len(track.Items) || track.Items[i+1].Start != item.End())
					offFrames := item.Start%frame != 0 || item.Length%frame != 0
					outside := item.Start < end || item.End() > min(sequence.Length, timeline.MaxLength)
					if item.Length <= 0 || offFrames || outside || dangling {
						t.Fatalf("after %s comes %+v", end, item)
					}
					end = item.End()
				}
			}
		}
	})
}

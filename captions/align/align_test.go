package align

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/media/mediatime"
	"caskfilm/media/phonetic"
	"caskfilm/media/speech"
)

const ms = mediatime.Millisecond

// take is a recording that is being made.
type take struct {
	t        *testing.T
	analyser *phonetic.Analyser
	length   mediatime.Ticks
}

func newTake(t *testing.T) *take {
	t.Parallel()
	for _, program := range []string{"flite", "espeak-ng"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
	return &take{t: t, analyser: phonetic.NewAnalyser()}
}

// play adds a plain 16 kHz WAV file, and returns where it lies.
func (k *take) play(path string) mediatime.Range {
	const headerSize = 44
	data := testkit.Must(os.ReadFile(path))(k.t)[headerSize:]
	for sample := range slices.Chunk(data, 2) {
		k.analyser.Add(float32(int16(binary.LittleEndian.Uint16(sample))) / (1 << 15))
	}
	span := mediatime.Span(k.length, mediatime.PerSecond(phonetic.SampleRate).Time(int64(len(data)/2)))
	k.length = span.End
	return span
}

func (k *take) flite(args ...string) mediatime.Range {
	path := filepath.Join(k.t.TempDir(), "said.wav")
	testkit.Must(exec.Command("flite", append(args, "-voice", "rms", "-o", path)...).Output())(k.t)
	return k.play(path)
}

func (k *take) say(text string) mediatime.Range { return k.flite("-t", text) }

func (k *take) hesitate() mediatime.Range {
	return k.flite("--setf", "duration_stretch=2.2", "-p", "pau ah m pau")
}

func (k *take) recording() Recording { return Recording{frames: k.analyser.Frames} }

func (k *take) align(script string) (Aligned, error) {
	return k.recording().Align(k.t.Context(), parseScript(script), "", func(float64) {})
}

func (a Aligned) words() (words []speech.Word) {
	for _, line := range a.Lines {
		words = append(words, line.Words...)
	}
	return words
}

func TestAScriptIsFollowedThroughWhatIsSkippedAndAdded(t *testing.T) {
	k := newTake(t)
	first := k.say("We opened the bakery in nineteen eighty four.")
	k.say("Sorry, could somebody close that window behind you?")
	second := k.say("It was tiny, I mean really tiny, and nobody came.")
	aligned := testkit.Must(k.align("# The bakery\n\nADA: We opened the bakery in 1984. My brother painted all of the shelves green.\n" +
		"[She laughs]\nBEN: (leaning forward) It was tiny (I mean really tiny) and nobody came.\n"))(t)
	want := []struct {
		said   string
		within mediatime.Range
	}{{"ADA We opened the bakery in 1984.", first}, {"BEN It was tiny (I mean really tiny) and nobody came.", second}}
	if len(aligned.Lines) != len(want) || aligned.Language != "en" {
		t.Fatalf("it hears %+v", aligned)
	}
	for i, line := range aligned.Lines {
		start, end := line.Words[0].Start, line.Words[len(line.Words)-1].End
		if got := line.Speaker + " " + speech.Join(line.Words); got != want[i].said ||
			(start-want[i].within.Start).Abs() > 400*ms || (end-want[i].within.End).Abs() > 400*ms {
			t.Errorf("%q is from %s to %s; want %v", got, start, end, want[i])
		}
	}
	if len(aligned.Unsaid) != 1 || speech.Join(aligned.Unsaid[0]) != "My brother painted all of the shelves green." {
		t.Errorf("unsaid: %v", aligned.Unsaid)
	}
	if _, err := k.align("The committee will publish its findings on Thursday, after a long review of the evidence."); err == nil {
		t.Error("another recording's script is taken")
	}
}

func TestLooseTimesAreMendedAndAHesitationIsUncovered(t *testing.T) {
	k := newTake(t)
	k.say("So we went down to the river")
	um := k.hesitate()
	k.say("and the little boat was gone. Oh. I see.")
	exact := testkit.Must(k.align("So we went down to the river and the little boat was gone. Oh. I see."))(t).words()
	// As Whisper has them: late, and each up to the next.
	loose, all := slices.Clone(exact), []int{}
	for i := range loose {
		loose[i].Range = mediatime.Range{Start: exact[i].Start + 200*ms, End: exact[min(i+1, len(exact)-1)].Start + 200*ms}
		all = append(all, i)
	}
	refiner := Refiner{Recording: k.recording(), Words: loose}
	if err := refiner.Refine(t.Context(), all); err != nil {
		t.Fatal(err)
	}
	var found []mediatime.Range
	for i, word := range refiner.Words {
		if (word.Start-exact[i].Start).Abs() > 40*ms || (word.End-exact[i].End).Abs() > 60*ms {
			t.Errorf("%q is at %v, not %v", word.Text, word.Range, exact[i].Range)
		}
		found = append(found, refiner.HesitationsAfter(i)...)
	}
	if len(found) != 1 || found[0].Intersect(um) != found[0] || found[0].Length() < 300*ms {
		t.Errorf("the hesitations are %v; want one in %v", found, um)
	}
}

func TestScriptsAsPeopleWriteThem(t *testing.T) {
	for script, want := range map[string]string{
		"Ada: Hello there.\r\nBen: Good\u00a0morning.\r\nAda: Yes.":                       "Ada>Hello there. Ben>Good morning. Ada>Yes.",
		"**Ada:** See [this](http://x.y).\n\n**Ben:** - Fine — thanks":                    "Ada>See this. Ben>Fine — thanks",
		"INT. SHOP - DAY\n\nADA\n(softly)\nCome in.\n\nBEN\nNo.\n\nADA (CONT'D)\nDo.":     "?INT. ?SHOP - ?DAY ADA>?(softly) Come in. ?BEN No. Do.",
		"Ada Lee  0:03\nWe meet at 10:30 today.\n\nBen Ito  0:09\nGood.":                  "Ada Lee>We meet at 10:30 today. Ben Ito>Good.",
		"[00:00:01] One [music\nplays] two.\n00:04 Three *laughs* four 🎉\n-----\n« Oui »": "One two. Three ?laughs four 🎉 « Oui »",
		"1\n00:00:01,000 --> 00:00:02,000\n<i>Hello.</i>":                                 "?1 Hello.",
		"For you—ask...why": "For you— ask... why",
	} {
		var got []string
		speaker := ""
		for _, word := range parseScript(script) {
			if word.Passage.Aside {
				word.Text = "?" + word.Text
			}
			if word.Passage.Speaker != speaker {
				speaker = word.Passage.Speaker
				word.Text = speaker + ">" + word.Text
			}
			got = append(got, word.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q\n got %s\nwant %s", script, strings.Join(got, " "), want)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add("# Title\n\nADA (V.O.)\n[music] 00:12 Ben: *sighs* « hello » (世界) 🎉\n1. <b>x</b>")
	f.Fuzz(func(t *testing.T, text string) {
		for _, word := range parseScript(strings.ToValidUTF8(text, "")) {
			if !strings.ContainsFunc(word.Text, isSpoken) || strings.Contains(word.Text, "\n") {
				t.Errorf("%q is no word", word.Text)
			}
		}
	})
}

func TestSamplesStartWithin80Milliseconds(t *testing.T) {
	near, total := 0, 0
	for _, path := range testkit.Samples(t, "speech/librivox/*.wav") {
		k, stem := &take{t: t, analyser: phonetic.NewAnalyser()}, strings.TrimSuffix(path, "wav")
		k.play(path)
		words := testkit.Must(k.align(string(testkit.Must(os.ReadFile(stem + "txt"))(t))))(t).words()
		var given struct {
			Words []struct {
				Text  string            `json:"t"`
				Start mediatime.Seconds `json:"b"`
			} `json:"w"`
		}
		if err := json.Unmarshal(testkit.Must(os.ReadFile(stem+"json"))(t), &given); err != nil {
			t.Fatal(err)
		}
		for _, word := range given.Words {
			if word.Text == "<sil>" {
				continue
			}
			total++
			if slices.ContainsFunc(words, func(w speech.Word) bool {
				return strings.HasPrefix(word.Text, w.Text) && (w.Start-word.Start.Ticks()).Abs() <= 80*ms
			}) {
				near++
			}
		}
	}
	t.Logf("%d of %d words start within 80 ms", near, total)
	if 10*near < 9*total {
		t.Fail()
	}
}

package transcripts_test

import (
	"os/exec"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
)

func TestAScriptIsAlignedAndItsUnwrittenHesitationIsCut(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"flite", "espeak-ng"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
	r := filmtest.New(t)
	say := func(name string, how ...string) string {
		testkit.Must(exec.Command("flite", append(how, "-voice", "rms", "-o", r.Path(name))...).Output())(t)
		return r.Path(name)
	}
	r.Start(format, testenv.Made(t, "river.wav", "-i $ -i $ -i $ -filter_complex concat=n=3:v=0:a=1",
		say("1.wav", "-t", "We went down to the river"), say("2.wav", "--setf", "duration_stretch=2.2", "-p", "pau ah m pau"),
		say("3.wav", "-t", "and the little boat was gone.")))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	script := func(text string) args {
		return args{"asset_id": "asset_1", "path": testkit.Write(t, r.Path("script.txt"), text)}
	}
	r.Refuses("transcript_import", script("Prices rose sharply in October, the minister admitted."), fault.BadMedia, "hardly any")
	const said = "We went down to the river and the little boat was gone."
	r.Contains(r.JSON("transcript_import", script(said+"\nNobody saw who took it.")), "“Nobody saw who took it.” (line 2)")
	r.Contains(r.JSON("script_remove_fillers", nil), "Found by ear", "Cut out: “…uh…”.")
	wantScript(t, r, said)
	r.Contains(r.JSON("script_remove_fillers", nil), `"unchanged":true`)
}

func TestAnEmojiGoesWithItsWord(t *testing.T) {
	r := newTalkProject(t)
	r.Do("transcript_fix_line", args{"line_id": "line_1", "text": "Good morning, 🌞 um, everyone."})
	r.Do("script_remove_fillers", nil)
	r.Contains(r.JSON("transcript_search", args{"query": "good morning"}), `"to":"word_2"`, `"at":0.1,"end":0.9`, "morning, 🌞 um")
	r.Contains(r.JSON("script_get", nil), "morning, 🌞 #4 everyone.")
	r.Contains(r.JSON("script_cut_words", args{"ranges": []args{{"from": "word_2"}}}), "Cut out: “morning, 🌞”.")
}

func TestWordsTooQuickToFollowAreFoundAndTheCaveatComesOnce(t *testing.T) {
	r := newTalkProject(t)
	path := testkit.Write(t, r.Path("quick.srt"), "1\n00:00:01,000 --> 00:00:01,270\nI am a bit up\n\n2\n00:00:01,270 --> 00:00:03,000\nBEN: now.\n")
	r.Contains(r.JSON("transcript_import", args{"asset_id": "asset_1", "path": path}), "estimates")
	if read := r.JSON("script_get", nil) + r.JSON("transcript_get", args{"asset_id": "asset_1"}); strings.Contains(read, "estimates") {
		t.Errorf("the caveat comes again: %s", read)
	}
	r.Do("captions_add", args{"preset": "social"})
	r.Contains(r.JSON("captions_check", nil), "too_fast", "nobody can follow")
}

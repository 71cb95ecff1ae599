package film_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/inventory"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/jobs"
	"caskfilm/film/edit"
	"caskfilm/mcp/guidance"
	filmguides "caskfilm/mcp/guidance/film"
	filmtools "caskfilm/mcp/tools/film"
)

func TestGuidanceAndDescriptionsNameOnlyToolsThatExist(t *testing.T) {
	var prompts []string
	for _, prompt := range filmguides.Prompts {
		prompts = append(prompts, prompt.Text)
	}
	inventory.CheckProse(t, filmtools.Inventory(new(edit.Editor)), filmguides.Guides, prompts...)
}

// An example is a fenced block with a tool and its arguments on each line. Those of a topic run in order, in a project
// that has two four-second videos, a still and some music as its first assets, and talk.srt beside it.
func TestEveryExampleInTheGuidanceRuns(t *testing.T) {
	for _, topic := range filmguides.Guides.Topics() {
		t.Run(string(topic), func(t *testing.T) {
			t.Parallel()
			blocks := regexp.MustCompile("(?s)```[a-z]*\n(.*?)```").FindAllStringSubmatch(filmguides.Guides.Text(topic), -1)
			if (blocks == nil) != (topic == guidance.Overview) ||
				!strings.Contains(filmguides.Guides.Text(guidance.Overview)+"`overview`", "`"+string(topic)+"`") {
				t.Fatal("each deep dive has an example, and is named in the overview")
			}
			r := filmtest.Warm(t)
			r.Start(nil, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 120}),
				testenv.Marked(t, testmedia.Footage{Source: 2, Frames: 120}), still(t), pulse(t))
			testkit.Write(t, r.Path("talk.srt"), "1\n00:00:00,500 --> 00:00:03,500\nRight, so this is cask film.\n")
			for _, block := range blocks {
				for line := range strings.Lines(block[1]) {
					tool, text, _ := strings.Cut(line, " ")
					var arguments args
					if err := json.Unmarshal([]byte(text), &arguments); err != nil {
						t.Fatalf("%s: %v", line, err)
					}
					answer := r.JSON(tool, arguments)
					if tool == "job_status" && !strings.Contains(answer, `"state":"`+string(jobs.Done)) ||
						strings.Contains(answer, `"unchanged":true`) {
						t.Fatalf("%s answered %s", line, answer)
					}
				}
			}
		})
	}
}

func TestCapabilitiesAreThoseOfThisMachine(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Contains(r.JSON("meta_capabilities", nil), `"version":"`, `"libx264"`, `"pocketsphinx"`, `"limits"`)
}

func still(t *testing.T) string {
	return testenv.Made(t, "still.png", "-f lavfi -i testsrc=s=64x48 -frames:v 1")
}

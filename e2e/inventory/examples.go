package inventory

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/engine/jobs"
	"caskfilm/mcp/guidance"
)

var fencedBlock = regexp.MustCompile("(?s)```[a-z]*\n(.*?)```")

// RunExamples runs those of each guide in order, with a client that start returns.
// An example is a fenced block with a tool and its arguments on each line.
func RunExamples(t *testing.T, guides guidance.Guides, start func(*testing.T) testenv.Client) {
	for _, topic := range guides.Topics() {
		if topic == guidance.Overview {
			continue
		}
		t.Run(string(topic), func(t *testing.T) {
			t.Parallel()
			blocks := fencedBlock.FindAllStringSubmatch(guides.Text(topic), -1)
			if blocks == nil || !strings.Contains(guides.Text(guidance.Overview), "`"+string(topic)+"`") {
				t.Fatal("each deep dive has an example, and is named in the overview")
			}
			client := start(t)
			for _, block := range blocks {
				for line := range strings.Lines(block[1]) {
					runExample(t, client, line)
				}
			}
		})
	}
}

func runExample(t *testing.T, client testenv.Client, line string) {
	tool, text, _ := strings.Cut(line, " ")
	var arguments testenv.Args
	if err := json.Unmarshal([]byte(text), &arguments); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	answer := client.JSON(tool, arguments)
	unfinished := tool == "job_status" && !strings.Contains(answer, `"state":"`+string(jobs.Done))
	if unfinished || strings.Contains(answer, `"unchanged":true`) {
		t.Fatalf("%s answered %s", line, answer)
	}
}

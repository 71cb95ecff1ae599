package film_test

import (
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/inventory"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/edit"
	filmguides "caskfilm/mcp/guidance/film"
	filmtools "caskfilm/mcp/tools/film"
)

func TestGuidanceAndDescriptionsNameOnlyToolsThatExist(t *testing.T) {
	prose := inventory.Prose{Guides: filmguides.Guides, Prompts: filmguides.Prompts, OtherNames: []string{"auto_colour"}}
	inventory.CheckProse(t, filmtools.Inventory(new(edit.Editor)), prose)
}

// They run in a project that has two four-second videos, a still and some music as its first assets, and talk.srt beside it.
func TestEveryExampleInTheGuidanceRuns(t *testing.T) {
	inventory.RunExamples(t, filmguides.Guides, func(t *testing.T) testenv.Client {
		r := filmtest.Warm(t)
		r.Start(nil, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 120}),
			testenv.Marked(t, testmedia.Footage{Source: 2, Frames: 120}), still(t), pulse(t))
		testkit.Write(t, r.Path("talk.srt"), "1\n00:00:00,500 --> 00:00:03,500\nRight, so this is cask film.\n")
		return r.Client.Client
	})
}

func TestCapabilitiesAreThoseOfThisMachine(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Contains(r.JSON("meta_capabilities", nil), `"version":"`, `"libx264"`, `"pocketsphinx"`, `"limits"`)
}

func still(t *testing.T) string {
	return testenv.Made(t, "still.png", "-f lavfi -i testsrc=s=64x48 -frames:v 1")
}

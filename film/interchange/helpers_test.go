package interchange_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/exports"
	"caskfilm/film/interchange/model"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type args = testenv.Args

var (
	extensions = []string{".otio", ".fcpxml", ".xml", ".edl"}
	ntsc       = mediatime.NewRate(30000, 1001)
)

// cameraFootage is four seconds of footage with a start timecode, if one is given.
func cameraFootage(t *testing.T, source int, rate mediatime.Rate, timecode string) string {
	footage := testmedia.Footage{Source: source, Frames: 4 * int(rate.Nominal()), Rate: rate}
	if timecode != "" {
		footage.Options = "-timecode " + timecode
	}
	return testenv.Marked(t, footage)
}

func importTimeline(r *filmtest.Env, path string) exports.ImportResult {
	r.T.Helper()
	return testenv.Ask[exports.ImportResult](r.Client, "timeline_import", args{"path": path})
}

func exportTimeline(r *filmtest.Env, path string) exports.InterchangeResult {
	r.T.Helper()
	return testenv.Ask[exports.InterchangeResult](r.Client, "export_interchange", args{"path": path})
}

// exportedText exports the active timeline, and returns the file's text.
func exportedText(t *testing.T, r *filmtest.Env, path string) string {
	t.Helper()
	return string(testkit.Must(os.ReadFile(exportTimeline(r, path).Path))(t))
}

func omissionsText(omissions model.Omissions) string { return fmt.Sprint(omissions) }

type detail int

const (
	// placesOnly is for clips of any track that play the same at the same time.
	placesOnly detail = iota
	// everything is with tracks, switches, markers and the start timecode.
	everything
)

// outline describes a timeline in frames, a line for each clip, so that two can be compared.
func outline(r *filmtest.Env, name id.Timeline, how detail) string {
	state := r.Editor.Current().Snapshot()
	film, _ := state.Timelines.All.Get(name)
	frames := func(t mediatime.Ticks) string {
		return strings.TrimSuffix(fmt.Sprintf("%.2f", t.Over(film.Format.Rate.Frame())), ".00")
	}
	var lines []string
	for _, track := range state.Timelines.TracksOf(name) {
		for _, clip := range state.Timelines.ClipsIn(track.ID, timeline.Always) {
			asset, _ := state.Assets.Get(clip.Asset)
			line := fmt.Sprintf("%s-%s %s", frames(clip.Start), frames(clip.End()), asset.Name)
			say := func(holds bool, format string, values ...any) {
				if holds {
					line += " " + fmt.Sprintf(format, values...)
				}
			}
			if clip.Title != nil {
				line += fmt.Sprintf("%q", clip.Title.Text)
			} else if clip.Nested != "" {
				line += "{" + strings.ReplaceAll(outline(r, clip.Nested, how), "\n", "; ") + "}"
			}
			say(clip.In != 0 && clip.FreezeAt == nil, "in %s", frames(clip.In))
			say(!clip.Speed.Normal(), "x%.4g", clip.Speed.Factor())
			say(clip.Reverse, "reversed")
			if clip.FreezeAt != nil {
				say(true, "held %s", frames(*clip.FreezeAt))
			}
			if clip.Transition != nil {
				say(true, "%s %s+%s", clip.Transition.Kind, frames(clip.Transition.Before), frames(clip.Transition.After))
			}
			if how == placesOnly {
				lines = append(lines, line)
				continue
			}
			say(clip.Disabled, "disabled")
			say(clip.Muted, "muted")
			say(clip.Hidden, "hidden")
			say(clip.Gain != 0, "%g dB", clip.Gain)
			fades := clip.PictureFade
			say(fades != timeline.Fades{}, "fades %s+%s", frames(fades.In.Length), frames(fades.Out.Length))
			lines = append(lines, track.Name+" "+line)
		}
	}
	if how == placesOnly {
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), "\n")
	}
	for _, marker := range state.Timelines.MarkersOn(name).All() {
		lines = append(lines, fmt.Sprintf("marker %s %q", frames(marker.Start), marker.Name))
	}
	if film.Timecode != "" {
		lines = append(lines, "from "+film.Timecode)
	}
	return strings.Join(lines, "\n")
}

func checkOutline(t *testing.T, r *filmtest.Env, film string, lines ...string) {
	t.Helper()
	if got, want := outline(r, id.Timeline(film), everything), strings.Join(lines, "\n"); got != want {
		t.Errorf("the timeline is\n%s\nwant\n%s", got, want)
	}
}

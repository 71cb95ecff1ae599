package export_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/export"
)

// headers is what ffmpeg's own parser reads in a film's stream: first its record, and then each packet.
type headers []string

func traceHeaders(t *testing.T, path string) headers {
	t.Helper()
	command := exec.Command("ffmpeg", "-i", path, "-map", "0:v", "-c", "copy", "-bsf:v", "trace_headers", "-f", "null", "-")
	trace, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, trace[max(len(trace)-600, 0):])
	}
	return strings.Split(string(trace), "Packet: ")
}

// values lists those of a field.
func values(trace, field string) (all []string) {
	for _, match := range regexp.MustCompile(` `+regexp.QuoteMeta(field)+` +[01]+ = (\d+)`).FindAllStringSubmatch(trace, -1) {
		all = append(all, match[1])
	}
	return all
}

func distinct(all []string) []string { return slices.Compact(slices.Sorted(slices.Values(all))) }

// ffmpegUnderTest is the ffmpeg that exports are made with.
func ffmpegUnderTest() string {
	if program := os.Getenv("CASKFILM_FFMPEG"); program != "" {
		return program
	}
	return "ffmpeg"
}

// checksums returns one for each decoded frame.
func checksums(t *testing.T, path string) (sums []string) {
	t.Helper()
	command := []string{"-noautorotate", "-i", path, "-map", "0:v", "-fps_mode", "passthrough", "-f", "framemd5", "-"}
	listing := testkit.Must(testmedia.FFmpeg(command...))(t)
	for line := range strings.Lines(string(listing)) {
		if fields := strings.Fields(line); fields[0][0] != '#' {
			sums = append(sums, fields[5])
		}
	}
	return sums
}

// countCopiedFrames counts the frames of a film that decode to exactly the pixels of one in the sources.
func countCopiedFrames(t *testing.T, film string, sources ...string) (count int) {
	t.Helper()
	shot := map[string]bool{}
	for _, source := range sources {
		for _, sum := range checksums(t, source) {
			shot[sum] = true
		}
	}
	for _, sum := range checksums(t, film) {
		if shot[sum] {
			count++
		}
	}
	return count
}

func TestASpliceIsFitForHardwareDecoders(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	sources := []string{
		testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 90, Options: "-level 4.1 -refs 6"}),
		testenv.Marked(t, testmedia.Footage{Source: 2, Frames: 90, Options: "-profile:v baseline -crf 28"}),
	}
	r.Start(nil, sources...)
	want := slices.Concat(cut(r, thirty, 1, 20, 55), cut(r, thirty, 2, 25, 20))
	film := r.Export("film.mp4", nil)
	testenv.Shows(t, film.Path, want)
	checkWithOpenH264(t, film.Path, want)
	if exact := countCopiedFrames(t, film.Path, sources...); film.Copied < 55 || exact != film.Copied {
		t.Errorf("%d frames are untouched of %+v", exact, film.FrameCounts)
	}
	r.Contains(ffprobe(t, film.Path, "stream=codec_tag_string"), "avc1")

	trace := traceHeaders(t, film.Path)
	if ids := values(trace[0], "pic_parameter_set_id"); len(ids) != 3 || len(distinct(ids)) != 3 {
		t.Errorf("the record has the picture parameter sets %v", ids)
	}
	for field, want := range map[string]string{
		"profile_idc": "100", "level_idc": "41", "max_num_ref_frames": "6", "max_num_reorder_frames": "2", "max_dec_frame_buffering": "8",
	} {
		if got := distinct(values(strings.Join(trace, ""), field)); !slices.Equal(got, []string{want}) {
			t.Errorf("the sequences have %s %v, want only %s", field, got, want)
		}
	}
	for i, packet := range trace[1:] {
		// A set that comes with the picture is named once by itself and once by the slice.
		ids, idr := values(packet, "pic_parameter_set_id"), strings.Contains(packet, "idr_pic_id")
		if idr && (len(ids) != 2 || ids[0] != ids[1] || len(values(packet, "profile_idc")) != 1) {
			t.Errorf("the IDR picture in packet %d does not come after its own pair alone: %v", i, ids)
		}
	}

	whole := r.Export("whole.mp4", args{"copy": false})
	testenv.Shows(t, whole.Path, want)
	all := strings.Join(traceHeaders(t, whole.Path), "")
	if whole.Copied != 0 || len(values(all, "profile_idc")) != 1 || len(distinct(values(all, "pic_parameter_set_id"))) != 1 {
		t.Errorf("without copying there is not one pair: %+v", whole.FrameCounts)
	}
	r.Contains(r.JSON("export_plan", args{"copy": false}), "copying was switched off")
}

func TestNoFrameIsGivenMoreReferencesThanItCanNumber(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(nil,
		testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 30, Options: "-refs 16"}),
		testenv.Marked(t, testmedia.Footage{Source: 2, Frames: 20, Options: "-bf 0"}))
	want := slices.Concat(cut(r, thirty, 1, 0, 30), cut(r, thirty, 2, 0, 20))
	film := r.Export("film.mp4", nil)
	testenv.Shows(t, film.Path, want)
	record := traceHeaders(t, film.Path)[0]
	references, bits := distinct(values(record, "max_num_ref_frames")), values(record, "log2_max_frame_num_minus4")
	if film.Copied < 30 || !slices.Equal(references, []string{"16"}) || slices.Contains(bits, "0") {
		t.Errorf("%v references are numbered in 4 more bits than %v: %+v", references, bits, film.FrameCounts)
	}
}

func TestEveryContainerIsCopiedFrom(t *testing.T) {
	for name, options := range map[string]string{
		"obs.mkv": "", "broadcast.ts": "-output_ts_offset 600", "camcorder.m2ts": "",
		"fragments.mp4": "-movflags frag_keyframe+empty_moov+default_base_moof", "in band.mp4": "-bsf:v h264_mp4toannexb -tag:v avc3",
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.New(t)
			path := testenv.Made(t, name, "-i $ -an -c copy "+options, source(t, 1))
			r.Start(nil, path)
			want := slices.Concat(cut(r, thirty, 1, 25, 65), cut(r, thirty, 1, 210, 30))
			film := r.Export("film.mp4", nil)
			testenv.Shows(t, film.Path, want)
			if exact := countCopiedFrames(t, film.Path, path); film.Copied != 90 || exact != 90 || film.Warnings != nil {
				t.Errorf("%d frames are untouched of %+v", exact, film)
			}
		})
	}
}

// variableRateClip stamps a file's frames anew on a phone's clock of 600 to the second, and encodes them with some options.
func variableRateClip(t *testing.T, name, from, stamp, options string) string {
	return testenv.Made(t, name, "-i $ -vf settb=1/600,setpts='"+stamp+"' -fps_mode passthrough -enc_time_base:v 1/600 -video_track_timescale 600 "+
		testmedia.Encoding+" -c:a copy "+options, from)
}

func TestUnevenFramesKeepTheirOwnPlaces(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	// Frames are up to 7 ms early or late.
	r.Start(format, variableRateClip(t, "phone.mp4", source(t, 1), "20*N+4*sin(N*N)", ""))
	want := cut(r, thirty, 1, 20, 100)
	film := r.Export("film.mp4", nil)
	testenv.Shows(t, film.Path, want)
	if film.Copied != 90 {
		t.Errorf("got %+v", film.FrameCounts)
	}
	testenv.Shows(t, r.Export("encoded.mp4", args{"copy": false}).Path, want)
}

func TestCopyingStartsAgainAfterADroppedFrame(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, variableRateClip(t, "dropped.mp4", source(t, 1), "20*(N+gte(N,45))", ""))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": seconds(thirty, 121)})
	film := r.Export("film.mp4", nil)
	testenv.Shows(t, film.Path, slices.Concat(testmedia.Run(1, 0, 45), testmedia.Run(1, 44, 76)))
	if film.Copied < 100 {
		t.Errorf("got %+v", film.FrameCounts)
	}
}

func TestFramesWhoseTimesHideTheirOrderAreNotCopied(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, testenv.Made(t, "untimed.mp4", "-i $ -an -c copy -bsf:v setts=pts=DTS+1024:dts=DTS+1024", source(t, 1)))
	cut(r, thirty, 1, 0, 50)
	r.Contains(r.JSON("export_plan", nil), `"frames_copied":0`, "do not give the order")
}

func TestMoreKindsOfSourceThanThereAreIdsFor(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	var paths []string
	for i := range 16 {
		paths = append(paths, testenv.Marked(t, testmedia.Footage{Source: i, Frames: 10, Options: fmt.Sprint("-crf ", 22+i)}))
	}
	r.Start(nil, paths...)
	var want testmedia.Marks
	for i := range paths {
		cut(r, thirty, i+1, 0, 10)
		want = append(want, testmedia.Run(i, 0, 10)...)
	}
	plan, film := testenv.Ask[export.Preview](r.Client, "export_plan", nil), r.Export("film.mp4", nil)
	testenv.Shows(t, film.Path, want)
	checkWithOpenH264(t, film.Path, want)
	r.Contains(fmt.Sprint(slices.Collect(maps.Keys(plan.Why))), "parameter sets cannot be joined")
	if film.Copied != 140 || film.Warnings != nil {
		t.Errorf("got %+v", film)
	}
}

func TestASmallChangeIsASmallExportInEveryVideoPreset(t *testing.T) {
	for preset, name := range map[string]string{"hevc": "film.mp4", "master": "film.mov", "webm": "film.webm"} {
		t.Run(preset, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.New(t)
			r.Start(args{"width": 192, "height": 108, "fps": 30}, source(t, 1))
			cut(r, thirty, 1, 100, 100)
			r.Export(name, args{"preset": preset})
			r.Do("clip_ripple_trim", args{"clip_id": "clip_1", "in": seconds(thirty, 115)})
			film, want := r.Export(name, args{"preset": preset}), testmedia.Run(1, 115, 85)
			testenv.Shows(t, film.Path, want)
			testenv.InSync(t, film.Path, want, thirty, 3)
			if film.Encoded != 5 || film.Reused != 80 {
				t.Errorf("got %+v", film.FrameCounts)
			}
		})
	}
}

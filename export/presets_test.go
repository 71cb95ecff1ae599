package export_test

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	common "caskfilm/common/exports"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/exports"
	"caskfilm/internal/fault"
)

// ffprobe returns some of what ffprobe says of a file, a line for each section.
func ffprobe(t *testing.T, path, entries string) string {
	t.Helper()
	return string(testkit.Must(exec.Command("ffprobe", "-v", "error", "-show_entries", entries, "-of", "csv=p=0", path).Output())(t))
}

func TestEveryPresetIsExact(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, source(t, 1), source(t, 2))
	want := slices.Concat(cut(r, thirty, 1, 25, 20), cut(r, thirty, 2, 55, 13))
	r.Do("marker_add", args{"at": 0.5, "kind": "chapter", "name": `Two; a=b #\ é`})
	r.Do("captions_import", args{"language": "fr", "delivery": "soft", "cues": args{"start": 0.2, "end": 0.9, "text": "a<b & ö"}})
	const h264, chapters = "h264,320,180,yuv420p,bt709\n", "0.000000,Film\n0.500000,Two; a=b #\\ é\n"
	files := map[string]string{
		"web.mp4": h264 + "aac", "web-small.mp4": h264 + "aac", "social.mp4": h264 + "aac",
		"original.mp4": h264 + "aac", "draft.mp4": h264 + "aac", "lossless.mp4": h264 + "alac",
		"hevc.mp4":   "hevc,320,180,yuv420p,bt709\naac",
		"master.mov": "prores,320,180,yuv422p10le,bt709\npcm_s24le",
		"webm.webm":  "vp9,320,180,yuv420p,bt709\nopus",
		"gif.gif":    "gif,320,180", "audio.wav": "pcm_s24le", "audio.mp3": "mp3", "audio.m4a": "aac", "frames": "png,320,180,rgb24",
	}
	for _, preset := range testenv.Ask[common.Presets](r.Client, "export_list_presets", nil).Presets {
		if len(preset.Endings) == 0 {
			preset.Endings = []string{""}
		}
		for _, ending := range preset.Endings {
			name := string(preset.Name) + ending
			result := r.Export("100%d/"+name, args{"preset": preset.Name})
			path := result.Path
			if ending == "" {
				path = filepath.Join(strings.ReplaceAll(path, "%", "%%"), "frame-%06d.png")
			}
			got := ffprobe(t, path, "stream=codec_name,width,height,pix_fmt,color_space")
			if files[name] == "" || !strings.HasPrefix(strings.ReplaceAll(got, ",\n\n", "\n"), files[name]) {
				t.Errorf("%s has %q", name, got)
			}
			silent, blind := ending == "" || ending == ".gif", preset.Name == "audio"
			if !blind {
				testenv.Shows(t, path, want)
			}
			if !silent {
				testenv.InSync(t, path, want, thirty, 3)
			}
			if got := ffprobe(t, path, "chapter=start_time:chapter_tags=title"); !silent && ending != ".wav" && got != chapters {
				t.Errorf("%s has the chapters %q", name, got)
			}
			if silent || blind {
				r.Contains(fmt.Sprint(result.Warnings), "Soft captions were left out")
			} else {
				french := testkit.Must(testmedia.FFmpeg("-i", path, "-map", "0:m:language:fra", "-f", "srt", "-"))(t)
				r.Contains(string(french), "00:00:00,2", "--> 00:00:00,9", "a<b & ö")
			}
		}
	}
}

func TestOverrides(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 640, "height": 360, "fps": 60}, source(t, 1))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 0.5})
	for name, want := range map[string]struct {
		arguments args
		is        string
	}{
		"wide.mp4":  {args{"width": 321}, "320,180,30"},
		"boxed.mp4": {args{"width": 900, "height": 90, "crf": 40}, "160,90,30"},
		"half.gif":  {args{"preset": "gif"}, "480,270,15"},
	} {
		r.Contains(ffprobe(t, r.Export(name, want.arguments).Path, "stream=width,height,nb_frames"), want.is)
	}
	fine, rough := r.Export("a.mp4", args{"height": 90, "crf": 10}), r.Export("b.mp4", args{"height": 90, "crf": 40})
	if fine.Bytes < rough.Bytes*3/2 {
		t.Errorf("%d bytes against %d", fine.Bytes, rough.Bytes)
	}
	// Whichever this machine has, the film is right and the result says how it was made.
	tried := r.Export("hard.mp4", args{"hardware": true, "height": 180})
	fellBack := strings.Contains(fmt.Sprint(tried.Warnings), "No hardware encoder")
	if fellBack != (tried.Encoder == "libx264") || len(testkit.Must(testmedia.Read(tried.Path))(t)) != 30 {
		t.Errorf("got %+v", tried)
	}
	r.Refuses("export_start", args{"path": "a.mov"}, fault.InvalidArgument, "must end in .mp4", "use the preset master")
	r.Refuses("export_start", args{"path": "a.wav", "preset": "audio", "crf": 20}, fault.InvalidArgument, "takes no crf")

	still := testenv.Ask[exports.Still](r.Client, "export_frame", args{"at": 0.21, "path": "still.jpg"})
	testenv.Shows(t, still.Path, testmedia.Run(1, 6, 1))
	r.Refuses("export_frame", args{"at": 0, "path": "still.jpg"}, fault.Exists)
}

func TestAFolderOfFramesCostsNoOtherFile(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(tiny, source(t, 1))
	cut(r, thirty, 1, 0, 6)
	r.Export("frames", args{"preset": "frames"})
	r.Refuses("export_start", args{"path": "frames", "preset": "frames"}, fault.Exists)
	if files := testkit.Must(os.ReadDir(r.Export("frames", args{"preset": "frames", "end": 0.1}).Path))(t); len(files) != 3 {
		t.Errorf("it holds %v", files)
	}
	r.Do("library_import", args{"paths": "frames/frame-000002.png"})
	r.Refuses("export_start", args{"path": "frames", "preset": "frames", "overwrite": true}, fault.InvalidArgument, "asset_2")
	testkit.Write(t, r.Path("notes/mine.txt"), "")
	r.Refuses("export_start", args{"path": "notes", "preset": "frames", "overwrite": true}, fault.Exists, "mine.txt")
}

func TestSocialIsAtItsLoudness(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for name, sound := range map[string]string{
		"faint": "sin(2*PI*440*t)/100", "loud": "0.9*sin(2*PI*440*t)",
		"peaky": "(sin(2*PI*180*t)+sin(2*PI*1300*t)/2+random(0)/4)*(0.02+0.2*exp(-40*mod(t,0.4)))*gt(mod(t,1.5),0.3)",
	} {
		r := filmtest.New(t)
		r.Start(tiny, synthesised(t, name, sound, 5))
		r.Do("clip_add", args{"asset_id": "asset_1"})
		result := r.Export("film.mp4", args{"preset": "social"})
		r.Do("library_import", args{"paths": result.Path})
		var measured map[string]json.RawMessage
		json.Unmarshal([]byte(r.JSON("asset_measure_loudness", args{"asset_id": "asset_2"})), &measured)
		var loudness, peak float64
		json.Unmarshal(measured["integrated_lufs"], &loudness)
		json.Unmarshal(measured["true_peak_dbtp"], &peak)
		near(t, name, loudness, -14, 0.5)
		if peak > -1 || result.Warnings != nil {
			t.Errorf("%s gives %s and %v", name, measured, result.Warnings)
		}
	}
}

func TestAnExportWarnsOfWhatTheTimelineDoesNotExplain(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 96, "height": 54, "fps": 10}, testenv.Made(t, "faulty.mov",
		"-f lavfi -i testsrc2=s=96x54:r=10:d=9,noise=alls=20:allf=t,loop=30:1:10,drawbox=c=black:t=fill:enable='between(t,6,9)' "+
			"-f lavfi -i aevalsrc='clip(sin(900*t)*(0.2+2*between(t,10,11)),-1,1)*(1-between(t,2,8))':s=48000:d=12 -c:v libx264 -qp 0 -pix_fmt yuv420p -c:a pcm_s16le"), solidImage(t, "black"))
	r.Do("clip_add", args{"asset_id": "asset_1", "at": 5})
	r.Do("clip_add", args{"asset_id": "asset_2"})
	r.Do("clip_freeze", args{"clip_id": "clip_1", "at": 17, "duration": 5})
	for _, name := range []string{"web.mp4", "web.mp4", "master.mov"} { // the second is from the cache
		warnings := r.Export(name, args{"preset": strings.TrimSuffix(name, filepath.Ext(name))}).Warnings
		if len(warnings) != 4 {
			t.Fatalf("%s gives %q", name, warnings)
		}
		for i, want := range [][2]float64{{11, 14}, {6, 9}, {7, 13}, {15, 16}} {
			var from, to float64
			what, when, _ := strings.Cut(warnings[i], " from ")
			fmt.Sscanf(when, "%g to %g", &from, &to)
			r.Contains(what, []string{"black", "does not move", "silent", "full scale"}[i])
			near(t, warnings[i], from, want[0], 0.5)
			near(t, warnings[i], to, want[1], 0.5)
		}
	}
}

func TestAFilmOverFourGibibytes(t *testing.T) {
	if testkit.Stress(0, 1) == 0 {
		t.Skip("`make stress` runs this")
	}
	r, large := filmtest.New(t), image.Pt(1920, 1080)
	// Noise does not compress, so a second of it is about 100 MB.
	r.Start(args{"width": large.X, "height": large.Y, "fps": 30}, source(t, 1),
		testenv.Made(t, "noise.mkv", "-f lavfi -i color=gray:s=1920x1080:r=30:d=1,noise=alls=100:allf=t+u -c:v libx264 -preset ultrafast -qp 0 -pix_fmt yuv420p"))
	r.Do("clip_add", args{"asset_ids": slices.Repeat([]string{"asset_2"}, 50)})
	want := cut(r, thirty, 1, 0, 60)
	result := r.Export("large.mp4", args{"preset": "lossless"})
	end := r.Path("end.mkv")
	testkit.Must(testmedia.FFmpeg("-ss", "50", "-i", result.Path, "-s", "320x180", "-c:a", "flac", end))(t)
	testenv.Shows(t, end, want)
	if result.Bytes <= 4<<30 {
		t.Errorf("it has only %d bytes", result.Bytes)
	}
	testenv.InSync(t, end, want, thirty, 3)
}

package main

import (
	"fmt"
	"image"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"caskfilm/mcp/client"
	"caskfilm/media/ffmpeg"
)

// everydayFilm is a short film of two clips.
type everydayFilm struct {
	name   string
	device device
	frame  image.Point
	// edit treats the clips, and filters is the same for each in a hand-written graph, where {n} is its number.
	edit    func(agent)
	filters string
	// unmarked says that the edit leaves the frames' marks unreadable.
	unmarked bool
}

var bothClips = []string{"clip_1", "clip_2"}

func editWith(tool string, args client.Args) func(agent) {
	args["clip_ids"] = bothClips
	return func(a agent) { a.do(tool, args) }
}

var (
	grade       = client.Args{"contrast": 1.1, "saturation": 1.2, "temperature": 0.2}
	gradeFilter = "eq=contrast=1.1:saturation=1.2:gamma_r=1.05:gamma_b=0.95"
)

func (b bench) everydayFilms() []everydayFilm {
	const push = "zoompan=z='1+on/1200':x='iw/2-iw/zoom/2':y='ih/2-ih/zoom/2':s=1920x1080:fps=30:d="
	const fill = "split[a{n}][b{n}];[a{n}]crop=608:1080,scale=270:480,gblur=10,scale=1080:1920[c{n}];" +
		"[b{n}]scale=1080:608[d{n}];[c{n}][d{n}]overlay=0:656,setsar=1"
	var films []everydayFilm
	for _, d := range []device{camera, iphone, iphoneHDR, android, obs} {
		films = append(films, everydayFilm{name: d.name, device: d, frame: d.size, filters: d.deliveryFilters()})
	}
	cover := editWith("clip_set_fit", client.Args{"fit": "cover", "follow": false})
	pushIn := editWith("modifier_apply_preset", client.Args{"preset": "push_in"})
	table, words := b.lut(), b.subtitles()
	return append(films, []everydayFilm{
		{name: "drone", device: drone, frame: wide, filters: drone.deliveryFilters()},
		{
			name: "colour", device: camera, frame: wide, filters: gradeFilter,
			edit: editWith("modifier_add", client.Args{"kind": "colour", "params": grade}),
		},
		{name: "lut", device: camera, frame: wide, filters: string(ffmpeg.F("lut3d=%v", table)), edit: func(a agent) {
			a.do("library_import", client.Args{"paths": table})
			a.do("modifier_add", client.Args{"clip_ids": bothClips, "kind": "lut", "params": client.Args{"asset_id": "asset_2"}})
		}},
		{name: "push-in", device: camera, frame: wide, filters: push + "1", edit: pushIn, unmarked: true},
		{
			name: "photo", device: photo, frame: wide, filters: fmt.Sprint("crop=4032:2268,", push, everydayFrames()), unmarked: true,
			edit: func(a agent) {
				cover(a)
				pushIn(a)
			},
		},
		{name: "crop-to-tall", device: camera, frame: tall, filters: "crop=608:1080,scale=1080:1920,setsar=1", edit: cover, unmarked: true},
		{
			name: "blurred-fill", device: camera, frame: tall, filters: fill, unmarked: true,
			edit: editWith("clip_set_fit", client.Args{"fit": "blur"}),
		},
		{
			name: "film-look", device: camera, frame: wide, filters: "eq=contrast=0.95:brightness=0.02,vignette,noise=c0s=6:c0f=t",
			edit: editWith("modifier_apply_preset", client.Args{"preset": "film"}), unmarked: true,
		},
		{
			name: "sharpen", device: camera, frame: wide, filters: "unsharp=5:5:0.7",
			edit: editWith("modifier_add", client.Args{"kind": "sharpen"}),
		},
		{name: "captions", device: camera, frame: wide, filters: string(ffmpeg.F("subtitles=%v", words)), edit: func(a agent) {
			a.do("captions_import", client.Args{"path": words, "preset": "social", "delivery": "burned"})
		}},
	}...)
}

func (b bench) lut() string {
	const points = 33
	path, text := filepath.Join(b.dir, "look.cube"), fmt.Appendf(nil, "LUT_3D_SIZE %d\n", points)
	for i := range points * points * points {
		red := float64(i%points) / (points - 1)
		green := float64(i/points%points) / (points - 1)
		blue := float64(i/points/points) / (points - 1)
		text = fmt.Appendf(text, "%.5f %.5f %.5f\n", math.Pow(red, 0.9), 0.9*green+0.1*red, math.Pow(blue, 1.1))
	}
	check(os.WriteFile(path, text, 0o666))
	return path
}

func (b bench) subtitles() string {
	var text []byte
	for n := range *seconds {
		text = fmt.Appendf(text, "%d\n00:%02d:%02d,000 --> 00:%02[2]d:%02d,950\nLine %[1]d of the talk\n\n", n+1, n/60, n%60)
	}
	path := filepath.Join(b.dir, "words.srt")
	check(os.WriteFile(path, text, 0o666))
	return path
}

// everydayFrames is the length of each clip.
func everydayFrames() int { return (*seconds - 1) * fps / 2 }

// cut takes a clip from each half of the footage, starting between key frames.
func (e everydayFilm) cut() cut {
	length, random := *seconds*fps, rand.New(rand.NewPCG(*seed, 4))
	c := cut{frame: e.frame, clipFilters: e.filters, still: e.device == photo, unmarked: e.unmarked}
	for _, half := range []int{0, length / 2} {
		c.clips = append(c.clips, clip{source: 1, first: half + 1 + random.IntN(fps/2-1), frames: everydayFrames()})
	}
	if c.still {
		length = 1
	}
	c.sources = []string{e.device.footage(1, length)}
	return c
}

// cost is the processor time of an export and of its floor.
type cost struct {
	ours, floor time.Duration
	quality     quality
}

const maxOverFloor = 1.3

func (c cost) row(work, peer string) {
	over := ratio(c.ours, c.floor)
	row(work, fmt.Sprintf("%s of CPU, %s", formatDuration(c.ours), c.quality),
		fmt.Sprintf("%sfloor %s (%.2f× its time)", peer, formatDuration(c.floor), over),
		verdict(over <= maxOverFloor, fmt.Sprintf("at most %v× the floor", maxOverFloor)))
}

// costOf exports a cut with an empty cache. An untreated one is held to the frames of its graph, and any other to its lossless export.
func (b bench) costOf(c cut, edit func(agent)) cost {
	a := b.newAgent()
	defer os.RemoveAll(a.Home)
	project := c.build(a)
	if edit != nil {
		edit(a)
	}
	a.close()
	run(a.Command("caskfilm", "cache", "clear"))
	ours := cpuTime(a.Command("caskfilm", "export", project, "-o", b.file("ours"), "--overwrite"))
	c.mustBeExact(b.file("ours"))
	frames := filepath.Join(b.dir, "frames.y4m")
	if edit == nil && c.clipFilters != iphoneHDR.deliveryFilters() { // no two tone mappers agree
		inputs, filters := c.graph()
		run(ffmpegCommand(inputs, []string{"-filter_complex", filters + ";[a]anullsink", "-map", "[v]", "-r", "30", frames}))
	} else {
		frames = b.rawFrames(a, project, c.frames())
	}
	encoding, held := b.compareQuality(frames, b.file("ours"))
	return cost{ours: ours, floor: c.decodeTime() + encoding, quality: held}
}

func (b bench) everyday() {
	var speeds []float64
	product, films := 1.0, b.everydayFilms()
	for _, film := range films {
		if !wanted("everyday/" + film.name) {
			continue
		}
		log.Println(film.name)
		c := film.cut()
		spent := b.costOf(c, film.edit)
		graph := cpuTime(c.ffmpegPeer(webEncoding, b.file("graph")))
		speed := ratio(graph, spent.ours)
		speeds = append(speeds, speed)
		product = product * speed
		spent.row("Everyday: "+film.name, fmt.Sprintf("graph %s (%.2f×); ", formatDuration(graph), speed))
	}
	if len(speeds) == len(films) {
		mean, slowest := math.Pow(product, 1/float64(len(speeds))), slices.Min(speeds)
		row("Everyday: all", "", fmt.Sprintf("graph %.2f× by the geometric mean, %.2f× at worst", mean, slowest),
			verdict(mean >= 1.15, "1.15× graph")+"; "+verdict(slowest >= 0.9, "0.9× at worst"))
	}
}

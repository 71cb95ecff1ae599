package monitor

import (
	"math"
	"slices"

	"caskfilm/common/previews"
	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/internal/cache"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
)

// Composition is all that the page draws along its ruler.
type Composition struct {
	Width    int            `json:"width"`
	Height   int            `json:"height"`
	FPS      mediatime.Rate `json:"fps"`
	Duration edit.Seconds   `json:"duration"`
	Frames   int64          `json:"frames"`
	// SegmentFrames is how many frames are rendered for playing at a time.
	SegmentFrames int64 `json:"reel_frames"`

	Theme   []Property  `json:"theme"`
	Markers []Marker    `json:"markers,omitempty"`
	Tempo   *edit.Tempo `json:"tempo,omitempty"`
	Beats   []Beat      `json:"beats,omitempty"`
	Sounds  []Sound     `json:"sounds,omitempty"`
	// Nodes are the camera, the root, and then each node before its children.
	Nodes []Node `json:"nodes"`
}

// Marker is a named moment.
type Marker struct {
	Name string       `json:"name"`
	At   edit.Seconds `json:"at"`
}

// Beat is one beat of the tempo.
type Beat struct {
	At edit.Seconds `json:"at"`
	// Bar is the number of the bar that it begins, if it does.
	Bar int `json:"bar,omitempty"`
}

// Sound is a track.
type Sound struct {
	edit.Sound
	// Stamp changes whenever its file would sound different.
	Stamp cache.Key `json:"stamp"`
}

// ReadComposition reads the whole composition.
func ReadComposition(v edit.View, _ struct{}) (Composition, error) {
	c, whole := v.Composition(), v.AllFrames()
	return Composition{
		Width: c.Format.Width, Height: c.Format.Height, FPS: c.Format.Rate, Duration: edit.Seconds(whole.End),
		Frames:        c.Format.Rate.Count(whole.End),
		SegmentFrames: previews.SegmentFrames(c.Format.Rate),
		Theme:         showTheme(c.Theme),
		Markers:       lists.Map(c.Markers, func(m model.Marker) Marker { return Marker{Name: m.Name, At: edit.Seconds(m.Time)} }),
		Tempo:         edit.ShowTempo(c.Tempo),
		Beats:         beatsIn(c.Tempo, whole),
		Sounds:        showSounds(v),
		Nodes:         showTree(v.Scene(), whole),
	}, nil
}

func beatsIn(tempo model.Tempo, film mediatime.Range) (beats []Beat) {
	if tempo.BPM == 0 {
		return nil
	}
	for number := max(int(math.Floor(tempo.BeatAt(film.Start))), 1); len(beats) < model.MaxBeats; number++ {
		at := tempo.Beat(float64(number))
		if at >= film.End {
			break
		}
		beat := Beat{At: edit.ToMillis(at)}
		if (number-1)%tempo.BeatsPerBar == 0 {
			beat.Bar = (number-1)/tempo.BeatsPerBar + 1
		}
		beats = append(beats, beat)
	}
	return beats
}

func showSounds(v edit.View) []Sound {
	sounds := slices.SortedFunc(v.Sounds.Values(), func(a, b model.Sound) int { return id.Compare(a.ID, b.ID) })
	return lists.Map(sounds, func(sound model.Sound) Sound {
		asset, _ := v.Assets.Get(sound.Asset)
		return Sound{Sound: v.ShowSound(sound), Stamp: cache.KeyOf(asset)}
	})
}

package interchange

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"caskfilm/film"
	"caskfilm/film/interchange/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/media/effect"
	"caskfilm/timeline"
)

// Description is a timeline that is ready for any format to write.
type Description struct {
	*model.Sequence
	LeftOut model.Omissions
	// Redacted lists the assets that another editor will show whole.
	Redacted []library.Asset
	Offline  []library.Asset
}

type describer struct {
	Description
	*film.State
	dir       string
	probe     ProbeFunc
	sequences map[id.Timeline]*model.Sequence
	files     map[id.Asset]*model.Media
	items     int
}

// ProbeFunc says what an asset's file holds now.
type ProbeFunc func(library.Asset) (*decode.Source, error)

// Describe reads a timeline of the project in a folder, and those that it nests.
func Describe(state *film.State, dir string, name id.Timeline, probe ProbeFunc) (Description, error) {
	d := describer{State: state, dir: dir, probe: probe, sequences: map[id.Timeline]*model.Sequence{}, files: map[id.Asset]*model.Media{}}
	d.Sequence = d.sequence(name)
	switch {
	case d.Length == 0:
		return Description{}, fault.New(fault.NothingToDo, "%s is empty; add a clip first", name)
	case d.items > model.MaxItems:
		return Description{}, model.ErrTooLarge
	}
	return d.Description, nil
}

func (d *describer) sequence(name id.Timeline) *model.Sequence {
	if known := d.sequences[name]; known != nil {
		return known
	}
	film, _ := d.Timelines.All.Get(name)
	s := &model.Sequence{
		Name:    film.Name,
		Format:  film.Format,
		Start:   film.TimecodeAt(0),
		Length:  d.Timelines.Duration(name),
		Markers: d.Timelines.MarkersOn(name).All(),
	}
	d.sequences[name] = s
	d.LeftOut.AddIf(film.Background != nil, "background colours", string(name))
	for _, track := range d.Captions.TracksOf(name) {
		d.LeftOut.Add("captions (captions_export writes them to a file)", string(track.ID))
	}
	for _, track := range d.Timelines.TracksOf(name) {
		s.Tracks = append(s.Tracks, d.track(track, s))
	}
	return s
}

func (d *describer) track(track timeline.Track, in *model.Sequence) model.Track {
	row := model.Track{Name: track.Name, Kind: timeline.Video, Disabled: track.Disabled, Muted: track.Muted}
	if track.Kind != timeline.Video {
		row = model.Track{Name: track.Name, Kind: timeline.Audio, Disabled: track.Disabled || track.Muted}
	}
	d.LeftOut.AddIf(len(track.Modifiers.Canonical()) > 0, model.LostModifiers, track.Name)
	d.LeftOut.AddIf(track.Duck != nil, "ducking", track.Name)
	d.LeftOut.AddIf(track.Locked, "track locks", track.Name)
	for _, clip := range d.Timelines.ClipsIn(track.ID, timeline.Always) {
		d.noteOmissions(clip)
		if clip.Shape != nil || d.playsFlow(clip) || d.items > model.MaxItems {
			continue
		}
		passes := []timeline.Placed{clip}
		extent, _ := d.Timelines.ExtentOf(clip.Clip, d.Extent)
		if track.Kind == timeline.Music {
			passes = d.Timelines.LoopPasses(clip, extent, in.Length)
			d.LeftOut.AddIf(clip.Loop || clip.End() > in.Length, "the fade of music at the film's end (it is cut there, and a loop is written out)", string(clip.ID))
		}
		d.items += len(passes)
		for _, pass := range passes {
			start, end := in.Format.Rate.Snap(pass.Start), in.Format.Rate.Snap(pass.End())
			if clip.Loop || !clip.LoopRange.Empty() { // its period need not be whole frames
				end = min(end, start+extent.MaxClipLength(pass.Clip, in.Format.Rate.Frame()))
			}
			pass.Start, pass.Length, pass.Gain = start, end-start, pass.Gain+track.Gain
			if end > start {
				row.Items = append(row.Items, d.item(pass))
			}
		}
	}
	row = row.PairTransitions()
	for i, item := range row.Items {
		if item.IsStatic() { // other editors want source before a transition even from a still
			row.Items[i].In, row.Items[i].Retime, row.Items[i].FreezeAt = item.Incoming.Before, timeline.Retime{}, nil
		}
	}
	return row
}

func (d *describer) playsFlow(clip timeline.Placed) bool {
	asset, _ := d.Assets.Get(clip.Asset)
	return asset.Media.Linked != nil
}

// noteOmissions lists what no format carries of a clip.
func (d *describer) noteOmissions(clip timeline.Placed) {
	lost, name := &d.LeftOut, string(clip.ID)
	if clip.Shape != nil {
		lost.Add("shapes", name)
		return
	}
	if d.playsFlow(clip) {
		lost.Add("Flow projects (export each from Cask Flow, as a .mov to keep its alpha)", name)
		return
	}
	lost.AddIf(clip.Title != nil, model.LostTitleStyles, name)
	lost.AddIf(clip.Transition != nil && clip.Transition.Kind != "dissolve", model.LostTransitionKinds, name)
	lost.AddIf(clip.TimeMap().Curved(), "speed ramps (each plays the same source at an even speed)", name)
	lost.AddIf(clip.Sampling.Interpolates(), "frame blending and optical flow", name)
	lost.AddIf(clip.Varispeed, "pitch that follows speed", name)
	lost.AddIf(clip.Link != "", "links between clips", name)
}

func (d *describer) item(clip timeline.Placed) model.Item {
	if clip.TimeMap().Curved() && clip.FreezeAt == nil {
		clip = model.Retime(clip, clip.SourceTime(clip.Start), clip.SourceTime(clip.End()))
	}
	item := model.Item{Placed: clip}
	switch {
	case clip.Title != nil:
		item.Name = clip.Title.Text
		if clip.Title.Subtitle != nil && *clip.Title.Subtitle != "" {
			item.Name = fmt.Sprintf("%s\n%s", item.Name, *clip.Title.Subtitle)
		}
	case clip.Nested != "":
		item.Sequence = d.sequence(clip.Nested)
		item.Name = item.Sequence.Name
	default:
		item.Media = d.media(clip.Asset)
		item.Name = item.Media.Name()
	}
	return item
}

func (d *describer) media(name id.Asset) *model.Media {
	if known := d.files[name]; known != nil {
		return known
	}
	asset, _ := d.Assets.Get(name)
	path, found := asset.Locate(d.dir)
	if !found {
		d.Offline = append(d.Offline, asset)
	}
	redacted, unplaced := asset.Redacted(d.Assets)
	redactions, others := redacted.Modifiers.Canonical().Split(effect.Redact)
	if len(redactions) > 0 || unplaced != nil {
		d.Redacted = append(d.Redacted, asset)
		d.LeftOut.Add("redactions", string(name))
	}
	d.LeftOut.AddIf(len(others) > 0, model.LostModifiers, string(name))
	d.LeftOut.AddIf(asset.Interpretation != library.Interpretation{}, "corrections from asset_interpret", string(name))
	if asset.Media.Timecode == "" && asset.Media.Start == 0 && mayLackTimecode(asset.Media) {
		if source, err := d.probe(asset); err == nil {
			asset.Media.Timecode, asset.Media.Start = source.Media.Timecode, source.Media.Start
		}
	}

	media := &model.Media{Path: filepath.ToSlash(cmp.Or(path, asset.Path)), Timecode: asset.Media.Timecode, Length: asset.Media.Duration}
	media.Still = asset.Media.Kind == library.Image
	media.HasStart = true
	if asset.Offline != nil {
		media.Anchor = *asset.Offline
	} else {
		media.Start = asset.Media.StartTime(asset.Media.TimecodeRate())
	}
	if picture := asset.Media.Picture; picture != nil {
		media.HasPicture, media.Rate = true, asset.Media.TimecodeRate()
		media.Width, media.Height = picture.DisplaySize()
		if !media.Still {
			media.Rotation, media.Mirrored = picture.Orientation.Rotation()
		}
	}
	if sound := asset.Media.Sound; sound != nil {
		media.Channels = max(sound.Channels, 1)
	}
	d.files[name] = media
	return media
}

// mayLackTimecode is true of the files whose timecode a project in format 1 may have been stored without.
func mayLackTimecode(media library.Media) bool {
	isData := func(stream library.Stream) bool { return stream.Type == "data" }
	return media.Kind == library.Audio || slices.ContainsFunc(media.Streams, isData)
}

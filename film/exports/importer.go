package exports

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/interchange"
	"caskfilm/film/interchange/model"
	"caskfilm/film/timelines"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// importer builds another editor's timeline in a project. Finding its media is in importer_media.go.
type importer struct {
	interchange.Document
	path string
	// files are in the order of their first use.
	files     []*mediaRef
	fileOf    map[*model.Media]*mediaRef
	timelines map[*model.Sequence]id.Timeline
	offline   []id.Asset
	// unpacked is the folder that was made for a bundle's media.
	unpacked string
}

func newImporter(document interchange.Document, path string) *importer {
	t := &importer{Document: document, path: path, fileOf: map[*model.Media]*mediaRef{}, timelines: map[*model.Sequence]id.Timeline{}}
	for _, sequence := range document.All() {
		for item, kind := range sequence.Items {
			if item.Media == nil {
				continue
			}
			if t.fileOf[item.Media] == nil {
				t.fileOf[item.Media] = &mediaRef{Media: item.Media, rate: sequence.Format.Rate}
				t.files = append(t.files, t.fileOf[item.Media])
			}
			t.fileOf[item.Media].Add(item.Placed, item.SpanWithHandles(), kind)
		}
	}
	return t
}

func (im *importer) apply(e *edit.Edit) error {
	e.WarnAll(im.Warnings)
	im.Name = cmp.Or(strings.TrimSpace(im.Name), library.Stem(filepath.Base(im.path)))
	im.assignAssets(e)
	width, height, assumed := im.size(e)
	for _, sequence := range im.All() {
		if err := im.addTimeline(e, sequence, width, height); err != nil {
			return err
		}
		if assumed && len(im.offline) > 0 && min(sequence.Format.Width, sequence.Format.Height) <= 0 {
			im.keepGuess(e, im.timelines[sequence])
		}
	}
	timelines.ReportCreated(e, im.timelines[im.Sequence])
	if len(im.offline) > 0 {
		missing, _ := e.FindAssets(im.offline)
		e.Warn("Not found, and so offline: %s. asset_relink finds such files by name under a folder.", assets.ListNames(missing))
	}
	return nil
}

// size is the one that the file states, or else that of its first video.
func (im *importer) size(e *edit.Edit) (width, height int, assumed bool) {
	if min(im.Format.Width, im.Format.Height) > 0 {
		return im.Format.Width, im.Format.Height, false
	}
	for _, file := range im.files {
		if asset, _ := e.Assets.Get(file.asset); asset.Media.Kind == library.Video && asset.Offline == nil {
			own := mediatime.FormatFor(edit.DisplaySize(asset), asset.Media.Picture.Rate)
			return own.Width, own.Height, false
		}
	}
	return mediatime.DefaultFormat.Width, mediatime.DefaultFormat.Height, true
}

// keepGuess lets the first video that is relinked decide what it would have decided now.
func (im *importer) keepGuess(e *edit.Edit, name id.Timeline) {
	film, _ := e.Timelines.All.Get(name)
	film.Guess = &timeline.Guess{
		Assets: lists.Map(im.files, func(file *mediaRef) id.Asset { return file.asset }),
		Format: film.Format,
		Rates:  im.FittingRates,
	}
	e.Timelines.All.Put(name, film)
}

func cleanText(text, fallback string, limit int) string {
	return fmt.Sprintf("%.*s", limit, cmp.Or(strings.TrimSpace(text), fallback))
}

func (im *importer) addTimeline(e *edit.Edit, s *model.Sequence, width, height int) error {
	if min(s.Format.Width, s.Format.Height) > 0 {
		width, height = s.Format.Width, s.Format.Height
	}
	side := func(n int) int { return min(max(n&^1, mediatime.MinSide), mediatime.MaxSide) }
	film := timeline.Timeline{
		Name:   cleanText(s.Name, "Nest", 100),
		Format: mediatime.Format{Width: side(width), Height: side(height), Rate: s.Format.Rate},
	}
	if _, err := mediatime.ParseTimecode(s.Start.String(), s.Format.Rate); err == nil && (s.Start.Frame != 0 || s.Start.Drop) {
		film.Timecode = s.Start.String()
	}
	name, err := e.Timelines.AddTimeline(film)
	if err != nil {
		return err
	}
	im.timelines[s] = name
	spare := map[timeline.TrackKind]id.Track{}
	for _, track := range e.Timelines.TracksOf(name) {
		spare[track.Kind] = track.ID
	}
	lowest := spare[timeline.Video]
	for _, row := range s.Tracks {
		track := spare[row.Kind]
		delete(spare, row.Kind)
		if track == "" {
			if track, err = e.Timelines.AddTrack(name, row.Kind, ""); err != nil {
				return err
			}
		}
		im.fillTrack(e, track, row, s.Format.Rate)
	}
	// A timeline ends with its last clip, so a gap after that needs something to hold it open.
	if end := e.Timelines.Duration(name); end < s.Length {
		e.Timelines.Add(timeline.Clip{Track: lowest, Length: s.Length - end, Title: &graphic.Title{Text: "Gap"}, Disabled: true}, end)
		e.Note("%s ends with a gap, which a disabled title holds open.", name)
	}
	return e.Timelines.AddMarkers(name, lists.Map(s.Markers, cleanMarker)...)
}

func (im *importer) fillTrack(e *edit.Edit, name id.Track, row model.Track, rate mediatime.Rate) {
	track, _ := e.Timelines.Tracks.Get(name)
	// The default names are left to be given in order, or a later track could find its own taken.
	if wanted := cleanText(row.Name, "", 100); wanted != "" && !defaultTrackName.MatchString(wanted) {
		if err := e.Timelines.RenameTrack(track, wanted); err != nil {
			e.Timelines.ChangeTrack(name, func(renamed *timeline.Track) { renamed.Name = track.Name })
		}
	}
	e.Timelines.ChangeTrack(name, func(track *timeline.Track) { track.Disabled = row.Disabled })
	for _, item := range row.Items {
		clip := item.Placed
		clip.Modifiers = clip.Modifiers.WithNewIDs(e.IDs)
		clip.Track = name
		switch {
		case item.IsTitle():
			clip.Title = &graphic.Title{Text: cleanText(item.Name, "Generator", 2000)}
		case item.Sequence != nil:
			clip.Nested = im.timelines[item.Sequence]
		default:
			file := im.fileOf[item.Media]
			clip = model.ShiftSource(clip, file.shift)
			clip.Asset = file.asset
		}
		extent, _ := e.Timelines.ExtentOf(timeline.Clip{Asset: clip.Asset, Nested: clip.Nested, Title: clip.Title}, e.Extent)
		if row.Kind == timeline.Video && !extent.Picture || row.Kind == timeline.Audio && !extent.Sound {
			im.LeftOut.Add("clips of a picture or a sound that their file does not have", item.Name)
			continue
		}
		if clip.Nested != "" {
			extent.Length = timeline.MaxLength
		} else if asset, _ := e.Assets.Get(clip.Asset); asset.Offline == nil { // a file that has not been seen may turn out to have sound
			clip.Muted = clip.Muted && extent.Sound
		} else if item.PremierePose != nil {
			clip.StatedPose = item.Modifiers
		}
		fitted := extent.Conform(clip, rate)
		if fitted.Span() != clip.Span() {
			im.LeftOut.Add("the parts of clips that lie outside their media", item.Name)
		}
		if fitted.Length > 0 {
			e.Timelines.Add(fitted.Clip, fitted.Start)
		}
	}
}

var defaultTrackName = regexp.MustCompile(`(?i)^[VAM]\d*$`)

package document

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"
	"strings"

	"caskfilm/captions"
	"caskfilm/common/documents"
	"caskfilm/film"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/library/probe"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// builder makes a document's entities in a draft.
type builder struct {
	*film.State
	doc Document
	// visited holds the timelines that are made, or on their way.
	visited map[id.Timeline]bool
}

// Build probes the document's media, and returns the state of a project in a folder. It writes nothing there.
func (d Document) Build(ctx context.Context, prober *probe.Prober, dir string) (*film.State, error) {
	return film.Format.Assemble(maps.Clone(d.ids), func(draft *film.State) error {
		b := builder{State: draft, doc: d, visited: map[id.Timeline]bool{}}
		draft.SetInfo(d.Info)
		for _, asset := range d.Assets {
			probed, err := documents.ProbeAsset(ctx, prober, asset.Asset, dir)
			if err != nil {
				return filmapp.Remedies.Explain(err)
			}
			if err := asset.checkReplacement(probed, draft.Assets); err != nil {
				return err
			}
			draft.Assets.Put(asset.ID, probed)
		}
		if err := documents.ForEachAt("assets", d.Assets, b.addAssetDetails); err != nil {
			return err
		}
		if err := documents.ForEachAt("voices", d.Voices, b.addVoice); err != nil {
			return err
		}
		if err := documents.ForEachAt("scenes", d.Scenes, b.addScene); err != nil {
			return err
		}
		for i := range d.Timelines {
			if err := b.addTimeline(ctx, i); err != nil {
				return err
			}
		}
		draft.MirrorVersions()
		return b.addCanvas()
	})
}

// checkReplacement refuses a row's file under redactions that were placed on another.
// A path that is only a pattern had no picture to go by.
func (a Asset) checkReplacement(now library.Asset, others library.Assets) error {
	if a.replaces == nil || len(a.Modifiers.Redactions()) == 0 {
		return nil
	}
	was := *a.replaces
	if was.Fingerprint.Sample == "" {
		var err error
		was.Fingerprint, err = library.Identify(was.Path)
		if err != nil {
			return nil
		}
	}
	if file, err := library.Identify(now.Path); err != nil || was.Matches(file) {
		return err
	}
	return fmt.Errorf("%s cannot stand in for %s: %w", now.Path, was.Path, filmapp.Remedies.Explain(now.CheckReplaceable(others)))
}

// addAssetDetails gives an asset its modifiers and its transcript.
func (b builder) addAssetDetails(given Asset) (err error) {
	asset, _ := b.Assets.Get(given.ID)
	asset.Modifiers, err = b.modifiers(asset.Modifiers)
	if err != nil {
		return err
	}
	b.Assets.Put(asset.ID, asset)
	if given.Transcript == nil {
		return nil
	}
	transcript := given.Transcript.Transcript
	transcript.Asset = asset.ID
	return b.Captions.Attach(transcript, lists.Map(given.Transcript.Lines, func(line Line) captions.Line { return line.Line }))
}

func (b builder) modifiers(given effect.Stack) (stack effect.Stack, err error) {
	stack = given.Map(func(m effect.Modifier) effect.Modifier {
		m.ID = documents.IDOrNext(m.ID, b.IDs)
		return m
	})
	return stack, documents.ForEachAt("modifiers", stack, func(m effect.Modifier) error { return b.requireAsset(m.LUT(), library.LUT) })
}

// requireAsset refuses an asset that is not there, or is of another kind. None at all will do.
func (b builder) requireAsset(name id.Asset, kind library.Kind) error {
	if name == "" {
		return nil
	}
	asset, err := b.Assets.Find(name)
	if err != nil {
		return err
	}
	return documents.InvalidIf(asset.Media.Kind != kind, "%s is %s, not a %s", name, asset.Media.Kind, kind)
}

// Find returns the place in the document of the timeline with an id or a name.
func (d Document) Find(ref string) (int, error) {
	var found []int
	for i, film := range d.Timelines {
		if string(film.ID) == ref {
			return i, nil
		}
		if naming.Same(film.Name, strings.TrimSpace(ref)) {
			found = append(found, i)
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	known := fault.List(d.Timelines, 20, func(film Timeline) string { return fmt.Sprintf("%s (%s)", film.Name, film.ID) })
	if len(found) > 1 {
		return 0, fault.Invalid("several timelines are called %.80q, so give an id: %s", ref, known)
	}
	return 0, fault.New(fault.NotFound, "there is no timeline %.80q; there are: %s", ref, known)
}

// addTimeline makes one, after those that it nests, since their lengths are its clips' defaults.
func (b builder) addTimeline(ctx context.Context, i int) error {
	film := b.doc.Timelines[i]
	if b.visited[film.ID] {
		return nil
	}
	b.visited[film.ID] = true
	for clip := range clipsOf(film) {
		if clip.Nested == "" {
			continue
		}
		inner, err := b.doc.Find(string(clip.Nested))
		if err != nil {
			continue // the clip itself reports one that is not found
		}
		if err := b.addTimeline(ctx, inner); err != nil {
			return err
		}
	}
	path := fmt.Sprintf(".timelines[%d]", i)
	if err := ctx.Err(); err != nil {
		return documents.WrapPath(path, 0, err)
	}
	return documents.WrapPath(path, 0, b.fillTimeline(film))
}

func (b builder) fillTimeline(given Timeline) error {
	film := b.withFormat(given)
	if err := film.Format.Check(); err != nil {
		return err
	}
	if _, err := mediatime.ParseTimecode(film.Timecode, film.Format.Rate); err != nil && film.Timecode != "" {
		return fault.Invalid("timecode: %v", err)
	}
	b.Timelines.All.Put(film.ID, film)
	b.Timelines.MarkersOn(film.ID).Replace(lists.Map(given.Markers, func(marker Marker) timeline.Marker {
		marker.ID = documents.IDOrNext(marker.ID, b.IDs)
		marker.Timeline = film.ID
		marker.Start = marker.At
		return marker.Marker
	}))
	if err := b.addTracks(film, given.Tracks); err != nil {
		return err
	}
	return documents.ForEachAt("captions", given.Captions, func(track Captions) error { return b.addCaptions(film.ID, track) })
}

// withFormat takes what a timeline's format leaves out from its first video.
func (b builder) withFormat(given Timeline) timeline.Timeline {
	film := given.Timeline
	own := mediatime.DefaultFormat
	unset := given.Empty()
	for clip := range clipsOf(given) {
		if asset, _ := b.Assets.Get(clip.Asset); asset.Media.Kind == library.Video && asset.Media.Picture.Rate.Num > 0 {
			own = mediatime.FormatFor(image.Pt(asset.Media.Picture.DisplaySize()), asset.Media.Picture.Rate)
			break
		}
	}
	if film.Format.Width == 0 && film.Format.Height == 0 {
		film.Format.Width, film.Format.Height, film.SizeUnset = own.Width, own.Height, unset
	}
	if film.Format.Rate.Num == 0 {
		film.Format.Rate, film.RateUnset = own.Rate, unset
	}
	return film
}

func (b builder) addCaptions(film id.Timeline, given Captions) error {
	track := given.Track
	track.Timeline = film
	made, err := b.Captions.AddTrack(track)
	if err != nil {
		return err
	}
	if err := b.requireAsset(track.Style.Font.Asset(), library.Font); err != nil {
		return err
	}
	track, _ = b.Captions.Tracks.Get(made)
	b.Captions.Tracks.Delete(made)
	track.ID = cmp.Or(given.ID, made)
	b.Captions.Tracks.Put(track.ID, track)
	b.Captions.CuesOn(track.ID).Replace(lists.Map(given.Cues, func(cue Cue) captions.Cue {
		cue.ID = documents.IDOrNext(cue.ID, b.IDs)
		cue.Track = track.ID
		cue.Start = cue.At
		return cue.Cue
	}))
	return nil
}

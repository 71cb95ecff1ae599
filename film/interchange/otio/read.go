package otio

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

type (
	ticks = mediatime.Ticks
	span  = mediatime.Range
)

type reader struct {
	*model.Reader
	nests map[int]*model.Sequence
}

// Read returns the first timeline in a file.
func Read(shared *model.Reader, text []byte) *model.Sequence {
	r := reader{Reader: shared, nests: map[int]*model.Sequence{}}
	root := &object{}
	plain := sanitizeJSON(r.Reader, text)
	if r.Err != nil {
		return nil
	}
	if err := json.Unmarshal(plain, root); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			r.Fail("it is not valid JSON: line %d: %v", 1+strings.Count(string(plain[:syntax.Offset]), "\n"), err)
		}
		r.Fail("it is not OpenTimelineIO: %.200v", err)
		return nil
	}
	films := timelinesIn(root)
	if len(films) == 0 {
		r.Fail("it holds no timeline: its OTIO_SCHEMA is %.40q", root.Schema)
		return nil
	}
	for _, other := range films[1:] {
		r.Lost.Add(model.LostTimelines, other.Name)
	}
	film := films[0]
	stack := cmp.Or(film.Tracks, film)
	s := r.sequence(stack, timeline.Video, mediatime.DefaultFormat.Rate)
	s.Name = film.Name
	if film.GlobalStart != nil {
		if film.GlobalStart.Rate > 1 { // 1 is the library's default, not a choice
			s.Format.Rate = r.Rate(film.GlobalStart.Rate)
		}
		s.Start.Frame = s.Format.Rate.Count(r.time(*film.GlobalStart))
	}
	s.Start.Drop = stack.Metadata.Own.Drop
	if stack.SourceRange != nil && stack.schemaName() == "Stack" {
		window := r.window(stack, span{})
		for i := range s.Tracks {
			s.Tracks[i].Items = model.Crop(s.Tracks[i].Items, window)
		}
		s.Length, s.Markers = window.Length, r.AppendClipMarkers(nil, s.Markers, window)
	}
	return s
}

func timelinesIn(node *object) (films []*object) {
	switch node.schemaName() {
	case "Timeline", "Stack", "Track":
		return []*object{node}
	case "SerializableCollection", "SerializeableCollection":
		for _, child := range node.Children {
			films = append(films, timelinesIn(child)...)
		}
	}
	return films
}

func (r reader) time(t rationalTime) ticks {
	if t.Value == 0 {
		return 0
	}
	return r.Frames(t.Value, r.Rate(t.Rate))
}

// window returns the part of its source that a node plays, from time zero. Without a range of its own it plays all that there is.
func (r reader) window(node *object, available span) (clip timeline.Placed) {
	if own := node.SourceRange; own != nil {
		available = mediatime.Span(r.time(own.Start), r.time(own.Duration))
	}
	if available.Length() < 0 {
		r.Fail("%.80q has a negative duration", node.Name)
	}
	clip.In, clip.Length = available.Start, available.Length()
	return clip
}

// sequence reads a stack, or a lone track. What is in it has the kind of the track that it is on, unless it says otherwise.
func (r reader) sequence(node *object, kind timeline.TrackKind, rate mediatime.Rate) *model.Sequence {
	own := node.Metadata.Own
	s := &model.Sequence{Name: node.Name, Format: mediatime.Format{Width: own.Width, Height: own.Height, Rate: rate}}
	if first := firstRate(node); first != 0 {
		s.Format.Rate = r.Rate(first)
	}
	layers := []*object{node}
	if node.schemaName() != "Track" {
		layers = node.Children
		s.Markers = r.markers(node)
	}
	for _, layer := range layers {
		if layer.schemaName() != "Track" {
			layer = &object{Children: []*object{layer}}
		}
		if r.CountItems(1) {
			r.track(layer, kind, s)
		}
	}
	return s
}

// firstRate is the rate of the first length in a node.
func firstRate(node *object) float64 {
	if node == nil {
		return 0
	}
	for _, child := range node.Children {
		if child != nil && child.SourceRange != nil && child.SourceRange.Duration.Value > 0 && child.schemaName() != "Track" {
			return child.SourceRange.Duration.Rate
		}
		if rate := firstRate(child); rate != 0 {
			return rate
		}
	}
	return 0
}

func (r reader) track(node *object, kind timeline.TrackKind, s *model.Sequence) {
	track := model.Track{Name: node.Name, Kind: kind, Disabled: node.Enabled != nil && !*node.Enabled}
	for named, name := range trackKinds {
		if node.Kind == name {
			track.Kind = named
		}
	}
	markers := r.markers(node)
	var at ticks
	var incoming timeline.Sides
	for _, child := range node.Children {
		if child == nil {
			r.Fail("track %.80q has a child that is null", node.Name)
		}
		if !r.CountItems(1) {
			return
		}
		if child.schemaName() == "Transition" {
			incoming = r.transition(child)
			if last := len(track.Items) - 1; last >= 0 && track.Items[last].End() == at {
				track.Items[last].Transition = model.Dissolve(incoming)
			}
			continue
		}
		items, clip := r.items(child, at, track.Kind, s.Format.Rate)
		for _, item := range items {
			item.Incoming = incoming
			track.Items = append(track.Items, item)
		}
		if child.schemaName() == "Clip" || child.schemaName() == "Gap" {
			markers = r.AppendClipMarkers(markers, r.markers(child), clip)
		}
		at, incoming = r.Bounded(clip.End()), timeline.Sides{}
	}
	window := r.window(node, span{End: at})
	if window.In < 0 && window.SourceRange().End <= 0 { // how OpenTimelineIO's own EDL reader records the start timecode
		s.Start.Frame = s.Format.Rate.Count(-window.In)
		window.In = 0
	}
	if node.SourceRange != nil {
		track.Items = model.Crop(track.Items, window)
		markers = r.AppendClipMarkers(nil, markers, window)
	}
	for _, effect := range node.Effects {
		r.Lost.Add(model.LostEffects, effectName(effect))
	}
	s.Tracks = append(s.Tracks, track)
	s.Markers = append(s.Markers, markers...)
	s.Length = max(s.Length, window.Length)
}

func (r reader) transition(node *object) timeline.Sides {
	r.NoteTransition(node.TransitionType)
	sides := timeline.Sides{
		Before: r.time(*cmp.Or(node.InOffset, &rationalTime{})),
		After:  r.time(*cmp.Or(node.OutOffset, &rationalTime{})),
	}
	if min(sides.Before, sides.After) < 0 {
		r.Fail("transition %.80q has a negative offset", node.Name)
	}
	return sides
}

// items reads a child of a track. It also returns the child's place, with source times as the file has them.
func (r reader) items(node *object, at ticks, kind timeline.TrackKind, rate mediatime.Rate) ([]model.Item, timeline.Placed) {
	item := model.Item{Name: node.Name}
	reference := cmp.Or(node.Reference, node.References[cmp.Or(node.ActiveReference, "DEFAULT_MEDIA")], &object{})
	var available span
	if stated := reference.AvailableRange; stated != nil {
		available = mediatime.Span(r.time(stated.Start), r.time(stated.Duration))
	} else if node.schemaName() == "Clip" && node.SourceRange == nil {
		r.Fail("clip %.80q has neither a source_range nor an available_range, so it has no length", node.Name)
	} else if node.schemaName() == "Stack" || node.schemaName() == "Track" {
		item.Sequence = r.nest(node, kind, rate)
		available.End = item.Sequence.Length
	}
	item.Placed = r.window(node, available)
	item.Start, item.Disabled, item.Gain = at, node.Enabled != nil && !*node.Enabled, node.Metadata.Own.Gain
	clip := r.applyTimeEffects(item.Placed, node.Effects)
	item.Placed = clip
	switch {
	case item.Sequence != nil:
	case node.schemaName() != "Clip":
		r.Lost.AddIf(node.schemaName() != "Gap" && node.schemaName() != "Filler", model.LostUnknown, node.Schema)
		return nil, clip
	case reference.schemaName() == "GeneratorReference":
		text, _ := cmp.Or(reference.Parameters, &generatorParameters{}).Text.(string)
		return r.Generator(item, text, kind), clip
	default:
		item.Media = r.media(node, reference, available, clip.In)
		item.Placed = model.ShiftSource(clip, -item.Media.Start)
	}
	return []model.Item{item}, clip
}

// nest reads a stack or a track that is on a track. The stacks that caskfilm wrote for one sequence become one again.
func (r reader) nest(node *object, kind timeline.TrackKind, rate mediatime.Rate) *model.Sequence {
	name := node.Metadata.Own.Nest
	known := r.nests[name]
	if known != nil && (!r.CountItems(len(known.Tracks)/100) || len(model.OfKind(known.Tracks, kind)) > 0) {
		return known
	}
	inner := *node
	inner.SourceRange, inner.Effects, inner.Enabled = nil, nil, nil // they belong to the clip
	s := r.sequence(&inner, kind, rate)
	if known != nil {
		known.Tracks = append(known.Tracks, s.Tracks...)
		s = known
	}
	if name != 0 {
		r.nests[name] = s
	}
	return s
}

// applyTimeEffects applies speeds and freezes. They change which source plays, never the clip's length.
// Its range starts at the earliest source.
func (r reader) applyTimeEffects(clip timeline.Placed, effects []*object) timeline.Placed {
	factor := 1.0
	for _, effect := range effects {
		switch {
		case effect.schemaName() == "FreezeFrame":
			factor = 0
		case effect.schemaName() == "LinearTimeWarp" && effect.TimeScalar != nil:
			factor = min(max(factor**effect.TimeScalar, -1e6), 1e6)
		default:
			r.Lost.Add(model.LostEffects, effectName(effect))
		}
	}
	last := clip.In + r.ScaledLength(clip.Length, factor)
	if factor < 0 {
		return model.Retime(clip, last, clip.In)
	}
	if factor != 1 {
		return model.Retime(clip, clip.In, last)
	}
	return clip
}

func effectName(effect *object) string {
	if effect == nil {
		return ""
	}
	return cmp.Or(effect.EffectName, effect.Name, effect.schemaName())
}

func (r reader) media(clip, reference *object, available span, in ticks) *model.Media {
	media := model.Media{Path: cmp.Or(model.PathOf(reference.TargetURL), reference.Name, clip.Name)}
	bare := path.IsAbs(media.Path) && media.Name() == clip.Name
	if reference.TargetURL != "" && !bare && !model.IsFileURL(reference.TargetURL) &&
		naming.Same(path.Base(model.Unescape(media.Path)), clip.Name) {
		media.Path = model.Unescape(media.Path) // a URL with no scheme, rather than a path
	}
	r.Lost.AddIf(reference.schemaName() == "ImageSequenceReference", "image sequences (each comes in as one offline file)", clip.Name)
	// Some programs count a clip's range from zero though its media's starts at a timecode.
	if stated := reference.AvailableRange; stated != nil && in >= available.Start {
		media.Anchor, media.Length = library.Anchor{HasStart: true, Start: available.Start}, available.Length()
		if rate := stated.Duration.Rate; rate > 1 && rate <= mediatime.MaxFPS {
			media.Rate = r.Rate(rate)
		}
	}
	return r.InternMedia(media)
}

func (r reader) markers(node *object) (markers []timeline.Marker) {
	for _, found := range node.Markers {
		if found != nil && found.MarkedRange != nil {
			marker := timeline.Marker{Name: found.Name, Note: found.Comment, Done: found.Metadata.Own.Done}
			if kind := found.Metadata.Own.Kind; slices.Contains(timeline.MarkerKinds, kind) {
				marker.Kind = kind
			}
			marker.Start, marker.Length = r.time(found.MarkedRange.Start), r.time(found.MarkedRange.Duration)
			markers = append(markers, marker)
		}
	}
	return markers
}

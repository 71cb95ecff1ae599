package probe

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/mediatime"
)

// A screen recorder keeps the microphone and the desktop on tracks of their own, often behind a mix of both. A film keeps
// its dubs and its commentary so. The first kind are all to be heard, once each, and the second only when asked for.

// maxTracks is how many are heard together. OBS records six, and broadcast cameras eight.
const maxTracks = 16

// optInDispositions are the dispositions of tracks that a viewer must ask for.
var optInDispositions = []string{"dub", "comment", "visual_impaired", "hearing_impaired", "descriptions", "karaoke"}

// findTracks decides which of a file's other sound streams are heard, and says so.
func (p *fileProber) findTracks(ctx context.Context, found *description, first ffmpeg.Stream, reader timingReader) error {
	tracks, ends := []ffmpeg.Stream{first}, map[int]mediatime.Ticks{}
	var unheard []string
	for _, stream := range p.report.Streams {
		if stream.Type != "audio" || stream.Index == first.Index || !decodable(stream) {
			continue
		}
		heard, err := reader.readTiming(stream)
		switch {
		case err != nil:
			return err
		case heard.span.Empty():
		case languageOf(stream) != "" && languageOf(stream) != languageOf(first):
			unheard = append(unheard, nameTrack(stream)+" is in another language")
		case slices.ContainsFunc(optInDispositions, func(kind string) bool { return stream.Disposition[kind] > 0 }):
			unheard = append(unheard, nameTrack(stream)+" is a commentary or another version")
		case len(tracks) == maxTracks:
			unheard = append(unheard, fmt.Sprintf("%s is past the limit of %d", nameTrack(stream), maxTracks))
		default:
			tracks = append(tracks, stream)
			ends[stream.Index] = heard.span.End
		}
	}
	if len(tracks) == 1 && unheard == nil {
		return nil
	}
	mixes, err := p.findMixes(ctx, found.Media, tracks)
	if fault.Is(err, fault.RenderFailed) {
		tracks = tracks[:1]
		unheard = append(unheard, "the others cannot all be decoded")
	} else if err != nil {
		return err
	}
	var heard []string
	sound := found.Media.Sound
	for i, stream := range tracks {
		if mix, inMix := mixes[i]; inMix {
			unheard = append(unheard, fmt.Sprintf("%s is already in %d", nameTrack(stream), tracks[mix].Index))
			continue
		}
		heard = append(heard, nameTrack(stream))
		if i > 0 {
			own := soundOf(stream, found.Media.Demuxer)
			track := library.Track{Stream: own.Stream, Codec: own.Codec, Channels: own.Channels, Discrete: own.Discrete}
			sound.ExtraTracks = append(sound.ExtraTracks, track)
			sound.End = max(sound.End, ends[stream.Index]-sound.Zero)
		}
	}
	_, sound.InExtraMix = mixes[0]
	account := slices.Concat([]string{"of its sound streams, you hear " + strings.Join(heard, " and ")}, unheard)
	found.Notes = append(found.Notes, fault.Note{Text: strings.Join(account, "; "), Hint: fault.Hint{Remedy: fault.PickSoundStream}})
	return nil
}

// languageOf takes "ger", "deu" and "de-AT" for the same. It is empty where the stream does not say.
func languageOf(stream ffmpeg.Stream) string {
	tag, _ := language.All.Parse(ffmpeg.Tag(stream.Tags, "language"))
	if base, confidence := tag.Base(); confidence == language.Exact {
		return base.String()
	}
	return ""
}

// defaultHandlers are what muxers call a track that has no name.
var defaultHandlers = regexp.MustCompile(`(?i)handle|core media|produced by|^gopro|^\s*$`)

// titleOf reads Matroska's name for a track, or either of MP4's.
func titleOf(stream ffmpeg.Stream) string {
	handler := ffmpeg.Tag(stream.Tags, "handler_name")
	if defaultHandlers.MatchString(handler) || stream.Type != "audio" {
		handler = ""
	}
	return fmt.Sprintf("%.80s", cmp.Or(ffmpeg.Tag(stream.Tags, "title"), ffmpeg.Tag(stream.Tags, "name"), handler))
}

func nameTrack(stream ffmpeg.Stream) string {
	name := fmt.Sprint(stream.Index)
	if title := titleOf(stream); title != "" {
		name += fmt.Sprintf(" %q", title)
	}
	if spoken := languageOf(stream); spoken != "" {
		name += " (" + spoken + ")"
	}
	return name
}

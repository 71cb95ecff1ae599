package library

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	lru "github.com/hashicorp/golang-lru/v2"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/gltf"
)

// Source is a media file as it is on the disk right now.
type Source struct {
	ID          SourceID
	Path        string
	Fingerprint Fingerprint
	Media       Media
	Index       Index
	Tags        Tags
	Framing     Framing
	// Outdated tells of what is missed because the asset keeps an earlier version's reading.
	Outdated fault.Note
	// Notes are things that the person who imports the file should know.
	Notes []fault.Note
	// Readable is the file for ffmpeg: this one, or what its converter made of it.
	Readable string
	// Developed means that Readable is a still's plain sRGB copy.
	Developed bool
	// Encoding is the one that a LUT was read in, if it was named.
	Encoding string

	// FileKey keys what is cached of the file itself.
	FileKey cache.Key
}

// Input returns the file as ffmpeg should open it.
func (s *Source) Input() ffmpeg.Input {
	if s.Developed {
		return ffmpeg.File(s.Readable, "image2").With(ffmpeg.Options{"c:v": ConvertedCodec})
	}
	input := ffmpeg.File(s.Readable, s.Media.Demuxer)
	if s.Media.Demuxer == "image2" { // which would go by the name's ending, though the file may have been renamed
		return input.With(ffmpeg.Options{"c:v": s.Media.Picture.Codec})
	}
	return input.With(s.Framing.options())
}

// SourceID stands for a file's exact contents and how they are read, wherever the file is. A huge file goes by its place until it is hashed.
type SourceID cache.Key

// Drawn returns a source for an opaque PNG that caskfilm has drawn, and that a key stands for.
func Drawn(path string, key cache.Key, width, height int) *Source {
	picture := &Picture{Codec: "png", Width: width, Height: height, Colour: Colour{Matrix: RGB, FullRange: true, Transfer: SDR, Gamut: Gamut709}}
	return &Source{ID: SourceID(key), Path: path, Readable: path, Media: Media{Kind: Image, Demuxer: "image2", Picture: picture}}
}

// probeVersion changes whenever examining the same file would give another answer.
const probeVersion = 6

// Examiner finds out what files hold, and remembers it under their fingerprints.
type Examiner struct {
	cache  *cache.Cache
	recent *lru.Cache[cache.Key, probed]
	models *lru.Cache[cache.Key, heldModel]
}

// NewExaminer returns an examiner that keeps its findings in a cache.
func NewExaminer(c *cache.Cache) *Examiner {
	recent, _ := lru.New[cache.Key, probed](256) // fails only for a size below one
	models, _ := lru.New[cache.Key, heldModel](256)
	return &Examiner{c, recent, models}
}

// Examine describes the file at an absolute path, with some corrections.
func (e *Examiner) Examine(ctx context.Context, path string, reading Reading) (*Source, error) {
	fingerprint, key, err := IdentifyWithKey(path)
	if err != nil {
		return nil, err
	}
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return nil, err
	}
	source := &Source{Path: path, Fingerprint: fingerprint, Readable: path, FileKey: key}
	if err := e.fill(ctx, source, reading, tool.Build); err != nil {
		return nil, fmt.Errorf("%s cannot be used: %w", path, err)
	}
	setSourceID(source)
	return source, nil
}

func setSourceID(s *Source) {
	s.ID = SourceID(cache.KeyOf(cmp.Or(cache.Key(s.Fingerprint.Content), s.FileKey), s.Media))
}

func (e *Examiner) fill(ctx context.Context, source *Source, reading Reading, build string) (err error) {
	choice := streamChoice{Picture: reading.PictureStream, Sound: reading.SoundStream, Encoding: reading.Encoding}
	key := cache.KeyOf("probe", probeVersion, build, source.FileKey, choice)
	found, ok := e.recent.Get(key)
	if !ok {
		if found, err = cache.Memo(e.cache, key, func() (probed, error) { return e.identify(ctx, source, choice) }); err != nil {
			return err
		}
		e.recent.Add(key, found)
	}
	if found.Media.Kind == Model {
		found, err = e.describeModel(source.Path)
	} else if found.Media.Converter != "" {
		source.Readable, err = e.convert(ctx, source, found.Media.Converter)
	}
	if err != nil {
		return err
	}
	source.Index, source.Tags, source.Framing, source.Notes = found.Index, found.Tags, found.Framing, found.Notes
	if source.Media, err = reading.Apply(found.Media); err != nil {
		return err
	}
	if source.Media.Kind == LUT {
		source.Encoding = reading.Encoding
	}
	return e.develop(ctx, source, found.Premultiplied)
}

// identify sends a file to whichever reader understands it.
func (e *Examiner) identify(ctx context.Context, source *Source, choice streamChoice) (found probed, err error) {
	head, err := readHead(source.Path)
	switch {
	case err != nil:
		return found, err
	case len(head) == 0:
		return found, fault.New(fault.BadMedia, "it is empty")
	case gltf.Is(source.Path, head):
		found.Media.Kind = Model
		return found, nil
	case isFont(head):
		found.Media, err = describeFont(source.Path)
		return found, err
	case Ext(source.Path) == ".cube": // the format has no signature
		found.Media, err = describeLUT(source.Path, choice.Encoding)
		return found, err
	}
	return e.identifyMedia(ctx, *source, head, choice)
}

// readHead returns the start of a file, where its signature and a photo's metadata are.
func readHead(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, 256<<10))
}

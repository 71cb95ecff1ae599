// Package probe finds out what a file holds, and opens it as a [decode.Source].
package probe

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/lru"
	"caskfilm/library"
	"caskfilm/library/decode"
	"caskfilm/library/lut"
	"caskfilm/media/ffmpeg"
	"caskfilm/media/gltf"
	"caskfilm/media/typeset"
)

// probeVersion changes whenever probing the same file would give another answer.
const probeVersion = 7

// Prober finds out what files hold, and remembers it under their fingerprints.
type Prober struct {
	// Fonts sets the text of drawings.
	Fonts *typeset.Fonts
	// DescribeProject, if it is set before any use, lets a project's database be taken for media.
	DescribeProject func(path string) (library.Media, error)

	cache  *cache.Cache
	recent lru.Cache[cache.Key, description]
	models lru.Cache[cache.Key, cachedModel]

	takesLottie bool
}

// NewProber returns a prober that keeps its results in a cache.
func NewProber(c *cache.Cache) *Prober {
	recent := lru.New[cache.Key, description](256)
	models := lru.New[cache.Key, cachedModel](256)
	return &Prober{Fonts: &typeset.Fonts{}, cache: c, recent: recent, models: models}
}

// Probe describes the file at an absolute path, with some corrections.
func (p *Prober) Probe(ctx context.Context, path string, interp library.Interpretation) (*decode.Source, error) {
	source, err := p.open(ctx, path, interp)
	if err != nil {
		return nil, err
	}
	if err := source.CheckShowable(); err != nil {
		return nil, err
	}
	return source, nil
}

// open is Probe for a file that a project already has, which is good for its sound even if it cannot be shown.
func (p *Prober) open(ctx context.Context, path string, interp library.Interpretation) (*decode.Source, error) {
	path = library.FileOf(path)
	fingerprint, key, err := library.IdentifyWithKey(path)
	if err != nil {
		return nil, err
	}
	if library.IsProjectFile(path) {
		return p.probeProject(path, fingerprint)
	}
	tool, err := ffmpeg.Find(ctx)
	if err != nil {
		return nil, err
	}
	source := &decode.Source{Path: path, Fingerprint: fingerprint, DecodePath: path, FileKey: key}
	if err := p.fill(ctx, source, interp, tool.Build); err != nil {
		return nil, fmt.Errorf("%s cannot be used: %w", path, err)
	}
	setSourceID(source)
	return source, nil
}

// probeProject returns a source that only describes, since there is nothing in it to decode.
func (p *Prober) probeProject(path string, fingerprint library.Fingerprint) (*decode.Source, error) {
	if p.DescribeProject == nil {
		return nil, fault.New(fault.BadMedia, "%s is a project, and not a file of media", filepath.Dir(path))
	}
	media, err := p.DescribeProject(path)
	if err != nil {
		return nil, err
	}
	return &decode.Source{Path: path, Fingerprint: fingerprint, Media: media}, nil
}

func setSourceID(s *decode.Source) {
	s.ID = decode.SourceID(cache.KeyOf(cmp.Or(cache.Key(s.Fingerprint.Content), s.FileKey), s.Media))
}

// fill completes a source from its file's description, which comes from the cache if it can.
func (p *Prober) fill(ctx context.Context, source *decode.Source, interp library.Interpretation, build string) (err error) {
	if p.isLottie(source.Path) {
		source.Media, err = p.describeLottie(source.Path)
		return err
	}
	choice := streamChoice{Picture: interp.PictureStream, Sound: interp.SoundStream, Encoding: interp.Encoding}
	key := cache.KeyOf("probe", probeVersion, build, source.FileKey, choice)
	found, ok := p.recent.Get(key)
	if !ok {
		if found, err = cache.Memo(p.cache, key, func() (description, error) { return p.describe(ctx, source, choice) }); err != nil {
			return err
		}
		p.recent.Add(key, found)
	}
	if found.Media.Kind == library.Model {
		found, err = p.describeModel(source.Path)
	} else if found.Media.Converter != "" {
		source.DecodePath, err = p.convert(ctx, source, found.Media.Converter)
	}
	if err != nil {
		return err
	}
	source.Index, source.Tags, source.Framing, source.Notes = found.Index, found.Tags, found.Framing, found.Notes
	source.DolbyOnly, source.LostSound = found.DolbyOnly, found.LostSound
	if source.Media, err = interp.Apply(found.Media); err != nil {
		return err
	}
	if source.Media.Kind == library.LUT {
		source.Encoding = interp.Encoding
	}
	return p.convertColour(ctx, source, found.Premultiplied)
}

// describe sends a file to whichever reader understands it.
func (p *Prober) describe(ctx context.Context, source *decode.Source, choice streamChoice) (found description, err error) {
	head, err := readHead(source.Path)
	switch {
	case err != nil:
		return found, err
	case len(head) == 0:
		return found, fault.New(fault.BadMedia, "it is empty")
	case gltf.IsModel(source.Path, head):
		found.Media.Kind = library.Model
		return found, nil
	case isFont(head):
		found.Media, err = describeFont(source.Path)
		return found, err
	case library.Ext(source.Path) == ".cube": // the format has no signature
		found.Media, err = describeLUT(source.Path, choice.Encoding)
		return found, err
	}
	return p.describeMedia(ctx, *source, head, choice)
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

func describeLUT(path, encoding string) (library.Media, error) {
	table, err := lut.Read(path, encoding)
	if err != nil {
		return library.Media{}, err
	}
	return library.Media{Kind: library.LUT, Points: table.Points}, nil
}

// streamChoice is the part of an interpretation that changes what must be probed.
type streamChoice struct {
	Picture, Sound *int
	Encoding       string
	// remuxed files have had their clock mended already.
	remuxed bool
}

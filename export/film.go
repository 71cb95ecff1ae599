// Package export turns a timeline into pictures and sound: a look at one frame and a whole film come from the same plan.
//
//	Gather   the clips and their files as they are now      film.go
//	Plan     a pure function: pieces to copy or encode      plan.go
//	render   parallel ffmpeg workers, and one sound mix     encode.go, soundtrack.go
//	mux      under a temporary name, verify, then rename    mux.go, verify.go, destination.go
package export

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/mediatime"
	"caskfilm/internal/project"
	"caskfilm/library"
	"caskfilm/timeline"
)

// Renderer makes looks and exports.
type Renderer struct {
	Cache    *cache.Cache
	Examiner *library.Examiner
}

// Subject is a timeline in a snapshot of a project.
type Subject struct {
	State    *project.State
	Dir      string
	Timeline timeline.Timeline
}

// Duration is the length of the whole film.
func (s Subject) Duration() mediatime.Ticks { return s.State.Cut.Duration(s.Timeline.ID) }

// Film is all that a plan needs to know about a range of a timeline.
type Film struct {
	Format timeline.Format
	Span   mediatime.Range
	// End is where the whole film ends, which may be after the span.
	End mediatime.Ticks
	// Lanes are the tracks, with video from the bottom up.
	Lanes    []Lane
	Sources  map[id.Asset]*Source
	Warnings []string
}

// Lane is the enabled clips of a track that lie in a film's span.
type Lane struct {
	Track timeline.Track
	Clips []timeline.Placed
}

// SourceID stands for a file's exact contents and how they are read, wherever the file is.
type SourceID cache.Key

// Source is a file that a film uses.
type Source struct {
	*library.Source
	ID SourceID
	// Splice is nil where nothing can be copied from the file, and NoSplice then says why.
	Splice   *Splice
	NoSplice string
}

func newSource(examined *library.Source) *Source {
	return &Source{Source: examined, ID: SourceID(cache.KeyOf(examined.Fingerprint, examined.Media))}
}

// Catalog finds the sources that recipes name.
type Catalog map[SourceID]*Source

func (f *Film) catalog() Catalog {
	catalog := Catalog{}
	for _, source := range f.Sources {
		catalog[source.ID] = source
	}
	return catalog
}

func (s Subject) film(span mediatime.Range, kinds ...timeline.TrackKind) *Film {
	film := &Film{Format: s.Timeline.Format, Span: span, End: s.Duration(), Sources: map[id.Asset]*Source{}}
	for _, track := range s.State.Cut.TracksOf(s.Timeline.ID) {
		if slices.Contains(kinds, track.Kind) {
			clips := slices.DeleteFunc(s.State.Cut.ClipsIn(track.ID, span), func(c timeline.Placed) bool { return c.Disabled })
			film.Lanes = append(film.Lanes, Lane{track, clips})
		}
	}
	return film
}

// locate finds the file of every asset in some films. If any is offline, the error lists them all.
func (s Subject) locate(films ...*Film) (map[id.Asset]string, error) {
	paths := map[id.Asset]string{}
	var offline []string
	for _, film := range films {
		for _, lane := range film.Lanes {
			for _, clip := range lane.Clips {
				if _, seen := paths[clip.Asset]; seen {
					continue
				}
				asset, _ := s.State.Assets.Get(clip.Asset)
				path, found := asset.Locate(s.Dir)
				if paths[asset.ID] = path; !found {
					offline = append(offline, fmt.Sprintf("%s (%s)", asset.Path, asset.ID))
				}
			}
		}
	}
	if len(offline) > 0 {
		return nil, fault.New(fault.Offline, "media is offline: %s; put the files back, or remove or disable their clips", strings.Join(offline, ", "))
	}
	return paths, nil
}

// attach examines the files of some films as they are now, so that a file replaced on the disk is never served stale.
func (r *Renderer) attach(ctx context.Context, subject Subject, films ...*Film) error {
	paths, err := subject.locate(films...)
	if err != nil {
		return err
	}
	var mu sync.Mutex
	sources := map[id.Asset]*Source{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU())
	for name, path := range paths {
		group.Go(func() error {
			examined, err := r.Examiner.Examine(ctx, path)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			sources[name] = newSource(examined)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, film := range films {
		film.Sources = sources
		if err := film.checkReplaced(subject); err != nil {
			return err
		}
	}
	return nil
}

// checkReplaced accepts a file that has changed since it was imported, so long as it still has what its clips play.
func (f *Film) checkReplaced(subject Subject) error {
	for _, name := range slices.SortedFunc(maps.Keys(f.Sources), id.Compare) {
		asset, _ := subject.State.Assets.Get(name)
		source := f.Sources[name]
		if source.Fingerprint.SameContent(asset.Fingerprint) {
			continue
		}
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s (%s) has changed since it was imported; its new contents were used", source.Path, name))
		extent := project.ExtentOf(source.Media)
		for _, lane := range f.Lanes {
			for _, clip := range lane.Clips {
				if clip.Asset != name {
					continue
				}
				if err := extent.Admits(clip.Clip, lane.Track, f.Format.Rate); err != nil {
					return fault.New(fault.BadMedia, "%s has been replaced by a file that does not fit %s: %v", source.Path, clip.ID, err)
				}
			}
		}
	}
	return nil
}

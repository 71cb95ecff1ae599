package batch

import (
	"cmp"
	"context"

	"caskfilm/export"
	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
)

// check reports the films that cannot be made or need not be, and returns the others.
func (x *runner) check(ctx context.Context) (films []dueFilm) {
	named, read := map[string][]int{}, map[string]bool{}
	checked, problems := make([]dueFilm, len(x.Films)), make([]error, len(x.Films))
	for i, film := range x.Films {
		named[naming.Key(film.Path)] = append(named[naming.Key(film.Path)], i)
		checked[i].Film = film
		for _, path := range film.Inputs {
			read[naming.Key(path)] = true
		}
		problems[i] = fault.Catch(func() error { return x.identify(ctx, &checked[i], read) })
		if ctx.Err() != nil {
			return nil
		}
	}
	for i, film := range checked {
		if err := cmp.Or(problems[i], x.checkClash(i, named[naming.Key(film.Path)], read)); err != nil {
			x.fail(film.Film, err)
			continue
		}
		if x.ledger.has(film.Path, film.identity) {
			x.counts.Skipped++
			x.emit(Event{Outcome: Skipped, From: film.From, Path: film.Path})
			continue
		}
		if err := x.checkReplaceable(film.Path); err != nil {
			x.fail(film.Film, err)
			continue
		}
		films = append(films, film)
		x.emit(Event{Outcome: Due, From: film.From, Path: film.Path})
	}
	return films
}

// checkClash refuses a film whose path is also that of others, or of a file that one reads.
func (x *runner) checkClash(film int, namesakes []int, read map[string]bool) error {
	switch path := x.Films[film].Path; {
	case len(namesakes) > 1:
		other := namesakes[0]
		if other == film {
			other = namesakes[1]
		}
		return fault.New(fault.Exists, "%s is also the name, case aside, of the film from %s; make the names differ", path, x.Films[other].From)
	case read[naming.Key(path)]:
		return fault.Invalid("%s is the media of another film in this run; choose another name", path)
	}
	return nil
}

// identify finds out what a film would hold, and notes the files that it reads.
func (x *runner) identify(ctx context.Context, film *dueFilm, read map[string]bool) error {
	request, err := film.Request(ctx)
	if err != nil {
		return err
	}
	for path := range request.Protected {
		read[naming.Key(path)] = true
	}
	if err := x.requestAt(request, film.Path).Check(); err != nil {
		return err
	}
	request.Path = film.Path
	film.identity, err = x.Exporter.Identity(ctx, request)
	return err
}

// requestAt returns a request whose check refuses only what no overwrite allows, such as the film's own media. The ledger judges the rest.
func (x *runner) requestAt(request export.Request, path string) export.Request {
	request.Path, request.Overwrite = path, true
	request.Exported = func(path string) bool { return x.ledger.checkReplaceable(path) == nil || x.Exporter.Exported(path) }
	return request
}

func (x *runner) checkReplaceable(paths ...string) error {
	if x.Overwrite {
		return nil
	}
	for _, path := range paths {
		if err := x.ledger.checkReplaceable(path); err != nil {
			return err
		}
	}
	return nil
}

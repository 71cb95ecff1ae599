package batch

import (
	"context"
	"slices"

	"caskfilm/export"
	"caskfilm/internal/fault"
)

// check tells of the films that cannot be made or need not be, and returns the others.
func (x *runner) check(ctx context.Context) (films []due) {
	named, read := map[string][]int{}, map[string]bool{}
	checked, problems := make([]due, len(x.Films)), make([]error, len(x.Films))
	for i, film := range x.Films {
		named[folded(film.Path)] = append(named[folded(film.Path)], i)
		checked[i].Film = film
		problems[i] = fault.Catch(func() error { return x.examine(ctx, &checked[i], read) })
		if ctx.Err() != nil {
			return nil
		}
	}
	for i, film := range checked {
		err, namesakes := problems[i], named[folded(film.Path)]
		if err == nil && len(namesakes) > 1 {
			others := slices.DeleteFunc(slices.Clone(namesakes), func(other int) bool { return other == i })
			err = fault.New(fault.Exists, "%s is also the name, case aside, of the film from %s; make the names differ",
				film.Path, fault.List(others, 3, func(other int) string { return x.Films[other].From }))
		} else if err == nil && read[folded(film.Path)] {
			err = invalid("%s is the media of another film in this run; choose another name", film.Path)
		} else if err == nil && x.ledger.has(film.Path, film.identity) {
			x.tally.Skipped++
			x.tell(Event{Outcome: Skipped, From: film.From, Path: film.Path})
			continue
		} else if err == nil {
			err = x.mayReplace(film.Path)
		}
		if err != nil {
			x.fail(film.Film, err)
			continue
		}
		films = append(films, film)
		x.tell(Event{Outcome: Due, From: film.From, Path: film.Path})
	}
	return films
}

// examine finds out what a film would hold, and notes the files that it reads.
func (x *runner) examine(ctx context.Context, film *due, read map[string]bool) error {
	request, err := film.Request(ctx)
	if err != nil {
		return err
	}
	for asset := range request.State.Assets.Values() {
		for _, path := range asset.Places(request.Dir) {
			read[folded(path)] = true
		}
	}
	request.Destination = export.Destination{Path: film.Path, Overwrite: true}
	if err = x.Renderer.Check(ctx, request); err == nil {
		film.identity, err = x.Renderer.Identity(ctx, request)
	}
	return err
}

// checkPlace takes the path of a film, and then those of the files beside it.
func (x *runner) checkPlace(ctx context.Context, request export.Request, paths ...string) error {
	request.Destination = export.Destination{Path: paths[0], Overwrite: true}
	if err := x.Renderer.Check(ctx, request); err != nil {
		return err
	}
	return x.mayReplace(paths...)
}

func (x *runner) mayReplace(paths ...string) error {
	for _, path := range paths {
		if x.Overwrite {
			break
		} else if err := x.ledger.mayReplace(path); err != nil {
			return err
		}
	}
	return nil
}

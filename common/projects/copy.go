package projects

import (
	"context"
	"slices"
	"strings"

	"caskfilm/engine/entity"
	"caskfilm/engine/project"
	"caskfilm/engine/projectdir"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
)

// Assets is the table of a project's media.
type Assets = entity.Table[id.Asset, library.Asset]

// Copy saves a copy of a project in a new folder, with its history and its own media. In the copy, adjust makes one more edit.
func Copy[S project.State[S]](
	ctx context.Context, original *project.Project[S], dir string, origin project.Origin, assetsOf func(S) Assets, adjust func(S) error,
) error {
	if naming.IsInside(dir, original.Dir) {
		return fault.Invalid("%s is inside the project; choose a path outside it", dir)
	}
	copyMedia := func(to string) error { return library.Folder(projectdir.Media(original.Dir)).CopyTo(ctx, to) }
	return original.CopyTo(ctx, dir, copyMedia, origin, func(draft S) error {
		relocateMedia(assetsOf(draft), original.Dir, dir)
		return adjust(draft)
	})
}

// relocateMedia makes a copy's assets lead to the same files as they do from the original's folder, or to its own copies of them.
func relocateMedia(assets Assets, original, copied string) {
	for _, asset := range slices.Collect(assets.Values()) {
		file, found := asset.Locate(original)
		if !found {
			file = asset.Path
		}
		if naming.IsInside(file, projectdir.Media(original)) {
			file = copied + strings.TrimPrefix(file, original)
		}
		asset.Location = asset.MovedTo(file, copied)
		assets.Put(asset.ID, asset)
	}
}
